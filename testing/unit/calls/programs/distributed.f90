! A product, a factorisation and an eigenproblem on a grid of two ranks.
program distributed
  implicit none
  integer, parameter :: n = 40, block = 8
  integer :: rank, ranks, grid, desc(9), info, i, iwork(1000)
  double precision :: a(n, n), c(n, n), w(n), work(20000)

  call blacs_pinfo(rank, ranks)
  call blacs_get(-1, 0, grid)
  call blacs_gridinit(grid, 'R', 1, ranks)
  call descinit(desc, n, n, block, block, 0, 0, grid, n, info)
  call pdlaset('A', n, n, 1d0, 50d0, a, 1, 1, desc)
  call pdgemm('N', 'T', n, 30, 20, 1d0, a, 1, 1, desc, a, 1, 1, desc, 0d0, c, 1, 1, desc)
  do i = 1, 2
    call pdsyevd('V', 'L', n, a, 1, 1, desc, w, c, 1, 1, desc, work, merge(-1, size(work), i == 1), &
                 iwork, size(iwork), info)
  end do
  print '(f6.2, i2)', w(n), info
  call pdlaset('A', n, n, 0d0, -1d0, a, 1, 1, desc)
  call pdpotrf('U', n, a, 1, 1, desc, info)
  call blacs_exit(0)
end program
