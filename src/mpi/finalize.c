/* MPI_Finalize, by MPI's profiling interface. Every rank calls it, even one with no regions, and
 * the call keeps this library on a link line that drops what is not needed. The definitions are
 * weak, so a program may have its own. */
#include "base/linkage.h"
#include "flopwatch/api.h"
#include "mpi/report.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* Other programs in the job may lack this library, and would leave a merge waiting for ever. */
static bool job_has_one_program(void)
{
    const char *programs = getenv("OMPI_NUM_APP_CTX");
    return !programs || strcmp(programs, "1") == 0;
}

FW_API FW_REPLACEABLE int MPI_Finalize(void)
{
    int ranks = 1;
    if (fw_mpi_is_running())
        PMPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (ranks > 1 && job_has_one_program())
        fw_mpi_merge(MPI_COMM_WORLD, NULL, true);
    /* Another tool's, or MPI's own. */
    int (*const next)(void) = dlsym(RTLD_NEXT, "MPI_Finalize");
    return next ? next() : PMPI_Finalize();
}

/* Fortran's bindings may call PMPI_Finalize directly. In module mpi_f08 the argument is optional.
 */
static void finalize_from_fortran(MPI_Fint *error)
{
    const int status = MPI_Finalize();
    if (error)
        *error = (MPI_Fint)status;
}

#define FORTRAN_FINALIZE(name)                                                                     \
    FW_API FW_REPLACEABLE void name(MPI_Fint *error) __attribute__((alias("finalize_from_"         \
                                                                          "fortran")))

FORTRAN_FINALIZE(mpi_finalize);
FORTRAN_FINALIZE(mpi_finalize_);
FORTRAN_FINALIZE(mpi_finalize__);
FORTRAN_FINALIZE(MPI_FINALIZE);
FORTRAN_FINALIZE(mpi_finalize_f08);
FORTRAN_FINALIZE(mpi_finalize_f08_);
