#ifndef FW_MPI_REPORT_H
#define FW_MPI_REPORT_H

#include <mpi.h>
#include <stdbool.h>

bool fw_mpi_is_running(void);

/* fw_mpi_report(). The `last` merge goes where FLOPWATCH_OUTPUT says, and is left out if no rank
 * has anything new. */
int fw_mpi_merge(MPI_Comm comm, const char *path, bool last);

#endif
