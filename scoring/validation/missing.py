"""What was missing, for whom, and what was put in its place."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scoring.validation.baseline import Characteristic, baseline_table
from scoring.validation.data import Flags, Floats, Variable


@dataclass(frozen=True)
class Pattern:
    lacking: list[str]
    patients: int
    events: int


@dataclass(frozen=True)
class Imputed:
    """Each category's share, or a number's mean, SD and quartiles. The imputed values are those of every copy."""

    name: str
    missing: int
    observed: dict[str, float]
    imputed: dict[str, float]
    is_category: bool


@dataclass(frozen=True)
class Missing:
    copies: int
    incomplete_patients: int
    patterns: list[Pattern]
    """The commonest first."""
    values: list[Imputed]
    characteristics: list[Characteristic]
    """Where the "event" is to lack a value."""


def describe_missing(recorded: Sequence[Variable], completed: Sequence[Variable], outcome: Flags) -> Missing | None:
    """None if nothing was."""
    gaps = [(before, after) for before, after in zip(recorded, completed, strict=True) if not before.known.all()]
    if not gaps:
        return None
    lacks = np.array([~before.known for before, _ in gaps])
    groups = pd.Series(outcome).groupby(list(lacks)).agg(["size", "sum"])
    patterns = [
        Pattern([gaps[each][0].name for each in np.flatnonzero(key)], int(patients), int(events))
        for key, patients, events in groups.itertuples()
    ]
    incomplete = np.asarray(lacks.any(axis=0))
    return Missing(
        len(completed[0].values),
        int(incomplete.sum()),
        sorted(patterns, key=lambda pattern: -pattern.patients),
        [
            Imputed(
                before.name,
                int((~before.known).sum()),
                _summary(before.values[before.known], before.categories),
                _summary(after.values[:, ~before.known].ravel(), before.categories),
                bool(before.categories),
            )
            for before, after in gaps
        ],
        baseline_table([Variable("had the event", outcome.astype(float), ("no", "yes")), *recorded], incomplete),
    )


def _summary(values: Floats, categories: Sequence[str]) -> dict[str, float]:
    if categories:
        return {category: float((values == position).mean()) for position, category in enumerate(categories)}
    figures = [values.mean(), values.std(ddof=int(len(values) > 1)), *np.quantile(values, [0.25, 0.5, 0.75])]
    return dict(zip(("mean", "sd", "lower_quartile", "median", "upper_quartile"), map(float, figures), strict=True))
