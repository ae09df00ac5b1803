/* flopwatch report */
#include "commands.h"
#include "gather.h"
#include "inputs.h"
#include "overlap.h"
#include "page/page.h"
#include "plot/figure.h"
#include "report/selection.h"
#include "results/write/csv.h"
#include "results/write/gpu.h"
#include "results/write/json.h"
#include "results/write/kernels.h"

static const char help[] =
    "Usage: flopwatch report [OPTION]... FILE...\n"
    "Prints one results file, or merges those of many ranks or runs. A folder stands for the "
    "files\n"
    "in it, and - for stdin.\n\n"
    "  --sort KEY        file (default), name, time, self, calls or gflops; numbers descend\n"
    "  --reverse         turn that order round\n"
    "  --top N           show the N heaviest rows of each table, and sum the rest (default: 500\n"
    "                    regions or benchmarks; of other rows 20, or 100 on a page; all in "
    "Markdown)\n" FW_FILTER_HELP
    "  --format FORMAT   of stdout: text (default), markdown, html, csv or json\n"
    "  --html FILE       write one page that loads nothing, instead of printing\n"
    "  --markdown FILE, --csv FILE, --json FILE\n"
    "                    likewise; several may be given\n"
    "  --table TABLE     which the CSV holds: cases, regions, gpu or kernels (default: the first\n"
    "                    that has rows)\n"
    "  --title TEXT      of the page\n"
    "  --peak GFLOPS,GBYTES\n"
    "                    the CPU's roof for the page, as lapack_bench prints it\n";

/* The first three are the styles of output/text.h. */
typedef enum { TEXT, MARKDOWN, HTML, CSV, JSON, FORMAT_COUNT } report_format;
static const char *const format_names[] = {"text", "markdown", "html", "csv", "json", NULL};

typedef enum { CASES, REGIONS, GPU, KERNELS, ANY_TABLE } csv_table;
static const char *const table_names[] = {"cases", "regions", "gpu", "kernels", NULL};
static const char *const table_contents[] = {"cases", "regions", "GPU's work", "kernels"};

typedef struct {
    fw_filter filter;
    const char *outputs[FORMAT_COUNT];
    int table; /* a csv_table */
    const char *title;
    fw_plot_input roof;
    int64_t top; /* FW_MISSING unless it was given */
} report_options;

static void read_format(void *outputs, const char *option, const char *format)
{
    ((const char **)outputs)[fw_choice_argument(option, format, format_names)] = "-";
}

/* Returns the files. */
static char **read_options(int argc, char **argv, report_options *chosen)
{
    int key = FW_SORT_FILE;
    bool reversed = false, has_output = false;
    const fw_option options[] = {
        {"--sort", .choice = &key, .choices = fw_sort_key_names},
        {"--reverse", .set = &reversed},
        {"--top", .integer = &chosen->top},
        {"--format", .read = read_format, .data = chosen->outputs, .set = &has_output},
        {"--markdown", .text = &chosen->outputs[MARKDOWN], .set = &has_output},
        {"--html", .text = &chosen->outputs[HTML], .set = &has_output},
        {"--csv", .text = &chosen->outputs[CSV], .set = &has_output},
        {"--json", .text = &chosen->outputs[JSON], .set = &has_output},
        {"--table", .choice = &chosen->table, .choices = table_names},
        {"--title", .text = &chosen->title},
        {"--peak", .read = fw_read_peak, .data = &chosen->roof},
        {"--filter --exclude", .read = fw_filter_add, .data = &chosen->filter},
        {0}};
    char **files = fw_parse_options(argc, argv, FW_OPTIONS_ANYWHERE, options, help);
    fw_set_order(key, reversed);
    if (!has_output)
        chosen->outputs[TEXT] = "-";
    if (!*files)
        fw_refuse("report needs a results file; --help says more");
    return files;
}

/* Against the files in folders too: a merge that was saved there would be counted again. */
static void check_outputs(const report_options *chosen, fw_text_list *paths)
{
    FW_NEED_MEMORY(fw_list_reserve(paths, sizeof(char *), 1));
    paths->items[paths->count] = NULL;
    for (report_format format = 0; format < FORMAT_COUNT; format++)
        if (chosen->outputs[format])
            fw_need_output(chosen->outputs[format],
                           format == JSON ? FW_OUTPUT_RESULTS : FW_OUTPUT_OTHER, paths->items);
}

