"""Simulated error rates of each verdict. `python -m tests.analysis.simulations` prints the table in docs/methods.md.

In each design the true value equals the criterion's limit, so every "met" is a false pass.
"""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import stats

from evidencepack.analysis.assessments import MeasuredEvidence, assess_criterion
from evidencepack.analysis.cases import Cases
from evidencepack.analysis.measurements import measure_cases
from evidencepack.pack.schema.evaluation import Eval
from evidencepack.tables.table import Column, Table

RATINGS, RATING_SHARES = np.arange(1.0, 6.0), np.array([0.04, 0.01, 0.01, 0.04, 0.90])


class Design(NamedTuple):
    """`draw` returns the columns of one model, or a pair of them: the candidate's and the reference's."""

    group: str
    name: str
    draw: Callable
    metric: dict
    criterion: dict
    kind: str = "held-out"


def create_cases(values, labels=None, clusters=None, weights=None, denominators=None, groups=None, case_ids=None):
    def encode(codes):
        return None if codes is None else Column([str(code) for code in range(max(codes) + 1)], np.int32(codes))

    def key_by_metric(array):
        return {} if array is None else {"m": np.asarray(array, float)}

    rows = np.arange(len(values))
    return Cases(
        table=Table("cases.csv", (), {}, rows),
        ids=encode(rows if case_ids is None else case_ids),
        values=key_by_metric(values),
        labels=key_by_metric(labels),
        clusters=encode(clusters),
        repeats=None if case_ids is None else encode(rows),
        slices={} if groups is None else {"group": encode(groups)},
        weights=weights,
        denominators=key_by_metric(denominators),
    )


def measure_met_share(design, replicate_count, seed=0):
    criterion = {key: value if isinstance(value, str) else f"{value:.9f}" for key, value in design.criterion.items()}
    metric = {"id": "m", "covers": [], **design.metric, "criterion": {**criterion, "set_on": "2026-01-01"}}
    evaluation = Eval.model_validate(
        {"id": "e", "kind": design.kind, "date": "2026-02-01", "not_covered": "x", "results": [{}], "metrics": [metric]}
    )
    (metric,), (source,), rng = evaluation.metrics, evaluation.results, np.random.default_rng(seed)
    met_count = 0
    for _ in range(replicate_count):
        drawn = design.draw(rng)
        columns = drawn if isinstance(drawn, tuple) else [drawn]
        candidate, *reference = (measure_cases(evaluation, source, metric, create_cases(**each)) for each in columns)
        evidence = MeasuredEvidence(candidate, reference[0] if reference else None)
        # The first test spares `assess_criterion` the search for a required sample size.
        if metric.requirement.evaluate(evidence).verdict == "met":
            met_count += assess_criterion(candidate, evidence.reference).verdict == "met"
    return met_count / replicate_count


def draw_clusters(rng, cluster_count, size_sigma):
    return np.repeat(np.arange(cluster_count), np.ceil(rng.lognormal(2, size_sigma, cluster_count)).astype(int))


def draw_clustered_rate(rng, cluster_count, size_sigma, rate, correlation):
    clusters, concentration = draw_clusters(rng, cluster_count, size_sigma), 1 / correlation - 1
    rates = rng.beta(rate * concentration, (1 - rate) * concentration, cluster_count)
    return {"values": rng.random(len(clusters)) < rates[clusters], "clusters": clusters}


def draw_clustered_lognormal(rng, cluster_count, size_sigma):
    clusters = draw_clusters(rng, cluster_count, size_sigma)
    logs = (rng.normal(size=cluster_count)[clusters] + rng.normal(size=len(clusters))) / math.sqrt(2)
    return {"values": np.exp(logs), "clusters": clusters}


def draw_stratified_rate(rng, heavy_count):
    """Draw a light stratum of 200 cases at 99%, and a heavy one with four fifths of the weight at 85%."""
    rates, weights = (
        np.repeat([0.99, 0.85], [200, heavy_count]),
        np.repeat([1 / 200, 4 / heavy_count], [200, heavy_count]),
    )
    return {"values": rng.random(len(rates)) < rates, "weights": weights}


def draw_repeats(rng, case_count):
    """Draw four trials of each case, whose pass probability is Beta(9, 1). pass^4 is 9/13."""
    case_ids = np.repeat(np.arange(case_count), 4)
    return {"values": rng.random(len(case_ids)) < rng.beta(9, 1, case_count)[case_ids], "case_ids": case_ids}


def draw_retried_failures(rng, case_count):
    """Draw one trial of each case at 85%, and a second of each case that failed."""
    first_trials = rng.random(case_count) < 0.85
    failed = np.flatnonzero(~first_trials)
    return {"values": [*first_trials, *(rng.random(len(failed)) < 0.85)], "case_ids": [*range(case_count), *failed]}


