"""The Bradley-Terry model: P(a beats b) = logistic(strength[a] - strength[b] + coefficients · features).

A tie is half a win. The parameters are one vector: the strengths in logits, which sum to zero, then the coefficients.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evidencepack.stats.symmetric_matrices import (
    invert_positive_definite,
    multiply_to_symmetric,
    solve_by_conjugate_gradients,
)

type Floats = NDArray[np.float64]
type Indices = NDArray[np.intp]

_MAX_ITERATIONS = 100
_STEP_TOLERANCE = 1e-4  # The error after a Newton step is about the square of the step.
_BLOCK_SIZE = 1 << 15  # Games per block, so that the working arrays stay in the processor's cache.
_MIN_ITERATIVE_SIZE = 400  # With fewer parameters, a direct solve is faster than conjugate gradients.


class ConvergenceError(ArithmeticError):
    """The likelihood has no unique finite maximum."""


class Games(NamedTuple):
    """Parallel arrays with an item for each game between models `a` and `b`."""

    model_count: int
    a: Indices
    b: Indices
    score: Floats
    """The score of side a: 1, ½ or 0."""
    weight: Floats
    features: Floats
    """A row for each covariate, and a column for each game."""

    def take_rows(self, rows: slice | Indices | NDArray[np.bool_]) -> Games:
        """Return the games that `rows` selects."""
        return Games(
            self.model_count, self.a[rows], self.b[rows], self.score[rows], self.weight[rows], self.features[:, rows]
        )


class ModelFit(NamedTuple):
    parameters: Floats
    information: Floats
    """The Hessian of the loss."""
    inverse: Floats
    """Its inverse on the subspace where the strengths sum to zero."""


def compute_logistic(logits: Floats) -> Floats:
    """Return the probability that corresponds to each of `logits`."""
    with np.errstate(over="ignore"):
        return np.asarray(1 / (1 + np.exp(-logits)))


def aggregate_games(model_count: int, a: Indices, b: Indices, half_points: NDArray[np.int8], weight: Floats) -> Games:
    """Return one game for each distinct (`a`, `b`, `half_points` of side a), with the sum of `weight`."""
    cells = a * model_count
    cells += b
    cells *= 3
    cells += half_points
    distinct_cells = None
    if model_count**2 > len(cells):  # Most cells are empty, so sorting is faster than a total for each.
        distinct_cells, cells = np.unique(cells, return_inverse=True)
    totals = np.asarray(np.bincount(cells, weight), float)
    occupied = np.flatnonzero(totals > 0)
    pairs, outcomes = np.divmod(occupied if distinct_cells is None else distinct_cells[occupied], 3)
    return Games(model_count, *np.divmod(pairs, model_count), outcomes / 2, totals[occupied], np.empty((0, len(pairs))))


def sum_by_pair(games: Games, values: Floats) -> Floats:
    """Return a matrix whose item [a, b] is the sum of `values` over the games with those sides."""
    size = games.model_count
    return np.asarray(np.bincount(games.a * size + games.b, values, size**2), float).reshape(size, size)


def sum_by_model(games: Games, values: Floats, *, sign_of_b: int = 1) -> Floats:
    """Return each model's sum of `values` over its games, times `sign_of_b` where it is side b."""
    as_a, as_b = np.zeros((2, games.model_count))
    np.add.at(as_a, games.a, values)  # Unlike `bincount`, it does not scan the indices for their range first.
    np.add.at(as_b, games.b, values)
    return np.asarray(as_a + sign_of_b * as_b)


def fit_model(games: Games, ridge: Floats | None = None, start: Floats | None = None) -> ModelFit:
    """Minimize the summed log loss of `games` plus ½ Σ `ridge` · parameter², by Newton's method from `start`.

    Raises ConvergenceError if there is no unique finite minimum.
    """
    parameters, information = _minimize_loss(games, ridge, start)
    curvature = _fix_origin(information, games.model_count)
    try:
        inverse = invert_positive_definite(curvature)
    except np.linalg.LinAlgError as error:
        raise ConvergenceError from error
    # A covariate that is collinear with the models gives a flat direction, along which the solution is arbitrary.
    if not np.all(np.abs(inverse.diagonal() * curvature.diagonal()) < 1e10):
        raise ConvergenceError
    inverse[: games.model_count] -= inverse[: games.model_count].mean(axis=0)
    return ModelFit(parameters, information, inverse)


