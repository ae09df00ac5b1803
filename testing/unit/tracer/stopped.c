/* A GPU job for a signal to stop. "busy" has kernels that are done, and one that will not be in
 * time. "racing" launches and allocates until it is stopped. "exiting" only launches, and calls
 * exit() from its own handler. "whole" ends by itself. */
#include "support/gpu.h"

#include <flopwatch.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void exit_at_once(int number)
{
    exit(number); // NOLINT(bugprone-signal-handler,cert-sig30-c): as many programs do
}

int main(int argc, char **argv)
{
    const char *kind = argc > 1 ? argv[1] : "whole";
    test_gpu_require();
    test_gpu_use(0);
    void *stream = test_gpu_stream();
    fw_begin("done");
    for (int i = 0; i < 3; i++)
        test_gpu_spin(stream, 0.01);
    test_gpu_wait(stream);
    fw_end("done");
    if (strcmp(kind, "whole") == 0)
        return 0;

    fw_begin("going");
    if (strcmp(kind, "busy") == 0) {
        test_gpu_spin(stream, 3);
        return raise(SIGTERM);
    }
    const bool exits = strcmp(kind, "exiting") == 0;
    if (exits)
        signal(SIGTERM, exit_at_once);
    puts("ready");
    fflush(stdout);
    while (exits) // NOLINT(bugprone-infinite-loop)
        test_gpu_spin(stream, 1e-5);
    for (;;) {
        test_gpu_spin(stream, 1e-5);
        void *volatile block = malloc(1 << 16);
        free(block);
        test_gpu_wait(stream);
    }
}
