target_sources(flopwatch-preload PRIVATE mpi.c scalapack.c)
