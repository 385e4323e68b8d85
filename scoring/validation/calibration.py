"""Whether predicted risks match what happened."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit
from statsmodels.nonparametric.smoothers_lowess import lowess

from scoring.validation.data import DataError, Flags, Floats, Variable
from scoring.validation.estimate import Estimate
from scoring.validation.logistic import fit_logistic
from scoring.validation.rubin import mean_count, pool_share

# A risk printed to six places as 0 or 1 may be this far from it, and has no logit otherwise.
RISK_ROUNDING = 5e-7
CURVE_POINTS = 50
SMOOTHED_ABOVE_VALUES = 10


@dataclass(frozen=True)
class Decile:
    patients: int
    events: int
    predicted: float
    observed: Estimate | None


def require_probabilities(risk: Variable) -> None:
    outside = risk.values[(risk.values < 0) | (risk.values > 1)]
    if len(outside):
        raise DataError(
            f"'{risk.name}' has {len(outside):,} outside 0 to 1, such as {outside[0]:g}. A risk is a "
            "probability: divide percentages by 100, or treat a points score or test result as a marker."
        )


def logits(risk: Floats) -> Floats:
    return np.asarray(logit(np.clip(risk, RISK_ROUNDING, 1 - RISK_ROUNDING)))


def calibration_in_the_large(risk: Floats, outcome: Flags) -> Estimate:
    """What must be added to every logit for the predicted number of events to be right."""
    return fit_logistic([], outcome, offset=logits(risk)).estimate(0)


def calibration_line(name: str, risk: Floats, outcome: Flags) -> tuple[Estimate, Estimate]:
    """The intercept and slope of the outcome on the logit of the risk."""
    fit = fit_logistic([(name, logits(risk))], outcome)
    return fit.estimate(0), fit.estimate(1)


def deciles(risk: Floats, outcome: Flags, by: Floats | None = None) -> list[Decile]:
    """Tenths by risk, which may have a row for each copy. Equal risks stay together, so there can be fewer.

    `by` is another risk, whose tenths are to be used.
    """
    by = risk if by is None else by
    tenth = np.searchsorted(np.quantile(by, np.arange(1, 10) / 10), by)
    return [
        Decile(
            mean_count(inside), mean_count(inside & outcome), float(risk[inside].mean()), pool_share(outcome, inside)
        )
        for inside in (tenth == each for each in np.unique(tenth))
    ]


def deviance(risk: Floats, outcome: Flags) -> float:
    """Minus twice the log likelihood, averaged over any copies."""
    return float(-2 * np.log(np.maximum(np.where(outcome, risk, 1 - risk), 1e-15)).sum(axis=-1).mean())


def smoothed_calibration(risk: Floats, outcome: Flags) -> tuple[Floats, Floats]:
    """Predicted and observed risk along a loess curve. The outer 1% at each end are too sparse to show."""
    predicted, position, counts = np.unique(risk, return_inverse=True, return_counts=True)
    if len(predicted) <= SMOOTHED_ABOVE_VALUES:
        return predicted, np.bincount(position, outcome) / counts
    # The usual span of two thirds, widened so that it reaches beyond a risk that most patients share.
    span = (2 + counts.max() / len(risk)) / 3
    # No robustness passes: they would treat the events as outliers.
    curve = lowess(outcome.astype(float), risk, frac=span, it=0, delta=float(np.ptp(risk)) / 200)
    grid = np.linspace(np.quantile(risk, 0.01), np.quantile(risk, 0.99), CURVE_POINTS)
    return grid, np.interp(grid, curve[:, 0], curve[:, 1]).clip(0, 1)
