/* The interfaces whose shapes are not simply in their arguments. */
#ifndef FW_PRELOAD_INTERFACES_READERS_H
#define FW_PRELOAD_INTERFACES_READERS_H

#include "preload/record/key.h"

extern const fw_call_reader fw_mpi_reader;
extern const fw_call_reader fw_scalapack_reader, fw_selection_reader;

/* The make_call of MPI_Test and its like. */
void fw_make_poll(struct fw_profiled_thread *thread, const fw_argument_map *map, fw_frame *frame);

/* It depends on whether the routine makes a plan, executes one, and so on. */
fw_call_reader fw_fft_reader(const fw_symbol *symbol);

/* Reads the shape of the plan that a call executes, and returns its stream. */
void *fw_fft_read_plan(const fw_argument_map *map, const fw_frame *frame, fw_shape_key *key);

#endif
