#include "regions/record/misuse.h"

#include "base/text.h"
#include "base/warn.h"

#include <stdatomic.h>

enum { MOST_NAMED_WARNINGS = 20, MISUSE_KINDS = FW_TRACE_FULL + 1 };

static const char *const misuse_messages[MISUSE_KINDS] = {
    [FW_MISSED_END] = "region \"%s\" had no fw_end, and was closed with what was around it",
    [FW_UNMATCHED_END] = "fw_end(\"%s\") is ignored: this thread has no such region open",
    [FW_END_WITHOUT_NAME] = "fw_end with a NULL or empty name is ignored",
    [FW_EMPTY_NAME] = "a region or counter with a NULL or empty name is left out",
    [FW_LONG_NAME] = "\"%s\" is left out: a name may have at most 4096 bytes",
    [FW_NUL_IN_NAME] = "\"%s\" is left out: its name goes on after a NUL byte",
    [FW_TOO_DEEP] = "\"%s\" is left out: a thread may have at most 10000 open regions",
    [FW_TOO_MANY_REGIONS] = "\"%s\" is left out: past 1000000 distinct regions, or out of memory",
    [FW_BAD_WORK] = ("work in \"%s\" is ignored: it is negative, as after an integer overflow, or "
                     "not finite, as from fw_flops of an unknown routine or without its k"),
    [FW_BAD_COUNT] = "an amount of counter \"%s\" is ignored: it is not finite",
    [FW_WORK_OUTSIDE_REGIONS] = "flops and bytes that are added outside all regions are ignored",
    [FW_TRACE_FULL] = "the trace is full, and ends here; FLOPWATCH_TRACE_MIB sets its size",
};

/* The process's misuses since the last reset, and what it has been warned of. */
static _Atomic int64_t misuse_counts[MISUSE_KINDS];
static atomic_bool warned_of_kind[MISUSE_KINDS];
static _Atomic uint64_t warned_names[MOST_NAMED_WARNINGS];
static atomic_bool warned_of_too_many;

static bool is_new_named_misuse(fw_misuse_kind kind, fw_name name)
{
    const uint64_t hash = fw_name_hash(name, kind) | 1;
    for (size_t i = 0; i < MOST_NAMED_WARNINGS; i++) {
        uint64_t known = warned_names[i];
        if (known == 0 && atomic_compare_exchange_strong(&warned_names[i], &known, hash))
            return true;
        if (known == hash)
            return false;
    }
    if (!atomic_exchange(&warned_of_too_many, true))
        fw_warn("further missed and unmatched ends are only counted, in the report");
    return false;
}

void fw_misuse(fw_misuse_kind kind, fw_name name)
{
    misuse_counts[kind]++;
    if (kind == FW_MISSED_END || kind == FW_UNMATCHED_END
            ? !is_new_named_misuse(kind, name)
            : atomic_exchange(&warned_of_kind[kind], true))
        return;
    char text[FW_MAX_NAME_BYTES + 1] = "";
    if (name.length > 0)
        memcpy(text, name.text, name.length < FW_MAX_NAME_BYTES ? name.length : FW_MAX_NAME_BYTES);
    fw_warn(misuse_messages[kind], fw_text_excerpt(text).text);
}

bool fw_accept_name(fw_name name)
{
    if (name.length == 0)
        fw_misuse(FW_EMPTY_NAME, name);
    else if (name.length > FW_MAX_NAME_BYTES)
        fw_misuse(FW_LONG_NAME, name);
    else if (memchr(name.text, '\0', name.length))
        fw_misuse(FW_NUL_IN_NAME, name);
    else
        return true;
    return false;
}

void fw_misuse_summarise(fw_region_summary *summary)
{
    summary->unmatched_ends = misuse_counts[FW_UNMATCHED_END] + misuse_counts[FW_END_WITHOUT_NAME];
    summary->dropped_calls = 0;
    for (int kind = FW_EMPTY_NAME; kind <= FW_WORK_OUTSIDE_REGIONS; kind++)
        summary->dropped_calls += misuse_counts[kind];
    summary->dropped_trace_events = misuse_counts[FW_TRACE_FULL];
}

void fw_misuse_reset(void)
{
    for (int kind = 0; kind < MISUSE_KINDS; kind++)
        misuse_counts[kind] = 0;
}
