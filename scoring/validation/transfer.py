"""Whether a model would hold for patients other than those it was derived on."""

from dataclasses import dataclass, replace

import numpy as np

from scoring.validation.candidates import Candidates
from scoring.validation.data import DataError, Flags, Progress, Variable, require_events, silently
from scoring.validation.design import Design, build_design, columns_of
from scoring.validation.estimate import Estimate
from scoring.validation.performance import Group, group, members_of
from scoring.validation.plan import Plan
from scoring.validation.refit import risk_from
from scoring.validation.rubin import pool_auc
from scoring.validation.selection import select
from scoring.validation.sites import Pooled, pool_sites
from scoring.validation.unknown_outcomes import LEFT_OUT, assume_outcomes


@dataclass(frozen=True)
class AcrossSites:
    sites: list[Group]
    pooled: dict[str, Pooled]


@dataclass(frozen=True)
class Assumption:
    """The model derived again, with the unknown outcomes treated in one way."""

    name: str
    mean_risk: float
    """Among every patient, whether their outcome is known or not."""
    mean_change_in_risk: float
    """Up or down, from leaving them out."""
    auc: Estimate
    terms: list[str]


def across_sites(design: Design, site: Variable, plan: Plan, progress: Progress = silently) -> AcrossSites:
    """Internal-external cross-validation: each site is predicted by a model selected and fitted on all the others."""
    start, _ = design.quick_fit(design.terms)

    def held_out(name: str, inside: Flags) -> Group:
        outcome = design.outcome[inside]
        try:
            require_events(outcome)
            require_events(design.outcome[~inside])
            risks = risk_from(select(design, (~inside).astype(float), start, plan).logits(design))
        except (DataError, np.linalg.LinAlgError) as error:
            return Group(name, len(outcome), int(outcome.sum()), None, str(error))
        return group(name, Variable("risk", risks[:, inside]), outcome, is_risk=True)

    sites = [held_out(*each) for each in progress(members_of(site), "Leaving out each site")]
    return AcrossSites(sites, pool_sites(sites))


def with_unknown_outcomes(cohort: Candidates, plan: Plan, progress: Progress = silently) -> list[Assumption]:
    """The first leaves them out, on the same completed copies as the others."""
    outcomes = np.full(len(cohort.kept), np.nan)
    outcomes[cohort.kept] = cohort.outcome
    completed, assumed = assume_outcomes(cohort.everyone, outcomes, plan.imputations, np.random.default_rng(plan.seed))
    design, everyone = build_design(completed, outcomes == 1, plan), np.ones_like(cohort.kept)
    trials = [(LEFT_OUT, outcomes == 1, cohort.kept), *((name, each, everyone) for name, each in assumed.items())]
    found, risks = [], []
    for name, outcome, counted in progress(trials, "Allowing for unknown outcomes"):
        trial = replace(design, outcome=outcome)
        selection = select(trial, counted * 1.0, np.zeros((plan.imputations, len(columns_of(design.terms)))), plan)
        risks.append(risk := risk_from(selection.logits(trial)))
        change, auc = np.abs(risk - risks[0]).mean(), pool_auc(risk[:, counted], outcome[..., counted])
        found.append(Assumption(name, float(risk.mean()), float(change), auc, [term.name for term in selection.terms]))
    return found
