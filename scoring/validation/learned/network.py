"""Do a patient's earlier check-ins say more than their last one? The network beside logistic regression."""

from dataclasses import dataclass, field

import numpy as np

from scoring.validation.data import Flags, Floats, Progress, silently
from scoring.validation.estimate import Estimate
from scoring.validation.learned.folds import Prediction, auc_gain, judge, logistic_risks, patient_folds
from scoring.validation.learned.landmark import AtHome, Histories, carried_forward

LAST_VALUES = "logistic regression on the last values"
WITH_SLOPES = "logistic regression with their slopes"
NETWORK = "recurrent network"
# So that one mistyped reading cannot swamp the rest.
MOST_DEVIATIONS = 5


@dataclass(frozen=True)
class NetworkComparison:
    at_home: AtHome = field(metadata={"inline": True})
    predictors: list[str]
    categories: dict[str, tuple[str, ...]]
    unused_predictors: list[str]
    folds: int
    models: list[Prediction]
    network_gain_over_slopes: Estimate
    strongest: list[str]


def compare_network(cohort: Histories, folds: int, seed: int, progress: Progress = silently) -> NetworkComparison:
    values, outcome = cohort.values, cohort.outcome
    risks = {name: np.zeros(len(outcome)) for name in (LAST_VALUES, WITH_SLOPES, NETWORK)}
    for train, test in progress(patient_folds(outcome, folds, seed), "Cross-validating"):
        for name, risk in fold_risks(values[train], outcome[train], values[test], seed).items():
            risks[name][test] = risk
    return NetworkComparison(
        cohort.at_home,
        cohort.predictors,
        cohort.categories,
        cohort.unused,
        folds,
        judge(risks, LAST_VALUES, outcome),
        auc_gain(risks[NETWORK], risks[WITH_SLOPES], outcome),
        cohort.strongest,
    )


def fold_risks(training: Floats, outcome: Flags, held_out: Floats, seed: int) -> dict[str, Floats]:
    """Each model's risks for the patients held out, from whom nothing is learned."""
    from scoring.validation.learned.gru import network_risks

    recorded = np.ma.masked_invalid(training)
    centre, spread = recorded.mean(axis=(0, 1)).filled(np.nan), recorded.std(axis=(0, 1)).filled(0)
    fitted, unseen = (
        np.clip((values - centre) / np.where(spread, spread, np.nan), -MOST_DEVIATIONS, MOST_DEVIATIONS)
        for values in (training, held_out)
    )
    models = {
        LAST_VALUES: (logistic_risks, _last_values),
        WITH_SLOPES: (logistic_risks, _last_values_and_slopes),
        NETWORK: (network_risks, _days),
    }
    return {name: model(inputs(fitted), outcome, inputs(unseen), seed) for name, (model, inputs) in models.items()}


def slopes(values: Floats) -> Floats:
    """Each patient's least-squares change per day in each column: 0 with fewer than two days recorded."""
    recorded = np.ma.masked_invalid(values)
    days = recorded * 0 + np.arange(values.shape[1])[:, None]
    days -= days.mean(axis=1, keepdims=True)
    return np.asarray(((days * recorded).sum(axis=1) / (days**2).sum(axis=1)).filled(0))


def _days(values: Floats) -> Floats:
    """For each day, the latest values and which of them are not from that day."""
    return np.concatenate([np.nan_to_num(carried_forward(values)), np.isnan(values)], axis=2)


def _last_values(values: Floats) -> Floats:
    """With which were never recorded. Those take the mean, which scaling has made 0."""
    last = carried_forward(values)[:, -1]
    return np.hstack([np.nan_to_num(last), np.isnan(last)])


def _last_values_and_slopes(values: Floats) -> Floats:
    return np.hstack([_last_values(values), slopes(values)])
