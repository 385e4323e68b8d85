"""The statistics count each row as a patient. A table in which that is not so is refused, or cut down."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from bot.exchange.cohorts.columns import Columns
from bot.exchange.cohorts.dates import date_columns, in_either_order, read_dates
from bot.exchange.cohorts.headings import is_check_in_date, is_follow_up, is_patient_id
from bot.exchange.scores.score_headings import field_name
from bot.exchange.tables.cells import CellError, cell_text, is_missing, parse_number, quoted
from bot.exchange.tables.dates import DateOrder
from scoring.validation import repeats
from scoring.validation.data import DataError, Floats, Indices, Variable
from scoring.validation.giveaways import gives_outcome_away

TRAITS = ("age", "sex")
MANY_FEWER_SHARE = 0.95
LONGEST_EXACT = 2**53
ADVICE = (
    "Use --rows first or --rows last to keep one row of each. If every row is a different "
    "patient, use --rows all. --id names the column that tells patients apart."
)


@dataclass(frozen=True)
class Coded:
    heading: str
    codes: Indices
    numbers: Floats | None
    """None for text."""

    @property
    def is_measured(self) -> bool:
        """It has fractions, so it is no id."""
        return self.numbers is not None and bool((self.numbers % 1 > 0).any())

    @property
    def is_risk(self) -> bool:
        return self.numbers is not None and self.is_measured and bool(np.nanmax(self.numbers) <= 1)


def one_row_each(columns: Columns, outcome: str, outcomes: Floats, id_column: str | None, keep: str | None) -> Columns:
    """`keep` is "first" or "last". With None, a repeated patient is an error."""
    if not columns.rows:
        return columns
    if id_column:
        found = next(_by_id([_coded(columns, columns.heading(id_column))]), None)
    else:
        others = [_coded(columns, name) for name in columns.names if name and name != columns.heading(outcome)]
        found = next(_by_id(_ids(others, outcomes)), None) or _without_an_id(others, outcomes)
    if not found:
        return columns
    patients, evidence = found
    summary = f"{len(patients):,} rows seem to be {len(np.unique(patients)):,} patients: {evidence}"
    if not keep:
        first, second = (columns.rows[each].number for each in _telling_pair(patients))
        raise DataError(f"In {columns.name}, {summary}, as in rows {first} and {second}. {ADVICE}")

    # A row from before the event may not show it, so what happened comes from whichever row says the most.
    places, by = _in_time_order(columns, patients, keep)
    order = pd.Series(_outcome_codes(outcomes)).iloc[places].groupby(patients[places], sort=False)
    later_columns = [name == columns.heading(outcome) or is_follow_up(name) for name in columns.names]
    rows, pairs = [], sorted(zip(order.head(1).index, order.idxmax(), strict=True))
    for chosen, fullest in pairs:
        cells = zip(columns.rows[chosen].cells, columns.rows[fullest].cells, later_columns, strict=True)
        rows.append(columns.rows[chosen]._replace(cells=[late if is_later else own for own, late, is_later in cells]))
    fewer = replace(columns, rows=rows, notes=[*columns.notes, f"{summary}. The {keep} row of each was kept, {by}."])
    # One kind of repeat can hide another.
    return one_row_each(fewer, outcome, outcomes[[fullest for _, fullest in pairs]], id_column, keep)


def _telling_pair(patients: Indices) -> tuple[int, int]:
    """Copies usually lie a fixed distance from their originals, and rows that are alike by chance do not."""
    gaps = pd.Series(np.arange(len(patients))).groupby(patients).diff()
    gap = int(gaps.mode().iloc[0])
    later = int((gaps == gap).argmax())
    return later - gap, later


def _in_time_order(columns: Columns, patients: Indices, keep: str) -> tuple[Indices, str]:
    """Every row's place, starting from the end that is kept, and what gave the order. A row with no date comes last."""
    step, places = 1 if keep == "first" else -1, np.arange(len(patients))
    dated = date_columns(columns, is_check_in_date)
    if not dated:
        return places[::step], "in the file's order"

    def within_patients(order: DateOrder) -> Indices:
        found = []
        for name in dated:
            days = read_dates(columns, name, order)
            # Rows of one day are taken to run the same way as the rest.
            newest_first = np.sign(pd.Series(days).groupby(patients).diff()).sum() < 0
            found.append(np.lexsort((step * (-places if newest_first else places), step * days, patients)))
        if any((each != found[0]).any() for each in found):
            raise DataError(f"{' and '.join(map(quoted, dated))} put the rows in different orders. Rename all but one.")
        return found[0]

    return in_either_order(columns, within_patients), f"by {quoted(dated[0])}"


def _ids(columns: Sequence[Coded], outcomes: Floats) -> Iterator[Coded]:
    """By its heading, or because the rows that share a value share their outcome, or their age and sex."""
    outcome = _outcome_codes(outcomes)
    traits = _age_and_sex(columns)
    for column in sorted(columns, key=lambda each: not is_patient_id(each.heading)):
        if not repeats.could_identify(column.codes) or is_follow_up(column.heading):
            continue
        is_personal = len(traits) == len(TRAITS) and all(repeats.fixes(column.codes, each) for each in traits)
        if is_patient_id(column.heading) or (
            not column.is_measured and (repeats.fixes(column.codes, outcome) or is_personal)
        ):
            yield column


