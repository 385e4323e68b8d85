"""What happened to the patients in each band of a score (RECAP's Tables 4 and 6)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scoring.validation.data import Flags, Floats
from scoring.validation.estimate import Estimate
from scoring.validation.rubin import mean_count, pool_estimates, pool_share

BAND_NAMES = {1: ("negative", "positive"), 2: ("green", "amber", "red")}


@dataclass(frozen=True)
class Band:
    name: str
    patients: int
    events: int
    observed: Estimate | None
    likelihood_ratio: Estimate | None
    """None where the band has no events, or nothing else."""


@dataclass(frozen=True)
class CutPoint:
    """The accuracy of acting on everyone in this band or a higher one."""

    band: str
    at: float
    sensitivity: Estimate | None
    specificity: Estimate | None
    positive_predictive_value: Estimate | None
    negative_predictive_value: Estimate | None


@dataclass(frozen=True)
class Banding:
    bands: list[Band]
    cut_points: list[CutPoint]


def banding(score: Floats, outcome: Flags, cuts: Sequence[float]) -> Banding:
    """For one or two rising cut-points. A score equal to one takes the higher band. It may have a row for each copy."""
    names = BAND_NAMES[len(cuts)]
    position = np.searchsorted(cuts, score, side="right")
    return Banding(
        [_band(name, position == index, outcome) for index, name in enumerate(names)],
        [_cut_point(name, at, score >= at, outcome) for name, at in zip(names[1:], cuts, strict=True)],
    )


def _band(name: str, inside: Flags, outcome: Flags) -> Band:
    ratios = [ratio for copy in np.atleast_2d(inside) if (ratio := _log_likelihood_ratio(copy, outcome))]
    ratio = pool_estimates(ratios).map(math.exp) if len(ratios) == len(np.atleast_2d(inside)) else None
    return Band(name, mean_count(inside), mean_count(inside & outcome), pool_share(outcome, inside), ratio)


def _log_likelihood_ratio(inside: Flags, outcome: Flags) -> Estimate | None:
    events, others = int(inside[outcome].sum()), int(inside[~outcome].sum())
    if not events or not others:
        return None
    all_events, all_others = int(outcome.sum()), int((~outcome).sum())
    error = math.sqrt(max(1 / events - 1 / all_events + 1 / others - 1 / all_others, 0))
    return Estimate.around(math.log(events / all_events * all_others / others), error)


def _cut_point(band: str, at: float, positive: Flags, outcome: Flags) -> CutPoint:
    return CutPoint(
        band,
        at,
        sensitivity=pool_share(positive, outcome),
        specificity=pool_share(~positive, ~outcome),
        positive_predictive_value=pool_share(outcome, positive),
        negative_predictive_value=pool_share(~outcome, ~positive),
    )
