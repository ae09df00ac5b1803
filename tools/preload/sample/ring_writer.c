#include "preload/sample/ring_writer.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static fw_ring *ring;
static uint64_t ring_slots;

bool fw_ring_join(const char *folder)
{
    char path[PATH_MAX];
    stpcpy(stpcpy(path, folder), "/" FW_RING_FILE);
    const int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return false;
    struct stat status;
    ring = fstat(file, &status) == 0 && (size_t)status.st_size > sizeof *ring
               ? mmap(NULL, status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
               : MAP_FAILED;
    close(file);
    if (ring == MAP_FAILED)
        return false;
    ring_slots = (status.st_size - sizeof *ring) / sizeof(fw_event);
    struct utsname host;
    return uname(&host) == 0 && strcmp(host.nodename, ring->host.nodename) == 0;
}

/* Bytes are copied by hand, since a sanitizer's memcpy() is not safe in this signal's handler. */
static void copy_bytes(volatile void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile char *)to)[i] = ((const char *)from)[i];
}

bool fw_ring_send(fw_event event, const char *text)
{
    event.process = getpid();
    while (text && event.text_size < FW_LONGEST_EVENT_TEXT && text[event.text_size])
        event.text_size++;
    const uint64_t count = fw_event_slots(&event);
    uint64_t first = ring->taken;
    do {
        if (first + count > ring->read + ring_slots) {
            ring->lost_events++;
            return false;
        }
    } while (!atomic_compare_exchange_weak(&ring->taken, &first, first + count));

    for (size_t done = 0, i = 1; text && i < count; i++, done += sizeof event) {
        const size_t left = event.text_size - done;
        copy_bytes(&ring->slots[(first + i) % ring_slots], text + done,
                   left < sizeof event ? left : sizeof event);
    }
    fw_event *slot = &ring->slots[first % ring_slots];
    copy_bytes(slot, &event, sizeof event);
    __atomic_store_n(&slot->ticket, first + 1, __ATOMIC_RELEASE);
    return true;
}

void fw_ring_count_unsampled_thread(void)
{
    ring->unsampled_threads++;
}
