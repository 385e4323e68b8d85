"""Would a random forest or gradient boosting do better? The plan's cross-validated comparison."""

from dataclasses import dataclass

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.model_selection import GridSearchCV, StratifiedKFold

from scoring.validation.candidates import Candidates
from scoring.validation.data import DataError, Progress, silently
from scoring.validation.design import build_design
from scoring.validation.discrimination import auc, compare_aucs
from scoring.validation.estimate import Estimate
from scoring.validation.imputation import impute
from scoring.validation.plan import Plan
from scoring.validation.refit import risk_from
from scoring.validation.selection import select

LOGISTIC = "logistic regression"
TUNING_FOLDS = 3


@dataclass(frozen=True)
class Learner:
    name: str
    auc: Estimate
    brier: float
    auc_gain: Estimate | None
    """Over logistic regression."""


def compare_learners(cohort: Candidates, plan: Plan, folds: int = 10, progress: Progress = silently) -> list[Learner]:
    """Each patient is predicted by models that were selected and tuned without them."""
    outcome = cohort.outcome
    if min(outcome.sum(), (~outcome).sum()) < folds:
        raise DataError(f"Too few events to put one in each of {folds} folds.")
    # Imputed blind to the outcome, which would otherwise leak into the patients held out.
    imputed = impute(cohort.predictors, None, 1, np.random.default_rng(plan.seed))
    design = build_design(imputed, outcome, plan)
    start, _ = design.quick_fit(design.terms)
    inputs = np.column_stack([values[0] for predictor in imputed for _, values in predictor.columns()])
    searches = _searches(plan.seed)
    risks = {name: np.zeros(len(outcome)) for name in (LOGISTIC, *searches)}
    splits = StratifiedKFold(folds, shuffle=True, random_state=plan.seed).split(inputs, outcome)
    for train, test in progress(list(splits), "Cross-validating"):
        counts = np.bincount(train, minlength=len(outcome)).astype(float)
        risks[LOGISTIC][test] = risk_from(select(design, counts, start, plan).logits(design))[0, test]
        for name, search in searches.items():
            risks[name][test] = search.fit(inputs[train], outcome[train]).predict_proba(inputs[test])[:, 1]
    return [
        Learner(
            name,
            auc(risk, outcome),
            float(np.mean((risk - outcome) ** 2)),
            None if name == LOGISTIC else compare_aucs(risk, risks[LOGISTIC], outcome).difference,
        )
        for name, risk in risks.items()
    ]


def _searches(seed: int) -> dict[str, GridSearchCV]:
    grids = {
        "random forest": (RandomForestClassifier(random_state=seed), {"min_samples_leaf": [5, 25]}),
        "gradient boosting": (
            HistGradientBoostingClassifier(random_state=seed),
            {"max_depth": [2, 4], "learning_rate": [0.03, 0.1]},
        ),
    }
    tuning = StratifiedKFold(TUNING_FOLDS, shuffle=True, random_state=seed)
    return {
        name: GridSearchCV(learner, grid, scoring="neg_brier_score", cv=tuning)
        for name, (learner, grid) in grids.items()
    }
