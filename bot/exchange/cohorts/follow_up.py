"""A long-format table, with one row a check-in: whose each row is, its day, and what became of that patient."""

from dataclasses import dataclass

import numpy as np

from bot.exchange.cohorts.columns import Columns
from bot.exchange.cohorts.dates import in_either_order, read_dates
from bot.exchange.cohorts.headings import is_patient_id
from bot.exchange.cohorts.outcomes import Outcomes
from bot.exchange.tables.cells import Cell, CellError, cell_text, is_missing, parse_number, quoted
from scoring.validation.data import DataError, Flags, Floats, Indices
from scoring.validation.learned.landmark import FollowUp

FURTHEST_DAY = 366


@dataclass(frozen=True)
class Layout:
    """The columns that are not predictors. With `onset`, the two columns of days hold dates."""

    patient: str
    day: str
    outcome: str
    outcome_day: str
    onset: str | None = None


def id_heading(columns: Columns) -> str:
    found = list(filter(is_patient_id, columns.names))
    if len(found) != 1:
        could_be = f" It could be {' or '.join(map(repr, found))}." if found else ""
        raise DataError(f"Say with --id which column of {columns.name} tells patients apart.{could_be}")
    return found[0]


def patient_ids(columns: Columns, name: str) -> list[str]:
    return columns.read(name, _identifier)


def read_follow_up(columns: Columns, layout: Layout, by_row: Outcomes) -> FollowUp:
    """A patient's outcome, its day and their onset may be on every row of theirs, or on only one."""
    for name, option, meaning in (
        (layout.day, "--day", "each check-in's day"),
        (layout.outcome_day, "--outcome-day", "the day of the event"),
    ):
        try:
            columns.heading(name)
        except DataError as error:
            raise DataError(f"{error} Say with {option} which holds {meaning}.") from error
    ids = patient_ids(columns, layout.patient)
    _, patient = np.unique(ids, return_inverse=True)
    if len(ids) and patient.max() + 1 == len(ids):
        raise DataError(
            f"{columns.name} has one row for each {layout.patient!r}. The network needs a row for each check-in, "
            "with the same id on all of a patient's rows."
        )

    def of_patient(name: str, values: Floats) -> Floats:
        return _one_each(columns, name, values, patient)

    if layout.onset:
        names = (layout.onset, layout.day, layout.outcome_day)
        onset, day, last_day = in_either_order(
            columns, lambda order: np.array([read_dates(columns, name, order) for name in names])
        )
        onset = of_patient(layout.onset, onset)[patient]
        _refuse_any(columns, np.isnan(onset), layout.onset, "this patient has no date of onset")
        day, last_day = day - onset + 1, last_day - onset + 1
    else:
        day, last_day = (_days(columns, name) for name in (layout.day, layout.outcome_day))
    _refuse_any(columns, np.isnan(day), layout.day, "it is empty, and every check-in needs its day")
    advice = "Check the year" if layout.onset else "If it is a date, name the date of onset with --onset"
    for name, days in ((layout.day, day), (layout.outcome_day, last_day)):
        _refuse_any(columns, np.abs(days) > FURTHEST_DAY, name, f"it is over a year from onset. {advice}")

    # A death may be on one row alone, which is no disagreement about admission.
    died = patient[by_row.deaths_at_home]
    outcomes, last_day = of_patient(layout.outcome, by_row.recorded), of_patient(layout.outcome_day, last_day)
    died_at_home = np.isin(np.arange(len(outcomes)), died) & (outcomes != 1)
    outcomes[died_at_home] = 1
    _refuse_any(
        columns,
        ((outcomes == 1) & np.isnan(last_day))[patient],
        layout.outcome_day,
        "this patient had the event or died. Give the day, which says whether they were still at home",
    )
    return FollowUp(patient, day.astype(np.intp), outcomes, last_day, died_at_home)


def _identifier(cell: Cell) -> str:
    if is_missing(cell):
        raise CellError("it is empty, and every row needs its patient's id")
    text = "".join(cell_text(cell).casefold().split())
    # A spreadsheet turns 007 into 7, and pandas turns 7 into 7.0.
    return text.removesuffix(".0").lstrip("0") if text.removesuffix(".0").isdecimal() else text


def _days(columns: Columns, name: str) -> Floats:
    def whole(cell: Cell) -> float | None:
        if (day := parse_number(cell, decimal_comma=columns.decimal_comma)) and not day.is_integer():
            raise CellError(f"{quoted(cell)} is not a whole day")
        return day

    advice = " Give the day of illness. For dates, name the date of onset with --onset."
    return np.array(columns.read(name, whole, advice), dtype=float)


def _one_each(columns: Columns, name: str, values: Floats, patient: Indices) -> Floats:
    found = np.full(patient.max(initial=-1) + 1, np.nan)
    rows = np.flatnonzero(~np.isnan(values))
    firsts = rows[np.unique(patient[rows], return_index=True)[1]]
    found[patient[firsts]] = values[firsts]
    if len(differing := rows[values[rows] != found[patient[rows]]]):
        first = firsts[patient[firsts] == patient[differing[0]]][0]
        raise DataError(
            f"{columns.name}, rows {columns.rows[first].number} and {columns.rows[differing[0]].number} are one "
            f"patient's, but differ in {columns.heading(name)!r}. Give one value for the whole illness, on every "
            "row or on only one."
        )
    return found


def _refuse_any(columns: Columns, faulty: Flags, name: str, fault: str) -> None:
    if faulty.any():
        number = columns.rows[int(faulty.argmax())].number
        raise DataError(f"{columns.name}, row {number}, {columns.heading(name)!r}: {fault}.")
