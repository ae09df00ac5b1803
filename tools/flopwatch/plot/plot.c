/* flopwatch plot */
#include "commands.h"
#include "gather.h"
#include "inputs.h"
#include "overlap.h"
#include "plot/figure.h"
#include "report/selection.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: flopwatch plot [OPTION]... FILE... -o PICTURE\n"
    "Draws results with gnuplot. Each file gets its own curves; a folder is one set of repeated\n"
    "runs, drawn as their median and range.\n\n"
    "  -o, --output PICTURE   ends in .png, .svg or .pdf; or .gp for the script with its data\n"
    "  --kind KIND       rate (against size), ratio (the speed-up over a baseline), threads,\n"
    "                    regions, roofline or sustained. The default follows from the results.\n"
    "  --baseline TEXT   of a ratio: the entry of the legend that holds TEXT (the first "
    "entry)\n" FW_FILTER_HELP "  --label TEXT      names the next file in the legend\n"
    "  --title TEXT      of the figure\n"
    "  --peak GFLOPS,GBYTES   draws this roof too; both are per second\n\n"
    "Without gnuplot it leaves the script, with its data, beside the picture's place.\n";

static const char *const kind_names[] = {"rate",    "roofline", "sustained", "ratio",
                                         "threads", "regions",  NULL};
static const char *const picture_extensions[] = {".png", ".svg", ".pdf"};

typedef struct {
    const char *output;
    const char *title;
    int kind; /* an fw_plot_kind; FW_PLOT_KINDS until it is chosen */
    fw_filter filter;
    fw_text_list labels;
    fw_plot_input input;
} plot_options;

void fw_read_peak(void *data, const char *option, const char *text)
{
    fw_plot_input *input = data;
    const char *comma = strchr(text, ',');
    if (!comma)
        fw_refuse("--peak '%s': expected GFLOPS,GBYTES", fw_text_excerpt(text).text);
    char *gflops = fw_new_text("%.*s", (int)(comma - text), text);
    input->peak_gflops = fw_real_argument(option, gflops, 1e-6, 1e12);
    input->peak_gbytes_per_second = fw_real_argument(option, comma + 1, 1e-6, 1e12);
    free(gflops);
}

static void read_label(void *labels, const char *option, const char *text)
{
    (void)option;
    FW_NEED_MEMORY(fw_texts_add(labels, text));
}

/* Returns the files. */
static char **read_options(int argc, char **argv, plot_options *chosen)
{
    const fw_option options[] = {
        {"-o --output", .text = &chosen->output},
        {"--kind", .choice = &chosen->kind, .choices = kind_names},
        {"--baseline", .text = &chosen->input.baseline},
        {"--label", .read = read_label, .data = &chosen->labels},
        {"--title", .text = &chosen->title},
        {"--peak", .read = fw_read_peak, .data = &chosen->input},
        {"--filter --exclude", .read = fw_filter_add, .data = &chosen->filter},
        {0}};
    char **files = fw_parse_options(argc, argv, FW_OPTIONS_ANYWHERE, options, help);
    if (!*files || !chosen->output)
        fw_refuse("plot needs a results file and a picture: flopwatch plot FILE -o speed.png");
    if (chosen->labels.count && chosen->labels.count != (size_t)(argv + argc - files))
        fw_refuse("--label is needed once for each file, or not at all");
    if (chosen->input.baseline && chosen->kind == FW_PLOT_KINDS)
        chosen->kind = FW_PLOT_RATIO;
    if (chosen->input.baseline && chosen->kind != FW_PLOT_RATIO)
        fw_refuse("--baseline is for --kind ratio");
    chosen->input.filter = &chosen->filter;
    return files;
}

static fw_picture picture_of(const char *path)
{
    for (fw_picture picture = 0; picture <= FW_PICTURE_PDF; picture++)
        if (fw_has_extension(path, picture_extensions[picture]))
            return picture;
    if (!fw_has_extension(path, ".gp"))
        fw_refuse("%s: a picture's name ends in .png, .svg, .pdf or .gp",
                  fw_text_excerpt(path).text);
    return FW_PICTURE_PDF;
}

static char *with_extension(const char *path, const char *extension)
{
    return fw_new_text("%.*s%s", (int)(strrchr(path, '.') - path), path, extension);
}

/* Names files without the folders that they share, and without ".json". */
static void label_by_paths(char *const *paths, fw_text_list *labels)
{
    size_t shared = strlen(paths[0]);
    for (char *const *path = paths; *path; path++)
        while (shared > 0 && (strncmp(paths[0], *path, shared) != 0 ||
                              paths[0][shared - 1] != '/' || !(*path)[shared]))
            shared--;
    for (char *const *path = paths; *path; path++) {
        const char *name = *path + shared;
        char *label = fw_has_extension(name, ".json") ? with_extension(name, "") : NULL;
        FW_NEED_MEMORY(fw_texts_add(labels, label ? label : name));
        free(label);
    }
}

