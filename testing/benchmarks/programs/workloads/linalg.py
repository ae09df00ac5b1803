"""Common calls of NumPy and SciPy."""

import numpy
from scipy import linalg

generator = numpy.random.default_rng(2)
a = generator.standard_normal((800, 800))
b = generator.standard_normal((2000, 300))
for _ in range(2):
    s = a.T @ a
    linalg.solve(a, a @ s)
    linalg.inv(a)
    linalg.cholesky(s)
    linalg.qr(b, mode="economic")
    linalg.lstsq(b, b[:, :10])
    linalg.eigh(s)
    linalg.svd(a)
    linalg.eigvals(a[:400, :400])
