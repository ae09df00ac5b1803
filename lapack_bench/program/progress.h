#ifndef FW_PROGRAM_PROGRESS_H
#define FW_PROGRAM_PROGRESS_H

#include "common/status_line.h"
#include "program/plan/plan.h"

/* Says in the status line which task is running, and where. */
void fw_show_progress(const fw_plan *plan, size_t task, const char *where);

#endif
