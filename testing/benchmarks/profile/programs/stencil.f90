! Heat and a tracer on a plane, with OpenMP: a program that calls no numeric library.
module plane
    implicit none
    integer, parameter :: dp = kind(1.0d0), n = 600
contains
    subroutine diffuse(old, new)
        real(dp), intent(in) :: old(0:n + 1, 0:n + 1)
        real(dp), intent(inout) :: new(0:n + 1, 0:n + 1)
        integer :: i, j
        !$omp parallel do private(i)
        do j = 1, n
            do i = 1, n
                new(i, j) = 0.25_dp * (old(i - 1, j) + old(i + 1, j) + old(i, j - 1) + old(i, j + 1))
            end do
        end do
    end subroutine

    subroutine advect(old, new)
        real(dp), intent(in) :: old(0:n + 1, 0:n + 1)
        real(dp), intent(inout) :: new(0:n + 1, 0:n + 1)
        real(dp) :: left, right
        integer :: i, j
        !$omp parallel do private(i, left, right)
        do j = 1, n
            do i = 1, n
                left = old(i, j) - old(i - 1, j)
                right = old(i + 1, j) - old(i, j)
                new(i, j) = old(i, j) - 0.1_dp * left &
                            - 0.05_dp * max(left * right, 0.0_dp) / (abs(left + right) + 1e-9_dp)
            end do
        end do
    end subroutine

    subroutine react(field)
        real(dp), intent(inout) :: field(0:n + 1, 0:n + 1)
        integer :: j
        !$omp parallel do
        do j = 1, n, 8
            field(1:n, j) = field(1:n, j) + 1e-3_dp * exp(-field(1:n, j))
        end do
    end subroutine

    real(dp) function fastest_wave(field)
        real(dp), intent(in) :: field(0:n + 1, 0:n + 1)
        integer :: j
        fastest_wave = 0
        !$omp parallel do reduction(max:fastest_wave)
        do j = 1, n, 2
            fastest_wave = max(fastest_wave, maxval(sqrt(abs(field(1:n, j)))))
        end do
    end function
end module

program stencil
    use plane
    implicit none
    real(dp), allocatable :: field(:, :), work(:, :)
    real(dp) :: speed
    integer :: step
    allocate (field(0:n + 1, 0:n + 1), work(0:n + 1, 0:n + 1), source=1.0_dp)
    field(n / 3:n / 2, n / 3:n / 2) = 2
    speed = 0
    do step = 1, 8000
        call diffuse(field, work)
        call advect(work, field)
        call react(field)
        speed = max(speed, fastest_wave(field))
    end do
    print '(2f16.6)', sum(field), speed
end program
