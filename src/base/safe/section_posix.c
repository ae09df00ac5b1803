#include "base/safe/section.h"
#include "base/safe/substitutes.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio_ext.h>
#include <time.h>
#include <unistd.h>

enum { SECTION_BUFFER_BYTES = 1 << 16, SECTION_LOCK_MILLISECONDS = 1000 };

/* The thread that is in a section, or 0. The rest is that thread's. */
static _Atomic uintptr_t section_owner;
static int section_depth;
static pthread_mutex_t *section_stuck_lock;
static FILE *section_stream;
static int section_descriptor = -1;

bool fw_in_safe_section(void)
{
    const uintptr_t owner = atomic_load_explicit(&section_owner, memory_order_relaxed);
    return owner && owner == (uintptr_t)pthread_self();
}

void fw_safe_begin(void)
{
    if (!fw_in_safe_section())
        for (uintptr_t none = 0;
             !atomic_compare_exchange_strong(&section_owner, &none, (uintptr_t)pthread_self());
             none = 0)
            poll(NULL, 0, 1);
    section_depth++;
}

void fw_safe_end(void)
{
    if (--section_depth > 0)
        return;
    section_stuck_lock = NULL;
    section_owner = 0;
}

/* The holder may be the code that this thread's handler interrupted, and never let go. */
int fw_safe_mutex_lock(pthread_mutex_t *lock)
{
    if (!fw_in_safe_section())
        return (pthread_mutex_lock)(lock);
    for (int waited = 0; pthread_mutex_trylock(lock) != 0; waited++) {
        if (lock == section_stuck_lock || waited == SECTION_LOCK_MILLISECONDS) {
            section_stuck_lock = lock;
            return ETIMEDOUT;
        }
        poll(NULL, 0, 1);
    }
    return 0;
}

bool fw_reallocate(void *address, size_t size)
{
    void *block;
    memcpy(&block, address, sizeof block);
    const bool is_watched = block && section_stream;
    sigset_t all, own;
    if (is_watched) {
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &own);
    }
    block = realloc(block, size);
    if (block)
        memcpy(address, &block, sizeof block);
    if (is_watched)
        pthread_sigmask(SIG_SETMASK, &own, NULL);
    return block != NULL;
}

static ssize_t write_section_stream(void *unused, const char *bytes, size_t size)
{
    (void)unused;
    size_t done = 0;
    while (done < size) {
        const ssize_t written = write(section_descriptor, bytes + done, size - done);
        if (written > 0)
            done += (size_t)written;
        else if (written == 0 || errno != EINTR)
            break;
    }
    return (ssize_t)done;
}

/* The stream is never closed, since fclose() frees. So its buffer must outlast a plug-in. */
void fw_safe_prepare(void)
{
    section_owner = 0;
    section_depth = 0;
    section_descriptor = -1;
    if (section_stream) {
        __fpurge(section_stream);
        return;
    }
    static char *buffer;
    buffer = (malloc)(SECTION_BUFFER_BYTES);
    FILE *stream = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_section_stream});
    if (stream)
        setvbuf(stream, buffer, buffer ? _IOFBF : _IONBF, SECTION_BUFFER_BYTES);
    section_stream = stream;
}

FILE *fw_stream_open(int descriptor)
{
    if (!fw_in_safe_section() || !section_stream)
        return fdopen(descriptor, "w");
    __fpurge(section_stream);
    clearerr(section_stream);
    section_descriptor = descriptor;
    return section_stream;
}

int fw_stream_close(FILE *stream)
{
    if (stream != section_stream)
        return fclose(stream);
    const int flushed = fflush(stream), closed = close(section_descriptor);
    __fpurge(stream);
    section_descriptor = -1;
    return flushed == 0 && closed == 0 ? 0 : EOF;
}
