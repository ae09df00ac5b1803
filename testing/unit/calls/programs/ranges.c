/* NVTX ranges of each kind. It prints how long the overlapping ones took by its own clock. */
#include <nvtx3/nvToolsExt.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#ifdef WITH_REGIONS
#include <flopwatch.h>
#endif

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void rest(long milliseconds)
{
    nanosleep(&(struct timespec){0, milliseconds * 1000000}, NULL);
}

static nvtxEventAttributes_t event(int type, nvtxMessageValue_t message)
{
    return (nvtxEventAttributes_t){.version = NVTX_VERSION,
                                   .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
                                   .messageType = type,
                                   .message = message};
}

static void stacks(void)
{
    char name[] = "outer";
    nvtxRangePushA(name);
    strcpy(name, "gone");
    for (int i = 0; i < 3; i++) {
        nvtxRangePushW(L"\u00e9t\u20ac\U0001F600");
        nvtxRangePop();
    }
    const nvtxDomainHandle_t domain = nvtxDomainCreateA("lib");
    const nvtxEventAttributes_t step =
        event(NVTX_MESSAGE_TYPE_REGISTERED,
              (nvtxMessageValue_t){.registered = nvtxDomainRegisterStringA(domain, "step")});
    const int level = nvtxDomainRangePushEx(domain, &step);
    nvtxDomainRangePop(nvtxDomainCreateW(L"lib"));
    const nvtxEventAttributes_t late =
        event(NVTX_MESSAGE_TYPE_ASCII, (nvtxMessageValue_t){.ascii = "late"});
    nvtxDomainRangePushEx(domain, &late);
    nvtxRangePop();
    nvtxDomainRangePop(domain);
    printf("%d %d\n", level, nvtxRangePop() < 0);
}

/* Each range lies between two pairs of readings. */
static void overlaps(void)
{
    double times[8];
    times[0] = now();
    const nvtxRangeId_t first = nvtxRangeStartA("first");
    times[1] = now();
    rest(10);
    times[2] = now();
    const nvtxRangeId_t second = nvtxRangeStartA("second");
    times[3] = now();
    rest(20);
    times[4] = now();
    nvtxRangeEnd(first);
    times[5] = now();
    rest(30);
    times[6] = now();
    nvtxRangeEnd(second);
    times[7] = now();
    nvtxRangeEnd(second);
    nvtxRangeEnd(0);
    printf("first %.9f %.9f\n", times[4] - times[1], times[5] - times[0]);
    printf("second %.9f %.9f\n", times[6] - times[3], times[7] - times[2]);
}

static void *end_range(void *range)
{
    nvtxRangeEnd(*(nvtxRangeId_t *)range);
    return NULL;
}

static void ends_elsewhere(void)
{
    const double start = now();
    nvtxRangeId_t range = nvtxRangeStartA("handed over");
    rest(10);
    pthread_t thread;
    pthread_create(&thread, NULL, end_range, &range);
    pthread_join(thread, NULL);
    printf("handed over 0.01 %.9f\n", now() - start);
    rest(50);
}

int main(int argc, char **argv)
{
    const char *asked = argc > 1 ? argv[1] : "";
    if (strcmp(asked, "early") == 0) {
        nvtxRangePushA("early");
        nvtxRangePop();
    }
#ifdef WITH_REGIONS
    fw_begin("own");
    nvtxRangePushA("theirs");
    nvtxRangePop();
    fw_end("own");
#else
    stacks();
    overlaps();
    ends_elsewhere();
#endif
    return strcmp(asked, "stop") == 0 ? raise(SIGTERM) : 0;
}