def compute_sandwich_covariance(games: Games, fit: ModelFit, clusters: Indices | None, unit_counts: Floats) -> Floats:
    """Return the sandwich estimate of the covariance of `fit.parameters`.

    A game of weight w is w observations, unless `clusters` is given: then each cluster is one. Each model gets a
    small-sample correction from `unit_counts`: n/(n-1), plus the variance of one decisive game, so ties never give ±0.
    """
    meat = _compute_independent_meat(games, fit) if clusters is None else _compute_clustered_meat(games, fit, clusters)
    diagonal = np.diag_indices(games.model_count)
    meat[diagonal] += meat[diagonal] / np.maximum(unit_counts - 1, 1) + fit.information[diagonal] / unit_counts
    return multiply_to_symmetric(fit.inverse @ meat, fit.inverse.T)


def count_clusters_per_model(games: Games, clusters: Indices, vote_counts: Floats) -> tuple[Floats, Floats]:
    """Return the number of `clusters` in which each model played, and Kish's effective number of them.

    `vote_counts` is the number of votes in each game. The effective number is lower where a few clusters hold most of a
    model's votes, and is at least 2 if the actual number is.
    """
    cells = np.concatenate([clusters * games.model_count + side for side in (games.a, games.b)])
    distinct_cells, cell_indices = np.unique(cells, return_inverse=True)
    sizes, models = np.bincount(cell_indices, np.tile(vote_counts, 2)), distinct_cells % games.model_count
    counts, totals, squares = (np.bincount(models, sizes**power, games.model_count) for power in range(3))
    return counts.astype(float), np.maximum(totals**2 / squares, np.minimum(counts, 2))


def generate_bootstrap_fits(
    games: Games, fit: ModelFit, ridge: Floats | None, clusters: Indices | None, round_count: int, seed: int
) -> Iterator[Floats]:
    """Yield the parameters of `round_count` refits, each with an exponential weight per game or cluster.

    This is Rubin's Bayesian bootstrap. No weight is zero, so no round drops a model's only win.
    """
    generator = np.random.default_rng(seed)
    for _ in range(round_count):
        if clusters is None:
            weight = generator.gamma(games.weight)
        else:
            weight = games.weight * generator.exponential(size=clusters.max() + 1)[clusters]
        yield _minimize_loss(games._replace(weight=weight), ridge, fit.parameters)[0]


def _minimize_loss(games: Games, ridge: Floats | None, start: Floats | None) -> tuple[Floats, Floats]:
    """Return the optimal parameters and the Hessian of the loss."""
    model_count, size = games.model_count, games.model_count + len(games.features)
    ridge = np.zeros(size) if ridge is None else ridge
    parameters = np.zeros(size) if start is None else np.pad(start, (0, size - len(start)))
    max_features = np.maximum(games.features.max(axis=1, initial=0), -games.features.min(axis=1, initial=0))
    opponents = None
    for _ in range(_MAX_ITERATIONS):
        gradient, information = -ridge * parameters, np.diag(ridge)
        for block in _iter_blocks(games):
            probability = _compute_win_probabilities(block, parameters)
            residual = block.weight * (block.score - probability)
            gradient += np.concatenate([sum_by_model(block, residual, sign_of_b=-1), block.features @ residual])
            _add_outer_products(information, block, block.weight * probability * (1 - probability))
        step = _solve_newton_step(information, gradient, model_count)
        opponents = opponents or np.divmod(
            np.flatnonzero(np.triu(information[:model_count, :model_count] != 0)), model_count
        )
        max_change = np.abs(step.take(opponents[0]) - step.take(opponents[1])).max(initial=0)
        max_change += max_features @ np.abs(step[model_count:])
        # No logit changes by more than `max_change`. This damping always lowers the loss, so it needs no line search.
        parameters = parameters + (step if max_change <= 1.5 else step * math.log1p(max_change) / max_change)
        if max_change < _STEP_TOLERANCE:
            return parameters, information
    raise ConvergenceError


