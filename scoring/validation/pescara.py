"""A points score derived as the Pescara scores were: Youden cut-offs, then points from odds ratios."""

import math
from dataclasses import dataclass, replace

import numpy as np

from scoring.validation.bands import Banding, banding
from scoring.validation.candidates import Candidates
from scoring.validation.data import DataError, Flags, Progress, Variable, silently
from scoring.validation.design import build_design, columns_of
from scoring.validation.discrimination import delong, youden_cut
from scoring.validation.estimate import Estimate
from scoring.validation.imputation import impute
from scoring.validation.plan import Curves, Plan
from scoring.validation.rubin import pool_auc, wald_tests
from scoring.validation.selection import term_positions

ROUNDS = (0.2, 0.1, 0.05)
WHOLE_POINTS_FROM = 1.5


@dataclass(frozen=True)
class Item:
    name: str
    odds_ratio: Estimate
    p: float
    points: float
    """For a kept number such as age, the points for each unit."""


@dataclass(frozen=True)
class PescaraScore:
    items: list[Item]
    apparent_auc: Estimate
    banding: Banding


def points_for(odds_ratio: float) -> float:
    """The paper's text says "next integer", but its tables round to the nearest."""
    if odds_ratio < 1:
        return -points_for(1 / odds_ratio)
    return round(odds_ratio) if odds_ratio >= WHOLE_POINTS_FROM else round(odds_ratio - 1, 2)


def derive_pescara(cohort: Candidates, plan: Plan, progress: Progress = silently) -> PescaraScore:
    """The kept predictors (age and sex, in the paper) are neither cut nor eliminated."""
    outcome = cohort.outcome
    imputed = impute(cohort.predictors, outcome, plan.imputations, np.random.default_rng(plan.seed))
    predictors = [
        filled if filled.categories or filled.name in plan.keep else _cut(recorded, filled, outcome)
        for recorded, filled in zip(cohort.predictors, imputed, strict=True)
    ]
    design = build_design(predictors, outcome, replace(plan, curves=Curves.NONE, interactions=()))
    design.fit(design.terms)  # Names any separation that the cut-offs have made.
    terms = list(design.terms)
    for alpha in progress(ROUNDS, "Pescara elimination"):
        p_values = wald_tests(*design.quick_fit(terms), term_positions(terms))[1:]
        terms = [term for term, p in zip(terms, p_values, strict=True) if p < alpha or term.name in plan.keep]

    items = [Item(each.name, each.ratio, each.p, points_for(each.ratio.value)) for each in design.fit(terms)[1:]]
    if not any(item.points for item in items):
        raise DataError("No predictor earned any points in the Pescara derivation.")
    totals = (np.array([item.points for item in items]) @ design.values(columns_of(terms)[1:])).round(2)
    cut = youden_cut(totals.ravel(), np.tile(outcome, len(totals)))
    return PescaraScore(items, pool_auc(totals, outcome), banding(totals[0], outcome, [cut]))


def _cut(recorded: Variable, filled: Variable, outcome: Flags) -> Variable:
    """Split where the recorded values best tell the outcomes apart, with the riskier side second."""
    values, outcome = recorded.values[recorded.known], outcome[recorded.known]
    if min(outcome.sum(), (~outcome).sum()) < 2:
        raise DataError(f"Too few events among the patients with '{recorded.name}' recorded.")
    direction = math.copysign(1, delong(values, outcome)[0] - 0.5)
    cut = youden_cut(direction * values, outcome)
    sides = ("under {:g}", "{:g} or more") if direction > 0 else ("over {:g}", "{:g} or less")
    categories = tuple(side.format(direction * cut) for side in sides)
    return Variable(filled.name, (direction * filled.values >= cut).astype(float), categories)
