! The host side of timers and counters inside CUDA kernels, as in flopwatch/kernel_stats.h. Hand a
! probe by value to the C function that launches the kernel.
module flopwatch_kernel_stats
    use, intrinsic :: iso_c_binding
    use flopwatch_binding
    implicit none
    private
    public :: fw_probe, fw_kernel_probe, fw_kernel_timeline_probe, fw_kernel_collect
    public :: fw_kernel_counter_set, fw_kernel_counter_add, fw_kernel_counter_get

    type, bind(C) :: fw_probe
        integer(c_int64_t), private :: table = 0, tallies = 0, timeline = 0, site = 0
        integer(c_int64_t), private :: short_warp_nanoseconds = 0
    end type fw_probe

    interface fw_kernel_counter_set
        module procedure set_int32, set_int64
    end interface fw_kernel_counter_set

    interface fw_kernel_counter_add
        module procedure add_int32, add_int64
    end interface fw_kernel_counter_add

    abstract interface
        type(fw_probe) function makes_probe(name) bind(C)
            import
            character(kind=c_char), intent(in) :: name(*)
        end function makes_probe

        subroutine changes_counter(probe, name, operand) bind(C)
            import
            type(fw_probe), value :: probe
            character(kind=c_char), intent(in) :: name(*)
            integer(c_int64_t), value :: operand
        end subroutine changes_counter
    end interface

    procedure(makes_probe), bind(C, name='fw_kernel_probe') :: c_probe
    procedure(makes_probe), bind(C, name='fw_kernel_timeline_probe') :: c_timeline_probe
    procedure(changes_counter), bind(C, name='fw_kernel_counter_set') :: c_counter_set
    procedure(changes_counter), bind(C, name='fw_kernel_counter_add') :: c_counter_add

    interface
        integer(c_int64_t) function c_counter_get(probe, name) bind(C, name='fw_kernel_counter_get')
            import
            type(fw_probe), value :: probe
            character(kind=c_char), intent(in) :: name(*)
        end function c_counter_get

        subroutine fw_kernel_collect() bind(C)
        end subroutine fw_kernel_collect
    end interface

contains

    type(fw_probe) function fw_kernel_probe(name)
        character(*), intent(in) :: name
        fw_kernel_probe = c_probe(c_string(name))
    end function fw_kernel_probe

    type(fw_probe) function fw_kernel_timeline_probe(name)
        character(*), intent(in) :: name
        fw_kernel_timeline_probe = c_timeline_probe(c_string(name))
    end function fw_kernel_timeline_probe

    subroutine set_int64(probe, name, value)
        type(fw_probe), intent(in) :: probe
        character(*), intent(in) :: name
        integer(c_int64_t), intent(in) :: value
        call c_counter_set(probe, c_string(name), value)
    end subroutine set_int64

    subroutine set_int32(probe, name, value)
        type(fw_probe), intent(in) :: probe
        character(*), intent(in) :: name
        integer(c_int32_t), intent(in) :: value
        call set_int64(probe, name, int(value, c_int64_t))
    end subroutine set_int32

    subroutine add_int64(probe, name, amount)
        type(fw_probe), intent(in) :: probe
        character(*), intent(in) :: name
        integer(c_int64_t), intent(in) :: amount
        call c_counter_add(probe, c_string(name), amount)
    end subroutine add_int64

    subroutine add_int32(probe, name, amount)
        type(fw_probe), intent(in) :: probe
        character(*), intent(in) :: name
        integer(c_int32_t), intent(in) :: amount
        call add_int64(probe, name, int(amount, c_int64_t))
    end subroutine add_int32

    integer(c_int64_t) function fw_kernel_counter_get(probe, name)
        type(fw_probe), intent(in) :: probe
        character(*), intent(in) :: name
        fw_kernel_counter_get = c_counter_get(probe, c_string(name))
    end function fw_kernel_counter_get
end module flopwatch_kernel_stats
