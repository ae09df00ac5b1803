#ifndef FW_ENGINE_OPERANDS_GENERATE_H
#define FW_ENGINE_OPERANDS_GENERATE_H

#include "engine/job.h"

/* The kind that the job's matrix A gets: the one asked for, if the routine can take it. */
fw_matrix_kind fw_choose_kind(const fw_job *job);

/* Fills the job's pristine operands. Padding and pure outputs get NaN. */
bool fw_generate_operands(fw_job *job);

#endif
