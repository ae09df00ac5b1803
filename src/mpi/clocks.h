#ifndef FW_MPI_CLOCKS_H
#define FW_MPI_CLOCKS_H

#include <mpi.h>

/* Collective. If any rank keeps a trace, gives each one the offset of its clock from rank 0's. */
void fw_mpi_compare_clocks(MPI_Comm comm);

#endif