static size_t gpu_rows(const fw_results *results)
{
    return results->gpu.kernels.count + results->gpu.copies.count;
}

static bool write_csv(FILE *stream, const fw_results *results, csv_table table)
{
    static fw_results_writer *const writers[] = {fw_write_cases_csv, fw_write_regions_csv,
                                                 fw_write_gpu_csv, fw_write_kernels_csv};
    const size_t rows[] = {results->cases.count, results->regions.count, gpu_rows(results),
                           results->kernels.count};
    bool chosen = table != ANY_TABLE;
    for (csv_table each = 0; !chosen && each < ANY_TABLE; each++) {
        if (rows[each] && table == ANY_TABLE)
            table = each;
        else if (rows[each])
            fw_note("the CSV holds the %s; --table %s gives the %s", table_contents[table],
                    table_names[each], table_contents[each]);
    }
    return writers[table == ANY_TABLE ? CASES : table](stream, results);
}

static void write_document(FILE *stream, fw_document document, int64_t top, report_format format)
{
    static const size_t tops[] = {[TEXT] = FW_DEFAULT_TOP, [MARKDOWN] = SIZE_MAX, [HTML] = 100};
    if (top != FW_MISSING) {
        document.top = (size_t)top;
        document.view.top = top > 0 ? (size_t)top : 1;
    } else {
        document.top = tops[format];
        document.view.top = format == MARKDOWN ? SIZE_MAX : FW_DEFAULT_REGION_ROWS;
    }
    if (format == HTML) {
        fw_write_report_page(stream, &document);
    } else {
        fw_write_facts(stream, document.results, (fw_style)format);
        fw_write_tables(stream, &document, (fw_style)format);
    }
}

static void write_outputs(const report_options *chosen, fw_results *results)
{
    fw_document document = {results, fw_selected_regions(&chosen->filter), chosen->title,
                            .peak_gflops = chosen->roof.peak_gflops,
                            .peak_gbytes_per_second = chosen->roof.peak_gbytes_per_second};
    for (report_format format = 0; format < FORMAT_COUNT; format++) {
        /* Only now, since the tables' sums by name need every region. */
        if (format == CSV && (chosen->outputs[CSV] || chosen->outputs[JSON]))
            fw_apply_region_view(&document.view, &results->regions);
        const char *path = chosen->outputs[format];
        if (!path)
            continue;
        fw_file file;
        fw_need_written(path, fw_file_open(&file, path));
        if (format == JSON)
            FW_NEED_MEMORY(fw_write_json(file.stream, results));
        else if (format == CSV)
            FW_NEED_MEMORY(write_csv(file.stream, results, chosen->table));
        else
            write_document(file.stream, document, chosen->top, format);
        fw_need_written(path, fw_file_commit(&file));
    }
}

int fw_report_command(int argc, char **argv)
{
    report_options chosen = {.table = ANY_TABLE, .top = FW_MISSING};
    const bool globbed = fw_json_may_be_globbed(argv);
    fw_text_list paths = {0};
    for (char **file = read_options(argc, argv, &chosen); *file; file++)
        fw_list_input(*file, &paths);
    fw_drop_repeated_files(&paths);
    check_outputs(&chosen, &paths);

    fw_results results;
    if (paths.count == 1)
        fw_read_input(paths.items[0], &results);
    else
        fw_gather(&paths, &results);
    fw_prepare_to_save(chosen.outputs[JSON], globbed, &paths, &results);
    fw_select_cases(&chosen.filter, &results.cases);
    fw_select_kernels(&chosen.filter, &results.kernels);
    fw_select_gpu_work(&chosen.filter, &results.gpu);
    bool empty = !results.cases.count && !results.functions.count && !results.kernels.count &&
                 !gpu_rows(&results);
    for (size_t i = 0; empty && i < results.regions.count; i++)
        empty = !fw_filter_keeps_name(&chosen.filter, results.regions.items[i].path.name);
    if (empty)
        fw_note(chosen.filter.count ? "the filter leaves no case or region"
                                    : "there is no case or region to show");
    write_outputs(&chosen, &results);

    fw_results_free(&results);
    fw_texts_free(&paths);
    fw_filter_free(&chosen.filter);
    return FW_EXIT_FINE;
}
