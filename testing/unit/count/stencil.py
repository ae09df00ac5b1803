"""An ordinary CuPy script: a smoother, a product of matrices, and a scaling."""
import cupy

smooth = cupy.ElementwiseKernel("float64 left, float64 middle, float64 right", "float64 out",
                                "out = 0.25 * (left + right) + 0.5 * middle", "smooth")
old, new = cupy.ones(2**26 + 2), cupy.ones(2**26 + 2)
matrix, grid = cupy.ones((4096, 4096)), cupy.ones((4098, 4098))
for _ in range(20):
    smooth(old[:-2], old[1:-1], old[2:], new[1:-1])
    old, new = new, old
    product = matrix @ matrix
    grid[1:-1, 1:-1] *= 1.5
print(float(old[1] + product[0, 0]))
