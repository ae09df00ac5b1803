! An ordinary OpenACC program: a triad, and a polynomial of degree 256.
program stencil
    implicit none
    integer, parameter :: n = 2**26
    real(8), allocatable :: a(:), b(:), c(:)
    integer :: step

    allocate (a(n), b(n), c(n), source=0.5d0)
    !$acc data copy(a) copyin(b, c)
    do step = 1, 20
        call triad(a, b, c)
        call polynomial(a, b)
    end do
    !$acc end data
    print *, a(1)

contains

    subroutine triad(x, y, z)
        real(8), intent(out) :: x(n)
        real(8), intent(in) :: y(n), z(n)
        integer :: i
        !$acc parallel loop present(x, y, z)
        do i = 1, n
            x(i) = y(i) + 3*z(i)
        end do
    end subroutine triad

    subroutine polynomial(x, y)
        real(8), intent(inout) :: x(n)
        real(8), intent(in) :: y(n)
        integer :: i, power
        real(8) :: total
        !$acc parallel loop present(x, y) private(total)
        do i = 1, n
            total = x(i)
            !$acc loop seq
            do power = 1, 256
                total = total*y(i) + 0.25d0
            end do
            x(i) = total
        end do
    end subroutine polynomial
end program stencil
