"""The headline measures of one score on one group of patients."""

from dataclasses import dataclass

import numpy as np

from scoring.validation.calibration import calibration_in_the_large, calibration_line
from scoring.validation.data import DataError, Flags, Variable, require_events, require_variation
from scoring.validation.discrimination import auc, within_0_and_1
from scoring.validation.estimate import Estimate
from scoring.validation.rubin import each_copy, mean_count, pool_estimates

MOST_GROUPS = 300
OLDER_FROM_YEARS = 65


@dataclass(frozen=True)
class Performance:
    """All but the AUC need a probability, and are None for a marker."""

    auc: Estimate
    calibration_slope: Estimate | None = None
    calibration_intercept: Estimate | None = None
    """Fitted together with the slope."""
    calibration_in_the_large: Estimate | None = None
    brier: float | None = None
    expected_events: float | None = None


@dataclass(frozen=True)
class Group:
    name: str
    patients: int
    events: int
    performance: Performance | None
    problem: str | None = None
    """Why there is no performance."""


def performance(score: Variable, outcome: Flags, is_risk: bool) -> Performance:
    """Pooled by Rubin's rules, if the score or the outcome has a row for each copy."""
    copies = list(each_copy(score.values, outcome))
    for values, each in copies:
        require_events(each)
        require_variation(score.name, values)
    ranking = within_0_and_1(pool_estimates([auc(*copy) for copy in copies]))
    if not is_risk:
        return Performance(ranking)
    intercepts, slopes = zip(*(calibration_line(score.name, *copy) for copy in copies), strict=True)
    return Performance(
        ranking,
        calibration_slope=pool_estimates(slopes),
        calibration_intercept=pool_estimates(intercepts),
        calibration_in_the_large=pool_estimates([calibration_in_the_large(*copy) for copy in copies]),
        brier=float(np.mean((score.values - outcome) ** 2)),
        expected_events=float(score.values.sum(axis=-1).mean()),
    )


def by_group(grouping: Variable, score: Variable, outcome: Flags, is_risk: bool) -> list[Group]:
    return [group(name, score.among(inside), outcome[inside], is_risk) for name, inside in members_of(grouping)]


def members_of(grouping: Variable) -> list[tuple[str, Flags]]:
    """Who is in each category. Patients with none recorded are a group too."""
    if len(grouping.categories) > MOST_GROUPS:
        raise DataError(f"'{grouping.name}' has {len(grouping.categories):,} groups; the limit is {MOST_GROUPS}.")
    members = [(name, grouping.values == position) for position, name in enumerate(grouping.categories)]
    if not grouping.known.all():
        members.append(("not recorded", ~grouping.known))
    return members


def age_groups(age: Variable) -> Variable:
    """Split as the RECAP plan does. Ages that come in bands keep them."""
    if age.categories:
        return age
    older = np.where(age.known, age.values >= OLDER_FROM_YEARS, np.nan)
    return Variable(age.name, older, (f"under {OLDER_FROM_YEARS}", f"{OLDER_FROM_YEARS} and over"))


def group(name: str, score: Variable, outcome: Flags, is_risk: bool) -> Group:
    counts = outcome.shape[-1], mean_count(outcome)
    try:
        return Group(name, *counts, performance(score, outcome, is_risk))
    except DataError as error:
        return Group(name, *counts, None, str(error))
