"""How well a score ranks patients: the AUC, and where to cut it.

DeLong ER, DeLong DM, Clarke-Pearson DL. Biometrics 1988;44:837-45.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr
from sklearn.metrics import roc_curve

from scoring.validation.data import DataError, Flags, Floats, Indices
from scoring.validation.estimate import Estimate

ROC_POINTS = 200


@dataclass(frozen=True)
class AucDifference:
    difference: Estimate
    z: float
    p: float


def dense_ranks(score: Floats) -> Indices:
    return np.unique(score, return_inverse=True)[1]


def share_below(ranks: Indices, weights: Floats | Flags) -> Floats:
    """For each patient, the share of the weight that scores lower. A tie counts half."""
    at_rank = np.bincount(ranks, weights)
    running = at_rank.cumsum()
    shares: Floats = ((running - at_rank / 2) / running[-1])[ranks]
    return shares


def delong(score: Floats, outcome: Flags) -> tuple[float, float]:
    """The AUC and its variance."""
    return _mean_and_variance(_placements(score, outcome), outcome)


def auc(score: Floats, outcome: Flags) -> Estimate:
    value, variance = delong(score, outcome)
    return within_0_and_1(Estimate.around(value, math.sqrt(variance)))


def within_0_and_1(estimate: Estimate) -> Estimate:
    return estimate.map(lambda value: min(max(value, 0.0), 1.0))


def compare_aucs(first: Floats, second: Floats, outcome: Flags) -> AucDifference:
    """The paired test of two scores on the same patients."""
    value, variance = _mean_and_variance(_placements(first, outcome) - _placements(second, outcome), outcome)
    error = math.sqrt(variance)
    if error < 1e-12:
        raise DataError("The two scores rank the patients alike, so there is no difference to test.")
    return AucDifference(Estimate.around(value, error), value / error, float(2 * ndtr(-abs(value / error))))


def cut_for_sensitivity(score: Floats, outcome: Flags, sensitivity: float) -> float:
    """The highest cut-point that catches this share of the events."""
    _, caught, cuts = roc_curve(outcome, score, drop_intermediate=False)
    return float(cuts[caught >= sensitivity - 1e-12].max())


def cut_for_specificity(score: Floats, outcome: Flags, specificity: float) -> float:
    """The lowest cut-point that spares this share of the rest: infinite if no patient's score does."""
    alarmed, _, cuts = roc_curve(outcome, score, drop_intermediate=False)
    return float(cuts[1 - alarmed >= specificity - 1e-12].min())


def youden_cut(score: Floats, outcome: Flags) -> float:
    """The cut-point with the greatest sensitivity plus specificity. At or above it is positive."""
    alarmed, caught, cuts = roc_curve(outcome, score)
    return float(cuts[1:][np.argmax((caught - alarmed)[1:])])


def thinned_roc_curve(score: Floats, outcome: Flags) -> tuple[Floats, Floats]:
    """1 - specificity, and sensitivity."""
    alarmed, caught, _ = roc_curve(outcome, score)
    shown = np.unique(np.linspace(0, len(caught) - 1, ROC_POINTS).round().astype(int))
    return alarmed[shown], caught[shown]


def _placements(score: Floats, outcome: Flags) -> Floats:
    """For each patient, the share of those with the other outcome against whom they are rightly ranked."""
    ranks = dense_ranks(score)
    return np.where(outcome, share_below(ranks, ~outcome), 1 - share_below(ranks, outcome))


def _mean_and_variance(placements: Floats, outcome: Flags) -> tuple[float, float]:
    events, others = placements[outcome], placements[~outcome]
    return float(events.mean()), float(events.var(ddof=1) / len(events) + others.var(ddof=1) / len(others))
