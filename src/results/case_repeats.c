#include "results/case_repeats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fw_key_add_paired(fw_key_index *index, const fw_case *record)
{
    for (size_t i = 0; i < fw_case_type.field_count; i++) {
        const fw_field *field = &fw_case_type.fields[i];
        if (field->flags & FW_PAIRED)
            fw_key_add_member(index, field, (const char *)record + field->offset);
    }
}

bool fw_case_number_repeat(fw_case_repeats *seen, int64_t group, fw_case *record)
{
    /* Again after a renaming, since the new name may be taken too. */
    for (;;) {
        if (!fw_list_reserve(&seen->counts, sizeof(int64_t), 1))
            return false;
        fw_key_add(&seen->keys, &group, sizeof group);
        fw_key_add_paired(&seen->keys, record);
        const int64_t row = fw_key_row(&seen->keys, NULL, 0);
        if (row == FW_MISSING)
            return false;
        if ((size_t)row == seen->counts.count) {
            seen->counts.items[seen->counts.count++] = 1;
            return true;
        }
        const size_t size = strlen(record->name) + sizeof " #9223372036854775807";
        char *name = malloc(size);
        if (!name)
            return false;
        snprintf(name, size, "%s #%lld", record->name, (long long)++seen->counts.items[row]);
        free(record->name);
        record->name = name;
    }
}

void fw_case_repeats_free(fw_case_repeats *seen)
{
    fw_key_index_free(&seen->keys);
    free(seen->counts.items);
    *seen = (fw_case_repeats){0};
}
