! `count` reaches the library from Fortran, and its flops and bytes come back. The GPU is the fake.
module spinning
    use, intrinsic :: iso_c_binding
    implicit none

    interface
        subroutine test_gpu_use(device) bind(C)
            import
            integer(c_int), value :: device
        end subroutine test_gpu_use

        integer(c_int) function test_gpu_spin(stream, seconds) bind(C)
            import
            type(c_ptr), value :: stream
            real(c_double), value :: seconds
        end function test_gpu_spin
    end interface

contains

    subroutine spin(copy, info)
        integer(c_int), intent(in) :: copy
        integer(c_int), intent(inout) :: info
        info = test_gpu_spin(c_null_ptr, copy*1d-4)
    end subroutine spin
end module spinning

program test_count
    use flopwatch
    use spinning
    implicit none
    type(fw_measurement) :: measured

    call test_gpu_use(0)
    call fw_measure(fw_benchmark(spin, gpu=.true., count=.true.), measured)
    if (.not. abs(measured%flops/1d7 - 1) < 1d-3) error stop "wrong flops"
    if (.not. abs(measured%bytes/5d7 - 1) < 1d-3) error stop "wrong bytes"
end program test_count
