"""The effect of a predictor whose curve was kept. Its coefficients mean nothing one at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from scoring.validation.data import Floats, Variable
from scoring.validation.design import Design, Term, columns_of
from scoring.validation.estimate import Estimate
from scoring.validation.rubin import pool_coefficients

POINTS = 60


@dataclass(frozen=True)
class Point:
    at: float
    odds_ratio: Estimate


@dataclass(frozen=True)
class Shape:
    predictor: str
    terms: list[str]
    """The coefficients that make it up."""
    reference: float
    """The median, where the odds ratio is 1."""
    points: list[Point]


def shapes(design: Design, terms: Sequence[Term], completed: Sequence[Variable]) -> Iterator[Shape]:
    """Between the 1st and 99th centiles. A predictor that interacts with it is at its median or its reference."""
    named, columns = {each.name: each for each in completed}, columns_of(terms)
    coefficients, covariances = design.quick_fit(terms)
    for name, predictor in named.items():
        own = [term for term in terms if term.name == name or term.needs == (name,)]
        if len(own) < 2 and not any(term.powers and term.columns != term.powers[:1] for term in own):
            continue
        # The design already holds every column at every value recorded, so patients stand in for a grid.
        values = predictor.values[0]
        low, median, high = np.quantile(values, [0.01, 0.5, 0.99])
        middle, *shown = _nearest(values, [median, *np.linspace(low, high, POINTS)])
        shown = sorted({middle, *shown}, key=values.__getitem__)
        contrasts = np.zeros((len(shown), len(columns)))
        for column in columns_of(own)[1:]:
            contrasts[:, columns.index(column)] = design.matrix[0, column, shown] - design.matrix[0, column, middle]
        for term in (each for each in terms if len(each.needs) == 2 and name in each.needs):
            if not (other := named[term.needs[1 - term.needs.index(name)]]).categories:
                product = (values[shown] - values[middle]) * np.median(other.values)
                contrasts[:, columns.index(term.columns[0])] = product / design.spreads[term.columns[0]]
        variances = (contrasts @ covariances * contrasts).sum(axis=-1)
        pooled = pool_coefficients([name] * len(shown), coefficients @ contrasts.T, variances)
        yield Shape(
            name,
            [design.labels[column] for column in columns_of(own)[1:]],
            float(values[middle]),
            [Point(float(values[patient]), each.ratio) for patient, each in zip(shown, pooled, strict=True)],
        )


def _nearest(values: Floats, targets: Sequence[float]) -> list[int]:
    return [int(np.abs(values - target).argmin()) for target in targets]
