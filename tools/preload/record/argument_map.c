#include "preload/record/argument_map.h"

#include "preload/record/matmul.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The most that an uncatalogued routine has; and cblas_zdotc_sub's last argument is not listed. */
enum { MOST_HIDDEN_LENGTHS = 4, UNLISTED_CBLAS_WORDS = 1, LONGEST_ARGUMENT_NAME = 16 };

static bool is_complex_entry(const fw_entry *entry)
{
    return entry->precision != FW_ANY_PRECISION && fw_precisions[entry->precision].is_complex;
}

/* Takes the next name that this precision has. */
static bool next_argument(const char **list, bool is_complex, char name[LONGEST_ARGUMENT_NAME])
{
    for (*list += strspn(*list, " "); **list; *list += strspn(*list, " ")) {
        const char *word = *list + strspn(*list, "+-");
        const bool present = **list != (is_complex ? '-' : '+');
        const size_t length = strcspn(word, " ");
        *list = word + length;
        if (present) {
            snprintf(name, LONGEST_ARGUMENT_NAME, "%.*s", (int)length, word);
            return true;
        }
    }
    return false;
}

static void add_field(fw_plan *plan, const fw_role *role, uint16_t place)
{
    size_t at = plan->field_count++;
    for (; role->is_byte && at > plan->byte_count; at--) {
        plan->fields[at] = plan->fields[at - 1];
        plan->roles[at] = plan->roles[at - 1];
    }
    plan->byte_count += role->is_byte;
    plan->fields[at] = place;
    plan->roles[at] = role;
}

static bool is_one_of(const char *name, const char *first, const char *second)
{
    return strcmp(name, first) == 0 || strcmp(name, second) == 0;
}

/* Returns whether the scalar is a word. CBLAS passes real ones in floating-point registers. */
static bool add_scalar(fw_plan *plan, const char *name, uint16_t place)
{
    const fw_entry *entry = plan->symbol.entry;
    const bool is_real = name[0] == 'r' || !is_complex_entry(entry);
    const bool is_word = plan->symbol.interface != FW_CBLAS || !is_real;
    if (is_one_of(name, "alpha", "real_alpha") && !plan->on_gpu && entry->routine != FW_SCAL) {
        plan->alpha = is_word ? place : offsetof(fw_frame, reals);
        plan->alpha_by_reference = is_word;
        plan->alpha_precision = is_real ? fw_precisions[entry->precision].real : entry->precision;
    }
    return is_word;
}

static void add_work_size(fw_plan *plan, uint16_t place)
{
    uint16_t *free_place = plan->work_sizes;
    while (*free_place)
        free_place++;
    *free_place = place;
}

/* Returns whether the argument is a word. */
static bool add_argument(fw_plan *plan, const char *name, size_t word)
{
    const uint16_t place = (uint16_t)fw_word_offset(word);
    const fw_role *role = fw_role_find(name);
    if (role)
        add_field(plan, role, place);
    else if (is_one_of(name, "alpha", "real_alpha") || is_one_of(name, "beta", "real_beta"))
        return add_scalar(plan, name, place);
    else if (plan->by_reference && strcmp(name, "info") == 0)
        plan->info = place;
    else if (plan->by_reference && name[0] == 'l' && strstr(name, "work"))
        add_work_size(plan, place);
    return true;
}

/* Returns the number of words to pass on. */
static size_t add_arguments(fw_plan *plan)
{
    const fw_entry *entry = plan->symbol.entry;
    const fw_interface interface = plan->symbol.interface;
    size_t words = plan->on_gpu || plan->library.result_first;
    if (interface == FW_CBLAS && fw_routines[entry->routine].family != FW_FAMILY_LEVEL1)
        add_argument(plan, "layout", words++);
    char name[LONGEST_ARGUMENT_NAME];
    for (const char *list = entry->arguments; next_argument(&list, is_complex_entry(entry), name);)
        words += add_argument(plan, name, words);

    if (interface == FW_FORTRAN)
        return words + (entry->stem ? MOST_HIDDEN_LENGTHS : plan->byte_count);
    if (interface == FW_CBLAS)
        return words + UNLISTED_CBLAS_WORDS;
    return interface == FW_CUBLAS_LT ? FW_MATMUL_WORDS : words;
}

const fw_plan *fw_plan_make(const fw_route *route)
{
    fw_plan *plan = calloc(1, sizeof *plan);
    if (!plan || !fw_library_examine(&route->import.symbol, route->target, &plan->library)) {
        free(plan);
        return NULL;
    }
    plan->target = route->target;
    plan->symbol = route->import.symbol;
    plan->by_reference = plan->symbol.interface == FW_FORTRAN;
    plan->on_gpu = !plan->by_reference && plan->symbol.interface != FW_CBLAS;
    plan->from_own_library = route->import.importer.segments == plan->library.object.segments;
    const size_t words = add_arguments(plan);
    plan->stack_words = words > FW_REGISTER_WORDS ? (words - FW_REGISTER_WORDS + 1) / 2 * 2 : 0;
    fw_routes_note_library(&plan->library.object);
    return plan;
}

void fw_plan_free(const fw_plan *plan)
{
    if (plan)
        free(plan->library.file);
    free((void *)plan);
}
