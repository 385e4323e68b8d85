"""What counts as the event. Where it is admission, that is RECAP's outcome: admission or death by day 28."""

from dataclasses import dataclass

import numpy as np

from bot.exchange.cohorts import headings
from bot.exchange.cohorts.columns import Columns
from bot.exchange.cohorts.day_28 import after_day_28
from bot.exchange.cohorts.deaths import as_stated, death_columns, who_died
from scoring.validation.data import Flags, Floats


@dataclass(frozen=True)
class Outcomes:
    recorded: Floats
    """The outcome's own column as 1, 0, or NaN for unknown."""
    died: Flags
    definition: str
    """Sentences for the report."""

    @property
    def values(self) -> Floats:
        return np.where(self.died, 1.0, self.recorded)

    @property
    def deaths_at_home(self) -> Flags:
        at_home: Flags = self.died & (self.recorded != 1)
        return at_home


def read_outcomes(
    columns: Columns,
    name: str,
    event: tuple[str, ...] = (),
    non_event: tuple[str, ...] = (),
    *,
    death: str | None = None,
    admission_only: bool = False,
    is_admission: bool = False,
) -> Outcomes:
    """`death` is the user's word on who died. `is_admission` holds whatever the outcome's heading."""
    recorded, died = columns.events(name, event, non_event), np.zeros(len(columns.rows), dtype=bool)
    name = columns.heading(name)
    is_admission = is_admission or any(map(headings.says_whether_admitted, (name, *event)))
    said, remarks = f"The event: {name}{' is ' if event else ''}{' or '.join(event)}", []

    def in_time(happened: Flags, kind: str, noun: str) -> Flags:
        times = [each for each in columns.names if each != name and headings.says_when(each, kind)]
        if (late := happened & after_day_28(columns, times)).any():
            remarks.append(f"{noun} after day 28, by {_quoted(times)}, are not events: {late.sum():,}.")
        return happened & ~late

    if is_admission:
        recorded = np.where(recorded == 1, in_time(recorded == 1, headings.ADMISSION, "Admissions"), recorded)
    sources = [] if death or headings.mentions_death(name) else death_columns(columns, name)
    if death:
        source, died = as_stated(columns, death)
        sources = [source]
    elif is_admission and not admission_only:
        died = who_died(columns, sources)
    elif sources:
        hint = "" if admission_only else " To count them, name the column with --death."
        remarks.append(f"Deaths in {_quoted(sources)} are not counted as events.{hint}")
        sources = []
    if sources:
        said, died = f"{said}, or a death in {_quoted(sources)}", in_time(died, headings.DEATH, "Deaths")
    return Outcomes(recorded, died, " ".join([f"{said}.", *remarks]))


def _quoted(names: list[str]) -> str:
    return " or ".join(map(repr, names))
