! A hot plate that conducts and radiates. docs/tutorial.md changes it with the patches beside it.
module plate
  implicit none
  integer, parameter :: n = 2048, steps = 100
contains
  subroutine conduct(old, new)
    real(8), intent(in) :: old(0:n + 1, 0:n + 1)
    real(8), intent(inout) :: new(0:n + 1, 0:n + 1)
    integer :: i, j
    do j = 1, n
      do i = 1, n
        new(i, j) = 0.25d0 * (old(i - 1, j) + old(i + 1, j) + old(i, j - 1) + old(i, j + 1))
      end do
    end do
  end subroutine

  subroutine radiate(new, old)
    real(8), intent(in) :: new(0:n + 1, 0:n + 1)
    real(8), intent(inout) :: old(0:n + 1, 0:n + 1)
    integer :: i, j
    do j = 1, n
      do i = 1, n
        old(i, j) = new(i, j) - 1d-3 * new(i, j)**4
      end do
    end do
  end subroutine
end module

program heat
  use plate
  implicit none
  real(8), allocatable :: old(:, :), new(:, :)
  integer :: step

  allocate(old(0:n + 1, 0:n + 1), source=0d0)
  old(1:n, 1:n) = 1
  new = old
  do step = 1, steps
    call conduct(old, new)
    call radiate(new, old)
  end do
  print '(a, f9.6)', 'mean temperature', sum(old) / n**2
end program
