#include "program/verdict/grid.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

void fw_grid_init(fw_grid *grid, const fw_bench_plan *plan, const fw_target_list *targets,
                  const fw_case_list *rows)
{
    *grid = (fw_grid){plan, targets, rows,
                      calloc(plan->tasks.count * targets->count + 1, sizeof *grid->places)};
    FW_NEED_MEMORY(grid->places);
}

void fw_grid_free(fw_grid *grid)
{
    free(grid->places);
}

void fw_grid_expect(fw_grid *grid, const fw_task *task, const fw_target *target)
{
    const size_t first = (size_t)(task - grid->plan->tasks.items) * grid->targets->count;
    grid->places[first + (size_t)(target - grid->targets->items)] = grid->rows->count + 1;
}

const fw_case *fw_grid_row(const fw_grid *grid, size_t task, size_t target)
{
    const size_t place = grid->places[task * grid->targets->count + target];
    const fw_case *row = place ? &grid->rows->items[place - 1] : NULL;
    return fw_caller_seconds(row) > 0 ? row : NULL;
}

static char *name_with_threads(bool is_gpu, const char *library, int64_t threads)
{
    if (is_gpu || threads == FW_MISSING)
        return fw_new_text("%s", is_gpu ? "the GPU" : library);
    return fw_new_text("%s, %" PRId64 " thread%s", library, threads, threads == 1 ? "" : "s");
}

char *fw_name_target(const fw_target *target)
{
    return name_with_threads(target->info->gpu, target->library, fw_target_threads(target));
}

char *fw_name_row_target(const fw_case *row)
{
    return name_with_threads(fw_ran_on_gpu(row), row->library, row->threads);
}

double fw_caller_seconds(const fw_case *row)
{
    return row && row->status == FW_STATUS_OK ? row->host_seconds : NAN;
}
