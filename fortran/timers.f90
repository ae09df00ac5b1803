! The clocks, the stopwatch and the GPU timer of flopwatch/timers.h. A stream is a type(c_ptr) or an
! integer handle; left out, it is the legacy stream.
module flopwatch_timers
    use, intrinsic :: iso_c_binding
    use flopwatch_binding
    implicit none
    private
    public :: fw_wtime, fw_wtick, fw_sync_wtime, fw_stream_wtime, fw_stream
    public :: fw_ticks, fw_ticks_to_seconds, fw_gpu_error, fw_gpu_error_name
    public :: fw_stopwatch, fw_stopwatch_start, fw_stopwatch_lap, fw_stopwatch_stop
    public :: fw_stopwatch_total, fw_stopwatch_reset
    public :: fw_gpu_timer, fw_gpu_timer_start, fw_gpu_timer_stop, fw_gpu_timer_ready
    public :: fw_gpu_timer_seconds, fw_gpu_timer_reset

    type, bind(C) :: c_stopwatch
        real(c_double) :: total = 0, lap_start = 0
        logical(c_bool) :: running = .false.
    end type c_stopwatch

    type, bind(C) :: c_gpu_timer
        integer(c_int64_t) :: private_state(10) = 0
    end type c_gpu_timer

    type :: fw_stopwatch
        type(c_stopwatch), private :: state
    contains
        procedure :: start => fw_stopwatch_start
        procedure, private :: lap_double, lap_wide, stop_double, stop_wide
        generic :: lap => lap_double, lap_wide
        generic :: stop => stop_double, stop_wide
        procedure :: total => fw_stopwatch_total
        procedure :: reset => fw_stopwatch_reset
    end type fw_stopwatch

    type :: fw_gpu_timer
        type(c_gpu_timer), private :: state
    contains
        procedure, private :: start_on_pointer, start_on_int32, start_on_int64
        generic :: start => start_on_pointer, start_on_int32, start_on_int64
        procedure :: stop => fw_gpu_timer_stop
        procedure :: ready => fw_gpu_timer_ready
        procedure :: seconds => fw_gpu_timer_seconds
        procedure :: reset => fw_gpu_timer_reset
    end type fw_gpu_timer

    interface fw_stopwatch_lap
        module procedure lap_double, lap_wide
    end interface fw_stopwatch_lap

    interface fw_stopwatch_stop
        module procedure stop_double, stop_wide
    end interface fw_stopwatch_stop

    interface fw_stream_wtime
        module procedure wait_for_pointer, wait_for_int32, wait_for_int64
    end interface fw_stream_wtime

    interface fw_gpu_timer_start
        module procedure start_on_pointer, start_on_int32, start_on_int64
    end interface fw_gpu_timer_start

    abstract interface
        real(c_double) function reads_clock() bind(C)
            import
        end function reads_clock

        subroutine changes_stopwatch(watch) bind(C)
            import
            type(c_stopwatch), intent(inout) :: watch
        end subroutine changes_stopwatch

        real(c_double) function ends_lap(watch) bind(C)
            import
            type(c_stopwatch), intent(inout) :: watch
        end function ends_lap

        subroutine changes_timer(timer) bind(C)
            import
            type(c_gpu_timer), intent(inout) :: timer
        end subroutine changes_timer
    end interface

    procedure(reads_clock), bind(C) :: fw_wtime, fw_wtick, fw_sync_wtime
    procedure(changes_stopwatch), bind(C, name="fw_stopwatch_start") :: c_stopwatch_start
    procedure(changes_stopwatch), bind(C, name="fw_stopwatch_reset") :: c_stopwatch_reset
    procedure(ends_lap), bind(C, name="fw_stopwatch_lap") :: c_stopwatch_lap
    procedure(ends_lap), bind(C, name="fw_stopwatch_stop") :: c_stopwatch_stop
    procedure(changes_timer), bind(C, name="fw_gpu_timer_stop") :: c_timer_stop
    procedure(changes_timer), bind(C, name="fw_gpu_timer_reset") :: c_timer_reset

    interface
        integer(c_int64_t) function fw_ticks() bind(C)
            import
        end function fw_ticks

        real(c_double) function fw_ticks_to_seconds(ticks) bind(C)
            import
            integer(c_int64_t), value :: ticks
        end function fw_ticks_to_seconds

        integer(c_int) function fw_gpu_error() bind(C)
            import
        end function fw_gpu_error

        type(c_ptr) function c_gpu_error_name() bind(C, name="fw_gpu_error_name")
            import
        end function c_gpu_error_name

        real(c_double) function c_stream_wtime(stream) bind(C, name="fw_stream_wtime")
            import
            type(c_ptr), value :: stream
        end function c_stream_wtime

        real(c_double) function c_stopwatch_total(watch) bind(C, name="fw_stopwatch_total")
            import
            type(c_stopwatch), intent(in) :: watch
        end function c_stopwatch_total

        subroutine c_timer_start(timer, stream) bind(C, name="fw_gpu_timer_start")
            import
            type(c_gpu_timer), intent(inout) :: timer
            type(c_ptr), value :: stream
        end subroutine c_timer_start

        logical(c_bool) function c_timer_ready(timer) bind(C, name="fw_gpu_timer_ready")
            import
            type(c_gpu_timer), intent(inout) :: timer
        end function c_timer_ready

        real(c_double) function c_timer_seconds(timer) bind(C, name="fw_gpu_timer_seconds")
            import
            type(c_gpu_timer), intent(inout) :: timer
        end function c_timer_seconds
    end interface

