! Module flopwatch's regions, on the fake clock and driver.
program test_fortran_regions
    use, intrinsic :: iso_c_binding
    use checks
    use flopwatch
    implicit none

    interface
        subroutine c_end(name) bind(C, name="fw_end")
            import
            character(kind=c_char), intent(in) :: name(*)
        end subroutine c_end

        subroutine without_the_module()
        end subroutine without_the_module
    end interface

    call padded_names_are_one_region()
    call amounts_of_every_kind()
    call streams_of_every_kind()
    call without_the_module()
    call check(fw_region_calls("external") == 1, "the externals")
    call reports()

contains

    subroutine padded_names_are_one_region()
        character(100) :: name
        integer :: used, length
        name = "solve"
        call fw_begin(name)
        call test_sleep(1d0)
        call c_end("solve"//c_null_char)
        call fw_begin("solve"//c_null_char)
        call fw_end("solve")
        call check(fw_region_calls(name) == 2, "calls of a padded name")
        call check_near(fw_region_seconds("solve"), 1d0, "its seconds")

        do used = 1, 45
            name = repeat("x ", used)
            do length = 2*used - 1, len(name)
                call fw_begin(name(:length))
                call fw_end(trim(name))
            end do
            call check(fw_region_calls(name) == len(name) - 2*used + 2, "any padding")
        end do
    end subroutine padded_names_are_one_region

    logical function report_has(text)
        character(*), intent(in) :: text
        character(1000) :: line
        integer :: unit, status
        call fw_report("fortran_regions.json")
        open(newunit=unit, file="fortran_regions.json")
        do
            read(unit, "(a)", iostat=status) line
            report_has = status == 0
            if (status /= 0 .or. index(line, text) > 0) exit
        end do
        close(unit, status="delete")
    end function report_has

    subroutine amounts_of_every_kind()
        call fw_begin("work")
        call fw_add_flops(2000000000)
        call fw_add_flops(4000000000_c_int64_t)
        call fw_add_flops(1e9)
        call fw_add_flops(1d9)
        call fw_add_bytes(1)
        call fw_add_bytes(20_c_int64_t)
        call fw_add_bytes(3e2)
        call fw_add_bytes(4d3)
        call fw_count("iterations  ", 3)
        call test_sleep(2d0)
        call fw_end("work")
        call check_near(fw_region_gflops("work"), 4d0, "the rate")
        call check(report_has('"bytes":4321,'), "the bytes")
    end subroutine amounts_of_every_kind

    subroutine streams_of_every_kind()
        type(c_ptr) :: stream
        call test_gpu_use(0)
        stream = test_gpu_stream()
        call fw_gpu_begin("kernel", stream)
        call spin(stream, 1d0)
        call fw_end("kernel")
        call fw_gpu_begin("kernel ", transfer(stream, 0_c_intptr_t))
        call spin(stream, 2d0)
        call fw_end("kernel")
        call fw_gpu_begin("kernel")
        call spin(c_null_ptr, 4d0)
        call fw_end("kernel")
        call check_near(fw_region_gpu_seconds("kernel"), 7d0, "the GPU time")
    end subroutine streams_of_every_kind

    subroutine reports()
        character(64) :: path
        integer :: status
        path = "/dev/null"
        call fw_report(path, status)
        call check(status == 0, "a report")
        call fw_reset()
        call check(fw_region_calls("solve") == 0, "the reset")
        call fw_report("/dev/null/report.txt", status)
        call check(status == -1, "a report that cannot be written")
    end subroutine reports
end program test_fortran_regions

subroutine without_the_module()
    implicit none
    interface
        subroutine fw_begin(name)
            character(*), intent(in) :: name
        end subroutine fw_begin
    end interface
    procedure(fw_begin) :: fw_end
    call fw_begin("external  ")
    call fw_end("external")
end subroutine without_the_module
