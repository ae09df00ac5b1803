/* The MPI functions that communicate or wait. A row names the arguments of the C binding, and
 * preload/interfaces/mpi.c says which names give the bytes. They are those that a rank must set even
 * with MPI_IN_PLACE. The non-blocking twin takes a request after them, or for the status. */

#define SEND "buffer count type peer tag comm"
#define REDUCE "from to count type op "
#define ROOTED " root comm"

MPI_TWINS(Send, Isend, SEND)
MPI_TWINS(Ssend, Issend, SEND)
MPI_TWINS(Bsend, Ibsend, SEND)
MPI_TWINS(Rsend, Irsend, SEND)
MPI_TWINS(Sendrecv, Isendrecv, "from count type peer tag to rcount rtype source rtag comm status")
MPI_TWINS(Sendrecv_replace, Isendrecv_replace, "buffer count type peer tag source rtag comm status")

MPI_TWINS(Bcast, Ibcast, "buffer count type" ROOTED)
MPI_TWINS(Reduce, Ireduce, REDUCE ROOTED)
MPI_TWINS(Allreduce, Iallreduce, REDUCE "comm")
MPI_TWINS(Scan, Iscan, REDUCE "comm")
MPI_TWINS(Exscan, Iexscan, REDUCE "comm")
MPI_TWINS(Reduce_scatter, Ireduce_scatter, "from to all_counts type op comm")
MPI_TWINS(Reduce_scatter_block, Ireduce_scatter_block, "from to all_count type op comm")
MPI_TWINS(Gather, Igather, "from count type to root_count root_type" ROOTED)
MPI_TWINS(Gatherv, Igatherv, "from count type to root_counts places root_type" ROOTED)
MPI_TWINS(Scatter, Iscatter, "from root_count root_type to count type" ROOTED)
MPI_TWINS(Scatterv, Iscatterv, "from root_counts places root_type to count type" ROOTED)
MPI_TWINS(Allgather, Iallgather, "from scount stype to count type comm")
MPI_TWINS(Allgatherv, Iallgatherv, "from scount stype to counts places type comm")
MPI_TWINS(Alltoall, Ialltoall, "from scount stype to all_count type comm")
MPI_TWINS(Alltoallv, Ialltoallv, "from scounts splaces stype to all_counts places type comm")
MPI_TWINS(Neighbor_allgather, Ineighbor_allgather, "from count type to rcount rtype comm")
MPI_TWINS(Neighbor_allgatherv, Ineighbor_allgatherv, "from count type to rcounts places rtype comm")

MPI_TWINS(Put, Rput, "buffer count type peer place tcount ttype window")
MPI_TWINS(Get, Rget, "buffer count type peer place tcount ttype window")
MPI_TWINS(Accumulate, Raccumulate, "buffer count type peer place tcount ttype op window")

MPI_TWINS(File_write, File_iwrite, "file buffer count type status")
MPI_TWINS(File_write_all, File_iwrite_all, "file buffer count type status")
MPI_TWINS(File_write_shared, File_iwrite_shared, "file buffer count type status")
MPI_TWINS(File_write_at, File_iwrite_at, "file place buffer count type status")
MPI_TWINS(File_write_at_all, File_iwrite_at_all, "file place buffer count type status")

/* These have no bytes. A receive or a read gives only the room that it has. */
MPI_NAMES("MPI_",
    "Init Init_thread Finalize Abort Recv Irecv Mrecv Imrecv Probe Mprobe Wait Waitall Waitany "
    "Waitsome Start Startall Cancel Barrier Ibarrier Alltoallw Ialltoallw Neighbor_alltoall "
    "Ineighbor_alltoall Neighbor_alltoallv Ineighbor_alltoallv Neighbor_alltoallw "
    "Ineighbor_alltoallw Pready Buffer_detach Pack Unpack Reduce_local Get_accumulate "
    "Rget_accumulate Fetch_and_op Compare_and_swap Cart_create Cart_sub Graph_create "
    "Dist_graph_create Dist_graph_create_adjacent Intercomm_create Intercomm_merge")
MPI_NAMES("MPI_Comm_",
    "dup idup dup_with_info create create_group split split_type free spawn spawn_multiple accept "
    "connect disconnect")
MPI_NAMES("MPI_Win_",
    "create create_dynamic allocate allocate_shared free fence start complete post wait lock "
    "unlock lock_all unlock_all flush flush_all flush_local flush_local_all sync")
MPI_NAMES("MPI_File_",
    "open close delete sync set_size set_view preallocate read iread read_all iread_all read_at "
    "iread_at read_at_all iread_at_all read_shared iread_shared read_ordered write_ordered "
    "read_all_begin read_all_end write_all_begin write_all_end read_at_all_begin read_at_all_end "
    "write_at_all_begin write_at_all_end")

/* These return at once, and programs call them in their innermost loops. */
MPI_POLLS("MPI_", "Test Testall Testany Testsome Iprobe Improbe Parrived Win_test")
