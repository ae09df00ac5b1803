! gfortran's run time has handlers for crashes before the first region begins.
program crash
    use flopwatch
    use, intrinsic :: iso_c_binding, only: c_int
    implicit none
    interface
        subroutine raise(number) bind(C)
            import :: c_int
            integer(c_int), value :: number
        end subroutine raise
    end interface
    integer(c_int), parameter :: sigfpe = 8
    call fw_begin("outer")
    call raise(sigfpe)
end program crash
