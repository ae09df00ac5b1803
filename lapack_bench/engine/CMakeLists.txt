add_library(lapack_bench_engine STATIC
  backend.c host_linux.c job.c layout.c threads_linux.c
  operands/generate.c operands/kind.c operands/view.c
  checks/blas.c checks/check.c checks/columns.c checks/orthogonal.c checks/probe.c
  checks/eigen_general.c checks/eigen_hermitian.c checks/fft.c checks/singular.c checks/solvers.c
  checks/spectrum.c)
target_include_directories(lapack_bench_engine PUBLIC ..)
target_link_libraries(lapack_bench_engine PUBLIC flopwatch flopwatch_common LAPACK::LAPACK
                                          PRIVATE flopwatch_driver_objects)
