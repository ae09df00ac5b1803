/* From the command line's routines, keys and sizes to calls. */
#include "program/plan/plan.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "driver/routine_names.h"

typedef struct {
    const char *key;
    const char *value;
} key_value;

/* A routine or pattern, and the keys that follow it. */
typedef struct {
    const char *pattern;
    key_value keys[32];
    int key_count;
} selection;

typedef struct {
    fw_bench_plan *plan;
    const fw_bench_options *options;
    fw_default_sizes defaults;
    int64_t size_factor;
} planner;

static const char survey[] = "dgemm sgemm zgemm dsyrk dtrsm dgemv daxpy dgetrf dpotrf dgeqrf "
                             "dsyevd dgesvd";
static const char batched_survey[] = " dgemm_batched";
static const char gpu_survey[] = " tf32gemm hgemm dsetmatrix dgetmatrix dcopymatrix";
/* Arithmetic, memory, and on a GPU the bus. */
static const char load[] = "dgemm daxpy";
static const char gpu_load[] = " dsetmatrix";

static bool matches(const fw_named_routine *named, const char *pattern)
{
    const fw_call *call = &named->call;
    const fw_precision_traits *precision = &fw_precisions[call->precision];
    const fw_routine *routine = &fw_routines[call->routine];
    /* Sizes that suit one matrix do not suit 300, so a batched routine is never implied. */
    if ((call->batch > 0) != (strcasestr(pattern, "batched") != NULL))
        return false;
    char stem[64], name[80];
    snprintf(stem, sizeof stem, "%s%s",
             precision->is_complex ? routine->complex_name : routine->real_name,
             call->batch ? "_batched" : "");
    snprintf(name, sizeof name, "%s%s", precision->prefix, stem); /* znrm2, so that 'z*' has it */
    return strcasecmp(pattern, "all") == 0 || fnmatch(pattern, name, FNM_CASEFOLD) == 0 ||
           (call->precision <= FW_PRECISION_Z && strcasecmp(pattern, stem) == 0);
}

/* NULL if the key is not given. */
static const char *value_of(const selection *selected, const char *key)
{
    for (int i = 0; i < selected->key_count; i++)
        if (strcasecmp(selected->keys[i].key, key) == 0)
            return selected->keys[i].value;
    return NULL;
}

/* The routines of a pattern take those of the keys that they have. */
static void set_keys(fw_call *call, const selection *selected, bool one_routine)
{
    char error[FW_CALL_ERROR_SIZE];
    for (const key_value *pair = selected->keys; pair < selected->keys + selected->key_count;
         pair++)
        if ((one_routine || fw_routine_takes(call->routine, pair->key)) &&
            !fw_call_set(call, pair->key, pair->value, error))
            fw_refuse("%s", error);
}

/* The keys win over the size. */
static void add_call(const planner *self, const selection *selected, fw_call call, fw_size size,
                     int position)
{
    fw_apply_size(&call, size, self->options->common.nrhs);
    set_keys(&call, selected, false);
    fw_bench_plan_append(self->plan, (fw_task){.call = call, .position = position});
}

static void add_default_sizes(const planner *self, const selection *selected, fw_call call)
{
    const fw_family family = fw_routines[call.routine].family;
    int64_t first = call.batch ? 8 : 32, last = call.batch ? 512 : 8192;
    if (self->defaults == FW_SIZES_CPU_LOAD)
        last /= fw_family_is_dense(family) ? 8 : 2;
    if (self->defaults != FW_SIZES_SERIES)
        first = last;
    /* The eigenvalue and SVD drivers are so slow that a large step would end their series early. */
    const int64_t factor = fw_routines[call.routine].iterative ? 2 : self->size_factor;
    int position = 0;
    for (int64_t order = first; order <= last; order *= factor) {
        const int64_t n = family == FW_FAMILY_LEVEL1 || (family == FW_FAMILY_FFT && !call.batch)
                              ? order * order
                              : order;
        add_call(self, selected, call, (fw_size){n, n, n, 1}, first == last ? 0 : ++position);
    }
}

/* As in a case string: a missing m or n is the other, and a missing k the smaller; a transform's
 * are 1. */
static void add_case_string(const planner *self, const selection *selected, fw_call call,
                            bool one_routine)
{
    const char *m_key = value_of(selected, "m") ? "m" : "n",
               *n_key = value_of(selected, "n") ? "n" : "m";
    const int64_t m = fw_integer_argument(m_key, value_of(selected, m_key), 0, INT64_MAX);
    const int64_t n = fw_integer_argument(n_key, value_of(selected, n_key), 0, INT64_MAX);
    const bool transforms = fw_routines[call.routine].family == FW_FAMILY_FFT;
    add_call(self, selected, call,
             transforms ? (fw_size){1, 1, 1, 3} : (fw_size){m, n, m < n ? m : n, 2}, 0);

    char error[FW_CALL_ERROR_SIZE];
    if (one_routine &&
        !fw_call_normalise(&self->plan->tasks.items[self->plan->tasks.count - 1].call, error))
        fw_refuse("%s", error);
}

