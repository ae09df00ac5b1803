/* Two ranks exchange messages of known sizes. What MPI ignores is left invalid. */
#include <mpi.h>
#include <stdio.h>

#ifdef WITH_REGIONS
#include <flopwatch.h>
#else
#define fw_begin(name)
#define fw_end(name)
#endif

static double from[1000], to[1000];

static void collectives(int rank)
{
    const MPI_Comm world = MPI_COMM_WORLD;
    const int counts[] = {5, 9}, places[] = {0, 5}, from_each[] = {counts[rank], counts[rank]};
    const MPI_Datatype at_root = rank ? MPI_DATATYPE_NULL : MPI_DOUBLE;
    const MPI_Datatype elsewhere = rank ? MPI_DOUBLE : MPI_DATATYPE_NULL;
    MPI_Bcast(from, 7, MPI_INT, 1, world);
    MPI_Gather(rank ? from : MPI_IN_PLACE, rank ? 4 : -1, elsewhere, to, 4, at_root, 0, world);
    MPI_Scatterv(from, rank ? NULL : counts, places, at_root, rank ? to : MPI_IN_PLACE, 9,
                 elsewhere, 0, world);
    MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, to, counts, places, MPI_CHAR, world);
    MPI_Alltoall(from, 3, MPI_INT, to, 3, MPI_INT, world);
    MPI_Alltoallv(from, counts, places, MPI_INT, to, from_each, (int[]){0, 9}, MPI_INT, world);
}

int main(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    fw_begin("solve");
    for (int i = 0; i < 3; i++)
        MPI_Allreduce(MPI_IN_PLACE, to, 10, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    fw_end("solve");

    /* A freed type's handle comes again with another size. */
    for (int length = 2; length <= 3; length++) {
        MPI_Datatype type;
        MPI_Request request;
        MPI_Type_vector(length, 1, 5, MPI_DOUBLE, &type);
        MPI_Type_commit(&type);
        MPI_Isend(from, 2, type, 1 - rank, 0, MPI_COMM_WORLD, &request);
        MPI_Recv(to, 1000, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        MPI_Type_free(&type);
    }
    MPI_Send(from, 50, MPI_DOUBLE, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
    collectives(rank);

    MPI_Comm lenient;
    MPI_Comm_dup(MPI_COMM_WORLD, &lenient);
    MPI_Comm_set_errhandler(lenient, MPI_ERRORS_RETURN);
    printf("%d\n", MPI_Send(from, 1, MPI_DATATYPE_NULL, 0, 0, lenient) != MPI_SUCCESS);
    MPI_Finalize();
    return 0;
}
