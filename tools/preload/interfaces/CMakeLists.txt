target_sources(flopwatch-preload PRIVATE fft.c mpi.c plans.c scalapack.c)
