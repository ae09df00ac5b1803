! The module's calls with default kinds, which compiler options may widen.
module kinds_work
    use, intrinsic :: iso_c_binding, only: c_int
    implicit none
contains
    subroutine refuse(copy, info)
        integer(c_int), intent(in) :: copy
        integer(c_int), intent(inout) :: info
        info = copy
    end subroutine refuse
end module kinds_work

program kinds
    use flopwatch
    use flopwatch_magma
    use kinds_work
    implicit none
    integer :: n, status, start(2), finish(2)
    double precision :: t0, t1, t2, milliseconds, lap, rest, flops
    type(fw_stopwatch) :: watch
    type(fw_measurement) :: measured
    type(fw_suite) :: suite

    n = 100
    call wtime_f(t0)
    call magma_gettime_f(start)
    call watch%start()
    call fw_begin("work")
    call fw_add_flops(2d0*n**3)
    call fw_add_flops(3.0*n)
    call fw_add_flops(n)
    call fw_add_flops(fw_flops("dgemm", n, n, 1))
    call fw_add_bytes(8d0*n)
    call fw_count("steps", 1d0)
    call magma_wtime_f(t1)
    t2 = t1
    do while (t2 < t1 + 2d-3)
        call magmaf_wtime(t2)
    end do
    call fw_end("work")
    call watch%lap(lap)
    call fw_stopwatch_stop(watch, rest)
    call magma_gettime_f(finish)
    call wtime_f(t2)
    call magma_gettimervalue_f(start, finish, milliseconds)

    if (.not. (lap > 1.99d-3 .and. lap + rest <= t2 - t0)) error stop "the stopwatch"
    if (.not. (milliseconds > 1.99d0 .and. milliseconds < 1d3*(t2 - t0) + 2d-3)) error stop "stamps"
    flops = 1d9*fw_region_gflops("work")*fw_region_seconds("work")
    if (.not. abs(flops - 2020400) < 90) error stop "flops"

    status = 7
    call fw_report("no/such/folder.json", status)
    if (status /= -1) error stop "the status of a failed report"
    call fw_report(status=status)
    if (status /= 0) error stop "the status of a report"
    call fw_measure(fw_benchmark(refuse, copies=1, budget_seconds=1d-2), measured, status)
    if (status == 0) error stop "the status of a measurement"
    call fw_suite_measure(suite, "refused", fw_benchmark(refuse), flops=2d0*n, bytes=n, stat=status)
    call fw_suite_finish(suite, status=status)
    if (status /= 1) error stop "the status of a suite"
end program kinds
