"""Backward elimination, with any fractional polynomials chosen first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scoring.validation.curves import best_powers
from scoring.validation.data import Floats
from scoring.validation.design import Design, Term, columns_of
from scoring.validation.plan import Plan
from scoring.validation.refit import RIDGE, Sample, refit
from scoring.validation.rubin import wald_tests

SHAPING_CYCLES = 3


@dataclass(frozen=True)
class Selection:
    terms: list[Term]
    coefficients: Floats
    """For each copy, on the design's standardised columns."""
    eliminated: dict[str, float]
    """Each term's p value when it went, in order."""

    def logits(self, design: Design) -> Floats:
        """The pooled model's prediction for every patient in every copy."""
        return np.asarray(self.coefficients.mean(axis=0) @ design.matrix[:, columns_of(self.terms)])


def select(design: Design, counts: Floats, start: Floats, plan: Plan) -> Selection:
    """Drop the least significant term and refit, until every term that may go has p under alpha."""
    sample, terms = design.sample(counts), list(design.terms)
    coefficients, covariances = refit(sample.with_columns(columns_of(terms)), start)
    for _ in range(SHAPING_CYCLES if any(term.powers for term in terms) else 0):
        shaped = _with_best_powers(sample, terms, coefficients, plan.alpha)
        if shaped == terms:
            break
        terms, columns = shaped, columns_of(shaped)
        start = np.pad(coefficients[:, :1], ((0, 0), (0, len(columns) - 1)))
        coefficients, covariances = refit(sample.with_columns(columns), start)

    eliminated = {}
    while plan.alpha < 1:
        held = {*plan.keep, *(name for term in terms for name in term.needs)}
        term_of = term_positions(terms)
        p_values = wald_tests(coefficients, covariances, term_of)[1:]
        p_values[[term.name in held for term in terms]] = 0
        if not terms or p_values.max() < plan.alpha:
            break
        weakest = int(p_values.argmax())
        eliminated[terms.pop(weakest).name] = float(p_values[weakest])
        start = _without(coefficients, covariances, term_of == weakest + 1)
        coefficients, covariances = refit(sample.with_columns(columns_of(terms)), start)
    return Selection(terms, coefficients, eliminated)


def term_positions(terms: Sequence[Term]) -> np.ndarray:
    """Each column's term, counting the intercept as term 0."""
    return np.array([0, *(position for position, term in enumerate(terms, 1) for _ in term.columns)])


def _without(coefficients: Floats, covariances: Floats, gone: np.ndarray) -> Floats:
    """Nearly where the other coefficients will settle once these are zero (Lawless and Singhal 1978)."""
    shared = covariances[:, :, gone]
    shift = shared @ np.linalg.solve(shared[:, gone], coefficients[:, gone, None])
    return np.asarray((coefficients - shift[..., 0])[:, ~gone])


def _with_best_powers(sample: Sample, terms: list[Term], coefficients: Floats, alpha: float) -> list[Term]:
    """Each predictor's shape, judged while the others keep their present ones."""
    columns = columns_of(terms)
    gradient, information = sample.gradient_and_information(sample.with_columns(columns).logits(coefficients))

    def shaped(term: Term) -> Term:
        own, others = list(term.powers), [column for column in columns if column not in term.powers]
        shared = information[:, others][:, :, own]
        explained = shared.swapaxes(1, 2) @ np.linalg.solve(information[:, others][:, :, others], shared)
        adjusted = information[:, own][:, :, own] - explained + RIDGE * np.eye(len(own))
        # The score as it would be with this predictor left out, so that every shape starts level.
        score = gradient[:, own] + sum(
            adjusted[:, :, own.index(column)] * coefficients[:, [columns.index(column)]] for column in term.columns
        )
        return replace(term, columns=tuple(own[position] for position in best_powers(score, adjusted, alpha)))

    return [shaped(term) if term.powers else term for term in terms]