static void add_routine(const planner *self, const selection *selected, fw_call call,
                        bool one_routine)
{
    const fw_size_list *sizes = &self->options->common.sizes;
    set_keys(&call, selected, one_routine);
    const bool has_k = fw_routine_takes(call.routine, "k") && !fw_routines[call.routine].k_is_nrhs;
    const bool keys_fix_the_size =
        value_of(selected, "n") &&
        (!fw_routine_takes(call.routine, "m") || value_of(selected, "m")) &&
        (!has_k || value_of(selected, "k"));
    if (sizes->count && !keys_fix_the_size) {
        for (size_t i = 0; i < sizes->count; i++)
            add_call(self, selected, call, sizes->items[i], 0);
        return;
    }
    if (sizes->count && one_routine)
        fw_note("%s has its size from its keys, so -n does not apply to it", selected->pattern);
    if (value_of(selected, "m") || value_of(selected, "n"))
        add_case_string(self, selected, call, one_routine);
    else
        add_default_sizes(self, selected, call);
}

static void add_selection(const planner *self, const selection *selected)
{
    fw_call call;
    if (fw_routine_find(selected->pattern, &call)) {
        add_routine(self, selected, call, true);
        return;
    }
    const size_t before = self->plan->tasks.count;
    for (fw_named_routine named = {0}; fw_next_named_routine(&named);)
        if (matches(&named, selected->pattern))
            add_routine(self, selected, named.call, false);
    if (self->plan->tasks.count == before)
        fw_refuse("unknown routine '%s'; --list lists them", selected->pattern);
    for (int i = 0; i < selected->key_count; i++) {
        bool taken = false;
        for (size_t task = before; task < self->plan->tasks.count && !taken; task++)
            taken =
                fw_routine_takes(self->plan->tasks.items[task].call.routine, selected->keys[i].key);
        if (!taken)
            fw_refuse("no routine of '%s' has the key '%s'", selected->pattern,
                      selected->keys[i].key);
    }
}

static void add_key(selection *selected, char *word)
{
    if (!selected->pattern)
        fw_refuse("'%s' must follow a routine, as in: dgemm n=1000", word);
    const char *key = strsep(&word, "=");
    if (value_of(selected, key))
        fw_refuse("%s: %s is given twice", selected->pattern, key);
    if (selected->key_count == sizeof selected->keys / sizeof *selected->keys)
        fw_refuse("%s: more keys than any routine has", selected->pattern);
    selected->keys[selected->key_count++] = (key_value){key, word};
}

/* The text is cut into words where it stands. */
static void add_selections(const planner *self, char *text)
{
    selection selected = {0};
    for (char *word; (word = strtok_r(text, " \t\r\n", &text));) {
        if (strchr(word, '=')) {
            add_key(&selected, word);
            continue;
        }
        for (char *name; (name = strtok_r(word, ",", &word));) {
            if (selected.pattern)
                add_selection(self, &selected);
            selected = (selection){.pattern = name};
        }
    }
    if (!selected.pattern)
        fw_refuse("an empty word is not a routine; --list lists them");
    add_selection(self, &selected);
}

/* "-n 100,200,300" looks like three sizes, and is one. */
static void warn_of_unused_dimensions(const fw_bench_plan *plan, const fw_size_list *sizes)
{
    bool takes_m = false, takes_k = false;
    for (size_t i = 0; i < plan->tasks.count; i++) {
        takes_m |= fw_routine_takes(plan->tasks.items[i].call.routine, "m");
        takes_k |= fw_routine_takes(plan->tasks.items[i].call.routine, "k");
    }
    for (size_t i = 0; i < sizes->count; i++) {
        if ((sizes->items[i].fields > 1 && !takes_m && !takes_k) ||
            (sizes->items[i].fields > 2 && !takes_k)) {
            fw_note("in -n, commas separate m, n and k; for several sizes write -n 100 200 300");
            return;
        }
    }
}

void fw_plan_routines(fw_bench_plan *plan, const fw_bench_options *options,
                      fw_default_sizes defaults, bool has_gpu)
{
    const fw_word_list *words = &options->words;
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    FW_NEED_MEMORY(stream);
    for (size_t i = 0; i < words->count; i++)
        fprintf(stream, "%s ", words->items[i]);
    if (!words->count && options->common.sustain_seconds > 0)
        fputs("dgemm", stream);
    else if (!words->count && (defaults != FW_SIZES_SERIES))
        fprintf(stream, "%s%s", load, has_gpu ? gpu_load : "");
    else if (!words->count)
        fprintf(stream, "%s%s%s", survey, options->common.sizes.count ? "" : batched_survey,
                has_gpu ? gpu_survey : "");
    FW_NEED_MEMORY(fclose(stream) == 0);

    add_selections(&(planner){plan, options, defaults, words->count ? 2 : 4}, text);
    free(text);
    warn_of_unused_dimensions(plan, &options->common.sizes);
}
