"""The plan's sensitivity analysis: what the patients whose outcome is unknown could do to a result."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scoring.validation.data import Flags, Floats, Variable
from scoring.validation.imputation import impute

MOST_UNKNOWN_SHARE = 0.05
LEFT_OUT, IMPUTED, NONE_HAD_IT, ALL_HAD_IT = "left out", "imputed", "none had the event", "all had the event"


def too_many_unknown(outcomes: Floats) -> bool:
    return bool(np.isnan(outcomes).mean() > MOST_UNKNOWN_SHARE)


def extremes(outcomes: Floats) -> dict[str, Flags]:
    return {NONE_HAD_IT: outcomes == 1, ALL_HAD_IT: outcomes != 0}


def as_variable(outcomes: Floats) -> Variable:
    return Variable("outcome", outcomes, ("no", "yes"))


def assume_outcomes(
    predictors: Sequence[Variable],
    outcomes: Floats,
    copies: int,
    rng: np.random.Generator,
    settled: Sequence[Variable] = (),
) -> tuple[list[Variable], dict[str, Flags]]:
    """Everyone's completed predictors, and their outcomes under each assumption. Imputed ones have a row a copy.

    `settled` are the first few predictors as already imputed, for the patients whose outcome is known.
    """
    runs = []
    for copy in range(copies):
        start = [replace(each, values=each.values.copy()) for each in predictors]
        for predictor, earlier in zip(start, settled, strict=False):
            predictor.values[~np.isnan(outcomes)] = earlier.values[copy % len(earlier.values)]
        runs.append([each.values[0] for each in impute([*start, as_variable(outcomes)], None, 1, rng)])
    *values, imputed = np.stack(runs, axis=1)
    completed = [replace(predictor, values=each) for predictor, each in zip(predictors, values, strict=True)]
    return completed, {IMPUTED: imputed == 1, **extremes(outcomes)}