def draw_scores(rng, positive_count, negative_count, shift, positive_sd=1):
    labels = np.repeat([1, 0], [positive_count, negative_count])
    return {"values": rng.normal(shift * labels, np.where(labels, positive_sd, 1)), "labels": labels}


def draw_predictions(rng, n):
    """Prevalence 0.2, recall 0.9 and a false-positive rate of 0.025, so that precision and F1 are 0.9."""
    labels = rng.random(n) < 0.2
    return {"values": rng.random(n) < np.where(labels, 0.9, 0.025), "labels": labels}


def draw_degraded_rates(rng, reference, loss, gain):
    """Flip outcomes of `reference`, whose rate is 0.85, so that the candidate's is `gain` - `loss` higher."""
    flips = rng.random(len(reference["values"])) < np.where(reference["values"], loss / 0.85, gain / 0.15)
    return reference | {"values": reference["values"] ^ flips}, reference


def draw_degraded_predictions(rng, n):
    """Have the candidate miss a ninth of the reference's true positives, so that its F1 is 16/19 against 0.9."""
    reference = draw_predictions(rng, n)
    is_missed = reference["labels"] & (rng.random(n) < 1 / 9)
    return reference | {"values": reference["values"] & ~is_missed}, reference


def draw_degraded_scores(rng, n):
    reference = draw_scores(rng, n, n, 2)
    return reference | {"values": reference["values"] + rng.normal(0, 0.5, 2 * n)}, reference


def draw_slower_pair(rng, n, correlation):
    """Draw lognormal times, of which the candidate's are 20% longer."""
    logs = rng.multivariate_normal([math.log(1.2), 0], [[1, correlation], [correlation, 1]], n)
    return {"values": np.exp(logs[:, 0])}, {"values": np.exp(logs[:, 1])}


def draw_costlier_ratios(rng, n):
    return tuple(side | {"denominators": rng.random(n) < 0.8} for side in draw_slower_pair(rng, n, 0.8))


def draw_groups(rng, rates, n):
    groups = np.repeat(np.arange(len(rates)), n)
    return {"values": rng.random(len(groups)) < np.array(rates)[groups], "groups": groups}


