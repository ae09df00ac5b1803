#include "regions/record/openmp.h"

#include "regions/platform.h"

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
    bool is_libgomp;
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
    openmp.is_libgomp = !fw_program_symbol("__kmpc_fork_call");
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
    /* GCC's runtime has that call only from version 13. Before, it has one frame on the stack for
     * each team that the thread is in, and any further one runs a task. */
    int teams = 0;
    for (int level = fw_openmp_level(); level > 0; level--) {
        teams++;
        if (fw_openmp_thread_number(level) > 0)
            break;
    }
    return teams > 0 && openmp.is_libgomp && fw_frames_in_library_of(openmp.level) > teams;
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
