import numpy as np
import pytest
from scipy import linalg

from evidencepack.stats import symmetric_matrices
from evidencepack.stats.symmetric_matrices import invert_positive_definite, multiply_to_symmetric


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(symmetric_matrices, "_BLOCK_SIZE", 8)


@pytest.mark.parametrize("size", [2, 9, 64, 101])
@pytest.mark.parametrize("shape", ["complete", "chain"])
def test_inverse_of_a_comparison_graph_matches_scipy(size, shape):
    rng = np.random.default_rng(size)
    weights = 10 ** rng.uniform(0, 4, (size, size)) * (np.eye(size, k=1) if shape == "chain" else 1)
    weights += weights.T
    matrix = np.diag(weights.sum(axis=0)) - weights + weights.mean()
    expected = linalg.solve(matrix, np.eye(size), assume_a="general")
    assert invert_positive_definite(matrix) == pytest.approx(expected, abs=1e-8 * expected.max())


def test_singular_matrix_raises():
    with pytest.raises(np.linalg.LinAlgError):
        invert_positive_definite(np.diag([1.0] * 19 + [0.0]))


@pytest.mark.parametrize("size", [1, 8, 21])
def test_symmetric_product_equals_the_general_product(size):
    factor = np.random.default_rng(size).normal(size=(size, 30))
    left = factor * np.arange(30)
    assert multiply_to_symmetric(left, factor.T) == pytest.approx(left @ factor.T)
