"""The candidate terms of a model, and their columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from scoring.validation.curves import power_columns, spline_columns
from scoring.validation.data import Flags, Floats, Variable
from scoring.validation.logistic import fit_logistic
from scoring.validation.plan import Curves, Plan
from scoring.validation.refit import Sample, refit
from scoring.validation.rubin import Coefficient, pool_coefficients

CURVED_FROM_VALUES = 10
FOUR_KNOTS_FROM_EVENTS = 100


@dataclass(frozen=True)
class Term:
    """Columns that stay or go together."""

    name: str
    columns: tuple[int, ...]
    needs: tuple[str, ...] = ()
    """The terms that cannot go while this one stays."""
    powers: tuple[int, ...] = ()
    """The columns from which a fractional polynomial may be chosen, in place of the straight line."""


@dataclass(frozen=True)
class Design:
    terms: tuple[Term, ...]
    labels: tuple[str, ...]
    matrix: Floats
    """Copies x columns x patients, standardised. Column 0 is the intercept."""
    centres: Floats
    spreads: Floats
    outcome: Flags

    @property
    def parameters(self) -> int:
        """A fractional polynomial spends up to two coefficients and two powers."""
        return sum(4 if term.powers else len(term.columns) for term in self.terms)

    def sample(self, counts: Floats) -> Sample:
        drawn = np.flatnonzero(counts)
        return Sample(self.matrix.take(drawn, axis=2), self.outcome[..., drawn].astype(float), counts[drawn])

    def values(self, columns: Sequence[int]) -> Floats:
        """These columns in their own units."""
        chosen = list(columns)
        return self.matrix[:, chosen] * self.spreads[chosen, None] + self.centres[chosen, None]

    def quick_fit(self, terms: Sequence[Term]) -> tuple[Floats, Floats]:
        """Each copy's coefficients and their covariance, on the standardised columns."""
        columns = columns_of(terms)
        everyone = self.sample(np.ones(len(self.outcome))).with_columns(columns)
        return refit(everyone, np.zeros((len(self.matrix), len(columns))))

    def fit(self, terms: Sequence[Term]) -> list[Coefficient]:
        """The model with these terms, pooled over the copies and in the predictors' own units."""
        columns = columns_of(terms)
        names = [self.labels[column] for column in columns]
        fits = [fit_logistic(list(zip(names, copy, strict=True))[1:], self.outcome) for copy in self.values(columns)]
        variances = np.array([np.diag(fit.covariance) for fit in fits])
        return pool_coefficients(names, np.array([fit.coefficients for fit in fits]), variances)


def columns_of(terms: Sequence[Term]) -> list[int]:
    return [0, *(column for term in terms for column in term.columns)]


def build_design(predictors: Sequence[Variable], outcome: Flags, plan: Plan) -> Design:
    """From imputed predictors."""
    columns = [("intercept", np.ones_like(predictors[0].values))]

    def add(new: list[tuple[str, Floats]]) -> tuple[int, ...]:
        columns.extend(new)
        return tuple(range(len(columns) - len(new), len(columns)))

    terms = []
    knot_count = 4 if outcome.sum() >= FOUR_KNOTS_FROM_EVENTS else 3
    for predictor in predictors:
        name, values = predictor.name, predictor.values
        can_bend = not predictor.categories and len(np.unique(values)) >= CURVED_FROM_VALUES
        if can_bend and plan.curves is Curves.FRACTIONAL:
            powers = add(power_columns(name, values))
            terms.append(Term(name, powers[:1], powers=powers))
            continue
        terms.append(Term(name, add(predictor.columns())))
        if can_bend and plan.curves is Curves.SPLINES and (bends := spline_columns(name, values, knot_count)):
            terms.append(Term(f"{name} (curve)", add(bends), needs=(name,)))

    named = {predictor.name: predictor for predictor in predictors}
    for first, second in plan.interactions:
        pairs = product(named[first].columns(), named[second].columns())
        products = [(f"{left} × {right}", one * other) for (left, one), (right, other) in pairs]
        terms.append(Term(f"{first} × {second}", add(products), needs=(first, second)))

    matrix = np.stack([values for _, values in columns], axis=1)
    centres, spreads = matrix.mean(axis=(0, 2)), matrix.std(axis=(0, 2))
    centres[0], spreads[spreads == 0] = 0, 1
    matrix -= centres[:, None]
    matrix /= spreads[:, None]
    return Design(tuple(terms), tuple(label for label, _ in columns), matrix, centres, spreads, outcome)
