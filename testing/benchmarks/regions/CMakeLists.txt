add_executable(bench_regions main.c)
target_link_libraries(bench_regions PRIVATE flopwatch)
if(FW_HAVE_FORTRAN)
  target_sources(bench_regions PRIVATE fortran_pairs.f90)
  target_link_libraries(bench_regions PRIVATE flopwatch::fortran)
  target_compile_definitions(bench_regions PRIVATE HAVE_FORTRAN)
  set_target_properties(bench_regions PROPERTIES LINKER_LANGUAGE C)
endif()

add_executable(bench_regions_scale scale.c)
target_link_libraries(bench_regions_scale PRIVATE flopwatch)

add_executable(bench_regions_accuracy accuracy.c)
target_link_libraries(bench_regions_accuracy PRIVATE flopwatch flopwatch_common)

add_executable(bench_regions_threads threads.c)
target_link_libraries(bench_regions_threads PRIVATE flopwatch m)
set_target_properties(bench_regions_threads
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/testing)

add_executable(bench_regions_gpu gpu.c)
target_link_libraries(bench_regions_gpu PRIVATE flopwatch test_gpu)
target_include_directories(bench_regions_gpu PRIVATE ../..)

set_target_properties(bench_regions bench_regions_scale bench_regions_accuracy bench_regions_gpu
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/testing)
