"""Cross-validation by patient, and the logistic regression and scores that both comparisons use."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from scoring.validation.data import DataError, Flags, Floats, Indices
from scoring.validation.discrimination import auc, compare_aucs
from scoring.validation.estimate import Estimate

INVERSE_PENALTIES = (0.01, 0.1, 10)
TUNING_FOLDS = 3


@dataclass(frozen=True)
class Prediction:
    name: str
    auc: Estimate
    brier: float
    auc_gain: Estimate | None
    """Over the reference, which has none."""


def patient_folds(outcome: Flags, count: int, seed: int) -> list[tuple[Indices, Indices]]:
    """The patients to fit to and those to hold out, with the same share of events in each fold."""
    if min(outcome.sum(), (~outcome).sum()) < count:
        raise DataError(f"Too few events to put one in each of {count} folds. Use fewer --folds.")
    return list(StratifiedKFold(count, shuffle=True, random_state=seed).split(outcome, outcome))


def logistic_risks(training: Floats, outcome: Flags, held_out: Floats, seed: int) -> Floats:
    """Ridge logistic regression, scaled and tuned on the training patients alone."""
    search = GridSearchCV(
        make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
        {"logisticregression__C": INVERSE_PENALTIES},
        scoring="neg_log_loss",
        cv=patient_folds(outcome, TUNING_FOLDS, seed),
    )
    return np.asarray(search.fit(training, outcome).predict_proba(held_out)[:, 1])


def judge(risks: Mapping[str, Floats], reference: str, outcome: Flags) -> list[Prediction]:
    return [
        Prediction(
            name,
            auc(risk, outcome),
            float(np.mean((risk - outcome) ** 2)),
            None if name == reference else auc_gain(risk, risks[reference], outcome),
        )
        for name, risk in risks.items()
    ]


def auc_gain(risk: Floats, reference: Floats, outcome: Flags) -> Estimate:
    try:
        return compare_aucs(risk, reference, outcome).difference
    except DataError:  # They rank the patients alike.
        return Estimate(0.0, 0.0, 0.0)
