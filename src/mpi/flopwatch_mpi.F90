! fw_mpi_report of flopwatch/mpi.h, for the communicators of module mpi and of module mpi_f08.
module flopwatch_mpi
    use, intrinsic :: iso_c_binding
    implicit none
    private
    public :: fw_mpi_report

    ! call fw_mpi_report(comm [, path] [, status])
    interface fw_mpi_report
        module procedure report_on_handle, report_on_int64
#ifndef FLOPWATCH_NO_MPI_F08
        module procedure report_on_type
#endif
    end interface fw_mpi_report

    interface
        integer(c_int) function report_padded(comm, path, length) &
            bind(C, name="fw_internal_mpi_report_padded")
            import
            integer(c_int), value :: comm
            character(kind=c_char), intent(in) :: path(*)
            integer(c_size_t), value :: length
        end function report_padded
    end interface

contains

    subroutine report_on_handle(comm, path, status)
        integer(c_int), intent(in) :: comm
        character(*), intent(in), optional :: path
        class(*), intent(inout), optional :: status
        integer(c_int) :: outcome
        if (present(path)) then
            outcome = report_padded(comm, path, len(path, c_size_t))
        else
            outcome = report_padded(comm, " ", 0_c_size_t)
        end if
        if (.not. present(status)) return
        select type (status)
        type is (integer(c_int32_t))
            status = outcome
        type is (integer(c_int64_t))
            status = outcome
        end select
    end subroutine report_on_handle

    subroutine report_on_int64(comm, path, status)
        integer(c_int64_t), intent(in) :: comm
        character(*), intent(in), optional :: path
        class(*), intent(inout), optional :: status
        call report_on_handle(int(comm, c_int), path, status)
    end subroutine report_on_int64

#ifndef FLOPWATCH_NO_MPI_F08
    subroutine report_on_type(comm, path, status)
        use mpi_f08, only: MPI_Comm
        type(MPI_Comm), intent(in) :: comm
        character(*), intent(in), optional :: path
        class(*), intent(inout), optional :: status
        call report_on_handle(int(comm%MPI_VAL, c_int), path, status)
    end subroutine report_on_type
#endif
end module flopwatch_mpi
