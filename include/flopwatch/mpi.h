/* One region report for all MPI ranks. Link flopwatch-mpi, and MPI_Finalize gives it with no call.
 * Fortran has module flopwatch_mpi. */
#ifndef FLOPWATCH_MPI_H
#define FLOPWATCH_MPI_H

#include "regions.h"

#include <mpi.h>

FW_BEGIN_DECLARATIONS

/* Collective: merges the results so far of every rank of `comm`, which may have different regions.
 * Its rank 0 writes them to a .txt, .json or .csv file, or, given NULL, as text on stderr; the
 * other ranks' `path` is ignored. It waits for GPU regions as fw_report() does, and takes the place
 * of the report at MPI_Finalize, unless more regions follow. Returns 0 on every rank, or -1 on
 * every rank after a warning. */
FW_API int fw_mpi_report(MPI_Comm comm, const char *path);

FW_END_DECLARATIONS

#ifdef FLOPWATCH_DISABLE
#define fw_mpi_report(comm, path) FW_CONSTANT(path, FW_CONSTANT(comm, 0))
#endif

#endif
