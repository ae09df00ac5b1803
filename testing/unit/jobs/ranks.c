/* For test_ranks.py. Rank 0 never calls flopwatch, and each other rank makes as many calls as its
 * number. The argument "late" adds a region after MPI_Finalize; with "stop" the ranks wait; with
 * "abort" rank 2 calls MPI_Abort. */
#include <flopwatch.h>

#include <mpi.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; i < rank; i++) {
        fw_begin("solve");
        fw_end("solve");
    }
    if (argc > 1 && strcmp(argv[1], "stop") == 0) {
        MPI_Barrier(MPI_COMM_WORLD);
        if (rank == 0 && write(STDOUT_FILENO, "ready\n", 6) != 6)
            return 1;
        for (;;)
            pause();
    }
    if (argc > 1 && strcmp(argv[1], "abort") == 0) {
        if (rank == 2)
            MPI_Abort(MPI_COMM_WORLD, 7);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    const int status = MPI_Finalize();
    if (argc > 1 && strcmp(argv[1], "late") == 0 && rank == 1) {
        fw_begin("late");
        fw_end("late");
    }
    return status;
}
