! The external timers, for the kinds that -fdefault-real-8 and -fdefault-integer-8 give as well. The
! compiler rejects any other kind. Module flopwatch leaves them out: they would clash with
! `external` statements and MAGMA's module.
module flopwatch_magma
    use, intrinsic :: iso_c_binding, only: c_double, c_int, c_int64_t
    use flopwatch_binding, only: wide
    implicit none
    private
    public :: wtime_f, magma_wtime_f, magmaf_wtime, magma_gettime_f, magma_gettimervalue_f

    interface wtime_f
        subroutine wtime_f(seconds) bind(C)
            import :: c_double
            real(c_double), intent(out) :: seconds
        end subroutine wtime_f
        module procedure wtime_wide
    end interface wtime_f

    interface magma_wtime_f
        subroutine magma_wtime_f(seconds) bind(C)
            import :: c_double
            real(c_double), intent(out) :: seconds
        end subroutine magma_wtime_f
        module procedure magma_wtime_wide
    end interface magma_wtime_f

    interface magmaf_wtime
        subroutine magmaf_wtime(seconds) bind(C)
            import :: c_double
            real(c_double), intent(out) :: seconds
        end subroutine magmaf_wtime
        module procedure magma_wtime_wide
    end interface magmaf_wtime

    interface magma_gettime_f
        subroutine magma_gettime_f(stamp) bind(C)
            import :: c_int
            integer(c_int), intent(out) :: stamp(2)
        end subroutine magma_gettime_f
        module procedure gettime_int64
    end interface magma_gettime_f

    interface magma_gettimervalue_f
        subroutine magma_gettimervalue_f(start, finish, milliseconds) bind(C)
            import :: c_double, c_int
            integer(c_int), intent(in) :: start(2), finish(2)
            real(c_double), intent(out) :: milliseconds
        end subroutine magma_gettimervalue_f
        module procedure value_wide, value_int64, value_int64_wide
    end interface magma_gettimervalue_f

contains

    subroutine wtime_wide(seconds)
        real(wide), intent(out) :: seconds
        real(c_double) :: reading
        call wtime_f(reading)
        seconds = real(reading, wide)
    end subroutine wtime_wide

    subroutine magma_wtime_wide(seconds)
        real(wide), intent(out) :: seconds
        real(c_double) :: reading
        call magma_wtime_f(reading)
        seconds = real(reading, wide)
    end subroutine magma_wtime_wide

    subroutine gettime_int64(stamp)
        integer(c_int64_t), intent(out) :: stamp(2)
        integer(c_int) :: reading(2)
        call magma_gettime_f(reading)
        stamp = reading
    end subroutine gettime_int64

    subroutine value_wide(start, finish, milliseconds)
        integer(c_int), intent(in) :: start(2), finish(2)
        real(wide), intent(out) :: milliseconds
        real(c_double) :: difference
        call magma_gettimervalue_f(start, finish, difference)
        milliseconds = real(difference, wide)
    end subroutine value_wide

    subroutine value_int64(start, finish, milliseconds)
        integer(c_int64_t), intent(in) :: start(2), finish(2)
        real(c_double), intent(out) :: milliseconds
        call magma_gettimervalue_f(int(start, c_int), int(finish, c_int), milliseconds)
    end subroutine value_int64

    subroutine value_int64_wide(start, finish, milliseconds)
        integer(c_int64_t), intent(in) :: start(2), finish(2)
        real(wide), intent(out) :: milliseconds
        call value_wide(int(start, c_int), int(finish, c_int), milliseconds)
    end subroutine value_int64_wide
end module flopwatch_magma
