#include "base/safe/streams.h"

#include "base/safe/section.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STREAM_SEARCHED_DESCRIPTORS = 256 };

/* Descriptors 1 and 2 as they were when the library was loaded. */
static struct {
    bool open;
    struct stat file;
} streams_at_start[STDERR_FILENO + 1];
static bool streams_were_noted;

/* Also called on first use, which in a static program may come before this constructor. A
 * descriptor that closes on exec was not inherited: the program opened it before it loaded us. */
__attribute__((constructor)) static void note_standard_streams(void)
{
    for (int number = STDOUT_FILENO; number <= STDERR_FILENO && !streams_were_noted; number++)
        streams_at_start[number].open =
            fcntl(number, F_GETFD) == 0 && fstat(number, &streams_at_start[number].file) == 0;
    if (!streams_were_noted)
        streams_were_noted = true;
}

static bool is_same_inode(const struct stat *first, const struct stat *second)
{
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

/* dup2() leaves a twin of the descriptor; close() and open() do not. */
static bool stream_has_twin(int number, const struct stat *file)
{
    for (int other = 0; other < STREAM_SEARCHED_DESCRIPTORS; other++) {
        struct stat twin;
        if (other != number && fstat(other, &twin) == 0 && is_same_inode(file, &twin) &&
            fcntl(other, F_GETFL) == fcntl(number, F_GETFL))
            return true;
    }
    return false;
}

/* freopen() leaves stderr buffered, which only glibc shows. */
static bool stderr_was_reopened(void)
{
#ifdef __GLIBC__
    enum { GLIBC_UNBUFFERED = 2, GLIBC_LINE_BUFFERED = 0x200 };
    return fileno(stderr) == STDERR_FILENO &&
           !(stderr->_flags & (GLIBC_UNBUFFERED | GLIBC_LINE_BUFFERED));
#else
    return false;
#endif
}

fw_stream_state fw_standard_state(int number)
{
    note_standard_streams();
    struct stat file;
    if (!streams_at_start[number].open || fstat(number, &file) != 0)
        return FW_STREAM_CLOSED;
    /* A terminal or /dev/null holds no data. */
    if (is_same_inode(&file, &streams_at_start[number].file) || S_ISCHR(file.st_mode) ||
        (number == STDERR_FILENO && stderr_was_reopened()) || stream_has_twin(number, &file))
        return FW_STREAM_OPEN;
    return FW_STREAM_REUSED;
}

void fw_standard_flush(int number)
{
    FILE *stream = number == STDERR_FILENO ? stderr : stdout;
    if (fw_in_safe_section() || fw_standard_state(number) != FW_STREAM_OPEN ||
        ftrylockfile(stream) != 0)
        return;
    const unsigned held = fw_hold_write_signals();
    fflush(stream);
    fw_release_write_signals(held);
    funlockfile(stream);
}

int fw_standard_descriptor(int number)
{
    fw_standard_flush(number);
    if (fw_standard_state(number) == FW_STREAM_OPEN)
        return fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    errno = EBADF;
    return -1;
}

void fw_write_stderr(const char *text, size_t length)
{
    const int error = errno;
    fw_standard_flush(STDERR_FILENO);
    if (fw_standard_state(STDERR_FILENO) == FW_STREAM_OPEN) {
        const unsigned held = fw_hold_write_signals();
        while (write(STDERR_FILENO, text, length) < 0 && errno == EINTR)
            continue;
        fw_release_write_signals(held);
    }
    errno = error;
}

static const int write_signals[] = {SIGPIPE, SIGXFSZ};

/* Of bit i for write_signals[i]. */
static sigset_t write_signal_set(unsigned bits)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < sizeof write_signals / sizeof *write_signals; i++)
        if (bits >> i & 1)
            sigaddset(&set, write_signals[i]);
    return set;
}

/* Those that the program has blocked itself stay its own. */
unsigned fw_hold_write_signals(void)
{
    const sigset_t both = write_signal_set(~0U);
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, &both, &blocked);
    unsigned held = 0;
    for (size_t i = 0; i < sizeof write_signals / sizeof *write_signals; i++)
        held |= (unsigned)!sigismember(&blocked, write_signals[i]) << i;
    return held;
}

void fw_release_write_signals(unsigned held)
{
    const sigset_t set = write_signal_set(held);
    while (sigtimedwait(&set, NULL, &(struct timespec){0}) > 0)
        continue;
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}
