#include "report/selection.h"

#include "commands.h"
#include "profile/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const fw_sort_key_names[] = {"file", "name", "time", "self", "calls", "gflops", NULL};

/* Global, since the functions that sort take no context. */
static fw_sort_key sort_key;
static int sort_direction = 1;

void fw_set_order(fw_sort_key key, bool reversed)
{
    sort_key = key;
    sort_direction = reversed ? -1 : 1;
}

typedef struct {
    const void *record;
    const char *name;
    double number;
} sort_values;

static int compare_values(sort_values first, sort_values second)
{
    int place = (first.record > second.record) - (first.record < second.record);
    int order = (first.number < second.number) - (first.number > second.number);
    if (sort_key == FW_SORT_FILE)
        order = place;
    else if (sort_key == FW_SORT_NAME)
        order = strverscmp(first.name, second.name);
    else if (!isnan(first.number) != !isnan(second.number))
        return isnan(first.number) ? 1 : -1;
    return order ? sort_direction * (order > 0 ? 1 : -1) : place;
}

static sort_values case_values(const void *item)
{
    const fw_case *record = item;
    double time = fw_case_is_profiled(record) ? record->total_seconds : record->seconds;
    double calls = record->calls == FW_MISSING ? NAN : (double)record->calls;
    return (sort_values){record, record->name,
                         sort_key == FW_SORT_GFLOPS  ? record->gflops
                         : sort_key == FW_SORT_CALLS ? calls
                                                     : time};
}

static sort_values gpu_kernel_values(const void *item)
{
    const fw_gpu_kernel *kernel = item;
    return (sort_values){kernel, kernel->name,
                         sort_key == FW_SORT_CALLS ? (double)kernel->launches : kernel->seconds};
}

static sort_values region_values(const fw_region_record *region)
{
    return (sort_values){region, region->path.name,
                         sort_key == FW_SORT_GFLOPS  ? region->gflops
                         : sort_key == FW_SORT_CALLS ? (double)region->calls
                         : sort_key == FW_SORT_SELF  ? region->self_seconds
                                                     : region->total_seconds};
}

static int compare_sort_values(const void *first, const void *second)
{
    return compare_values(*(const sort_values *)first, *(const sort_values *)second);
}

static int compare_regions(const fw_region_record *first, const fw_region_record *second)
{
    return compare_values(region_values(first), region_values(second));
}

static bool keeps_region(const fw_region_record *region, const void *filter)
{
    return fw_filter_keeps_name(filter, region->path.name);
}

fw_region_view fw_selected_regions(const fw_filter *filter)
{
    bool as_in_file = sort_key == FW_SORT_FILE && sort_direction == 1;
    return (fw_region_view){.order = as_in_file ? NULL : compare_regions,
                            .keep = filter->count ? keeps_region : NULL,
                            .data = filter};
}

static void sort_records(void *items, size_t count, size_t size,
                         sort_values (*values_of)(const void *record))
{
    sort_values *values = calloc(count + 1, sizeof *values);
    char *sorted = calloc(count + 1, size);
    FW_NEED_MEMORY(values && sorted);
    for (size_t i = 0; i < count; i++)
        values[i] = values_of((char *)items + i * size);
    qsort(values, count, sizeof *values, compare_sort_values);
    for (size_t i = 0; i < count; i++)
        memcpy(sorted + i * size, values[i].record, size);
    if (count > 0)
        memcpy(items, sorted, count * size);
    free(values);
    free(sorted);
}

void fw_select_cases(const fw_filter *filter, fw_case_list *cases)
{
    fw_filter_cases(filter, cases);
    /* A profile has its heaviest calls first, which a merge of several does not keep. */
    if (sort_key == FW_SORT_FILE && cases->count > 0 &&
        fw_is_profile(&(fw_results){.cases = *cases}))
        qsort(cases->items, cases->count, sizeof *cases->items, fw_case_compare_heaviest);
    sort_records(cases->items, cases->count, sizeof *cases->items, case_values);
}