contains

    real(c_double) function wait_for_pointer(stream) result(seconds)
        type(c_ptr), intent(in), optional :: stream
        seconds = c_stream_wtime(stream_or_legacy(stream))
    end function wait_for_pointer

    real(c_double) function wait_for_int32(stream) result(seconds)
        integer(c_int32_t), intent(in) :: stream
        seconds = c_stream_wtime(fw_stream(stream))
    end function wait_for_int32

    real(c_double) function wait_for_int64(stream) result(seconds)
        integer(c_int64_t), intent(in) :: stream
        seconds = c_stream_wtime(fw_stream(stream))
    end function wait_for_int64

    function fw_gpu_error_name() result(name)
        character(:), allocatable :: name
        name = fortran_string(c_gpu_error_name())
    end function fw_gpu_error_name

    subroutine fw_stopwatch_start(watch)
        class(fw_stopwatch), intent(inout) :: watch
        call c_stopwatch_start(watch%state)
    end subroutine fw_stopwatch_start

    subroutine lap_double(watch, seconds)
        class(fw_stopwatch), intent(inout) :: watch
        real(c_double), intent(out), optional :: seconds
        real(c_double) :: lap
        lap = c_stopwatch_lap(watch%state)
        if (present(seconds)) seconds = lap
    end subroutine lap_double

    subroutine lap_wide(watch, seconds)
        class(fw_stopwatch), intent(inout) :: watch
        real(wide), intent(out) :: seconds
        seconds = real(c_stopwatch_lap(watch%state), wide)
    end subroutine lap_wide

    subroutine stop_double(watch, seconds)
        class(fw_stopwatch), intent(inout) :: watch
        real(c_double), intent(out), optional :: seconds
        real(c_double) :: lap
        lap = c_stopwatch_stop(watch%state)
        if (present(seconds)) seconds = lap
    end subroutine stop_double

    subroutine stop_wide(watch, seconds)
        class(fw_stopwatch), intent(inout) :: watch
        real(wide), intent(out) :: seconds
        seconds = real(c_stopwatch_stop(watch%state), wide)
    end subroutine stop_wide

    real(c_double) function fw_stopwatch_total(watch)
        class(fw_stopwatch), intent(in) :: watch
        fw_stopwatch_total = c_stopwatch_total(watch%state)
    end function fw_stopwatch_total

    subroutine fw_stopwatch_reset(watch)
        class(fw_stopwatch), intent(inout) :: watch
        call c_stopwatch_reset(watch%state)
    end subroutine fw_stopwatch_reset

    subroutine start_on_pointer(timer, stream)
        class(fw_gpu_timer), intent(inout) :: timer
        type(c_ptr), intent(in), optional :: stream
        call c_timer_start(timer%state, stream_or_legacy(stream))
    end subroutine start_on_pointer

    subroutine start_on_int32(timer, stream)
        class(fw_gpu_timer), intent(inout) :: timer
        integer(c_int32_t), intent(in) :: stream
        call c_timer_start(timer%state, fw_stream(stream))
    end subroutine start_on_int32

    subroutine start_on_int64(timer, stream)
        class(fw_gpu_timer), intent(inout) :: timer
        integer(c_int64_t), intent(in) :: stream
        call c_timer_start(timer%state, fw_stream(stream))
    end subroutine start_on_int64

    subroutine fw_gpu_timer_stop(timer)
        class(fw_gpu_timer), intent(inout) :: timer
        call c_timer_stop(timer%state)
    end subroutine fw_gpu_timer_stop

    logical function fw_gpu_timer_ready(timer)
        class(fw_gpu_timer), intent(inout) :: timer
        fw_gpu_timer_ready = c_timer_ready(timer%state)
    end function fw_gpu_timer_ready

    real(c_double) function fw_gpu_timer_seconds(timer)
        class(fw_gpu_timer), intent(inout) :: timer
        fw_gpu_timer_seconds = c_timer_seconds(timer%state)
    end function fw_gpu_timer_seconds

    subroutine fw_gpu_timer_reset(timer)
        class(fw_gpu_timer), intent(inout) :: timer
        call c_timer_reset(timer%state)
    end subroutine fw_gpu_timer_reset
end module flopwatch_timers
