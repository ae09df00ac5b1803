/* MPI_Finalize and MPI_Abort, by MPI's profiling interface. Every rank calls the first, even one
 * with no regions, and the call keeps this library on a link line that drops what is not needed.
 * The definitions are weak, so a program may have its own. */
#include "base/linkage.h"
#include "flopwatch/api.h"
#include "mpi/report.h"
#include "regions/job/abort.h"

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

/* MPI ends this rank by _exit(), with no signal and no exit handler. */
FW_API FW_REPLACEABLE int MPI_Abort(MPI_Comm comm, int code)
{
    fw_internal_report_abort("MPI_Abort");
    int (*const next)(MPI_Comm, int) = dlsym(RTLD_NEXT, "MPI_Abort");
    return next ? next(comm, code) : PMPI_Abort(comm, code);
}

static void abort_from_fortran(const MPI_Fint *comm, const MPI_Fint *code, MPI_Fint *error)
{
    const int status = MPI_Abort(MPI_Comm_f2c(*comm), *code);
    if (error)
        *error = (MPI_Fint)status;
}

#define FORTRAN_ABORT(name)                                                                        \
    FW_API FW_REPLACEABLE void name(const MPI_Fint *comm, const MPI_Fint *code, MPI_Fint *error)   \
        __attribute__((alias("abort_from_fortran")))

FORTRAN_ABORT(mpi_abort);
FORTRAN_ABORT(mpi_abort_);
FORTRAN_ABORT(mpi_abort__);
FORTRAN_ABORT(MPI_ABORT);
FORTRAN_ABORT(mpi_abort_f08);
FORTRAN_ABORT(mpi_abort_f08_);
