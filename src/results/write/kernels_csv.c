#include "results/write/csv.h"
#include "results/write/kernels.h"

/* A row holds its kernel's cells, then those of one member; the other kinds' cells stay empty. */
static const struct {
    const char *prefix;
    const fw_record_type *type;
    size_t list_offset;
} kernel_csv_kinds[] = {
    {"phase", &fw_phase_record_type, offsetof(fw_kernel_record, phases)},
    {"lanes", &fw_lanes_record_type, offsetof(fw_kernel_record, lanes)},
    {"counter", &fw_kernel_counter_record_type, offsetof(fw_kernel_record, counters)},
};
enum { KERNEL_CSV_KINDS = sizeof kernel_csv_kinds / sizeof kernel_csv_kinds[0] };

/* `own_kind` is KERNEL_CSV_KINDS for the kernel's own row. */
static bool write_kernel_csv_row(fw_csv *csv, const fw_kernel_record *kernel, size_t own_kind,
                                 const void *members, size_t index)
{
    fw_csv_text(csv, members ? kernel_csv_kinds[own_kind].prefix : "kernel");
    bool written = fw_csv_cells(csv, &fw_kernel_record_type, kernel, 0);
    for (size_t kind = 0; written && kind < KERNEL_CSV_KINDS; kind++) {
        const fw_record_type *type = kernel_csv_kinds[kind].type;
        if (kind == own_kind)
            written = fw_csv_cells(csv, type, members, index);
        else
            for (size_t field = 0; field < type->field_count; field++)
                fw_csv_text(csv, NULL);
    }
    fw_csv_end_row(csv);
    return written;
}

static bool write_kernel_csv_rows(fw_csv *csv, const fw_kernel_record *kernel)
{
    bool written = write_kernel_csv_row(csv, kernel, KERNEL_CSV_KINDS, NULL, 0);
    for (size_t kind = 0; kind < KERNEL_CSV_KINDS; kind++) {
        const fw_any_list members =
            fw_list_view((const char *)kernel + kernel_csv_kinds[kind].list_offset);
        for (size_t i = 0; written && i < members.count; i++)
            written = write_kernel_csv_row(csv, kernel, kind, members.items, i);
    }
    return written;
}

bool fw_write_kernels_csv(FILE *stream, const fw_results *results)
{
    fw_csv csv = {.stream = stream};
    fw_csv_text(&csv, "kind");
    fw_csv_titles(&csv, NULL, &fw_kernel_record_type);
    for (size_t kind = 0; kind < KERNEL_CSV_KINDS; kind++)
        fw_csv_titles(&csv, kernel_csv_kinds[kind].prefix, kernel_csv_kinds[kind].type);
    fw_csv_end_row(&csv);

    bool written = true;
    for (size_t i = 0; written && i < results->kernels.count; i++)
        written = write_kernel_csv_rows(&csv, &results->kernels.items[i]);
    return written;
}
