/* The interfaces whose shapes are not simply in their arguments. */
#ifndef FW_PRELOAD_INTERFACES_READERS_H
#define FW_PRELOAD_INTERFACES_READERS_H

#include "preload/record/argument_map.h"

extern const fw_call_reader fw_mpi_reader;
extern const fw_call_reader fw_scalapack_reader;

#endif