def _by_id(ids: Iterable[Coded]) -> Iterator[tuple[Indices, str]]:
    for column in ids:
        # A row with no id is a patient of its own.
        patients = np.where(column.codes < 0, -1 - np.arange(len(column.codes)), column.codes)
        if len(np.unique(patients)) < len(patients):
            yield patients, f"{quoted(column.heading)} repeats"


def _without_an_id(columns: Sequence[Coded], outcomes: Floats) -> tuple[Indices, str] | None:
    """Copies, unless runs explain many more of the rows: a run can take in a neighbour by chance."""
    copies, runs = next(_by_likeness(columns, outcomes), None), next(_by_runs(columns, outcomes), None)
    if copies and runs and len(np.unique(runs[0])) < MANY_FEWER_SHARE * len(np.unique(copies[0])):
        return runs
    return copies or runs or next(_by_neighbours(columns, outcomes), None)


def _by_likeness(columns: Sequence[Coded], outcomes: Floats) -> Iterator[tuple[Indices, str]]:
    """Copies, and those that differ in a row number, in one other column, or in every fraction."""
    telling = [each for each in columns if _describes_patient(each, outcomes)]
    whole = [each for each in telling if not each.is_measured]
    for compared in (telling, *([each for each in telling if each is not other] for other in telling), whole):
        if not compared:
            continue
        rows = repeats.alike([each.codes for each in compared])
        patients = repeats.alike([rows, _outcome_codes(outcomes)])
        if repeats.share_outcomes(rows, outcomes) or (compared is telling and _are_too_alike(patients, telling)):
            differing = [each.heading for each in columns if _differs_within(patients, each.codes)]
            apart = f" apart from {', '.join(map(quoted, differing))}" if differing else ""
            yield patients, f"some are copies of others{apart}"


def _are_too_alike(rows: Indices, columns: Sequence[Coded]) -> bool:
    """A risk is made from the other columns, and so may any fraction be. Agreement in those is no coincidence."""
    without_risks = [each.codes for each in columns if not each.is_risk]
    whole = [each.codes for each in columns if not each.is_measured]
    return repeats.beyond_coincidence(rows, without_risks) or repeats.outnumber_near_misses(rows, whole)


def _by_runs(columns: Sequence[Coded], outcomes: Floats) -> Iterator[tuple[Indices, str]]:
    """A patient's check-ins, one under another, with no id."""
    if len(traits := _age_and_sex(columns)) == len(TRAITS):
        runs = repeats.runs(repeats.alike(traits))
        if repeats.could_identify(runs) and repeats.fixes(runs, _outcome_codes(outcomes)):
            yield runs, "one row after another has the same age, sex and outcome"


def _by_neighbours(columns: Sequence[Coded], outcomes: Floats) -> Iterator[tuple[Indices, str]]:
    """As a join leaves them. With few columns, only their place tells such copies from rows that are just alike."""
    outcome, telling = _outcome_codes(outcomes), [each.codes for each in columns if _describes_patient(each, outcomes)]
    if repeats.follow_their_like(outcome, telling):
        yield (
            repeats.runs(repeats.alike([outcome, *telling])),
            "far more rows repeat the one above than chance would give",
        )


def _age_and_sex(columns: Sequence[Coded]) -> list[Indices]:
    named = {field_name(each.heading, {}): each.codes for each in columns}
    return [named[name] for name in TRAITS if name in named]


def _differs_within(patients: Indices, codes: Indices) -> bool:
    return bool(repeats.alike([patients, codes]).max() > patients.max())


def _describes_patient(column: Coded, outcomes: Floats) -> bool:
    """Not a row number, nor what followed from the outcome: rows alike in that would share it without being copies."""
    if is_follow_up(column.heading) or column.codes.max() + 1 in (0, len(column.codes)):
        return False
    positions = np.where(column.codes < 0, np.nan, column.codes)
    categories = () if column.numbers is not None else ("",) * (column.codes.max() + 1)
    return not gives_outcome_away(Variable(column.heading, positions, categories), outcomes)


def _outcome_codes(outcomes: Floats) -> Indices:
    return np.nan_to_num(outcomes, nan=-1).astype(np.intp)


def _coded(columns: Columns, heading: str) -> Coded:
    """Capitals, spaces and a number's form make no difference."""
    position = columns.names.index(heading)
    places, cells = pd.factorize(np.array([row.cells[position] for row in columns.rows], dtype=object))
    texts = [None if is_missing(cell) else "".join(cell_text(cell).split()).casefold() for cell in cells]
    try:
        numbers = np.array([parse_number(cell, decimal_comma=columns.decimal_comma) for cell in cells], dtype=float)
    except CellError:
        numbers = None
    keys = np.array(texts, dtype=object) if numbers is None or (numbers > LONGEST_EXACT).any() else numbers
    codes, _ = pd.factorize(keys, sort=True)
    return Coded(heading, codes[places], None if numbers is None else numbers[places])
