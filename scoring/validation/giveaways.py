"""Predictors that are too good to be true, as those recorded after the outcome are."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import binom

from scoring.validation.data import FEWEST_EVENTS, Flags, Floats, Variable
from scoring.validation.discrimination import auc

# Whole models for COVID-19 reach about 0.8.
SUSPECT_FROM_AUC = 0.9
PLAUSIBLE_AUC = 0.8
SUSPECT_MODEL_FROM_AUC = 0.85
HUGE_ODDS_RATIO = 10
STRONGEST_NAMED = 3
NEARLY_ALL = 0.95
BY_CHANCE = 1e-4


def gives_outcome_away(predictor: Variable, outcomes: Floats) -> str | None:
    """How it does so, if it does. `outcomes` are 1, 0 or NaN."""
    both = predictor.known & ~np.isnan(outcomes)
    predictor, outcome = predictor.among(both), outcomes[both] == 1
    if min(outcome.sum(), (~outcome).sum()) < FEWEST_EVENTS:
        return None
    found = auc(_ranking(predictor, outcome), outcome)
    best, at_least = max(found.value, 1 - found.value), max(found.low, 1 - found.high)
    if best >= SUSPECT_FROM_AUC and at_least > PLAUSIBLE_AUC:
        return f"alone it has an AUC of {best:.3f}"
    # As with intensive care, or nights in hospital: only a patient with the event has anything but the usual value.
    values, counts = np.unique(predictor.values[~outcome], return_counts=True)
    unusual = outcome[predictor.values != values[counts.argmax()]]
    events, patients = int(unusual.sum()), len(unusual)
    if (
        counts.max() >= NEARLY_ALL * counts.sum()
        and events >= max(NEARLY_ALL * patients, FEWEST_EVENTS)
        and binom.sf(events - 1, patients, outcome.mean()) < BY_CHANCE
    ):
        return f"{events:,} of the {patients:,} patients without its usual value had the event"
    return None


def strongest(predictors: Sequence[Variable], outcome: Flags) -> list[str]:
    """Those that rank patients best alone, by their values or by whether they are recorded."""

    def strength(predictor: Variable) -> float:
        recorded = Variable(predictor.name, predictor.known.astype(float))
        ways = ((recorded, outcome), (predictor.among(predictor.known), outcome[predictor.known]))
        enough = ((each, theirs) for each, theirs in ways if min(theirs.sum(), (~theirs).sum()) >= FEWEST_EVENTS)
        return max((abs(auc(_ranking(each, theirs), theirs).value - 0.5) for each, theirs in enough), default=0)

    return [each.name for each in sorted(predictors, key=strength, reverse=True)[:STRONGEST_NAMED]]


def _ranking(predictor: Variable, outcome: Flags) -> Floats:
    """A category ranks by its event rate. A small one takes the overall rate, or any list of names would rank well."""
    if not predictor.categories:
        return predictor.values
    positions = predictor.values.astype(int)
    sizes = np.bincount(positions)
    return np.asarray(
        np.where(sizes >= FEWEST_EVENTS, np.bincount(positions, outcome) / sizes, outcome.mean())[positions]
    )
