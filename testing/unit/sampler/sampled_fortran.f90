module grid
    implicit none
contains
    subroutine relax(total)
        real, intent(inout) :: total
        integer :: i
        !$omp parallel do reduction(+:total) num_threads(2)
        do i = 1, 60000000
            total = total + sqrt(real(i))
        end do
    end subroutine
end module

program sampled_fortran
    use grid
    implicit none
    real :: total
    total = 0
    call relax(total)
    if (total <= 0) stop 1
end program
