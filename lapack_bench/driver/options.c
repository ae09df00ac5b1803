#include "driver/options.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"

const fw_backend_type *fw_find_backend(const char *name)
{
    for (const fw_backend_type *type = fw_backend_types; type->name; type++)
        if (fw_is_word(name, type->name))
            return type;
    return NULL;
}

static void read_backends(void *data, const char *option, const char *text)
{
    fw_run_options *options = data;
    char names[128] = "", *copy = strdup(text), *rest = copy;
    FW_NEED_MEMORY(copy);
    for (const fw_backend_type *type = fw_backend_types; type->name; type++)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s, ", type->name);
    options->cpu_backend = options->gpu_backend = NULL;
    while (rest) {
        const fw_backend_type *type = fw_find_backend(strsep(&rest, ","));
        if (!type)
            fw_refuse("%s '%s': expected %sor a list of them with commas", option, text, names);
        *(type->open_gpu ? &options->gpu_backend : &options->cpu_backend) = type;
    }
    free(copy);
}

static void read_tolerance(void *tolerance, const char *option, const char *text)
{
    /* To the engine, 0 would be the default. */
    *(double *)tolerance = fw_real_argument(option, text, 0, 1000) + DBL_MIN;
}

void fw_read_run_options(fw_run_options *options, int argc, char **argv, fw_option_syntax syntax,
                         const fw_option *own, const char *help)
{
    fw_case_options *engine = &options->engine;
    options->argc = argc;
    options->argv = argv;
    options->nrhs = 1;
    options->device = FW_MISSING;
    engine->seed = 1;
    const fw_option table[] = {
        {"-n -N --range", .read = fw_read_sizes, .data = &options->sizes},
        {"--nrhs", .integer = &options->nrhs},
        {"--matrix", .text = &engine->matrix},
        {"--cond", .real = &engine->cond, .low = 1},
        {"--seed", .integer = (int64_t *)&engine->seed},
        {"--align", .integer = &engine->align, .low = 1, .high = 4096},
        {"--backend", .read = read_backends, .data = options},
        {"--dev", .integer = &options->device, .high = INT32_MAX},
        {"--warm", .set = &engine->warm},
        {"--nocheck", .set = &engine->unchecked},
        {"--tol --tolerance", .read = read_tolerance, .data = &engine->tolerance},
        {"--budget", .real = &engine->budget_seconds, .low = 1e-6, .high = 3600},
        {"--json", .text = &options->json},
        {"--csv", .text = &options->csv},
        {.more = own}};
    fw_parse_options(argc, argv, syntax, table, help);

    char reason[FW_REASON_SIZE];
    if (!fw_case_options_valid(engine, reason))
        fw_refuse("%s", reason);
    if (engine->cond != 0 && (!engine->matrix || fw_after_word(engine->matrix, "rand")))
        fw_note("--cond has no effect on random entries; add a kind such as --matrix svd_geo");
}

void fw_run_options_free(fw_run_options *options)
{
    free(options->sizes.items);
    free(options->libraries.items);
    free(options->threads.items);
}
