module measured_work
    use checks
    implicit none
    type(c_ptr) :: stream
    logical :: fresh(3) = .false.

contains

    subroutine restore(copy, info)
        integer, intent(in) :: copy
        integer, intent(inout) :: info
        if (copy < 1 .or. copy > size(fresh)) info = -1
        if (info == 0) fresh(copy) = .true.
    end subroutine restore

    subroutine work_in_place(copy, info)
        integer, intent(in) :: copy
        integer, intent(inout) :: info
        if (.not. fresh(copy)) info = 7
        fresh(copy) = .false.
        call test_sleep(20d-6)
    end subroutine work_in_place

    subroutine launch(copy, info)
        integer, intent(in) :: copy
        integer, intent(inout) :: info
        if (copy > 0) info = test_gpu_spin(stream, 60d-6)
    end subroutine launch
end module measured_work

program test_measure
    use flopwatch
    use measured_work
    implicit none
    type(fw_benchmark) :: on_host, on_gpu
    type(fw_measurement) :: result
    type(fw_comparison) :: both
    integer :: stat

    on_host = fw_benchmark(work_in_place, restore, copies=3_c_int64_t, warm=.true.)
    call fw_measure(on_host, result)
    call check_near(result%seconds, 20d-6, "the host's median")
    call check(result%method == "host" .and. len(result%error) == 0, "the method")
    call check(result%converged .and. .not. result%cold, "the flags")

    call test_gpu_use(0)
    stream = test_gpu_stream()
    on_gpu = fw_benchmark(launch, copies=8, stream=stream, capturable=.true.)
    call fw_measure(on_gpu, result, stat)
    call check(stat == 0 .and. result%method == "graph" .and. result%batch == 1, "a graph")
    call check_near(result%streaming_seconds, 60d-6, "the streaming time")
    call check_near(result%sm_clock_mhz, 2000d0, "the SM clock")

    call fw_measure_pair(on_gpu, on_host, both)
    call check_near(both%ratio, 3d0, "the ratio")
    call check_near(both%second%seconds, 20d-6, "the second of the pair")

    call fw_measure(fw_benchmark(work_in_place, warm=.true.), result, stat)
    call check(stat /= 0 .and. result%error == "the run callback returned 7", result%error)
end program test_measure
