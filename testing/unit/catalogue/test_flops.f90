program test_flops
    use, intrinsic :: ieee_arithmetic, only: ieee_is_nan
    use, intrinsic :: iso_fortran_env, only: int64
    use flopwatch
    implicit none
    integer, parameter :: n = 1024
    integer(int64), parameter :: long = 2_int64**33
    character(12) :: padded = 'DPOTRF'

    if (fw_flops('dgemm', n, n, n) /= 2147483648d0) error stop 'default integers'
    if (fw_flops('daxpy', n=long) /= 2d0**34) error stop '64-bit integers'
    if (fw_flops(padded, n=1000) /= 333833500d0) error stop 'a padded name'
    if (fw_flops('dtrsm', 3, 5) /= 45d0) error stop 'the default side'
    if (fw_flops('dtrsm', 3, 5, side='Right') /= 75d0) error stop 'a side'
    if (fw_flops('dgemm', fw_shape(m=2, n=long, k=n)) /= 2d0**45) error stop 'a shape'
    if (fw_flops('dgetrf', n=n) /= fw_flops('dgetrf', n, n)) error stop 'an absent m'
    if (fw_flops('dger', n=long) /= 2d0**67) error stop 'an absent 64-bit m'
    if (.not. ieee_is_nan(fw_flops('dsyrk', n, 10))) error stop 'an absent k'
    if (.not. ieee_is_nan(fw_flops('dgemm', n=long))) error stop 'an absent 64-bit k'
    if (.not. ieee_is_nan(fw_flops('nothing', n=n))) error stop 'an unknown routine'
end program test_flops
