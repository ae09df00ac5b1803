if(NOT TARGET lapack_bench)
  return()
endif()
foreach(name IN ITEMS options sizes cases_file peers roofline)
  fw_add_test(program_${name} test_${name}.c LIBRARIES lapack_bench_program lapack_bench_backends)
endforeach()

# The programs again, with a list of fake back ends.
add_library(fake_backends OBJECT fake_backends.c)
target_link_libraries(fake_backends PRIVATE lapack_bench_driver)
add_executable(tester_on_fake_backends)
target_link_libraries(tester_on_fake_backends PRIVATE fake_backends tester_objects)
add_executable(lapack_bench_on_fake_backends)
target_link_libraries(lapack_bench_on_fake_backends PRIVATE fake_backends lapack_bench_main)

add_library(fake_nvml SHARED fake_nvml.c)
set_target_properties(fake_nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake)
# It must win over a real NVML, whose folder mpiexec may put first on LD_LIBRARY_PATH.
target_link_options(fake_nvml INTERFACE LINKER:--no-as-needed LINKER:--disable-new-dtags)
target_link_libraries(lapack_bench_on_fake_backends PRIVATE fake_nvml)

set(fake ENVIRONMENT LAPACK_BENCH=$<TARGET_FILE:lapack_bench_on_fake_backends>
         TESTER=$<TARGET_FILE:tester_on_fake_backends>)
fw_add_python_test(program_testers test_testers ${fake})
fw_add_python_test(program_lapack_bench test_lapack_bench ${fake})
if(FW_HAVE_JANSSON)
  fw_add_python_test(program_replay test_replay ${fake} CLI=$<TARGET_FILE:flopwatch_program>)
endif()
if(FW_HAVE_JANSSON AND FW_HAVE_MPI)
  fw_add_python_test(program_cluster test_cluster ${fake} MPIEXEC=${MPIEXEC_EXECUTABLE})
endif()

set(real ENVIRONMENT LAPACK_BENCH=$<TARGET_FILE:lapack_bench> TESTER=$<TARGET_FILE:tester>)
# Python cannot preload a sanitized library.
if(FW_HAVE_JANSSON AND TARGET flopwatch-preload AND NOT CMAKE_CROSSCOMPILING
   AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
  list(APPEND real CLI=$<TARGET_FILE:flopwatch_program>)
endif()
fw_add_python_test(program_real_libraries test_real_libraries ${real})
if(FW_HAVE_CUDA)
  fw_add_python_test(program_on_gpu test_on_gpu GPU ${real})
endif()
