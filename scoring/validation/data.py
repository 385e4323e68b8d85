"""The values that every analysis takes, and the least that they must hold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
T = TypeVar("T")

FEWEST_EVENTS = 10
PRECISE_FROM_EVENTS = 100


class DataError(ValueError):
    """These data cannot give an honest answer. The message names the cause."""


@dataclass(frozen=True)
class Variable:
    """One column. Patients run along the last axis; once imputed, the first axis is the completed copies."""

    name: str
    values: Floats
    """Numbers, or positions in `categories`. NaN where missing."""
    categories: tuple[str, ...] = ()
    """The first is the reference. Empty for a number."""
    ordered: bool = False
    """The categories are a scale, from the mildest."""

    @property
    def known(self) -> Flags:
        return ~np.isnan(self.values)

    def among(self, patients: Flags) -> "Variable":
        """These patients alone, without the categories that none of them is in."""
        values = self.values[..., patients]
        if not self.categories:
            return Variable(self.name, values)
        present = np.unique(values[~np.isnan(values)])
        positions = np.where(np.isnan(values), np.nan, np.searchsorted(present, values))
        return Variable(self.name, positions, tuple(self.categories[int(old)] for old in present), self.ordered)

    def columns(self) -> list[tuple[str, Floats]]:
        """As a regression takes it: the number, or an indicator for each category but the reference."""
        if not self.categories:
            return [(self.name, self.values)]
        return [
            (f"{self.name}: {category}", np.where(self.known, self.values == position, np.nan))
            for position, category in enumerate(self.categories)
            if position
        ]


class Progress(Protocol):
    def __call__(self, steps: Sequence[T], description: str, /) -> Iterable[T]: ...


def silently(steps: Sequence[T], description: str, /) -> Iterable[T]:
    return steps


def stacked(scores: Floats, outcome: Flags) -> tuple[Floats, Flags]:
    """The completed copies as one long cohort."""
    return scores.ravel(), np.tile(outcome, len(scores))


def require_events(outcome: Flags) -> None:
    events = int(outcome.sum())
    if min(events, len(outcome) - events) < FEWEST_EVENTS:
        rare = "events" if events < FEWEST_EVENTS else "patients without the event"
        raise DataError(
            f"Too few {rare}: {events:,} of {len(outcome):,} patients had the event. "
            f"At least {FEWEST_EVENTS} with it and {FEWEST_EVENTS} without are needed."
        )


def require_variation(name: str, values: Floats) -> None:
    if np.nanmin(values) == np.nanmax(values):
        raise DataError(f"'{name}' is constant: it has the same value for every patient analysed.")
