#include "profile/ring_reader.h"

#include "commands.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

/* Two seconds of samples from each CPU, and room for the libraries of many processes. */
enum { SLOTS_A_CPU = 1024, SPARE_SLOTS = 32768 };

static size_t ring_bytes(const fw_ring_reader *reader)
{
    return sizeof(fw_ring) + reader->slots * sizeof(fw_event);
}

/* The space is taken now: later a full disk would be a SIGBUS. */
static int map_ring(fw_ring_reader *reader, int file)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < ring_bytes(reader))
        return EFBIG; /* and not SIGXFSZ */
    const int error = posix_fallocate(file, 0, (off_t)ring_bytes(reader));
    if (error)
        return error;
    fw_ring *ring = mmap(NULL, ring_bytes(reader), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (ring == MAP_FAILED)
        return errno;
    uname(&ring->host);
    reader->ring = ring;
    return 0;
}

int fw_ring_create(fw_ring_reader *reader, const char *folder)
{
    cpu_set_t cpus;
    const int count = sched_getaffinity(0, sizeof cpus, &cpus) ? CPU_SETSIZE : CPU_COUNT(&cpus);
    *reader = (fw_ring_reader){.slots = SPARE_SLOTS + (uint64_t)count * SLOTS_A_CPU};
    char *path = fw_new_text("%s/" FW_RING_FILE, folder);
    const int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    const int error = file < 0 ? errno : map_ring(reader, file);
    if (file >= 0)
        close(file);
    if (error)
        unlink(path);
    free(path);
    return error;
}

uint64_t fw_ring_taken(const fw_ring_reader *reader)
{
    const uint64_t taken = reader->ring->taken;
    return MIN(taken, reader->read + reader->slots);
}

static const fw_event *next_slot(fw_ring_reader *reader)
{
    return &reader->ring->slots[reader->read++ % reader->slots];
}

bool fw_ring_receive(fw_ring_reader *reader, uint64_t overdue, fw_event *event)
{
    for (;; reader->read++) {
        reader->ring->read = reader->read;
        const fw_event *slot = &reader->ring->slots[reader->read % reader->slots];
        if (__atomic_load_n(&slot->ticket, __ATOMIC_ACQUIRE) == reader->read + 1)
            break;
        if (reader->read >= overdue)
            return false;
    }
    *event = *next_slot(reader);
    event->text_size = MIN(event->text_size, FW_LONGEST_EVENT_TEXT);
    for (size_t done = 0; done < event->text_size; done += sizeof *event)
        memcpy(reader->text + done, next_slot(reader), sizeof *event);
    reader->text[event->text_size] = '\0';
    return true;
}

void fw_ring_close(fw_ring_reader *reader)
{
    if (reader->ring)
        munmap(reader->ring, ring_bytes(reader));
    reader->ring = NULL;
}
