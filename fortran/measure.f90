! The measuring loop of flopwatch/measure.h. On failure every time is NaN, the measurement's `error`
! has the cause, and `stat` is not 0; without `stat` the cause is printed on stderr.
module flopwatch_measure
    use, intrinsic :: iso_c_binding
    use, intrinsic :: iso_fortran_env, only: error_unit
    use flopwatch_binding, only: set_status
    use flopwatch_measure_binding
    implicit none
    private
    public :: fw_callback, fw_benchmark, fw_measurement, fw_comparison, fw_measure, fw_measure_pair

    type :: fw_comparison
        type(fw_measurement) :: first, second
        real(c_double) :: ratio, low_ratio, high_ratio
    end type fw_comparison

    type, bind(C) :: c_comparison
        type(c_measurement) :: first, second
        real(c_double) :: ratio, low_ratio, high_ratio
    end type c_comparison

    interface
        integer(c_int) function c_measure(benchmark, measured) bind(C, name="fw_measure")
            import
            type(c_benchmark), intent(in) :: benchmark
            type(c_measurement), intent(out) :: measured
        end function c_measure

        integer(c_int) function c_measure_pair(first, second, compared) &
            bind(C, name="fw_measure_pair")
            import
            type(c_benchmark), intent(in) :: first, second
            type(c_comparison), intent(out) :: compared
        end function c_measure_pair
    end interface

contains

    subroutine fw_measure(benchmark, result, stat)
        type(fw_benchmark), intent(in), target :: benchmark
        type(fw_measurement), intent(out) :: result
        class(*), intent(inout), optional :: stat
        type(c_measurement) :: measured
        integer(c_int) :: status
        status = c_measure(benchmark_for_c(benchmark), measured)
        result = measurement_from_c(measured)
        call pass_on(status, result%error, stat)
    end subroutine fw_measure

    subroutine fw_measure_pair(first, second, result, stat)
        type(fw_benchmark), intent(in), target :: first, second
        type(fw_comparison), intent(out) :: result
        class(*), intent(inout), optional :: stat
        type(c_comparison) :: compared
        integer(c_int) :: status
        status = c_measure_pair(benchmark_for_c(first), benchmark_for_c(second), compared)
        result%first = measurement_from_c(compared%first)
        result%second = measurement_from_c(compared%second)
        result%ratio = compared%ratio
        result%low_ratio = compared%low_ratio
        result%high_ratio = compared%high_ratio
        call pass_on(status, result%first%error, stat)
    end subroutine fw_measure_pair

    subroutine pass_on(status, cause, stat)
        integer(c_int), intent(in) :: status
        character(*), intent(in) :: cause
        class(*), intent(inout), optional :: stat
        if (present(stat)) then
            call set_status(stat, status)
        else if (status /= 0) then
            write (error_unit, "(2a)") "flopwatch: ", cause
        end if
    end subroutine pass_on
end module flopwatch_measure
