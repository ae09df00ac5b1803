! Conversions between Fortran's values and C's, for flopwatch's other modules.
module flopwatch_binding
    use, intrinsic :: iso_c_binding
    implicit none
    private
    public :: c_string, fortran_string, fw_stream, stream_or_legacy
    public :: wide, as_double, set_status

    ! What `double precision` becomes under -fdefault-real-8. A compiler that has no such kind gets
    ! another that differs from c_double, as a generic interface demands.
    integer, parameter :: wide = merge(selected_real_kind(30), kind(0.0_c_float), &
                                       selected_real_kind(30) > 0)
    integer, parameter :: extended = max(selected_real_kind(18), kind(0.0_c_double))

    ! The stream with an integer handle, as CUDA Fortran and OpenACC give them.
    interface fw_stream
        module procedure stream_of_int32, stream_of_int64
    end interface fw_stream

    interface
        pure function strlen(text) bind(C)
            import :: c_ptr, c_size_t
            type(c_ptr), value :: text
            integer(c_size_t) :: strlen
        end function strlen
    end interface

contains

    ! Any real or integer. Anything else is NaN, which C refuses with a warning.
    pure real(c_double) function as_double(amount)
        class(*), intent(in) :: amount
        select type (amount)
        type is (real(c_double))
            as_double = amount
        type is (integer(c_int32_t))
            as_double = real(amount, c_double)
        type is (integer(c_int64_t))
            as_double = real(amount, c_double)
        type is (real(c_float))
            as_double = real(amount, c_double)
        class default
            as_double = rare_as_double(amount)
        end select
    end function as_double

    ! In constructs of their own, since two of these kinds may be the same.
    pure real(c_double) function rare_as_double(amount) result(number)
        class(*), intent(in) :: amount
        integer(c_int64_t), parameter :: nan_bits = huge(0_c_int64_t)
        number = transfer(nan_bits, number)
        select type (amount)
        type is (real(wide))
            number = real(amount, c_double)
        type is (integer(c_int16_t))
            number = real(amount, c_double)
        type is (integer(c_int8_t))
            number = real(amount, c_double)
        end select
        select type (amount)
        type is (real(extended))
            number = real(amount, c_double)
        end select
    end function rare_as_double

    ! `status` is an integer of any kind.
    subroutine set_status(status, outcome)
        class(*), intent(inout), optional :: status
        integer(c_int), intent(in) :: outcome
        if (.not. present(status)) return
        select type (status)
        type is (integer(c_int32_t))
            status = outcome
        type is (integer(c_int64_t))
            status = outcome
        type is (integer(c_int16_t))
            status = int(outcome, c_int16_t)
        type is (integer(c_int8_t))
            status = int(outcome, c_int8_t)
        end select
    end subroutine set_status

    ! Without its trailing blanks.
    pure function c_string(text)
        character(*), intent(in) :: text
        character(len_trim(text) + 1, c_char) :: c_string
        c_string = trim(text)//c_null_char
    end function c_string

    function fortran_string(address) result(text)
        type(c_ptr), intent(in) :: address
        character(:), allocatable :: text
        character(kind=c_char), pointer :: characters(:)
        call c_f_pointer(address, characters, [strlen(address)])
        allocate (character(size(characters)) :: text)
        if (len(text) > 0) text = transfer(characters, text)
    end function fortran_string

    pure function stream_of_int64(handle) result(stream)
        integer(c_int64_t), intent(in) :: handle
        type(c_ptr) :: stream
        stream = transfer(int(handle, c_intptr_t), stream)
    end function stream_of_int64

    pure function stream_of_int32(handle) result(stream)
        integer(c_int32_t), intent(in) :: handle
        type(c_ptr) :: stream
        stream = stream_of_int64(int(handle, c_int64_t))
    end function stream_of_int32

    pure function stream_or_legacy(given) result(stream)
        type(c_ptr), intent(in), optional :: given
        type(c_ptr) :: stream
        stream = c_null_ptr
        if (present(given)) stream = given
    end function stream_or_legacy
end module flopwatch_binding