def _fix_origin(information: Floats, model_count: int) -> Floats:
    """Return `information` with curvature added along the shift of all strengths, on which the loss is flat."""
    curvature = information.copy()
    curvature[:model_count, :model_count] += information.diagonal().mean() / model_count
    return curvature


def _solve_newton_step(information: Floats, gradient: Floats, model_count: int) -> Floats:
    curvature = _fix_origin(information, model_count)
    if len(gradient) >= _MIN_ITERATIVE_SIZE and (step := solve_by_conjugate_gradients(curvature, gradient)) is not None:
        return step
    try:
        return np.asarray(np.linalg.solve(curvature, gradient), float)
    except np.linalg.LinAlgError as error:
        raise ConvergenceError from error


def _compute_independent_meat(games: Games, fit: ModelFit) -> Floats:
    meat = np.zeros_like(fit.information)
    for block in _iter_blocks(games):
        residual = block.score - _compute_win_probabilities(block, fit.parameters)
        _add_outer_products(meat, block, block.weight * residual**2)
    return meat


def _compute_clustered_meat(games: Games, fit: ModelFit, clusters: Indices) -> Floats:
    """Return the sum, over `clusters`, of the outer product of each cluster's gradient."""
    residual = games.weight * (games.score - _compute_win_probabilities(games, fit.parameters))
    meat, model_count = np.zeros_like(fit.information), games.model_count
    is_singleton = np.bincount(clusters)[clusters] == 1
    _add_outer_products(meat, games.take_rows(is_singleton), residual[is_singleton] ** 2)
    rows = np.flatnonzero(~is_singleton)
    rows = rows[np.argsort(clusters[rows], kind="stable")]
    group = np.cumsum(np.diff(clusters[rows], prepend=-1) > 0) - 1
    groups_per_block = max(1, (1 << 20) // model_count)
    for first_group in range(0, group.max(initial=-1) + 1, groups_per_block):
        span = slice(*np.searchsorted(group, [first_group, first_group + groups_per_block]))
        block, values, index = games.take_rows(rows[span]), residual[rows[span]], group[span] - first_group
        cell_count = (index[-1] + 1) * model_count
        as_a, as_b = (np.bincount(index * model_count + side, values, cell_count) for side in (block.a, block.b))
        by_feature = (np.bincount(index, values * feature) for feature in block.features)
        gradients = np.column_stack([(as_a - as_b).reshape(-1, model_count), *by_feature])
        meat += gradients.T @ gradients
    return meat


def _iter_blocks(games: Games) -> Iterator[Games]:
    length = max(_BLOCK_SIZE, games.model_count**2)
    return (games.take_rows(slice(start, start + length)) for start in range(0, len(games.a), length))


def _compute_win_probabilities(games: Games, parameters: Floats) -> Floats:
    logits = parameters.take(games.a) - parameters.take(games.b)
    if len(games.features):
        logits += parameters[games.model_count :] @ games.features
    return compute_logistic(logits)


def _add_outer_products(matrix: Floats, games: Games, values: Floats) -> None:
    """Add Σ value · x xᵀ to `matrix`, where x is a game's row of the design matrix."""
    size = games.model_count
    pairs = sum_by_pair(games, values)
    matrix[:size, :size] -= pairs
    matrix[:size, :size] -= pairs.T
    matrix[np.diag_indices(size)] += pairs.sum(axis=0) + pairs.sum(axis=1)
    scaled = games.features * values
    mixed = np.array([sum_by_model(games, row, sign_of_b=-1) for row in scaled]).reshape(len(scaled), size)
    matrix[size:, :size] += mixed
    matrix[:size, size:] += mixed.T
    matrix[size:, size:] += scaled @ games.features.T
