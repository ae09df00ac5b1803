target_sources(flopwatch-preload PRIVATE fft.c mpi.c nvtx.c plans.c ranges.c scalapack.c selection.c)
