! As ranks.c, in each of MPI's three bindings.
program ranks
    use flopwatch
#if defined(BINDING_mpi_f08)
    use mpi_f08
#elif defined(BINDING_mpi)
    use mpi
#endif
    implicit none
#ifdef BINDING_mpif
    include "mpif.h"
#endif
    integer :: rank, error, i
    call MPI_Init(error)
    call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
    do i = 1, rank
        call fw_begin("solve")
        call fw_end("solve")
    end do
    if (command_argument_count() > 0) then
        if (rank == 2) call MPI_Abort(MPI_COMM_WORLD, 7, error)
        call MPI_Barrier(MPI_COMM_WORLD, error)
    end if
#ifdef BINDING_mpi_f08
    call MPI_Finalize()
#else
    error = -1
    call MPI_Finalize(error)
#endif
    if (error /= MPI_SUCCESS) error stop "MPI_Finalize"
end program ranks
