! FFTW's two Fortran interfaces.
program transforms
  use, intrinsic :: iso_c_binding
  implicit none
  include 'fftw3.f03'
  complex(c_double_complex) :: a(16, 8, 4), b(16, 8, 4)
  complex(c_float_complex) :: coefficients(6, 6)
  real(c_float) :: points(10, 6)
  type(c_ptr) :: plan
  integer(c_int64_t) :: legacy

  a = 1
  points = 1
  plan = fftw_plan_dft_3d(4, 8, 16, a, b, FFTW_FORWARD, FFTW_ESTIMATE)
  call fftw_execute_dft(plan, a, b)
  call dfftw_plan_dft_3d(legacy, 16, 8, 4, a, b, FFTW_FORWARD, FFTW_ESTIMATE)
  call dfftw_execute_dft(legacy, a, b)
  call dfftw_destroy_plan(legacy)
  print *, b(1, 1, 1)
  call dfftw_plan_many_dft(legacy, 2, [16, 8], 2, a, [16, 8], 2, 256, b, [16, 8], 1, 128, &
                           FFTW_FORWARD, FFTW_ESTIMATE)
  call dfftw_execute(legacy)
  call dfftw_plan_guru_dft(legacy, 1, [16], [1], [1], 1, [32], [16], [16], a, b, FFTW_FORWARD, &
                           FFTW_ESTIMATE)
  call dfftw_execute(legacy)
  call sfftw_plan_dft_r2c_2d(legacy, 10, 6, points, coefficients, FFTW_ESTIMATE)
  call sfftw_execute_dft_r2c(legacy, points, coefficients)
end program
