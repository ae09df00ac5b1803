/* A row has the cells of its own record and, for a region's share, those of its kernel or copy. */
#include "results/write/csv.h"
#include "results/write/gpu.h"

enum { GPU_CSV_SUMMARY, GPU_CSV_KERNEL, GPU_CSV_COPY, GPU_CSV_REGION, GPU_CSV_PARTS };

static const struct {
    const char *prefix;
    const fw_record_type *type;
} gpu_csv_parts[GPU_CSV_PARTS] = {{"gpu", &fw_gpu_activity_type},
                                  {"kernel", &fw_gpu_kernel_type},
                                  {"copy", &fw_gpu_copy_type},
                                  {"region", &fw_gpu_share_type}};

static void write_empty_gpu_cells(fw_csv *csv, const fw_record_type *type)
{
    for (const fw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->kind == FW_FIELD_RECORD)
            write_empty_gpu_cells(csv, field->type);
        else if (field->kind != FW_FIELD_LIST)
            fw_csv_text(csv, NULL);
    }
}

static bool write_gpu_csv_row(fw_csv *csv, int kind, const void *record, const fw_gpu_share *share)
{
    fw_csv_text(csv, gpu_csv_parts[share ? GPU_CSV_REGION : kind].prefix);
    bool written = true;
    for (int part = 0; written && part < GPU_CSV_PARTS; part++) {
        const void *cells = part == kind ? record : part == GPU_CSV_REGION ? share : NULL;
        if (cells)
            written = fw_csv_cells(csv, gpu_csv_parts[part].type, cells, 0);
        else
            write_empty_gpu_cells(csv, gpu_csv_parts[part].type);
    }
    fw_csv_end_row(csv);
    return written;
}

static bool write_gpu_csv_rows(fw_csv *csv, int kind, const void *record,
                               const fw_gpu_share_list *shares)
{
    bool written = write_gpu_csv_row(csv, kind, record, NULL);
    for (size_t i = 0; written && i < shares->count; i++)
        written = write_gpu_csv_row(csv, kind, record, &shares->items[i]);
    return written;
}

bool fw_write_gpu_csv(FILE *stream, const fw_results *results)
{
    fw_csv csv = {.stream = stream};
    fw_csv_text(&csv, "kind");
    for (int part = 0; part < GPU_CSV_PARTS; part++)
        fw_csv_titles(&csv, gpu_csv_parts[part].prefix, gpu_csv_parts[part].type);
    fw_csv_end_row(&csv);

    const fw_gpu_activity *gpu = &results->gpu;
    bool written = write_gpu_csv_row(&csv, GPU_CSV_SUMMARY, gpu, NULL);
    for (size_t i = 0; written && i < gpu->kernels.count; i++)
        written = write_gpu_csv_rows(&csv, GPU_CSV_KERNEL, &gpu->kernels.items[i],
                                     &gpu->kernels.items[i].regions);
    for (size_t i = 0; written && i < gpu->copies.count; i++)
        written = write_gpu_csv_rows(&csv, GPU_CSV_COPY, &gpu->copies.items[i],
                                     &gpu->copies.items[i].regions);
    return written;
}
