#include "preload/record/counts_writer.h"

#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_FILE_NAME = 32, LONGEST_TALLY_TEXT = 1024 };

/* A copy, since the program may change its environment. */
static char counts_folder[PATH_MAX - LONGEST_FILE_NAME];

/* Each is left once by a process. */
static atomic_bool markers_left[FW_MARKER_COUNT];

bool fw_counts_start(char *const *environment)
{
    static const char start[] = FW_COUNTS_VARIABLE "=";
    while (environment && *environment && strncmp(*environment, start, strlen(start)) != 0)
        environment++;
    if (!environment || !*environment ||
        !memccpy(counts_folder, *environment + strlen(start), '\0', sizeof counts_folder))
        return false;
    fw_leave_marker(FW_MARKER_LOADED);
    return true;
}

const char *fw_counts_folder(void)
{
    return counts_folder;
}

static void make_counts_path(char path[PATH_MAX], const char *name)
{
    stpcpy(stpcpy(stpcpy(path, counts_folder), "/"), name);
}

void fw_leave_marker(fw_marker marker)
{
    if (atomic_exchange(&markers_left[marker], true))
        return;
    char path[PATH_MAX];
    make_counts_path(path, fw_marker_name(marker));
    mkdir(path, 0700); /* which needs no free descriptor */
}

void fw_withdraw_marker(fw_marker marker)
{
    char path[PATH_MAX];
    make_counts_path(path, fw_marker_name(marker));
    if (markers_left[marker])
        rmdir(path);
}

/* Within the program's limit on files, passing which would kill it. */
static size_t next_page_size(const fw_counts_page *page)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_FSIZE, &limit);
    const size_t size =
        page->size ? MIN(2 * page->size, FW_LARGEST_PAGE_BYTES) : FW_SMALLEST_PAGE_BYTES;
    return MIN(size, limit.rlim_cur);
}

/* The space is taken now: later a full disk would be a SIGBUS. */
static bool open_page(fw_counts_page *page, size_t least)
{
    char path[PATH_MAX];
    make_counts_path(path, FW_COUNTS_PAGE "XXXXXX");
    const size_t size = next_page_size(page);
    const int file = size < least ? -1 : mkostemp(path, O_CLOEXEC);
    if (file < 0)
        return false;
    char *bytes = posix_fallocate(file, 0, (off_t)size) == 0
                      ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                      : MAP_FAILED;
    flock(file,
          LOCK_SH | LOCK_NB); /* it lasts as long as the mapping, and so shows a live process */
    close(file);
    if (bytes == MAP_FAILED) {
        unlink(path);
        return false;
    }
    *page = (fw_counts_page){bytes, size, size};
    return true;
}

fw_tally *fw_counts_add(fw_counts_page *page, const fw_tally *head,
                        const char *const texts[FW_TALLY_TEXT_COUNT])
{
    size_t size = sizeof *head;
    for (int i = 0; i < FW_TALLY_TEXT_COUNT; i++)
        size += strnlen(texts[i], LONGEST_TALLY_TEXT) + 1;
    size += -size % _Alignof(fw_tally);

    if (size > page->room && !open_page(page, size)) {
        fw_leave_marker(FW_MARKER_FULL);
        return NULL;
    }
    fw_tally *tally = (fw_tally *)page->next;
    page->next += size;
    page->room -= size;
    *tally = *head;
    char *text = tally->texts;
    for (int i = 0; i < FW_TALLY_TEXT_COUNT; i++)
        text = (char *)mempcpy(text, texts[i], strnlen(texts[i], LONGEST_TALLY_TEXT)) + 1;
    __atomic_store_n(&tally->size, (uint32_t)size, __ATOMIC_RELEASE);
    return tally;
}
