target_sources(lapack_bench_engine PRIVATE
  backend.c calls.c library.c parallel.c primitives.c)
target_link_libraries(lapack_bench_engine PRIVATE flopwatch_blas_library)
