/* The profiler as an NVTX tool. Versions 2 and 3 both load the library that NVTX_INJECTION64_PATH
 * names, and let it fill their tables of functions. The numbers are those of nvtxTypes.h. */
#include "base/hash_map.h"
#include "base/text.h"
#include "flopwatch/api.h"
#include "preload/interfaces/ranges.h"
#include "preload/record/counts_writer.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { CALLBACKS_TABLE = 1, CORE_MODULE = 1, DOMAIN_MODULE = 5 };
enum { MESSAGE_ASCII = 1, MESSAGE_WIDE, MESSAGE_REGISTERED };
enum { NAME_ROOM = 2048, LONGEST_UTF8 = 4 };

/* nvtxEventAttributes_t */
typedef struct {
    uint16_t version;
    uint16_t size;
    uint32_t category_colour_and_payload[7];
    int32_t message_type;
    const void *message;
} event_attributes;

typedef struct {
    size_t size;
    int (*get_functions)(int module, void ****functions, unsigned *count);
} callbacks_table;

/* The handle of a domain or of a registered string is its whole name, which is kept once. */
static fw_hash_map kept_texts;
static pthread_mutex_t kept_texts_lock = PTHREAD_MUTEX_INITIALIZER;

static const char *keep_text(const char *text)
{
    if (!text)
        return NULL;
    pthread_mutex_lock(&kept_texts_lock);
    const char *kept = fw_hash_map_keep_text(&kept_texts, text, SIZE_MAX);
    pthread_mutex_unlock(&kept_texts_lock);
    return kept;
}

/* As UTF-8, which wcstombs() would give only in some locales. */
static const char *narrow(const wchar_t *wide, char text[NAME_ROOM])
{
    char *end = text;
    for (; wide && *wide && end + LONGEST_UTF8 < text + NAME_ROOM; wide++)
        end += fw_encode_character((uint32_t)*wide, end);
    *end = '\0';
    return text;
}

static inline const char *named(const char *message)
{
    return message && *message ? message : "(unnamed)";
}

/* "domain:message", as Nsight shows it. The message may be in the second half of `room`. */
static const char *qualified(const char *domain, const char *message, char room[2 * NAME_ROOM])
{
    if (!domain)
        return named(message);
    char *end = mempcpy(room, domain, strnlen(domain, NAME_ROOM - 1));
    *end++ = ':';
    const size_t length = strnlen(named(message), NAME_ROOM - 1);
    memmove(end, named(message), length);
    end[length] = '\0';
    return room;
}

static const char *name_of(const char *domain, const event_attributes *event,
                           char room[2 * NAME_ROOM])
{
    const int type = event && event->size >= sizeof *event ? event->message_type : 0;
    if (type == MESSAGE_REGISTERED && event->message)
        return event->message;
    if (type == MESSAGE_WIDE)
        return qualified(domain, narrow(event->message, room + NAME_ROOM), room);
    return qualified(domain, type == MESSAGE_ASCII ? event->message : NULL, room);
}

static int push_in_domain(const char *domain, const event_attributes *event)
{
    char room[2 * NAME_ROOM];
    const char *name = name_of(domain, event, room);
    return fw_push_range(domain, name, strlen(name));
}

static int push_event(const event_attributes *event)
{
    return push_in_domain(NULL, event);
}

static int push_text(const char *message)
{
    return fw_push_range(NULL, named(message), strlen(named(message)));
}

static int push_wide(const wchar_t *message)
{
    char text[NAME_ROOM];
    return push_text(narrow(message, text));
}

static int pop(void)
{
    return fw_pop_range(NULL);
}

static uint64_t start_text(const char *message)
{
    return fw_start_range(named(message), strlen(named(message)));
}

static uint64_t start_in_domain(const char *domain, const event_attributes *event)
{
    char room[2 * NAME_ROOM];
    return start_text(name_of(domain, event, room));
}

static uint64_t start_event(const event_attributes *event)
{
    return start_in_domain(NULL, event);
}

static uint64_t start_wide(const wchar_t *message)
{
    char text[NAME_ROOM];
    return start_text(narrow(message, text));
}

static void end_in_domain(const char *domain, uint64_t number)
{
    (void)domain;
    fw_end_range(number);
}

static const char *keep_wide(const wchar_t *wide)
{
    char text[NAME_ROOM];
    return keep_text(narrow(wide, text));
}

static const char *register_text(const char *domain, const char *text)
{
    char room[2 * NAME_ROOM];
    return keep_text(qualified(domain, text, room));
}

static const char *register_wide(const char *domain, const wchar_t *wide)
{
    char text[NAME_ROOM];
    return register_text(domain, narrow(wide, text));
}

static const struct {
    int module;
    unsigned number;
    void *function;
} callbacks[] = {
    {CORE_MODULE, 4, start_event},       {CORE_MODULE, 5, start_text},
    {CORE_MODULE, 6, start_wide},        {CORE_MODULE, 7, fw_end_range},
    {CORE_MODULE, 8, push_event},        {CORE_MODULE, 9, push_text},
    {CORE_MODULE, 10, push_wide},        {CORE_MODULE, 11, pop},
    {DOMAIN_MODULE, 2, start_in_domain}, {DOMAIN_MODULE, 3, end_in_domain},
    {DOMAIN_MODULE, 4, push_in_domain},  {DOMAIN_MODULE, 5, fw_pop_range},
    {DOMAIN_MODULE, 10, register_text},  {DOMAIN_MODULE, 11, register_wide},
    {DOMAIN_MODULE, 12, keep_text},      {DOMAIN_MODULE, 13, keep_wide},
};

/* Each library that holds a copy of NVTX calls this at its first use. 0 leaves NVTX idle. */
FW_API int InitializeInjectionNvtx2(const void *(*get_table)(uint32_t));

int InitializeInjectionNvtx2(const void *(*get_table)(uint32_t))
{
    const callbacks_table *table = *fw_counts_folder() ? get_table(CALLBACKS_TABLE) : NULL;
    for (size_t i = 0; table && i < sizeof callbacks / sizeof callbacks[0]; i++) {
        void ***functions;
        unsigned count;
        if (table->get_functions(callbacks[i].module, &functions, &count) &&
            callbacks[i].number < count && functions[callbacks[i].number])
            *functions[callbacks[i].number] = callbacks[i].function;
    }
    return table != NULL;
}
