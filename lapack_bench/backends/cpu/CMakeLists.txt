target_sources(lapack_bench_engine PRIVATE
  backend.c calls.c library.c parallel.c primitives.c vendors.c)
