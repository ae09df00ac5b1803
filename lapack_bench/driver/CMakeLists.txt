# What lapack_bench shares with the testers.
add_library(lapack_bench_driver STATIC
  early_exit.c heading.c options.c roofline.c routine_names.c run_results.c sensors.c sizes.c
  sustain.c sweep.c targets.c)
target_link_libraries(lapack_bench_driver PUBLIC lapack_bench_engine flopwatch_usage flopwatch)
