if(NOT TARGET lapack_bench)
  return()
endif()
foreach(name IN ITEMS sizes cases_file peers roofline)
  fw_add_test(program_${name} test_${name}.c LIBRARIES lapack_bench_program)
endforeach()

# The programs again, on the fake engine: its object comes first, so the real one is never pulled in.
add_library(fake_engine OBJECT fake_engine.c)
target_link_libraries(fake_engine PRIVATE lapack_bench_driver)
add_executable(tester_on_fake_engine)
target_link_libraries(tester_on_fake_engine PRIVATE fake_engine tester_objects)
add_executable(lapack_bench_on_fake_engine)
target_link_libraries(lapack_bench_on_fake_engine PRIVATE fake_engine lapack_bench_main)

add_library(fake_nvml SHARED fake_nvml.c)
set_target_properties(fake_nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake)
# It must win over a real NVML, whose folder mpiexec may put first on LD_LIBRARY_PATH.
target_link_options(fake_nvml INTERFACE LINKER:--no-as-needed LINKER:--disable-new-dtags)
target_link_libraries(lapack_bench_on_fake_engine PRIVATE fake_nvml)

function(add_script_test name)
  add_test(NAME program_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.sh ${ARGN})
endfunction()

function(add_fake_engine_test name)
  add_script_test(${name} $<TARGET_FILE:lapack_bench_on_fake_engine> ${ARGN})
endfunction()

add_script_test(testers $<TARGET_FILE:tester_on_fake_engine>)
add_fake_engine_test(lapack_bench)
if(FW_HAVE_JANSSON)
  add_fake_engine_test(replay)
endif()
if(FW_HAVE_JANSSON AND FW_HAVE_MPI)
  add_fake_engine_test(cluster ${MPIEXEC_EXECUTABLE})
endif()
add_script_test(real_libraries $<TARGET_FILE:lapack_bench> $<TARGET_FILE_DIR:tester>)
if(FW_HAVE_CUDA)
  add_script_test(on_gpu $<TARGET_FILE:lapack_bench> $<TARGET_FILE_DIR:tester>)
  fw_needs_gpu(program_on_gpu)
endif()
