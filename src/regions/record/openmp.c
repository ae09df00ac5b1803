#include "regions/record/openmp.h"

#include "regions/platform.h"

#include <string.h>

/* omp_default_mem_alloc, in every runtime. */
enum { OPENMP_DEFAULT_ALLOCATOR = 1 };

/* A function is NULL if the program lacks it. */
static struct {
    int (*level)(void);
    int (*ancestor_number)(int level);
    int (*in_explicit_task)(void);
    uintptr_t (*make_allocator)(uintptr_t space, int trait_count, const void *traits);
    uintptr_t (*allocator)(void);
    void (*set_allocator)(uintptr_t allocator);
    uintptr_t default_space;
} openmp;

void fw_openmp_find(void)
{
    openmp.ancestor_number = fw_program_symbol("omp_get_ancestor_thread_num");
    if (!openmp.ancestor_number)
        return;
    openmp.level = fw_program_symbol("omp_get_level");
    openmp.in_explicit_task = fw_program_symbol("omp_in_explicit_task");
    openmp.make_allocator = fw_program_symbol("omp_init_allocator");
    openmp.set_allocator = fw_program_symbol("omp_set_default_allocator");
    if (openmp.make_allocator && openmp.set_allocator)
        openmp.allocator = fw_program_symbol("omp_get_default_allocator");
    /* LLVM's value changes between versions, and is exported. GCC's is 0. */
    const uintptr_t *space = fw_program_symbol("omp_default_mem_space");
    openmp.default_space = space ? *space : 0;
}

bool fw_openmp_is_present(void)
{
    return openmp.level != NULL;
}

int fw_openmp_level(void)
{
    return openmp.level ? openmp.level() : 0;
}

int fw_openmp_thread_number(int level)
{
    return openmp.ancestor_number(level);
}

bool fw_openmp_in_task(void)
{
    if (openmp.in_explicit_task)
        return openmp.in_explicit_task();
    /* That call is of OpenMP 5.2. An older runtime shows it on the stack: GCC's starts a team's
     * body from one frame, and LLVM's through one function. Any other way in runs a task. */
    const char *names[FW_MOST_FRAMES];
    const int count = fw_innermost_frames_in(openmp.level, names);
    for (int i = 0; i < count; i++)
        if (names[i] && strcmp(names[i], "__kmp_invoke_microtask") == 0)
            return false;
    return count > 1 || (count == 1 && names[0] && strstr(names[0], "task"));
}

void fw_openmp_label_teams(_Atomic uintptr_t *label)
{
    if (fw_openmp_team_label() != OPENMP_DEFAULT_ALLOCATOR)
        return;
    if (!*label)
        *label = openmp.make_allocator(openmp.default_space, 0, NULL);
    if (*label)
        openmp.set_allocator(*label);
}

uintptr_t fw_openmp_team_label(void)
{
    return openmp.allocator ? openmp.allocator() : 0;
}
