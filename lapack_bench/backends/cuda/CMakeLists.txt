if(NOT FW_HAVE_CUDA)
  target_sources(lapack_bench_engine PRIVATE absent.c)
  return()
endif()

target_sources(lapack_bench_engine PRIVATE
  backend.c batches.c fft.c irregular.c kernels.cu libraries.c plan.c regular.c solvers.c spectra.c
  transfers.c)
target_sources(lapack_bench_engine PRIVATE sharing.cu)
if(CMAKE_CUDA_ARCHITECTURES STREQUAL FW_DEFAULT_CUDA_ARCHITECTURES AND FW_OLDEST_CARD LESS 70)
  set_property(TARGET lapack_bench_engine APPEND PROPERTY
               CUDA_ARCHITECTURES ${FW_OLDEST_CARD}-virtual)
endif()
target_compile_definitions(lapack_bench_engine PRIVATE
                           FW_CUDA_LIBRARY_FOLDER="${CUDAToolkit_LIBRARY_DIR}")
target_link_libraries(lapack_bench_engine PRIVATE CUDA::cudart)
