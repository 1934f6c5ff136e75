"""Other plausible meanings of a metric's cells. A criterion or a claimed lead must hold under each of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from evidencepack.analysis.cases import Cases
from evidencepack.analysis.measurements import Measurement
from evidencepack.analysis.scale_checks import find_column_unit
from evidencepack.pack.schema.metric import SECONDS_PER_UNIT, Metric
from evidencepack.stats.intervals import Values

_MAX_MEDIAN_SECONDS = 60
_MIN_LEVEL_RATIO, _MIN_DISTANCE_RATIO = 100, 5
"""A threshold, or else a margin or a gap, of this many times the median may be in another unit."""
_MIN_REQUEST_SECONDS = 0.02
_MIN_RESOLUTION_STEPS = 20
"""Zeros are not the effect of rounding if the next value is this many steps of the resolution above them."""
_SENTINELS = (-9999, -999, -99, -1, 99, 999, 9999)
_MIN_SENTINEL_RATIO = 9


class Interpretation(NamedTuple):
    """A measurement and the one that it is compared with, if `assumption` is true."""

    sides: Sequence[Measurement]
    assumption: str
    """A clause that follows "if"."""
    remedy: str
    optimistic: Measurement | None = None
    """The first of `sides` with its blank cells counted in its favour."""


def iter_interpretations(sides: Sequence[Measurement], *, uses_criterion: bool) -> Iterator[Interpretation]:
    """Yield the other meanings of the cells of `sides`: a measurement, then any that it is compared with."""
    metric = sides[0].metric
    if metric.is_proportion and not metric.pass_if:
        return
    if not all(side.cases for side in sides) or metric.denominator_column or metric.since_column:
        return
    levels, distances = _list_limits(metric) if uses_criterion or metric.pass_if else ([], [])
    if (metric.unit or "").lower() == "ms" and not any(map(_has_stated_unit, sides)):
        yield from _read_as_seconds(sides, levels, distances)
    if not (metric.unit or {"cost", "latency"} & set(metric.covers)):
        yield from _read_as_fractions(sides, [*levels, *distances])
    yield from _read_as_codes(sides)


def _list_limits(metric: Metric) -> tuple[list[float], list[float]]:
    """Return the plain numbers of `metric` that limit a cell's level, and those that limit a difference."""
    if metric.pass_if:
        return [] if metric.pass_if.number and metric.pass_if.number.percent else [metric.pass_if.value], []
    numbers = metric.get_numbers().items()
    limits = [number.value for key_path, number in numbers if key_path[0] == "criterion" and not number.percent]
    return ([], limits) if metric.threshold is None else (limits, [])


def _read_as_seconds(
    sides: Sequence[Measurement], levels: list[float], distances: list[float]
) -> Iterator[Interpretation]:
    """Yield `sides` with seconds in each column of decimals that is far below a limit or the other side."""
    columns = [cells[~np.isnan(cells)] for cells in map(_get_cells, sides)]
    medians = [float(np.median(cells)) if len(cells) else 0 for cells in columns]
    ceiling = max([*(x / _MIN_LEVEL_RATIO for x in (*levels, *medians)), *(x / _MIN_DISTANCE_RATIO for x in distances)])
    flags = [
        0 < median <= min(ceiling, _MAX_MEDIAN_SECONDS) and bool((cells % 1).any())
        for median, cells in zip(medians, columns, strict=True)
    ]
    if any(flags):
        yield Interpretation(
            [_scale_cells(side, 1000 if flag else 1) for side, flag in zip(sides, flags, strict=True)],
            f"the times with a median of {medians[flags.index(True)]:.3g} are in seconds",
            "Convert them or, if they are milliseconds, end the column’s name with `_ms`.",
        )


