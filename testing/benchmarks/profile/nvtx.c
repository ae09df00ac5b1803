/* What an NVTX range costs under the profiler. Run it as: flopwatch profile -q --
 * bench_profile_nvtx With any argument it only makes a million ranges, so that the whole command
 * can be timed. */
#include "rounds.h"

#include <nvtx3/nvToolsExt.h>

static void push_and_pop(void *name)
{
    for (int i = 0; i < BENCH_CALLS; i++) {
        nvtxRangePushA(name);
        nvtxRangePop();
    }
}

static void start_and_end(void *name)
{
    for (int i = 0; i < BENCH_CALLS; i++)
        nvtxRangeEnd(nvtxRangeStartA(name));
}

static void push_in_domain(void *name)
{
    const nvtxDomainHandle_t domain = nvtxDomainCreateA("solver");
    const nvtxEventAttributes_t event = {.version = NVTX_VERSION,
                                         .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
                                         .messageType = NVTX_MESSAGE_TYPE_REGISTERED,
                                         .message.registered =
                                             nvtxDomainRegisterStringA(domain, name)};
    for (int i = 0; i < BENCH_CALLS; i++) {
        nvtxDomainRangePushEx(domain, &event);
        nvtxDomainRangePop(domain);
    }
}

int main(int argc, char **argv)
{
    (void)argv;
    char name[] = "update";
    for (int i = 0; argc > 1 && i < 1000000 / BENCH_CALLS; i++)
        push_and_pop(name);
    if (argc > 1)
        return 0;
    bench_print_heading();
    bench_compare("push and pop", push_and_pop, name, NULL);
    bench_compare("start and end", start_and_end, name, NULL);
    bench_compare("registered, in a domain", push_in_domain, name, NULL);
    return 0;
}
