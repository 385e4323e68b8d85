"""Imputers that predict each column from the others in turn. They learn from the training patients alone.

Each ends with its best guess, as a random draw would lose on any measure of error. scikit-learn's
IterativeImputer takes every column as a number, so the loop is written here.

The forest is missForest: Stekhoven DJ, Bühlmann P. Bioinformatics 2012;28:112-8.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import StandardScaler

from scoring.validation.data import Flags, Floats, Variable

SETTLING_CYCLES = 3
AVERAGED_CYCLES = 15
FOREST_CYCLES = 3
TREES = 50
SMALLEST_LEAF = 5
MOST_PATIENTS_PER_TREE = 2000


def as_matrix(predictors: Sequence[Variable]) -> Floats:
    return np.column_stack([values for each in predictors for _, values in each.columns()])


def by_average(predictors: Sequence[Variable], training: Flags, seed: int) -> list[Variable]:
    """The mean, or the commonest category."""

    def average(each: Variable) -> float:
        seen = each.values[training & each.known]
        return float(np.bincount(seen.astype(int)).argmax() if each.categories else seen.mean())

    return [replace(each, values=np.where(each.known, each.values, average(each))) for each in predictors]


def by_equations(predictors: Sequence[Variable], training: Flags, seed: int) -> list[Variable]:
    """The chain runs on random draws, since best guesses would overstate how alike the columns are.

    The result is the mean of what the regressions expected along the way, or the likeliest category.
    """
    rng, filled = np.random.default_rng(seed), by_average(predictors, training, seed)
    totals: dict[int, Floats] = {}
    for cycle in range(SETTLING_CYCLES + AVERAGED_CYCLES):
        for position, donors, gaps, inputs in _turns(predictors, filled, training):
            target = filled[position]
            inputs = StandardScaler().fit(inputs[donors]).transform(inputs)
            regress = _regress_category if target.categories else _regress_number
            expected, target.values[gaps] = regress(inputs[donors], target.values[donors], inputs[gaps], rng)
            if cycle >= SETTLING_CYCLES:
                totals[position] = totals.get(position, 0) + expected
    for position, total in totals.items():
        target = predictors[position]
        seen = np.unique(target.values[training & target.known])
        best = seen[total.argmax(axis=1)] if target.categories else (total / AVERAGED_CYCLES).clip(seen[0], seen[-1])
        filled[position].values[~target.known] = best
    return filled


def by_forest(predictors: Sequence[Variable], training: Flags, seed: int) -> list[Variable]:
    filled = by_average(predictors, training, seed)
    for _ in range(FOREST_CYCLES):
        for position, donors, gaps, inputs in _turns(predictors, filled, training):
            target = filled[position]
            forest = (RandomForestClassifier if target.categories else RandomForestRegressor)(
                TREES,
                max_features="sqrt",
                min_samples_leaf=SMALLEST_LEAF,
                max_samples=min(int(donors.sum()), MOST_PATIENTS_PER_TREE),
                random_state=seed,
            )
            target.values[gaps] = forest.fit(inputs[donors], target.values[donors]).predict(inputs[gaps])
    return filled


def _turns(
    predictors: Sequence[Variable], filled: list[Variable], training: Flags
) -> Iterator[tuple[int, Flags, Flags, Floats]]:
    """For each column with gaps, fullest first: its position, whom to learn from, the gaps, and the other columns."""
    for position in sorted(range(len(predictors)), key=lambda each: -predictors[each].known[training].sum()):
        target = predictors[position]
        donors = training & target.known
        if not target.known.all() and np.ptp(target.values[donors]):
            yield position, donors, ~target.known, as_matrix(filled[:position] + filled[position + 1 :])


def _regress_number(inputs: Floats, values: Floats, gaps: Floats, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """What is expected in the gaps, and a draw."""
    model = Ridge().fit(inputs, values)
    expected = model.predict(gaps)
    return expected, expected + rng.choice(values - model.predict(inputs), len(gaps))


def _regress_category(inputs: Floats, values: Floats, gaps: Floats, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """The chance of each category seen, and a draw."""
    model = LogisticRegression(max_iter=500).fit(inputs, values)
    chances = model.predict_proba(gaps)
    return chances, model.classes_[(chances / rng.exponential(size=chances.shape)).argmax(axis=1)]
