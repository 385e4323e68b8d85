"""Deriving a model by RECAP's statistical analysis plan."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from scoring.validation.bands import Banding, banding
from scoring.validation.baseline import Characteristic, baseline_table
from scoring.validation.bootstrap import InternalValidation, bootstrap
from scoring.validation.candidates import Candidates, require_events_for
from scoring.validation.data import DataError, Flags, Floats, Progress, Variable, silently
from scoring.validation.design import build_design
from scoring.validation.discrimination import cut_for_sensitivity, cut_for_specificity
from scoring.validation.estimate import Estimate
from scoring.validation.imputation import impute
from scoring.validation.inclusion import Inclusion
from scoring.validation.performance import Group, by_group
from scoring.validation.plan import Plan
from scoring.validation.refit import risk_from
from scoring.validation.rubin import Coefficient, pool_auc
from scoring.validation.sample_size import SampleSize, sample_size
from scoring.validation.selection import select


@dataclass(frozen=True)
class Development:
    plan: Plan
    inclusion: Inclusion = field(metadata={"inline": True})
    sample_size: SampleSize
    baseline: list[Characteristic]
    too_missing: list[str]
    imputed: dict[str, int]
    references: dict[str, str]
    eliminated: dict[str, float]
    coefficients: list[Coefficient]
    apparent_auc: Estimate
    internal_validation: InternalValidation
    banding: Banding | None
    subgroups: dict[str, list[Group]]


def develop(
    cohort: Candidates, plan: Plan, groupings: Sequence[Variable] = (), progress: Progress = silently
) -> Development:
    outcome, rng = cohort.outcome, np.random.default_rng(plan.seed)
    require_named(cohort, plan)
    design = build_design(impute(cohort.predictors, outcome, plan.imputations, rng, progress), outcome, plan)
    require_events_for(design.parameters, outcome)
    needed = sample_size(float(outcome.mean()), design.parameters, plan.r_squared)
    design.fit(design.terms)  # Names any separation or repetition before the selection can hide it.

    start, _ = design.quick_fit(design.terms)
    final = select(design, np.ones(len(outcome)), start, plan)
    risks = risk_from(final.logits(design))
    # Counts need one copy. Averaging the copies would flatter, as each was imputed knowing the outcome.
    risk = Variable("risk", risks[0])
    return Development(
        plan,
        cohort.inclusion,
        needed,
        baseline=baseline_table([*cohort.predictors, *cohort.too_missing], outcome),
        too_missing=[predictor.name for predictor in cohort.too_missing],
        imputed={each.name: int((~each.known).sum()) for each in cohort.predictors if not each.known.all()},
        references={each.name: each.categories[0] for each in cohort.predictors if each.categories},
        eliminated=final.eliminated,
        coefficients=design.fit(final.terms),
        apparent_auc=pool_auc(risks, outcome),
        internal_validation=bootstrap(design, final, start, plan, rng, progress),
        banding=banding(risk.values, outcome, _cuts(risks, outcome, plan)) if final.terms else None,
        subgroups={
            grouping.name: by_group(grouping.among(cohort.kept), risk, outcome, is_risk=True)
            for grouping in (groupings if final.terms else ())
        },
    )


def require_named(cohort: Candidates, plan: Plan) -> None:
    usable = {predictor.name for predictor in cohort.predictors}
    for name in (*plan.keep, *(name for pair in plan.interactions for name in pair)):
        if name not in usable:
            raise DataError(f"'{name}' is not among the predictors, or is missing for over half of patients.")


def _cuts(risks: Floats, outcome: Flags, plan: Plan) -> list[float]:
    """Amber for sensitivity and red for specificity. If a strong model crosses them, both still hold."""
    stacked = risks.ravel(), np.tile(outcome, len(risks))
    cuts = {cut_for_sensitivity(*stacked, plan.sensitivity), cut_for_specificity(*stacked, plan.specificity)}
    return sorted(cut for cut in cuts if math.isfinite(cut))
