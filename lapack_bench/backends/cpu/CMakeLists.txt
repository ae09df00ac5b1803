target_sources(lapack_bench_engine PRIVATE
  backend.c calls.c fftw.c library.c parallel.c primitives.c)
target_link_libraries(lapack_bench_engine PRIVATE flopwatch_blas_library)

# A roof must not depend on the type of the build.
set(kernels roof_kernels_${CMAKE_SYSTEM_PROCESSOR}.c)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${kernels})
  set(kernels roof_kernels_other.c)
endif()
target_sources(lapack_bench_engine PRIVATE roofs.c ${kernels})
set_source_files_properties(${kernels} TARGET_DIRECTORY lapack_bench_engine PROPERTIES
                            COMPILE_OPTIONS "-O2;-ffp-contract=fast;-fno-sanitize=all")