static bool keeps_gpu_work(const fw_filter *filter, const char *name, const char *symbol,
                           const fw_gpu_share_list *shares)
{
    const char **texts = calloc(shares->count + 2, sizeof *texts);
    FW_NEED_MEMORY(texts);
    size_t count = 0;
    texts[count++] = name;
    texts[count++] = symbol;
    for (size_t i = 0; i < shares->count; i++) {
        const fw_text_list *path = &shares->items[i].path;
        texts[count++] = path->count ? path->items[path->count - 1] : NULL;
    }
    const bool kept = fw_filter_keeps_texts(filter, texts, count);
    free((void *)texts);
    return kept;
}

static void select_counted_regions(const fw_filter *filter, fw_counted_region_list *regions)
{
    size_t kept = 0;
    for (size_t i = 0; i < regions->count; i++) {
        if (fw_filter_keeps_name(filter, fw_counted_region_name(&regions->items[i])))
            regions->items[kept++] = regions->items[i];
        else
            fw_record_free(&fw_counted_region_type, &regions->items[i]);
    }
    regions->count = kept;
}

void fw_select_gpu_work(const fw_filter *filter, fw_gpu_activity *gpu)
{
    FW_NEED_MEMORY(fw_gpu_finish(gpu));
    select_counted_regions(filter, &gpu->counting.regions);
    size_t kept = 0;
    for (size_t i = 0; i < gpu->kernels.count; i++) {
        fw_gpu_kernel *kernel = &gpu->kernels.items[i];
        if (keeps_gpu_work(filter, kernel->name, kernel->symbol, &kernel->regions))
            gpu->kernels.items[kept++] = *kernel;
        else
            fw_record_free(&fw_gpu_kernel_type, kernel);
    }
    gpu->kernels.count = kept;
    sort_records(gpu->kernels.items, kept, sizeof *gpu->kernels.items, gpu_kernel_values);
    kept = 0;
    for (size_t i = 0; i < gpu->copies.count; i++) {
        fw_gpu_copy *copy = &gpu->copies.items[i];
        if (keeps_gpu_work(filter, fw_gpu_copy_name(copy), NULL, &copy->regions))
            gpu->copies.items[kept++] = *copy;
        else
            fw_record_free(&fw_gpu_copy_type, copy);
    }
    gpu->copies.count = kept;
}

void fw_select_kernels(const fw_filter *filter, fw_kernel_list *kernels)
{
    size_t kept = 0;
    for (size_t i = 0; i < kernels->count; i++) {
        fw_kernel_record *kernel = &kernels->items[i];
        const char *texts[] = {
            kernel->name, kernel->path.count ? kernel->path.items[kernel->path.count - 1] : NULL};
        if (fw_filter_keeps_texts(filter, texts, 2))
            kernels->items[kept++] = *kernel;
        else
            fw_record_free(&fw_kernel_record_type, kernel);
    }
    kernels->count = kept;
}

void fw_apply_region_view(const fw_region_view *view, fw_region_list *regions)
{
    fw_region_selection shown;
    fw_region_list chosen = {0};
    int64_t *new_rows = calloc(regions->count + 1, sizeof *new_rows);
    FW_NEED_MEMORY(new_rows && fw_select_regions(&shown, regions, view) &&
                   fw_list_reserve(&chosen, sizeof(fw_region_record), shown.count));
    for (size_t i = 0; i < shown.count; i++) {
        fw_region_record *region = &regions->items[shown.visits[i].index];
        if (region->path.parent != FW_MISSING)
            region->path.parent = new_rows[region->path.parent];
        new_rows[shown.visits[i].index] = (int64_t)i;
        chosen.items[chosen.count++] = *region;
        fw_record_init(&fw_region_record_type, region);
    }
    free(shown.visits);
    free(new_rows);
    fw_list_free(&fw_region_record_type, regions);
    *regions = chosen;
}
