# The profiler against real MPI, FFTW, LAPACKE, ScaLAPACK and NVTX. The tests compile their programs,
# and skip those whose libraries are missing.
if(NOT Python3_FOUND OR NOT TARGET flopwatch-preload)
  return()
endif()

set(parts routines mpi fft nvtx)
if(FW_HAVE_CUDA)
  list(APPEND parts real_gpu)
endif()
string(REPLACE ";" ":" cuda_headers "${CUDAToolkit_INCLUDE_DIRS}")
foreach(part IN LISTS parts)
  fw_add_python_test(calls_${part} test_${part}
                     ENVIRONMENT FLOPWATCH_PROGRAM=$<TARGET_FILE:flopwatch_program>
                                 TEST_PROGRAMS=${CMAKE_CURRENT_BINARY_DIR}
                                 TEST_C_COMPILER=${CMAKE_C_COMPILER}
                                 TEST_CUDA_HEADERS=${cuda_headers})
  set_property(TEST calls_${part} APPEND PROPERTY ENVIRONMENT_MODIFICATION
               PYTHONPATH=path_list_prepend:${CMAKE_CURRENT_SOURCE_DIR}/../profile)
endforeach()
if(FW_HAVE_CUDA)
  add_executable(cufft_program cufft_program.c)
  target_link_libraries(cufft_program PRIVATE CUDA::cufft CUDA::cublas CUDA::cusolver CUDA::cudart
                                              ${CMAKE_DL_LIBS})
  fw_needs_gpu(calls_real_gpu)
endif()
