! The library's flag for FLOPWATCH=off, in a module of its own because a private variable would be
! hidden from the linker. It only saves a call: C looks again.
module flopwatch_switch
    use, intrinsic :: iso_c_binding, only: c_bool
    implicit none
    logical(c_bool), bind(C, name="fw_internal_off") :: switched_off
end module flopwatch_switch

! The regions of flopwatch/regions.h. A name's trailing blanks do not count, and it is not copied.
module flopwatch_regions
    use, intrinsic :: iso_c_binding
    use flopwatch_binding
    use flopwatch_switch
    implicit none
    private
    public :: fw_begin, fw_gpu_begin, fw_end, fw_add_flops, fw_add_bytes, fw_count
    public :: fw_report, fw_reset
    public :: fw_region_calls, fw_region_seconds, fw_region_gpu_seconds, fw_region_gflops

    ! The stream is a type(c_ptr) or an integer handle; left out, it is the legacy stream.
    interface fw_gpu_begin
        module procedure begin_on_pointer, begin_on_int32, begin_on_int64
    end interface fw_gpu_begin

    interface
        subroutine begin_padded(name, length) bind(C, name="fw_internal_begin_padded")
            import
            character(kind=c_char), intent(in) :: name(*)
            integer(c_size_t), value :: length
        end subroutine begin_padded

        subroutine gpu_begin_padded(name, length, stream) &
            bind(C, name="fw_internal_gpu_begin_padded")
            import
            character(kind=c_char), intent(in) :: name(*)
            integer(c_size_t), value :: length
            type(c_ptr), value :: stream
        end subroutine gpu_begin_padded

        subroutine count_padded(name, length, amount) bind(C, name="fw_internal_count_padded")
            import
            character(kind=c_char), intent(in) :: name(*)
            integer(c_size_t), value :: length
            real(c_double), value :: amount
        end subroutine count_padded

        subroutine add_double_flops(flops) bind(C, name="fw_add_flops")
            import
            real(c_double), value :: flops
        end subroutine add_double_flops

        ! In full: given procedure(add_double_flops), gfortran 12 passes the value by reference.
        subroutine add_double_bytes(bytes) bind(C, name="fw_add_bytes")
            import
            real(c_double), value :: bytes
        end subroutine add_double_bytes

        integer(c_int) function c_report(path) bind(C, name="fw_report")
            import
            character(kind=c_char), intent(in) :: path(*)
        end function c_report

        subroutine fw_reset() bind(C)
        end subroutine fw_reset

        integer(c_int64_t) function c_region_calls(name) bind(C, name="fw_region_calls")
            import
            character(kind=c_char), intent(in) :: name(*)
        end function c_region_calls

        real(c_double) function c_region_seconds(name) bind(C, name="fw_region_seconds")
            import
            character(kind=c_char), intent(in) :: name(*)
        end function c_region_seconds
    end interface

    procedure(begin_padded), bind(C, name="fw_internal_end_padded") :: end_padded
    procedure(c_region_seconds), bind(C, name="fw_region_gpu_seconds") :: c_region_gpu_seconds
    procedure(c_region_seconds), bind(C, name="fw_region_gflops") :: c_region_gflops

contains

    subroutine fw_begin(name)
        character(*), intent(in) :: name
        if (.not. switched_off) call begin_padded(name, len(name, c_size_t))
    end subroutine fw_begin

    subroutine fw_end(name)
        character(*), intent(in) :: name
        if (.not. switched_off) call end_padded(name, len(name, c_size_t))
    end subroutine fw_end

    subroutine begin_on_pointer(name, stream)
        character(*), intent(in) :: name
        type(c_ptr), intent(in), optional :: stream
        call gpu_begin_padded(name, len(name, c_size_t), stream_or_legacy(stream))
    end subroutine begin_on_pointer

    subroutine begin_on_int32(name, stream)
        character(*), intent(in) :: name
        integer(c_int32_t), intent(in) :: stream
        call begin_on_pointer(name, fw_stream(stream))
    end subroutine begin_on_int32

    subroutine begin_on_int64(name, stream)
        character(*), intent(in) :: name
        integer(c_int64_t), intent(in) :: stream
        call begin_on_pointer(name, fw_stream(stream))
    end subroutine begin_on_int64

    ! Without a path, the text goes to stderr. The status is 0, or -1 if the file was not written.
    subroutine fw_report(path, status)
        character(*), intent(in), optional :: path
        class(*), intent(inout), optional :: status
        integer(c_int) :: outcome
        if (present(path)) then
            outcome = c_report(c_string(path))
        else
            outcome = c_report(c_null_char)
        end if
        call set_status(status, outcome)
    end subroutine fw_report

    integer(c_int64_t) function fw_region_calls(name)
        character(*), intent(in) :: name
        fw_region_calls = c_region_calls(c_string(name))
    end function fw_region_calls

    real(c_double) function fw_region_seconds(name)
        character(*), intent(in) :: name
        fw_region_seconds = c_region_seconds(c_string(name))
    end function fw_region_seconds

    real(c_double) function fw_region_gpu_seconds(name)
        character(*), intent(in) :: name
        fw_region_gpu_seconds = c_region_gpu_seconds(c_string(name))
    end function fw_region_gpu_seconds

    real(c_double) function fw_region_gflops(name)
        character(*), intent(in) :: name
        fw_region_gflops = c_region_gflops(c_string(name))
    end function fw_region_gflops

    ! An amount is a real or an integer of any kind.
    subroutine fw_add_flops(amount)
        class(*), intent(in) :: amount
        call add_double_flops(as_double(amount))
    end subroutine fw_add_flops

    subroutine fw_add_bytes(amount)
        class(*), intent(in) :: amount
        call add_double_bytes(as_double(amount))
    end subroutine fw_add_bytes

    subroutine fw_count(name, amount)
        character(*), intent(in) :: name
        class(*), intent(in) :: amount
        call count_padded(name, len(name, c_size_t), as_double(amount))
    end subroutine fw_count
end module flopwatch_regions
