! The same calls through mpif.h, mpi or mpi_f08.
program messages
#if BINDING == 1
  use mpi
#elif BINDING == 2
  use mpi_f08
#endif
  implicit none
#if BINDING == 0
  include 'mpif.h'
#endif
#if BINDING == 2
  type(MPI_Request) :: request
#else
  integer :: request
#endif
  double precision :: from(100), to(100)
  character(len=6) :: word
  integer :: rank, error

  from = 1
  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Allreduce(from, to, 10, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, error)
  word = merge('spoken', 'silent', rank == 0)
  call MPI_Bcast(word, 6, MPI_CHARACTER, 0, MPI_COMM_WORLD, error)
  print *, to(1), word
  call MPI_Isend(from, 3, MPI_DOUBLE_PRECISION, 1 - rank, 0, MPI_COMM_WORLD, request, error)
  call MPI_Recv(to, 100, MPI_DOUBLE_PRECISION, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
  call MPI_Wait(request, MPI_STATUS_IGNORE, error)
  call MPI_Sendrecv(from, 4, MPI_DOUBLE_PRECISION, 1 - rank, 0, to, 100, MPI_DOUBLE_PRECISION, &
                    1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
#if BINDING == 2
  call MPI_Gather(from, 2, MPI_DOUBLE_PRECISION, to, 2, MPI_DOUBLE_PRECISION, 1, MPI_COMM_WORLD)
#else
  call MPI_Gather(from, 2, MPI_DOUBLE_PRECISION, to, 2, MPI_DOUBLE_PRECISION, 1, MPI_COMM_WORLD, error)
#endif
  call MPI_Finalize(error)
end program
