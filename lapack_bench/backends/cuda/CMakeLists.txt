if(NOT FW_HAVE_CUDA)
  target_sources(lapack_bench_engine PRIVATE absent.c)
  return()
endif()

target_sources(lapack_bench_engine PRIVATE
  backend.c irregular.c kernels.cu libraries.c plan.c regular.c transfers.c)
target_compile_definitions(lapack_bench_engine PRIVATE
                           FW_CUDA_LIBRARY_FOLDER="${CUDAToolkit_LIBRARY_DIR}")
target_link_libraries(lapack_bench_engine PRIVATE CUDA::cudart)
