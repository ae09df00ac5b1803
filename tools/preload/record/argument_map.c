#include "preload/record/argument_map.h"

#include "preload/interfaces/readers.h"
#include "preload/record/description.h"
#include "preload/record/gpu_call.h"
#include "preload/record/matmul.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The most that a routine of named.inc has; and cblas_zdotc_sub's last argument is not listed. */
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

static void add_field(fw_argument_map *map, const fw_role *role, uint16_t place)
{
    size_t at = map->field_count++;
    for (; role->is_byte && at > map->byte_count; at--) {
        map->fields[at] = map->fields[at - 1];
        map->roles[at] = map->roles[at - 1];
    }
    map->byte_count += role->is_byte;
    map->fields[at] = place;
    map->roles[at] = role;
}

static bool is_one_of(const char *name, const char *first, const char *second)
{
    return strcmp(name, first) == 0 || strcmp(name, second) == 0;
}

/* Returns whether the scalar is a word. CBLAS and LAPACKE pass real ones in floating-point
 * registers. */
static bool add_scalar(fw_argument_map *map, const char *name, uint16_t place)
{
    const fw_entry *entry = map->symbol.entry;
    const bool is_real = name[0] == 'r' || !is_complex_entry(entry);
    const bool is_word = map->by_reference || map->on_gpu || !is_real;
    if (is_one_of(name, "alpha", "real_alpha") && !map->on_gpu &&
        map->symbol.interface != FW_LAPACKE) {
        map->alpha_scales = entry->routine != FW_UNRATED && fw_routines[entry->routine].only_scales;
        map->alpha = is_word ? place : offsetof(fw_frame, reals);
        map->alpha_by_reference = is_word;
        map->alpha_precision = is_real ? fw_precisions[entry->precision].real : entry->precision;
    }
    return is_word;
}

static void add_work_size(fw_argument_map *map, uint16_t place)
{
    uint16_t *free_place = map->work_sizes;
    while (*free_place)
        free_place++;
    *free_place = place;
}

/* Returns whether the argument is a word. */
static bool add_argument(fw_argument_map *map, const char *name, size_t word)
{
    const uint16_t place = (uint16_t)fw_word_offset(word);
    const fw_role *role = fw_role_find(name);
    if (strcmp(name, "foundk") == 0)
        map->found = place;
    if (role)
        add_field(map, role, place);
    else if (is_one_of(name, "alpha", "beta") || strncmp(name, "real_", strlen("real_")) == 0)
        return add_scalar(map, name, place);
    else if (map->by_reference && strcmp(name, "info") == 0)
        map->info = place;
    else if ((map->by_reference || map->symbol.has_workspace) && name[0] == 'l' &&
             strstr(name, "work"))
        add_work_size(map, place);
    return true;
}

size_t fw_map_places(fw_argument_map *map, const char *const *names)
{
    const fw_entry *entry = map->symbol.entry;
    char name[LONGEST_ARGUMENT_NAME];
    size_t words = 0;
    for (const char *list = entry->arguments; next_argument(&list, is_complex_entry(entry), name);
         words++)
        for (size_t i = 0; names[i]; i++)
            if (strcmp(names[i], name) == 0 && !map->places[i])
                map->places[i] = (uint16_t)fw_word_offset(words);
    return words;
}

size_t fw_map_routine(fw_argument_map *map)
{
    const fw_entry *entry = map->symbol.entry;
    const fw_interface interface = map->symbol.interface;
    size_t words = map->on_gpu || map->library.result_first;
    if (interface == FW_LAPACKE ||
        (interface == FW_CBLAS && fw_routines[entry->routine].family != FW_FAMILY_LEVEL1))
        add_argument(map, "layout", words++);
    char name[LONGEST_ARGUMENT_NAME];
    for (const char *list = entry->arguments; next_argument(&list, is_complex_entry(entry), name);)
        words += add_argument(map, name, words);

    if (interface == FW_FORTRAN)
        return words + (entry->stem ? MOST_HIDDEN_LENGTHS : map->byte_count);
    if (interface == FW_LAPACKE) /* it returns `info`, and some have an array in place of `work` */
        map->info = offsetof(fw_frame, result);
    if (interface == FW_CBLAS)
        return words + UNLISTED_CBLAS_WORDS;
    return interface == FW_CUBLAS_LT ? FW_MATMUL_WORDS : words;
}

static size_t map_listed_routine(fw_argument_map *map)
{
    return map->symbol.list->most_words;
}

static fw_call_reader reader_of(const fw_argument_map *map)
{
    const fw_symbol *symbol = &map->symbol;
    if (symbol->list)
        return (fw_call_reader){map_listed_routine,
                                symbol->list->kind == FW_LIST_POLLS ? fw_make_poll : NULL,
                                fw_describe_name};
    if (fw_interface_family(symbol->interface) == FW_CALL_MPI)
        return fw_mpi_reader;
    if (fw_interface_family(symbol->interface) == FW_CALL_FFT)
        return fw_fft_reader(symbol);
    if (symbol->name[0] == 'p')
        return fw_scalapack_reader;
    if (!map->on_gpu && strstr(symbol->entry->arguments, "foundk"))
        return fw_selection_reader;
    return (fw_call_reader){fw_map_routine, map->on_gpu ? fw_time_gpu_call : NULL,
                            fw_describe_routine};
}

const fw_argument_map *fw_argument_map_make(const fw_route *route)
{
    fw_argument_map *map = calloc(1, sizeof *map);
    if (!map || !fw_callee_examine(route, &map->library)) {
        free(map);
        return NULL;
    }
    map->target = route->target;
    map->symbol = route->import.symbol;
    const fw_interface interface = map->symbol.interface;
    map->by_reference =
        interface == FW_FORTRAN || interface == FW_MPI_FORTRAN || interface == FW_FFTW_FORTRAN;
    map->on_gpu = interface >= FW_CUBLAS && interface <= FW_CUSOLVER;
    map->reader = reader_of(map);
    const size_t words = map->reader.map_arguments(map);
    map->stack_words = words > FW_REGISTER_WORDS ? (words - FW_REGISTER_WORDS + 1) / 2 * 2 : 0;
    return map;
}

void fw_argument_map_free(const fw_argument_map *map)
{
    if (map)
        free(map->library.file);
    free((void *)map);
}
