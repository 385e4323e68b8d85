"""RECAP's horizon in a file: whose day 28 has not passed, and what happened after it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import compress

import numpy as np

from bot.exchange.cohorts.columns import Columns
from bot.exchange.cohorts.dates import date_columns, holds_dates, in_either_order, read_dates, today
from bot.exchange.cohorts.headings import is_check_in_date, is_onset, words_of
from bot.exchange.tables.dates import DateOrder
from scoring.recap import OUTCOME_DAYS
from scoring.validation.data import DataError, Flags


def past_day_28(
    columns: Columns, taken: date | None, onset: str | None = None, patients: Sequence[str] | None = None
) -> Columns:
    """An admission is known at once, but staying well only on day 28. So everyone waits, as in the service's cohort.

    `taken` is the day of the extract, of which the file's latest date is otherwise the best evidence.
    `patients` says whose each row is, if they have several.
    """
    heading = onset or next(iter(date_columns(columns, is_onset)), None)
    if not heading:
        return columns
    dated, now = date_columns(columns, bool), today().toordinal()

    def too_soon(order: DateOrder) -> Flags:
        onsets = read_dates(columns, heading, order)
        if taken:
            last = min(taken.toordinal(), now)
        else:
            days = np.concatenate([onsets, *(read_dates(columns, name, order, strict=False) for name in dated)])
            last = days[days <= now].max(initial=0)
        return last - onsets < OUTCOME_DAYS

    waiting = in_either_order(columns, too_soon)
    if not waiting.any():
        return columns
    whose = np.arange(len(waiting)) if patients is None else np.unique(patients, return_inverse=True)[1]
    when = f"on {min(taken, today())}" if taken else "by the file's latest date. If it was taken later, give --taken"
    note = (
        f"Not in the cohort, whatever happened to them: {len(np.unique(whose[waiting])):,} whose day 28, counted "
        f"from {columns.heading(heading)!r}, had not passed {when}."
    )
    if not (rows := list(compress(columns.rows, ~np.isin(whose, whose[waiting])))):
        raise DataError(f"{columns.name} has no patients to analyse yet. {note}")
    return replace(columns, rows=rows, notes=[*columns.notes, note])


def after_day_28(columns: Columns, headings: Sequence[str]) -> Flags:
    """Where these columns, of dates or of days, put an event beyond the horizon.

    A check-in cannot come before onset, so four weeks after it is too late as well.
    """
    late = np.zeros(len(columns.rows), dtype=bool)
    for name in headings:
        late |= _late_dates(columns, name) if holds_dates(columns, name) else _late_days(columns, name)
    return late


def _late_days(columns: Columns, name: str) -> Flags:
    """Onset is day 1, so "day of death" runs one ahead of "days to death". "Days admitted" is neither."""
    days, words = columns.variable(name), set(words_of(name))
    if days.categories or not ("day" in words or ("days" in words and words & {"to", "until"})):
        return np.zeros(len(columns.rows), dtype=bool)
    return days.values - ("day" in words) >= OUTCOME_DAYS


def _late_dates(columns: Columns, name: str) -> Flags:
    starts = date_columns(columns, is_onset) or date_columns(columns, is_check_in_date)
    if not starts:
        return np.zeros(len(columns.rows), dtype=bool)

    def late(order: DateOrder) -> Flags:
        return read_dates(columns, name, order) - read_dates(columns, starts[0], order) >= OUTCOME_DAYS

    return in_either_order(columns, late)
