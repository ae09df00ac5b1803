! Your own benchmarks, with lapack_bench's table and results file: see flopwatch/suite.h.
!
!     type(fw_suite) :: suite
!     call fw_suite_measure(suite, "stencil n=512", fw_benchmark(run), flops=flops)
!     call fw_suite_finish(suite, json="stencil.json")
!
! Flops and bytes are any real or integer. Without `status`, fw_suite_finish stops the program with
! that status if it is not 0.
module flopwatch_suite
    use, intrinsic :: iso_c_binding
    use, intrinsic :: iso_fortran_env, only: output_unit
    use flopwatch_binding, only: as_double, c_string, set_status
    use flopwatch_measure_binding
    implicit none
    private
    public :: fw_suite, fw_suite_measure, fw_suite_add, fw_suite_fail, fw_suite_skip, fw_suite_finish

    type, bind(C) :: fw_suite
        private
        type(c_ptr) :: json = c_null_ptr, csv = c_null_ptr, state = c_null_ptr
    end type fw_suite

    abstract interface
        subroutine c_unmeasured(suite, name, reason) bind(C)
            import
            type(fw_suite), intent(inout) :: suite
            character(kind=c_char), intent(in) :: name(*), reason(*)
        end subroutine c_unmeasured
    end interface
    procedure(c_unmeasured), bind(C, name="fw_suite_fail") :: c_fail
    procedure(c_unmeasured), bind(C, name="fw_suite_skip") :: c_skip

    interface
        integer(c_int) function c_measure(suite, name, benchmark, flops, bytes) &
            bind(C, name="fw_suite_measure")
            import
            type(fw_suite), intent(inout) :: suite
            character(kind=c_char), intent(in) :: name(*)
            type(c_benchmark), intent(in) :: benchmark
            real(c_double), value :: flops, bytes
        end function c_measure

        subroutine c_add(suite, name, measurement, flops, bytes) bind(C, name="fw_suite_add")
            import
            type(fw_suite), intent(inout) :: suite
            character(kind=c_char), intent(in) :: name(*)
            type(c_measurement), intent(in) :: measurement
            real(c_double), value :: flops, bytes
        end subroutine c_add

        integer(c_int) function c_finish(suite) bind(C, name="fw_suite_finish")
            import
            type(fw_suite), intent(inout) :: suite
        end function c_finish
    end interface

contains

    subroutine fw_suite_measure(suite, name, benchmark, flops, bytes, stat)
        type(fw_suite), intent(inout) :: suite
        character(*), intent(in) :: name
        type(fw_benchmark), intent(in), target :: benchmark
        class(*), intent(in), optional :: flops, bytes
        class(*), intent(inout), optional :: stat
        integer(c_int) :: status
        call let_c_print()
        status = c_measure(suite, c_string(name), benchmark_for_c(benchmark), &
                           work_or_zero(flops), work_or_zero(bytes))
        call set_status(stat, status)
    end subroutine fw_suite_measure

    subroutine fw_suite_add(suite, name, measurement, flops, bytes)
        type(fw_suite), intent(inout) :: suite
        character(*), intent(in) :: name
        type(fw_measurement), intent(in) :: measurement
        class(*), intent(in), optional :: flops, bytes
        if (.not. (allocated(measurement%method) .and. allocated(measurement%error))) then
            call fw_suite_fail(suite, name, "it was never measured")
            return
        end if
        call let_c_print()
        call c_add(suite, c_string(name), measurement_for_c(measurement), work_or_zero(flops), &
                   work_or_zero(bytes))
    end subroutine fw_suite_add

    subroutine fw_suite_fail(suite, name, reason)
        type(fw_suite), intent(inout) :: suite
        character(*), intent(in) :: name, reason
        call let_c_print()
        call c_fail(suite, c_string(name), c_string(reason))
    end subroutine fw_suite_fail

    subroutine fw_suite_skip(suite, name, reason)
        type(fw_suite), intent(inout) :: suite
        character(*), intent(in) :: name, reason
        call let_c_print()
        call c_skip(suite, c_string(name), c_string(reason))
    end subroutine fw_suite_skip

    subroutine fw_suite_finish(suite, json, csv, status)
        type(fw_suite), intent(inout) :: suite
        character(*), intent(in), optional :: json, csv
        class(*), intent(inout), optional :: status
        character(kind=c_char), allocatable, target :: json_path(:), csv_path(:)
        integer(c_int) :: outcome
        if (present(json)) then
            allocate (json_path, source=transfer(c_string(json), [c_null_char]))
            suite%json = c_loc(json_path)
        end if
        if (present(csv)) then
            allocate (csv_path, source=transfer(c_string(csv), [c_null_char]))
            suite%csv = c_loc(csv_path)
        end if
        call let_c_print()
        outcome = c_finish(suite)
        suite = fw_suite()
        if (present(status)) then
            call set_status(status, outcome)
        else if (outcome == 1) then
            stop 1
        else if (outcome /= 0) then
            stop 2
        end if
    end subroutine fw_suite_finish

    ! The two languages buffer stdout apart, and their lines should keep their order.
    subroutine let_c_print()
        integer :: ignored
        flush (output_unit, iostat=ignored)
    end subroutine let_c_print

    pure real(c_double) function work_or_zero(work)
        class(*), intent(in), optional :: work
        work_or_zero = 0
        if (present(work)) work_or_zero = as_double(work)
    end function work_or_zero
end module flopwatch_suite
