/* Names what differs between two sides besides their times. */
#include "base/number.h"
#include "commands.h"
#include "compare/verdicts.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIFFERENCES = 40 };

static void add_difference(fw_text_list *differences, const char *what, const char *base,
                           const char *new)
{
    if (fw_same_text(base, new) || differences->count == MOST_DIFFERENCES)
        return;
    char *line = fw_new_text("%s differs: %s -> %s", what, base ? base : "(none, or several)",
                             new ? new : "(none, or several)");
    bool known = false;
    for (size_t i = 0; i < differences->count; i++)
        known = known || strcmp(differences->items[i], line) == 0;
    FW_NEED_MEMORY(known || fw_texts_add(differences, line));
    free(line);
}

/* A text, number or integer member as text, or NULL if it is missing. */
static const char *member_text(const fw_field *field, const void *record, fw_number *room)
{
    const void *member = (const char *)record + field->offset;
    if (fw_field_is_initial(field, record))
        return NULL;
    if (field->kind == FW_FIELD_TEXT)
        return *(char *const *)member;
    *room = field->kind == FW_FIELD_NUMBER ? fw_format_exact(*(const double *)member)
                                           : fw_format_integer(*(const int64_t *)member);
    return room->text;
}

/* `keys` has a space around each key to compare; NULL compares all. */
static void add_record_differences(fw_text_list *differences, const char *prefix, const char *keys,
                                   const fw_record_type *type, const void *base, const void *new)
{
    for (const fw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        const bool has_text = field->kind == FW_FIELD_TEXT || field->kind == FW_FIELD_NUMBER ||
                              field->kind == FW_FIELD_INTEGER;
        if (!has_text || !fw_member_compare(field, (const char *)base + field->offset,
                                            (const char *)new + field->offset))
            continue;
        const char *listed = keys ? strstr(keys, field->key) : NULL;
        if (keys && !(listed && listed[-1] == ' ' && listed[strlen(field->key)] == ' '))
            continue;
        char what[64];
        snprintf(what, sizeof what, "%s%s", prefix, field->key);
        for (char *underscore; (underscore = strchr(what, '_'));)
            *underscore = ' ';
        fw_number base_room, new_room;
        add_difference(differences, what, member_text(field, base, &base_room),
                       member_text(field, new, &new_room));
    }
}

static const char *setting_text(const fw_run *run, const char *name)
{
    const fw_setting *setting = fw_run_find_setting(run, name);
    return !setting ? "(not set)" : setting->value ? setting->value : FW_MIXED;
}

static void add_setting_differences(fw_text_list *differences, const fw_run *listed,
                                    const fw_run *base, const fw_run *new)
{
    for (size_t i = 0; i < listed->settings.count; i++) {
        const char *name = listed->settings.items[i].name;
        add_difference(differences, name, setting_text(base, name), setting_text(new, name));
    }
}

void fw_find_differences(const fw_timings *timings, fw_text_list *differences)
{
    const fw_results *base = &timings->descriptions[FW_BASE].results;
    const fw_results *new = &timings->descriptions[FW_NEW].results;
    add_record_differences(differences, "machine: ", NULL, &fw_machine_type, &base->machine,
                           &new->machine);
    add_difference(differences, "machine: number of GPUs",
                   fw_format_integer((int64_t)base->machine.gpus.count).text,
                   fw_format_integer((int64_t) new->machine.gpus.count).text);
    for (size_t i = 0; i < base->machine.gpus.count && i < new->machine.gpus.count; i++)
        add_record_differences(differences, "machine: GPU ", NULL, &fw_gpu_record_type,
                               &base->machine.gpus.items[i], &new->machine.gpus.items[i]);
    add_difference(differences, "flopwatch version", base->run.version, new->run.version);
    add_record_differences(differences, "", " seed ranks ", &fw_run_type, &base->run, &new->run);
    add_setting_differences(differences, &base->run, &base->run, &new->run);
    add_setting_differences(differences, &new->run, &base->run, &new->run);

    for (size_t i = 0; i < timings->items.count; i++) {
        const fw_timed_item *item = &timings->items.items[i];
        if (item->kept && item->sides[FW_BASE].times.count && item->sides[FW_NEW].times.count)
            add_record_differences(
                differences, "",
                " backend library threads cache library_version math_mode method fill device ",
                &fw_case_type, item->sides[FW_BASE].record, item->sides[FW_NEW].record);
    }
}
