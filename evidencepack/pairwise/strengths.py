"""Fit model strengths to a sample, with or without style covariates, by the convention of the log's leaderboard."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evidencepack.fileio.progress import show_progress
from evidencepack.pairwise.sample import VoteSample, build_games
from evidencepack.pairwise.votes import STYLE_COUNTS, VoteLog
from evidencepack.stats import bradley_terry
from evidencepack.stats.bradley_terry import Floats, Games, ModelFit

_RIDGE_PENALTY = 0.5
"""Chatbot Arena's penalty on the style fit, in which strengths are base-10 logarithms."""


class StrengthFit(NamedTuple):
    sample: VoteSample
    games: Games
    ridge: Floats | None
    fit: ModelFit
    covariance: Floats
    unit_counts: Floats
    """Each model's effective number of independent observations."""
    question_counts: Floats | None
    """Each model's number of questions, if the votes are clustered."""
    feature_scales: dict[str, float]
    """The standard deviation of each style feature in the fit. Constant features are omitted."""


def fit_plain_strengths(sample: VoteSample) -> StrengthFit:
    """Fit the strengths of the models in `sample`, without covariates."""
    return _fit_with_covariance(sample, sample.games, None, None, {})


def fit_styled_strengths(sample: VoteSample, start: Floats) -> StrengthFit:
    """Fit the strengths in `sample` and a coefficient for each style count, from the initial strengths `start`."""
    log = sample.log
    games, features = build_games(log.votes), np.empty((len(STYLE_COUNTS), len(log.votes.a)))
    scales: dict[str, float] = {}
    weight_share = games.weight / games.weight.sum()
    is_baseline_first = log.baseline is not None and games.a.min() == games.a.max()
    for count_index, name in enumerate(STYLE_COUNTS):
        feature = compute_style_feature(log, count_index)
        mean = weight_share @ feature
        deviations = np.subtract(feature, mean, out=features[len(scales)])
        if (scale := math.sqrt(np.einsum("i,i,i", weight_share, deviations, deviations))) > 1e-6:
            # Leaderboards center each feature, which is harmless if sides are random and is Arena-Hard's definition.
            # If one model is usually listed first, centering would add the effect of its style to its strength.
            has_random_sides = abs(mean) < scale * max(0.1, 4 / math.sqrt(games.weight.sum()))
            np.divide(deviations if is_baseline_first or has_random_sides else feature, scale, out=deviations)
            scales[name] = scale
    ridge = np.repeat([_RIDGE_PENALTY / math.log(10) ** 2, _RIDGE_PENALTY], [games.model_count, len(scales)])
    games = games._replace(features=features[: len(scales)])
    return _fit_with_covariance(sample, games, None if log.convention == "Arena-Hard v2.0" else ridge, start, scales)


def compute_style_feature(log: VoteLog, count_index: int) -> Floats:
    """Return the relative difference, from -1 to 1, between sides a and b in `STYLE_COUNTS[count_index]`."""
    style: NDArray[np.float32] = log.votes.style  # type: ignore[assignment]
    is_arena_hard = log.convention == "Arena-Hard v2.0"
    a, b = style[:, count_index]
    if is_arena_hard and count_index:
        a, b = style[:, count_index] / (style[:, 0].astype(float) + 1)
    feature, total = np.subtract(a, b, dtype=float), np.add(a, b, dtype=float)
    if is_arena_hard and not count_index:
        total = np.maximum(total, 1e-9)
    else:
        total += 1
    feature /= total
    return np.asarray(feature)


def bootstrap_strengths(strengths: StrengthFit, round_count: int, seed: int) -> Floats:
    """Return a row of refitted `strengths` for each of `round_count` bootstrap rounds."""
    draws: list[Floats] = []
    with show_progress("bootstrap", round_count, "round") as report_progress:
        for parameters in bradley_terry.generate_bootstrap_fits(
            strengths.games, strengths.fit, strengths.ridge, strengths.sample.clusters, round_count, seed
        ):
            draws.append(parameters[: strengths.games.model_count])
            report_progress(len(draws))
    return np.array(draws)


def _fit_with_covariance(
    sample: VoteSample, games: Games, ridge: Floats | None, start: Floats | None, feature_scales: dict[str, float]
) -> StrengthFit:
    fit = bradley_terry.fit_model(games, ridge, start)
    if sample.clusters is None:
        question_counts, unit_counts = None, bradley_terry.sum_by_model(sample.games, sample.games.weight)
    else:
        question_counts, unit_counts = bradley_terry.count_clusters_per_model(games, sample.clusters, sample.log.counts)
    covariance = bradley_terry.compute_sandwich_covariance(games, fit, sample.clusters, unit_counts)
    return StrengthFit(sample, games, ridge, fit, covariance, unit_counts, question_counts, feature_scales)
