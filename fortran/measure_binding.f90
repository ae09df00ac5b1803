! The benchmark and its measurement as Fortran sees them, and their passage to and from C.
! flopwatch/measure.h describes each field.
module flopwatch_measure_binding
    use, intrinsic :: iso_c_binding
    use flopwatch_binding
    implicit none
    private
    public :: fw_callback, fw_benchmark, fw_measurement
    public :: c_benchmark, c_measurement, benchmark_for_c, measurement_for_c, measurement_from_c

    abstract interface
        ! Works on one copy of the operands, from 1 to copies. `info` arrives as 0; any other value
        ! ends the measurement as failed.
        subroutine fw_callback(copy, info)
            import :: c_int
            integer(c_int), intent(in) :: copy
            integer(c_int), intent(inout) :: info
        end subroutine fw_callback
    end interface

    ! Written as fw_benchmark(run, copies=4, ...), with integers of any kind.
    type :: fw_benchmark
        procedure(fw_callback), pointer, nopass :: run => null()
        procedure(fw_callback), pointer, nopass :: restore => null()
        integer(c_int) :: copies = 1
        integer(c_int64_t) :: copy_bytes = 0
        type(c_ptr) :: operands = c_null_ptr
        type(c_ptr) :: stream = c_null_ptr ! for an integer handle, stream=fw_stream(handle)
        logical :: gpu = .false., capturable = .false., warm = .false.
        real(c_double) :: precision = 0, budget_seconds = 0
        logical :: count = .false.
    end type fw_benchmark

    type :: fw_measurement
        real(c_double) :: seconds, low_seconds, high_seconds, confidence, min_seconds
        real(c_double) :: first_seconds, host_seconds, sm_clock_mhz
        integer(c_int64_t) :: samples, batch
        character(:), allocatable :: method
        logical :: cold, converged, throttled
        character(:), allocatable :: error
        real(c_double) :: streaming_seconds = 0, flops = 0, bytes = 0
    end type fw_measurement

    type, bind(C) :: c_benchmark
        type(c_funptr) :: run, restore
        type(c_ptr) :: data
        integer(c_int64_t) :: copies, copy_bytes
        type(c_ptr) :: operands, stream
        logical(c_bool) :: gpu, capturable, warm
        real(c_double) :: precision, budget_seconds
        logical(c_bool) :: count
        integer(c_int64_t) :: reserved(1)
    end type c_benchmark

    type, bind(C) :: c_measurement
        real(c_double) :: seconds, low_seconds, high_seconds, confidence, min_seconds
        real(c_double) :: first_seconds, host_seconds, sm_clock_mhz
        integer(c_int64_t) :: samples, batch
        integer(c_int) :: method
        logical(c_bool) :: cold, converged, throttled
        character(kind=c_char) :: error(161)
        real(c_double) :: streaming_seconds, flops, bytes, reserved(2)
    end type c_measurement

    interface
        type(c_ptr) function c_method_name(method) bind(C, name="fw_method_name")
            import
            integer(c_int), value :: method
        end function c_method_name
    end interface

contains

    ! The result points at `given`, which must be a target that outlasts it.
    type(c_benchmark) function benchmark_for_c(given) result(c)
        type(fw_benchmark), intent(in), target :: given
        c = c_benchmark(c_null_funptr, c_null_funptr, c_loc(given), given%copies, &
                        given%copy_bytes, given%operands, given%stream, given%gpu, &
                        given%capturable, given%warm, given%precision, given%budget_seconds, &
                        given%count, 0)
        if (associated(given%run)) c%run = c_funloc(run_from_c)
        if (associated(given%restore)) c%restore = c_funloc(restore_from_c)
    end function benchmark_for_c

    type(fw_measurement) function measurement_from_c(c) result(measured)
        type(c_measurement), intent(in), target :: c
        measured = fw_measurement(c%seconds, c%low_seconds, c%high_seconds, c%confidence, &
                                  c%min_seconds, c%first_seconds, c%host_seconds, c%sm_clock_mhz, &
                                  c%samples, c%batch, "", c%cold, c%converged, c%throttled, "", &
                                  c%streaming_seconds, c%flops, c%bytes)
        measured%method = fortran_string(c_method_name(c%method))
        measured%error = fortran_string(c_loc(c%error))
    end function measurement_from_c

    type(c_measurement) function measurement_for_c(given) result(c)
        type(fw_measurement), intent(in) :: given
        integer(c_int), parameter :: last_method = 5
        integer(c_int) :: method
        integer :: i
        c = c_measurement(given%seconds, given%low_seconds, given%high_seconds, given%confidence, &
                          given%min_seconds, given%first_seconds, given%host_seconds, &
                          given%sm_clock_mhz, given%samples, given%batch, 0, given%cold, &
                          given%converged, given%throttled, c_null_char, &
                          given%streaming_seconds, given%flops, given%bytes, 0)
        do method = 0, last_method
            if (fortran_string(c_method_name(method)) == given%method) c%method = method
        end do
        do i = 1, min(len_trim(given%error), size(c%error) - 1)
            c%error(i) = given%error(i:i)
        end do
    end function measurement_for_c

    recursive integer(c_int) function run_from_c(data, copy) bind(C, name="") result(info)
        type(c_ptr), value :: data
        integer(c_int64_t), value :: copy
        type(fw_benchmark), pointer :: benchmark
        call c_f_pointer(data, benchmark)
        info = 0
        call benchmark%run(int(copy + 1, c_int), info)
    end function run_from_c

    recursive integer(c_int) function restore_from_c(data, copy) bind(C, name="") result(info)
        type(c_ptr), value :: data
        integer(c_int64_t), value :: copy
        type(fw_benchmark), pointer :: benchmark
        call c_f_pointer(data, benchmark)
        info = 0
        call benchmark%restore(int(copy + 1, c_int), info)
    end function restore_from_c
end module flopwatch_measure_binding