static void read_source(const char *path, const fw_filter *filter, fw_results *results)
{
    fw_text_list paths = {0};
    fw_list_input(path, &paths);
    fw_drop_repeated_files(&paths);
    fw_gather(&paths, results);
    fw_texts_free(&paths);
    fw_filter_cases(filter, &results->cases);
    fw_select_gpu_work(filter, &results->gpu);
    for (size_t i = 0; i < results->regions.count; i++)
        if (!fw_filter_keeps_name(filter, results->regions.items[i].path.name))
            results->regions.items[i].gflops = NAN;
}

/* The first kind that shows more than a table does. */
static fw_plot_kind choose_kind(const fw_plot_input *input)
{
    static const fw_plot_kind kinds[] = {FW_PLOT_RATE, FW_PLOT_SUSTAINED, FW_PLOT_THREADS,
                                         FW_PLOT_REGIONS};
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        fw_figure figure = {0};
        fw_build_figure(kinds[i], input, &figure);
        const bool telling = figure.telling;
        fw_figure_free(&figure);
        if (telling)
            return kinds[i];
    }
    return FW_PLOT_RATE;
}

static void build_figure(const plot_options *chosen, fw_figure *figure)
{
    static const char *const needs[] = {
        "a case that is ok and has a size (m, n or k)",
        "a case or region with flops, bytes and a rate, or a profile made with --count",
        "a sustained run, such as lapack_bench --sustain makes",
        "the same case, with a size, from two libraries, thread counts or files",
        "cases with thread counts, or regions at two values of OMP_NUM_THREADS",
        "a region with a time"};
    const fw_plot_kind kind =
        chosen->kind == FW_PLOT_KINDS ? choose_kind(&chosen->input) : (fw_plot_kind)chosen->kind;
    fw_build_figure(kind, &chosen->input, figure);
    if (!figure->panels.count)
        fw_refuse("nothing to draw: a %s plot needs %s", kind_names[kind], needs[kind]);
    FW_NEED_MEMORY(!chosen->title || fw_set_text(&figure->title, chosen->title));
    for (size_t i = 0; i < figure->notes.count; i++)
        fw_note("%s", figure->notes.items[i]);
}

static void save_script(const fw_figure *figure, fw_picture picture, const char *path)
{
    char *picture_path = with_extension(path, picture_extensions[picture]);
    fw_file file;
    fw_need_written(path, fw_file_open(&file, path));
    fw_write_script(file.stream, figure, picture, picture_path);
    fw_need_written(path, fw_file_commit(&file));
    free(picture_path);
}

/* gnuplot does not notice a full disk, so it draws elsewhere and the picture is copied. */
static void save_picture(FILE *picture, const char *path)
{
    fw_file file;
    fw_need_written(path, fw_file_open(&file, path));
    for (int byte; (byte = getc(picture)) != EOF;)
        putc(byte, file.stream);
    fw_need_written(path, fw_file_commit(&file));
}

static int draw(const fw_figure *figure, fw_picture picture, const char *path)
{
    FILE *drawn;
    fw_drawing drawing = fw_draw(figure, picture, &drawn);
    if (drawing == FW_DRAWN) {
        save_picture(drawn, path);
        fclose(drawn);
        return FW_EXIT_FINE;
    }
    char *script = with_extension(path, ".gp");
    fw_need_output(script, FW_OUTPUT_OTHER, NULL);
    save_script(figure, picture, script);
    fw_note("%s, so there is no picture. The script, with its data, is in %s; to draw it, run "
            "gnuplot on that file",
            drawing == FW_NO_GNUPLOT ? "gnuplot is not installed" : "gnuplot failed",
            fw_text_excerpt(script).text);
    free(script);
    return drawing == FW_NO_GNUPLOT ? FW_EXIT_FINE : FW_EXIT_BAD_INPUT;
}

int fw_plot_command(int argc, char **argv)
{
    plot_options chosen = {.kind = FW_PLOT_KINDS};
    char **files = read_options(argc, argv, &chosen);
    fw_picture picture = picture_of(chosen.output);
    fw_need_output(chosen.output, FW_OUTPUT_OTHER, files);
    if (!chosen.labels.count)
        label_by_paths(files, &chosen.labels);

    size_t count = chosen.labels.count;
    fw_results *results = calloc(count + 1, sizeof *results);
    fw_plot_source *sources = calloc(count + 1, sizeof *sources);
    FW_NEED_MEMORY(results && sources);
    for (size_t i = 0; i < count; i++) {
        read_source(files[i], &chosen.filter, &results[i]);
        sources[i] = (fw_plot_source){chosen.labels.items[i], &results[i]};
    }
    chosen.input.sources = sources;
    chosen.input.source_count = count;

    fw_figure figure = {0};
    build_figure(&chosen, &figure);
    int status = FW_EXIT_FINE;
    if (fw_has_extension(chosen.output, ".gp"))
        save_script(&figure, picture, chosen.output);
    else
        status = draw(&figure, picture, chosen.output);

    fw_figure_free(&figure);
    for (size_t i = 0; i < count; i++)
        fw_results_free(&results[i]);
    free(results);
    free(sources);
    fw_texts_free(&chosen.labels);
    fw_filter_free(&chosen.filter);
    return status;
}
