"""Linear algebra that exploits symmetry. numpy has no such routines, and `scipy.linalg` is too slow to import."""

import numpy as np
from numpy.typing import NDArray

type _Floats = NDArray[np.float64]

_BLOCK_SIZE = 256


def invert_positive_definite(matrix: _Floats) -> _Floats:
    """Invert `matrix` through its Cholesky factor. Raises LinAlgError unless it is positive definite."""
    factor = np.asarray(np.linalg.cholesky(matrix), float)
    _invert_lower_triangle(factor)
    return multiply_to_symmetric(factor.T, factor, is_left_upper_triangular=True)


def _invert_lower_triangle(matrix: _Floats) -> None:
    """Invert the lower triangular `matrix` in place."""
    if len(matrix) <= _BLOCK_SIZE:
        matrix[:] = np.linalg.inv(matrix)
        return
    head, tail = slice(len(matrix) // 2), slice(len(matrix) // 2, None)
    _invert_lower_triangle(matrix[head, head])
    _invert_lower_triangle(matrix[tail, tail])
    matrix[tail, head] = -(matrix[tail, tail] @ matrix[tail, head] @ matrix[head, head])


def multiply_to_symmetric(left: _Floats, right: _Floats, *, is_left_upper_triangular: bool = False) -> _Floats:
    """Return `left` @ `right`, which must be symmetric. Blocks above the diagonal are copied from those below."""
    product = np.empty((len(left), len(left)))
    for start in range(0, len(left), _BLOCK_SIZE):
        end, nonzero = start + _BLOCK_SIZE, slice(start if is_left_upper_triangular else 0, None)
        np.matmul(left[start:end, nonzero], right[nonzero, :end], out=product[start:end, :end])
        product[:start, start:end] = product[start:end, :start].T
    return product


def solve_by_conjugate_gradients(matrix: _Floats, target: _Floats) -> _Floats | None:
    """Solve `matrix` x = `target` with a diagonal preconditioner. Return None if 50 iterations are not enough."""
    solution, residual, diagonal = np.zeros_like(target), target.copy(), matrix.diagonal()
    if not np.all(diagonal > 0):
        return None
    direction = residual / diagonal
    error = initial_error = residual @ direction
    for _ in range(50):
        if error <= 1e-16 * initial_error:
            return solution
        product = matrix @ direction
        if (curvature := direction @ product) <= 0:
            break
        solution += error / curvature * direction
        residual -= error / curvature * product
        previous_error, error = error, residual @ (residual / diagonal)
        direction = residual / diagonal + error / previous_error * direction
    return None
