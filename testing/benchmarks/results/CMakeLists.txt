set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/testing)

add_executable(workload_cpu workload_cpu.c)
target_link_libraries(workload_cpu PRIVATE flopwatch)
add_executable(workload_loops workload_loops.c)
target_link_libraries(workload_loops PRIVATE flopwatch)
if(FW_HAVE_CUDA)
  add_executable(workload_gpu workload_gpu.c)
  target_link_libraries(workload_gpu PRIVATE flopwatch CUDA::cudart CUDA::cublas)
endif()

add_executable(replay_compare replay_compare.c)
target_link_libraries(replay_compare PRIVATE flopwatch_commands)

add_executable(bench_merge bench_merge.c)
target_link_libraries(bench_merge PRIVATE flopwatch_commands)
target_compile_definitions(bench_merge PRIVATE PROGRAM="$<TARGET_FILE:flopwatch_program>")
add_dependencies(bench_merge flopwatch_program)

# What `make baseline` records and `make perf` tests.
include(${PROJECT_SOURCE_DIR}/cmake/flopwatch-benchmark.cmake)
if(TARGET lapack_bench)
  # Short calls on one thread, since other programs disturb those least.
  flopwatch_add_benchmark(lapack_bench
                          COMMAND lapack_bench dgemv dgemm dgetrf dpotrf -n 64 256 --threads 1)
else()
  flopwatch_add_benchmark(workload_cpu)
endif()
