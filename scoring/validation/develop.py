"""Deriving a model by RECAP's statistical analysis plan."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from scoring.validation.bands import Banding, banding
from scoring.validation.baseline import Characteristic, baseline_table
from scoring.validation.bootstrap import InternalValidation, bootstrap
from scoring.validation.calibration import Decile, deciles, deviance
from scoring.validation.candidates import Candidates, most_parameters, require_events_for
from scoring.validation.data import DataError, Flags, Floats, Progress, Variable, silently, stacked
from scoring.validation.design import Design, Term, build_design, columns_of
from scoring.validation.discrimination import cut_for_sensitivity, cut_for_specificity, thinned_roc_curve
from scoring.validation.estimate import Estimate
from scoring.validation.giveaways import HUGE_ODDS_RATIO, strongest
from scoring.validation.imputation import impute
from scoring.validation.inclusion import Inclusion
from scoring.validation.missing import Missing, describe_missing
from scoring.validation.performance import Group, by_group
from scoring.validation.plan import Curves, Plan
from scoring.validation.refit import risk_from
from scoring.validation.rubin import Coefficient, pool_auc
from scoring.validation.sample_size import SampleSize, sample_size
from scoring.validation.selection import select
from scoring.validation.shapes import Shape, shapes
from scoring.validation.transfer import AcrossSites, Assumption, across_sites, with_unknown_outcomes
from scoring.validation.unknown_outcomes import MOST_UNKNOWN_SHARE


@dataclass(frozen=True)
class Development:
    plan: Plan
    inclusion: Inclusion = field(metadata={"inline": True})
    sample_size: SampleSize
    baseline: list[Characteristic]
    candidates: list[str]
    too_missing: list[str]
    imputed: dict[str, int]
    references: dict[str, str]
    eliminated: dict[str, float]
    coefficients: list[Coefficient]
    apparent_auc: Estimate
    internal_validation: InternalValidation
    banding: Banding | None
    subgroups: dict[str, list[Group]]
    merged: dict[str, list[str]]
    constant: list[str]
    giveaways: dict[str, str]
    strongest: list[str]
    huge_odds_ratios: dict[str, float]
    straightened: bool
    """There were too few events for curves."""
    missing: Missing | None
    shapes: list[Shape]
    aic: dict[str, float]
    roc_curve: tuple[Floats, Floats]
    deciles: list[Decile]
    across_sites: AcrossSites | None
    unknown_outcomes: list[Assumption]


def develop(
    cohort: Candidates,
    plan: Plan,
    groupings: Sequence[Variable] = (),
    progress: Progress = silently,
    site: Variable | None = None,
) -> Development:
    outcome, rng = cohort.outcome, np.random.default_rng(plan.seed)
    require_named(cohort, plan)
    completed = impute(cohort.predictors, outcome, plan.imputations, rng, progress)
    design = build_design(completed, outcome, plan)
    if straightened := plan.curves is not Curves.NONE and design.parameters > most_parameters(outcome):
        plan = replace(plan, curves=Curves.NONE)
        design = build_design(completed, outcome, plan)
    require_events_for(design.parameters, outcome)
    needed = sample_size(float(outcome.mean()), design.parameters, plan.r_squared)
    design.fit(design.terms)  # Names any separation or repetition before the selection can hide it.

    start, _ = design.quick_fit(design.terms)
    final = select(design, np.ones(len(outcome)), start, plan)
    risks = risk_from(final.logits(design))
    site = site and site.among(cohort.kept)
    models = {"final": final.terms, "every_candidate": design.terms, "no_predictors": ()}
    coefficients, in_model = design.fit(final.terms), {term.name for term in final.terms}
    return Development(
        plan,
        cohort.inclusion,
        needed,
        baseline=baseline_table([*cohort.predictors, *cohort.too_missing], outcome),
        candidates=[predictor.name for predictor in cohort.predictors],
        too_missing=[predictor.name for predictor in cohort.too_missing],
        imputed={each.name: int((~each.known).sum()) for each in cohort.predictors if not each.known.all()},
        references={each.name: each.categories[0] for each in cohort.predictors if each.categories},
        eliminated=final.eliminated,
        coefficients=coefficients,
        apparent_auc=pool_auc(risks, outcome),
        internal_validation=bootstrap(design, final, start, plan, rng, progress),
        banding=banding(risks, outcome, _cuts(risks, outcome, plan)) if final.terms else None,
        subgroups={
            grouping.name: by_group(grouping.among(cohort.kept), Variable("risk", risks), outcome, is_risk=True)
            for grouping in (groupings if final.terms else ())
        },
        merged=cohort.merged,
        constant=cohort.constant,
        giveaways=cohort.giveaways,
        strongest=strongest([each for each in cohort.predictors if each.name in in_model], outcome),
        huge_odds_ratios=_huge_odds_ratios(coefficients, cohort.predictors),
        straightened=straightened,
        missing=describe_missing(cohort.predictors, completed, outcome),
        shapes=list(shapes(design, final.terms, completed)),
        aic={name: _aic(design, terms) for name, terms in models.items()},
        roc_curve=thinned_roc_curve(*stacked(risks, outcome)),
        deciles=deciles(risks, outcome),
        across_sites=across_sites(design, site, plan, progress) if site and len(site.categories) > 1 else None,
        unknown_outcomes=with_unknown_outcomes(cohort, plan, progress)
        if (~cohort.kept).mean() > MOST_UNKNOWN_SHARE
        else [],
    )


def require_named(cohort: Candidates, plan: Plan) -> None:
    usable = {predictor.name for predictor in cohort.predictors}
    for name in (*plan.keep, *(name for pair in plan.interactions for name in pair)):
        if name not in usable:
            raise DataError(
                f"'{name}' is not among the predictors, is constant, or is missing for over half of patients."
            )


def _huge_odds_ratios(coefficients: Sequence[Coefficient], predictors: Sequence[Variable]) -> dict[str, float]:
    """Of categories alone. A number's depends on its unit, and a strong one shows in the AUC."""
    labels = {label for each in predictors if each.categories for label, _ in each.columns()}
    return {
        each.name: each.ratio.value
        for each in coefficients
        if each.name in labels and abs(each.estimate.value) >= math.log(HUGE_ODDS_RATIO) and not each.estimate.covers(0)
    }


def _aic(design: Design, terms: Sequence[Term]) -> float:
    """Akaike's criterion, averaged over the copies."""
    columns, (coefficients, _) = columns_of(terms), design.quick_fit(terms)
    logits = (coefficients[:, None] @ design.matrix[:, columns])[:, 0]
    return deviance(risk_from(logits), design.outcome) + 2 * len(columns)


def _cuts(risks: Floats, outcome: Flags, plan: Plan) -> list[float]:
    """Amber for sensitivity and red for specificity. If a strong model crosses them, both still hold."""
    together = stacked(risks, outcome)
    cuts = {cut_for_sensitivity(*together, plan.sensitivity), cut_for_specificity(*together, plan.specificity)}
    return sorted(cut for cut in cuts if math.isfinite(cut))