def _read_as_fractions(sides: Sequence[Measurement], limits: list[float]) -> Iterator[Interpretation]:
    """Yield `sides` as percentages if all their cells are fractions, and one of `limits` is beyond that range."""
    metric, limit = sides[0].metric, max(limits, default=0)
    is_scale_stated = any(bound and bound.value > 1 for bound in (metric.worst, metric.best))
    if is_scale_stated or limit < 1 or (metric.pass_if and limit == 1):
        return
    cells = np.concatenate(list(map(_get_cells, sides)), axis=None)
    if np.fmin.reduce(cells) >= 0 and 0 < np.fmax.reduce(cells) <= 1:
        yield Interpretation(
            [_scale_cells(side, 100) for side in sides],
            f"the limit {limit:g} is a percentage, as no value is over 1",
            f"Write it as `{limit:g}%` or, if the values are counts or amounts, state the metric’s `unit`.",
        )


def _read_as_codes(sides: Sequence[Measurement]) -> Iterator[Interpretation]:
    """Yield `sides` with each kind of cell that may be a code for no result counted against the first of them."""
    metric, columns = sides[0].metric, list(map(_get_cells, sides))
    for find_codes, description, setting in (
        (_find_zero_latencies, "a latency of 0", "set `best: 0`"),
        (_find_values_below_scale, "a value below the scale", "correct `worst`"),
        (_find_sentinels, "an isolated value such as -1 or 999", "state the metric’s `best`"),
    ):
        masks = [find_codes(metric, cells) for cells in columns]
        if count := sum(0 if mask is None else np.count_nonzero(mask) for mask in masks):
            first, *others = (
                side if mask is None else _replace_cells(side, np.where(mask, np.nan, cells))
                for side, cells, mask in zip(sides, columns, masks, strict=True)
            )
            yield Interpretation(
                [replace(first, missing="fail"), *(replace(other, missing="pass") for other in others)],
                f"{description}, which {count:,} {'cell has' if count == 1 else 'cells have'}, means no result",
                f"Run those cases again or, if the value is possible, {setting}.",
                replace(first, missing="pass"),
            )


def _find_zero_latencies(metric: Metric, cells: Values) -> NDArray[np.bool_] | None:
    """Return a mask of the `cells` that are 0, if they are latencies and all others are far above 0."""
    if not metric.is_latency or metric.best or not np.any(is_zero := np.equal(cells, 0)):
        return None
    times = np.unique(cells[cells > 0])
    if len(times) < 2 or times[0] < _MIN_RESOLUTION_STEPS * np.diff(times).min():
        return None
    return is_zero if times[0] * SECONDS_PER_UNIT[(metric.unit or "").lower()] >= _MIN_REQUEST_SECONDS else None


def _find_values_below_scale(metric: Metric, cells: Values) -> NDArray[np.bool_] | None:
    """Return a mask of the `cells` below the `worst` value of `metric`, if higher is better."""
    if not metric.worst or metric.cell_sign < 0 or metric.pass_if:
        return None
    return cells < metric.convert_to_scale(metric.worst) - 1e-6


def _find_sentinels(metric: Metric, cells: Values) -> NDArray[np.bool_] | None:
    """Return a mask of the best of `cells`, if that is a usual code and lies far outside the range of the others."""
    best = (np.fmax if metric.cell_sign > 0 else np.fmin).reduce(cells, axis=None)
    if metric.best or best * metric.cell_sign < 0 or best not in _SENTINELS:
        return None
    is_best = np.equal(cells, best)
    others = cells[~is_best & ~np.isnan(cells)]
    is_isolated = len(others) and (others.min() >= 0 if best < 0 else others.max() <= best / _MIN_SENTINEL_RATIO)
    return is_best if is_isolated else None


def _has_stated_unit(measurement: Measurement) -> bool:
    run, name = cast(Cases, measurement.cases).run, measurement.metric.column or ""
    return bool(find_column_unit(name, run.get_column_unit(name) if run else None))


def _get_cells(measurement: Measurement) -> Values:
    return cast(Cases, measurement.cases).values[measurement.metric.id]


def _scale_cells(measurement: Measurement, factor: float) -> Measurement:
    return _replace_cells(measurement, _get_cells(measurement) * factor)


def _replace_cells(measurement: Measurement, cells: Values) -> Measurement:
    return replace(measurement, cases=replace(cast(Cases, measurement.cases), values={measurement.metric.id: cells}))
