! Heat flow on a plate, ported with OpenACC. The kernels are asynchronous and the program holds no
! stream, yet each region gets the GPU time of what it launched.
program heat
  use flopwatch
  implicit none
  integer, parameter :: n = 4096, steps = 100, steps_to_a_check = 20
  real(8), allocatable :: old(:, :), new(:, :)
  real(8) :: total
  integer :: i, j, step

  allocate(old(0:n + 1, 0:n + 1), source=0d0)
  old(0, :) = 1
  new = old

  call fw_begin("upload")
  !$acc enter data copyin(old, new)
  call fw_end("upload")

  do step = 1, steps
    call fw_gpu_begin("stencil")
    !$acc parallel loop gang vector_length(128) async(1) present(old, new)
    do j = 1, n
      !$acc loop vector
      do i = 1, n
        new(i, j) = 0.25d0 * (old(i - 1, j) + old(i + 1, j) + old(i, j - 1) + old(i, j + 1))
      end do
    end do
    call fw_add_flops(4d0 * n * n)
    call fw_add_bytes(16d0 * n * n)
    call fw_end("stencil")

    call fw_begin("update")
    !$acc parallel loop gang vector_length(128) async(1) present(old, new)
    do j = 1, n
      !$acc loop vector
      do i = 1, n
        old(i, j) = new(i, j)
      end do
    end do
    call fw_end("update")

    if (mod(step, steps_to_a_check) == 0) then
      call fw_begin("check")
      !$acc wait(1)
      !$acc update self(old(:, n / 2))
      total = sum(old(1:n, n / 2))
      call fw_end("check")
    end if
  end do

  !$acc exit data delete(old, new)
  print '(a, f8.4)', 'heat in the middle row:', total
end program
