"""External validation: one score against what happened."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from scoring.validation.bands import Banding, banding
from scoring.validation.calibration import Decile, deciles, require_probabilities, smoothed_calibration
from scoring.validation.data import (
    Flags,
    Floats,
    Progress,
    Variable,
    require_events,
    require_variation,
    silently,
    stacked,
)
from scoring.validation.decision import NetBenefit, decision_curve
from scoring.validation.discrimination import AucDifference, auc, compare_aucs, thinned_roc_curve
from scoring.validation.estimate import Estimate
from scoring.validation.imputation import impute_by_outcome
from scoring.validation.inclusion import Inclusion, include
from scoring.validation.missing import Missing, describe_missing
from scoring.validation.performance import Group, Performance, by_group, group, performance
from scoring.validation.plan import Plan
from scoring.validation.recipe import Recipe, auxiliaries
from scoring.validation.sites import Pooled, pool_sites
from scoring.validation.unknown_outcomes import assume_outcomes, too_many_unknown


@dataclass(frozen=True)
class Comparison:
    """On the patients who have both scores."""

    other: str
    patients: int
    auc: Estimate
    other_auc: Estimate
    test: AucDifference


@dataclass(frozen=True)
class Validation:
    score: str
    inclusion: Inclusion = field(metadata={"inline": True})
    performance: Performance = field(metadata={"inline": True})
    banding: Banding | None
    comparison: Comparison | None
    subgroups: dict[str, list[Group]]
    sites: list[Group]
    pooled: dict[str, Pooled]
    roc_curve: tuple[Floats, Floats]
    """1 - specificity, and sensitivity."""
    calibration_curve: tuple[Floats, Floats] | None
    """Predicted and observed risk."""
    deciles: list[Decile]
    decision_curve: list[NetBenefit]
    missing: Missing | None
    complete_cases: Group | None
    """Those for whom nothing was imputed, if anything was."""
    too_missing: list[str]
    unknown_outcomes: list[Group]
    """The sensitivity analysis, if it was called for."""


def validate(
    score: Variable,
    outcomes: Floats,
    *,
    is_risk: bool = True,
    cuts: Sequence[float] = (),
    other: Variable | None = None,
    groupings: Sequence[Variable] = (),
    site: Variable | None = None,
    recipe: Recipe | None = None,
    other_columns: Iterable[Variable] = (),
    deaths: Flags | bool = False,
    imputations: int = Plan.imputations,
    seed: int = Plan.seed,
    progress: Progress = silently,
) -> Validation:
    """`outcomes` are 1, 0 or NaN for unknown. A higher score means that the event is more likely.

    A missing score is imputed. `other_columns` help with that, and are read only if they are needed.
    """
    if is_risk:
        require_probabilities(score)
    recipe, rng = recipe or Recipe([score], np.ones_like(score.known)), np.random.default_rng(seed)
    reached, too_missing = recipe.within_reach(~np.isnan(outcomes))
    include(outcomes, reached & score.known)  # Imputing cannot make up for too few events with a score.
    kept, outcome, inclusion = include(outcomes, reached, deaths)
    recorded, has_unknown = score.among(kept), too_many_unknown(outcomes[reached])
    offered = list(other_columns) if has_unknown or not recorded.known.all() else []

    def for_imputing(patients: Flags) -> list[Variable]:
        inputs = [replace(each, values=each.values[patients]) for each in recipe.inputs]  # Keeps their positions.
        return [*inputs, *auxiliaries([each.among(patients) for each in offered], inputs, outcomes[patients])]

    inputs, own = for_imputing(kept), len(recipe.inputs)
    completed = impute_by_outcome(inputs, outcome, imputations, rng, progress)
    scores = recipe.scores(recorded, completed)
    overall = performance(scores, outcome, is_risk)
    groups = [
        by_group(grouping.among(kept), scores, outcome, is_risk)
        for grouping in progress([*groupings, *([site] if site else [])], "Subgroups and sites")
    ]
    sites = groups.pop() if site else []

    assumptions = []
    if has_unknown:
        everyone, assumed = assume_outcomes(for_imputing(reached), outcomes[reached], imputations, rng, completed[:own])
        theirs = recipe.scores(score.among(reached), everyone)
        assumptions = [group(name, theirs, each, is_risk) for name, each in assumed.items()]

    known, together = recorded.known, stacked(scores.values, outcome)
    return Validation(
        score.name,
        inclusion,
        overall,
        banding=banding(scores.values, outcome, cuts) if cuts else None,
        comparison=_compare(recorded, other.among(kept), outcome) if other else None,
        subgroups={grouping.name: found for grouping, found in zip(groupings, groups, strict=True)},
        sites=sites,
        pooled=pool_sites(sites),
        roc_curve=thinned_roc_curve(*together),
        calibration_curve=smoothed_calibration(*together) if is_risk else None,
        deciles=deciles(scores.values, outcome) if is_risk else [],
        decision_curve=decision_curve(*together) if is_risk else [],
        missing=describe_missing(inputs[:own], completed[:own], outcome),
        complete_cases=None if known.all() else group("complete cases", recorded.among(known), outcome[known], is_risk),
        too_missing=too_missing,
        unknown_outcomes=assumptions,
    )


def _compare(score: Variable, other: Variable, outcome: Flags) -> Comparison:
    both = score.known & other.known
    first, second, outcome = score.values[both], other.values[both], outcome[both]
    require_events(outcome)
    require_variation(other.name, second)
    test = compare_aucs(first, second, outcome)
    return Comparison(other.name, len(outcome), auc(first, outcome), auc(second, outcome), test)
