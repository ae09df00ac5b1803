add_library(lapack_bench_program STATIC
  options.c table.c
  plan/plan.c plan/from_files.c plan/from_routines.c plan/from_text.c plan/profile.c
  verdict/grid.c verdict/replay.c verdict/standings.c verdict/summary.c
  cluster/peers.c cluster/table.c)
target_link_libraries(lapack_bench_program PUBLIC lapack_bench_driver flopwatch_reader)
if(FW_HAVE_MPI AND FW_HAVE_JANSSON)
  target_sources(lapack_bench_program PRIVATE cluster/cluster.c cluster/ranks.c)
  target_link_libraries(lapack_bench_program PRIVATE MPI::MPI_C)
else()
  target_sources(lapack_bench_program PRIVATE cluster/cluster_none.c)
endif()

add_library(lapack_bench_main OBJECT main.c)
target_link_libraries(lapack_bench_main PUBLIC lapack_bench_program)
fw_add_program(lapack_bench)
target_link_libraries(lapack_bench PRIVATE lapack_bench_main lapack_bench_backends)
