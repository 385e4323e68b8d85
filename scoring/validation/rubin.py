"""Rubin's rules: one answer from the completed copies of the data."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import fdtrc, stdtr, stdtrit

from scoring.validation.data import Flags, Floats, Indices
from scoring.validation.discrimination import delong, within_0_and_1
from scoring.validation.estimate import Z_95, Estimate, proportion

# Where the copies agree, the degrees of freedom are infinite. This keeps them merely very large.
LEAST_VARIANCE_RISE = 1e-4


@dataclass(frozen=True)
class Coefficient:
    name: str
    estimate: Estimate
    standard_error: float
    p: float

    @property
    def ratio(self) -> Estimate:
        """The odds or hazard ratio."""
        return self.estimate.map(lambda value: math.exp(value) if value < 700 else math.inf)


def pool_coefficients(names: Sequence[str], values: Floats, variances: Floats) -> list[Coefficient]:
    """`values` and `variances` have a row for each copy."""
    copies = len(values)
    within = variances.mean(axis=0)
    between = (1 + 1 / copies) * values.var(axis=0, ddof=int(copies > 1))
    rise = np.maximum(between / np.maximum(within, np.finfo(float).tiny), LEAST_VARIANCE_RISE)
    freedoms = max(copies - 1, 1) * (1 + 1 / rise) ** 2
    return [
        Coefficient(
            name,
            Estimate.around(value, error, stdtrit(freedom, 0.975)),
            float(error),
            float(2 * stdtr(freedom, -abs(value / error))) if error else 0.0,
        )
        for name, value, error, freedom in zip(
            names, values.mean(axis=0), np.sqrt(within + between), freedoms, strict=True
        )
    ]


def each_copy(scores: Floats, outcome: Flags) -> Iterator[tuple[Floats, Flags]]:
    """Either may have a row for each copy, or be the same in all."""
    return zip(*np.broadcast_arrays(np.atleast_2d(scores), outcome), strict=True)


def pool_estimates(estimates: Sequence[Estimate]) -> Estimate:
    """Each side of the interval is widened by itself, so that an exact one stays lopsided."""
    if len(set(estimates)) == 1:
        return estimates[0]
    values = np.array([[each.value] * 2 for each in estimates])
    errors = (np.array([[each.low, each.high] for each in estimates]) - values) / Z_95
    low, high = (each.estimate for each in pool_coefficients(["low", "high"], values, errors**2))
    return Estimate(low.value, low.low, high.high)


def pool_share(flags: Flags, among: Flags) -> Estimate | None:
    """The share of these patients who are flagged. None of nobody."""
    copies = zip(*np.broadcast_arrays(np.atleast_2d(flags), among), strict=True)
    shares = [share for flag, inside in copies if (share := proportion(int(flag[inside].sum()), int(inside.sum())))]
    return within_0_and_1(pool_estimates(shares)) if shares else None


def mean_count(flags: Flags) -> int:
    return round(float(flags.sum(axis=-1).mean()))


def pool_auc(scores: Floats, outcome: Flags) -> Estimate:
    values, variances = np.array([delong(*copy) for copy in each_copy(scores, outcome)]).T
    return within_0_and_1(pool_coefficients(["auc"], values[:, None], variances[:, None])[0].estimate)


def wald_tests(values: Floats, covariances: Floats, term_of: Indices) -> Floats:
    """For each term, the p value that all of its coefficients are zero.

    The D1 test of Li, Raghunathan and Rubin (1991). `term_of` gives each coefficient's term, from 0.
    """
    copies, sizes = len(values), np.bincount(term_of)
    mean = values.sum(axis=0) / copies
    # With the covariances between terms set to zero, one inverse serves every term.
    precision = np.linalg.inv(covariances.sum(axis=0) * (term_of == term_of[:, None])) * copies
    statistic = np.bincount(term_of, mean * (precision @ mean)) / sizes
    if copies == 1:
        return np.asarray(fdtrc(sizes, LEAST_VARIANCE_RISE**-2, statistic))
    spread = values - mean
    trace = np.bincount(term_of, (spread @ precision * spread).sum(axis=0)) / (copies - 1)
    rise = np.maximum((1 + 1 / copies) * trace / sizes, LEAST_VARIANCE_RISE)
    t = sizes * (copies - 1)
    freedom = np.where(
        t > 4, 4 + (t - 4) * (1 + (1 - 2 / t) / rise) ** 2, t * (1 + 1 / sizes) * (1 + 1 / rise) ** 2 / 2
    )
    return np.asarray(fdtrc(sizes, freedom, statistic / (1 + rise)))
