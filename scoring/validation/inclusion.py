"""Who is analysed. Everyone who is left out is counted."""

from dataclasses import dataclass

import numpy as np

from scoring.validation.data import DataError, Flags, Floats, require_events


@dataclass(frozen=True)
class Inclusion:
    patients: int
    events: int
    unknown_outcome: int
    unscored: int
    """The outcome is known, but the score is not."""
    deaths_at_home: int = 0
    """The events that were a death with no admission."""


def include(
    outcomes: Floats, scored: Flags | bool = True, deaths: Flags | bool = False
) -> tuple[Flags, Flags, Inclusion]:
    """Which patients to keep, and their outcomes. An unknown outcome (NaN) is never a non-event."""
    known = ~np.isnan(outcomes)
    kept = known & scored
    outcome = outcomes[kept] == 1
    counts = (int(flags.sum()) for flags in (outcome, ~known, known & ~kept, kept & deaths))
    inclusion = Inclusion(len(outcome), *counts)
    try:
        require_events(outcome)
    except DataError as error:
        raise DataError(
            f"{error} Left out: {inclusion.unknown_outcome:,} with an unknown outcome "
            f"and {inclusion.unscored:,} with no score."
        ) from error
    return kept, outcome, inclusion
