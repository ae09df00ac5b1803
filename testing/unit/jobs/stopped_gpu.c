/* Stopped while its GPU region has not been read. */
#include "support/gpu.h"

#include <flopwatch.h>
#include <signal.h>

int main(void)
{
    test_gpu_use(0);
    void *stream = test_gpu_stream();
    fw_gpu_begin("kernel", stream);
    test_gpu_spin(stream, 0.02);
    fw_end("kernel");
    return raise(SIGTERM);
}
