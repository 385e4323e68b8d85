"""Multiple imputation by chained equations.

The imputers in statsmodels and scikit-learn treat every column as a number, so the chain is written here, on
scikit-learn's regressions. Each is fitted to a resample, which carries its uncertainty into the copies.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import scale

from scoring.validation.data import Flags, Floats, Indices, Progress, Variable, silently

CYCLES = 10
DONORS_EACH_SIDE = 3


def impute(
    predictors: Sequence[Variable],
    outcome: Flags | None,
    copies: int,
    rng: np.random.Generator,
    progress: Progress = silently,
) -> list[Variable]:
    """Each predictor with a row of values for each completed copy. Complete data need only one."""
    if all(predictor.known.all() for predictor in predictors):
        return [replace(predictor, values=predictor.values[None]) for predictor in predictors]
    runs = [_chain(predictors, outcome, rng) for _ in progress(range(copies), "Imputing")]
    return [
        replace(predictor, values=np.stack([run[position].values for run in runs]))
        for position, predictor in enumerate(predictors)
    ]


def impute_by_outcome(
    predictors: Sequence[Variable], outcome: Flags, copies: int, rng: np.random.Generator, progress: Progress = silently
) -> list[Variable]:
    """Apart for those with the event and those without, each of whom must have some of every predictor recorded.

    As one more term in a straight line, the outcome would push a skewed score too far, and flatter its AUC.
    """
    if all(predictor.known.all() for predictor in predictors):
        return impute(predictors, outcome, copies, rng)
    values = np.empty((len(predictors), copies, len(outcome)))
    for patients in progress([outcome, ~outcome], "Imputing"):
        theirs = [replace(each, values=each.values[patients]) for each in predictors]
        values[..., patients] = [each.values for each in impute(theirs, None, copies, rng)]
    return [replace(predictor, values=each) for predictor, each in zip(predictors, values, strict=True)]


def _chain(predictors: Sequence[Variable], outcome: Flags | None, rng: np.random.Generator) -> list[Variable]:
    filled = []
    for predictor in predictors:
        guesses = rng.choice(predictor.values[predictor.known], len(predictor.values))
        filled.append(replace(predictor, values=np.where(predictor.known, predictor.values, guesses)))
    gaps = [(position, each.known) for position, each in enumerate(predictors) if not each.known.all()]
    # Without the outcome, imputed values would weaken every coefficient.
    fixed = np.zeros(len(filled[0].values)) if outcome is None else scale(outcome.astype(float))
    scaled = [_scaled(each) for each in filled]
    for _ in range(CYCLES if len(gaps) > 1 else 1):
        for position, known in gaps:
            target = filled[position]
            inputs = np.array([fixed, *chain(*scaled[:position], *scaled[position + 1 :])]).T
            donors = rng.choice(np.flatnonzero(known), known.sum())
            draw = _draw_categories if target.categories else _draw_numbers
            target.values[~known] = draw(inputs, target.values, donors, ~known, rng)
            scaled[position] = _scaled(target)
    return filled


def _scaled(predictor: Variable) -> list[Floats]:
    return [(values - values.mean()) / (values.std() or 1) for _, values in predictor.columns()]


def _draw_numbers(inputs: Floats, values: Floats, donors: Indices, missing: Flags, rng: np.random.Generator) -> Floats:
    """Predictive mean matching: borrow a real value, so that skew and limits such as 100% are kept."""
    predicted = Ridge(alpha=1e-3).fit(inputs[donors], values[donors]).predict(inputs)
    predicted += rng.normal(0, 1e-6 * values.std(), len(predicted))  # Breaks ties at random.
    donors = donors[np.argsort(predicted[donors])]
    nearest = np.searchsorted(predicted[donors], predicted[missing])
    chosen = nearest + rng.integers(-DONORS_EACH_SIDE, DONORS_EACH_SIDE, len(nearest))
    return np.asarray(values[donors.take(chosen, mode="clip")])


def _draw_categories(
    inputs: Floats, values: Floats, donors: Indices, missing: Flags, rng: np.random.Generator
) -> Floats:
    if np.ptp(values[donors]) == 0:
        return np.full(missing.sum(), values[donors[0]])
    model = LogisticRegression(max_iter=500).fit(inputs[donors], values[donors])
    log_chances = model.predict_log_proba(inputs[missing])
    return np.asarray(model.classes_[np.argmax(log_chances + rng.gumbel(size=log_chances.shape), axis=1)])