def list_designs():
    rate, higher, lower = {"statistic": "rate"}, {"better": "higher"}, {"better": "lower"}
    mean_cost, p95 = math.exp(0.5), math.exp(stats.norm.ppf(0.95))
    designs = []

    def add_designs(group, draw, arguments, metric, criterion, kind="held-out"):
        for each in arguments:
            limit = criterion(*each) if callable(criterion) else criterion
            designs.append(
                Design(group, f"{group} {each}", lambda rng, each=each: draw(rng, *each), metric, limit, kind)
            )

    def create_margin(margin):
        return {"no_worse_than": "reference", "margin": margin}

    add_designs(
        "Rate, independent cases",
        lambda rng, n, p: {"values": rng.random(n) < p},
        [(4, 0.5), (20, 0.8), (100, 0.01), (50, 0.9), (100, 0.9), (300, 0.95), (1000, 0.85)],
        rate,
        lambda _, p: {"at_least": p},
    )
    add_designs(
        "Rate, 3 to 100 equal or unequal clusters",
        draw_clustered_rate,
        [(3, 0, 0.85, 0.2), (10, 1, 0.6, 0.9), (30, 0, 0.85, 0.9), (40, 1.2, 0.85, 0.3), (100, 0.3, 0.7, 0.5)],
        rate,
        lambda *each: {"at_least": each[2]},
    )
    add_designs("Rate, sampling weights", draw_stratified_rate, [(10,), (30,), (200,)], rate, {"at_least": 0.878})
    add_designs("Rate, failures run again", draw_retried_failures, [(60,), (400,)], rate, {"at_least": 0.85})
    add_designs("pass^4", draw_repeats, [(20,), (120,)], rate | {"repeats": "all"}, {"at_least": 9 / 13})
    for group, fields in (("Mean rating, with `worst`", {"worst": "1"}), ("Mean rating, no `worst`", {})):
        add_designs(
            group,
            lambda rng, n: {"values": rng.choice(RATINGS, n, p=RATING_SHARES)},
            [(10,), (40,), (100,), (500,)],
            {"statistic": "mean", **fields},
            {"at_least": RATING_SHARES @ RATINGS},
        )
    add_designs(
        "Mean lognormal cost, no `worst`",
        lambda rng, n, sigma: {"values": rng.lognormal(0, sigma, n)},
        [(10, 1.2), (20, 1.2), (50, 1.2), (200, 1.2)],
        {"statistic": "mean"},
        lambda _, sigma: {"at_most": math.exp(sigma**2 / 2)},
    )
    clustered = [(20, 0), (40, 1), (150, 0.5)]
    add_designs(
        "Mean cost, clusters", draw_clustered_lognormal, clustered, {"statistic": "mean"}, {"at_most": mean_cost}
    )
    add_designs("Median, clusters", draw_clustered_lognormal, clustered, {"statistic": "median"}, {"at_most": 1})
    add_designs(
        "p95, clusters", draw_clustered_lognormal, [(80, 0), (500, 0.3)], {"statistic": "p95"}, {"at_most": p95}
    )
    add_designs(
        "Ratio",
        lambda rng, n, p: {"values": rng.lognormal(0, 1, n), "denominators": rng.random(n) < p},
        [(20, 0.9), (100, 0.1), (300, 0.8)],
        {"statistic": "ratio"},
        lambda _, p: {"at_most": mean_cost / p},
    )
    add_designs(
        "Win rate with ties",
        lambda rng, n: {"values": rng.choice([0, 0.5, 1], n, p=[0.1, 0.7, 0.2])},
        [(10,), (40,), (300,)],
        {"statistic": "win-rate"},
        {"at_least": 0.55},
    )
    for statistic in ("precision", "f1"):
        sizes = [(100,), (250,), (1000,)]
        add_designs("Precision and F1", draw_predictions, sizes, {"statistic": statistic}, {"at_least": 0.9})
    add_designs(
        "AUC",
        draw_scores,
        [(10, 10, 2.5, 1), (20, 200, 4, 3), (60, 60, 2.5, 1), (300, 300, 1, 1)],
        {"statistic": "auc"},
        lambda *each: {"at_least": stats.norm.cdf(each[2] / math.hypot(1, each[3]))},
    )
    add_designs(
        "Paired difference of rates",
        lambda rng, n, gain: draw_degraded_rates(rng, {"values": rng.random(n) < 0.85}, 0.05 + gain, gain),
        [(75, 0), (200, 0.01), (600, 0.05)],
        rate | higher,
        create_margin(0.05),
    )
    add_designs(
        "Paired difference of rates, clusters",
        lambda rng, *each: draw_degraded_rates(rng, draw_clustered_rate(rng, *each, 0.85, 0.5), 0.15, 0.05),
        [(10, 0), (60, 1), (200, 0)],
        rate | higher,
        create_margin(0.1),
    )
    add_designs(
        "Unpaired difference of rates",
        lambda rng, n, m: ({"values": rng.random(n) < 0.88}, {"values": rng.random(m) < 0.98}),
        [(30, 30), (50, 500), (500, 500)],
        rate | higher,
        create_margin(0.1),
        "ab-test",
    )
    for kind, label in (("held-out", "Paired"), ("ab-test", "Unpaired")):
        for statistic, reference in (("mean", mean_cost), ("median", 1), ("p95", p95)):
            add_designs(
                f"{label} difference of {'means' if statistic == 'mean' else 'quantiles'}",
                draw_slower_pair,
                [(n, 0.95 * (kind == "held-out")) for n in (20, 100, 400)] + [(400, 0)] * (kind == "held-out"),
                {"statistic": statistic} | lower,
                create_margin(0.2 * reference),
                kind,
            )
    add_designs(
        "Paired difference of ratios",
        draw_costlier_ratios,
        [(20,), (200,)],
        {"statistic": "ratio"} | lower,
        create_margin(0.2 * mean_cost / 0.8),
    )
    add_designs(
        "Paired difference of F1 or AUC",
        draw_degraded_predictions,
        [(100,), (400,), (1500,)],
        {"statistic": "f1"} | higher,
        create_margin(0.9 - 16 / 19),
    )
    add_designs(
        "Paired difference of F1 or AUC",
        draw_degraded_scores,
        [(20,), (500,)],
        {"statistic": "auc"} | higher,
        create_margin(stats.norm.cdf(2 / math.sqrt(2)) - stats.norm.cdf(2 / math.sqrt(2.5))),
    )
    add_designs(
        "`each` slice",
        draw_groups,
        [((0.9, 0.99, 0.99), 150), ((0.9, 0.9), 400)],
        rate,
        {"at_least": 0.9, "each": "group"},
    )
    add_designs(
        "`max_gap`",
        draw_groups,
        [((0.88, 0.98), 100), ((0.8, 0.9), 1000), ((0.8, 0.85, 0.9), 1000)],
        rate | higher,
        {"max_gap": 0.1, "between": "group"},
    )
    return designs


def print_table(replicate_count):
    shares = {}
    for design in list_designs():
        shares.setdefault(design.group, []).append(measure_met_share(design, replicate_count))
    for group, values in shares.items():
        print(f"| {group} | {len(values)} | {max(values):.1%} |")


if __name__ == "__main__":
    print_table(int(sys.argv[1]) if sys.argv[1:] else 4000)
