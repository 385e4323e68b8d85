"""The patients to analyse: from a file, from the service's own records, or simulated."""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bot.cli.statistics.running import Source
from bot.exchange.cohorts.columns import Columns
from bot.exchange.cohorts.day_28 import past_day_28
from bot.exchange.cohorts.headings import why_not_a_predictor
from bot.exchange.cohorts.one_row_each import one_row_each
from bot.exchange.scores.score_headings import without_place
from bot.exchange.scores.score_values import placeholder_counts
from bot.exchange.tables.cells import header_key
from bot.exchange.tables.dates import DateOrder
from bot.exchange.tables.table import Limits, Row, open_table
from scoring.answers import SCALES
from scoring.recap import OUTCOME_DAYS, Model
from scoring.validation.data import DataError, Variable
from scoring.validation.giveaways import gives_outcome_away
from scoring.validation.performance import age_groups

# Unlike scoring, the statistics hold the whole table in memory.
LIMITS = Limits(file_bytes=200_000_000, rows=1_000_000, cells=40_000_000)
OWN_PREDICTORS = (
    *("age", "sex", "ethnicity", "hypertension", "spo2", "pulse", "temperature", "breathing_rate"),
    *SCALES,
)
SIMULATED = "SIMULATED patients, made up by a seeded program. These figures say nothing about real care."


def usual_model(source: Source) -> str | None:
    """The one that applies to most of the service's own patients. It decides which check-in of each is taken."""
    if source.demo or source.file:
        return None
    from bot.cli.context import open_service
    from bot.services.records.cohort import first_check_ins

    with open_service() as service:
        counts = Counter(record["model"] for record in first_check_ins(service, Model.O2))
    return max(Model, key=counts.__getitem__)


def load(source: Source, *named: str | None, model: str | None = None) -> Columns:
    """`named` are the columns that the user asked for, which help to find the header."""
    return replace(_read(source, named, model), date_order=DateOrder(source.date_order) if source.date_order else None)


def load_patients(source: Source, *named: str | None, model: str | None = None) -> Columns:
    """As `load`, with one row for each patient whose day 28 has passed."""
    columns = load(source, source.id_column, *named, model=model)
    if not source.file:
        return columns
    if source.rows != "all":
        columns = one_row_each(columns, source.outcome, source.outcomes(columns).values, source.id_column, source.rows)
    return past_day_28(columns, source.taken.date() if source.taken else None)


def _read(source: Source, named: Sequence[str | None], model: str | None) -> Columns:
    if source.demo:
        from scoring.validation.simulate import simulated_patients

        return from_records("The simulated cohort", list(simulated_patients()))
    if source.file is None:
        return _from_service(model)
    keys = {header_key(text) for name in (source.outcome, *named) if name for text in (name, without_place(name))}
    stream, name = (sys.stdin.buffer, "standard input") if source.file == "-" else (Path(source.file), source.file)
    with open_table(
        stream, name, wanted=lambda heading: header_key(heading) in keys, limits=LIMITS, repeats=True
    ) as table:
        rows = list(table.rows)
    if faulty := next((row for row in rows if row.fault), None):
        raise DataError(f"{name}, row {faulty.number}: {faulty.fault}.")
    columns = Columns(name, table.header, rows, table.decimal_comma)

    # Even after an error, which these missing values may explain.
    @click.get_current_context().call_on_close
    def count_placeholders() -> None:
        if columns.placeholders:
            click.echo(placeholder_counts(columns.placeholders), err=True)

    return columns


def describe(source: Source, columns: Columns) -> str:
    if source.demo:
        return SIMULATED
    if source.file is None:
        return " ".join(["This service's first check-ins, and what happened within 28 days of onset.", *columns.notes])
    origin = "standard input" if source.file == "-" else Path(source.file).name
    not_measured = f" {placeholder_counts(columns.placeholders)}" if columns.placeholders else ""
    return " ".join([f"Patients from {origin}. {source.outcomes(columns).definition}{not_measured}", *columns.notes])


def groupings(columns: Columns, names: Iterable[str]) -> list[Variable]:
    """Those that are recorded for anyone."""
    found = (
        age_groups(columns.variable(name)) if header_key(name) == "age" else columns.categories(name) for name in names
    )
    return [grouping for grouping in found if grouping.known.any()]


def read_predictors(
    columns: Columns, source: Source, chosen: Sequence[str], excluded: Sequence[str], coded: Sequence[str]
) -> list[Variable]:
    """Those chosen, or else every column of a file, or else what our own check-ins ask."""
    offered = filter(None, columns.names) if source.file else filter(columns.has, OWN_PREDICTORS)
    left_out, categorical = set(map(columns.heading, excluded)), set(map(columns.heading, coded))
    return [
        columns.categories(name) if name in categorical else columns.variable(name)
        for name in dict.fromkeys(map(columns.heading, chosen or offered))
        if name not in left_out
    ]


def choose_predictors(
    columns: Columns,
    source: Source,
    chosen: Sequence[str],
    excluded: Sequence[str],
    coded: Sequence[str],
    kept: Sequence[str] = (),
) -> tuple[list[Variable], dict[str, str]]:
    """As `read_predictors`, less the columns that cannot have been known in time, each with its reason.

    A column that the user named stays, and so does an answer to a check-in.
    """
    if chosen or not source.file:
        return read_predictors(columns, source, chosen, excluded, coded), {}
    doubtful, reasons = doubtful_columns(columns, (*excluded, *kept, *coded))
    predictors = read_predictors(columns, source, (), [*excluded, *reasons], coded)
    outcomes = source.outcomes(columns).values
    for each in predictors:
        if each.name in doubtful and (how := gives_outcome_away(each, outcomes)):
            reasons[each.name] = f"it nearly gives the outcome: {how}"
    return [each for each in predictors if each.name not in reasons], reasons


def doubtful_columns(columns: Columns, named: Iterable[str]) -> tuple[list[str], dict[str, str]]:
    """Those that neither the user nor a check-in vouches for, and the reason for each that its heading rules out."""
    settled = set(map(columns.heading, named))
    doubtful = [
        name for name in columns.names if name and name not in settled and header_key(name) not in OWN_PREDICTORS
    ]
    return doubtful, {name: reason for name in doubtful if (reason := why_not_a_predictor(name))}


def sites_of(columns: Columns, name: str | None) -> Variable | None:
    """The column named, or else `site`, if it is recorded for anyone."""
    sites = columns.categories(name or "site") if name or columns.has("site") else None
    return sites if sites and sites.categories else None


def _from_service(model: str | None) -> Columns:
    from bot.cli.context import open_service
    from bot.services.records.cohort import study_cohort

    with open_service() as service:
        cohort = study_cohort(service, model)
    counts = "; ".join(f"{count:,} {reason}" for reason, count in sorted(cohort.left_out.items()))
    notes = [f"Not in the cohort: {counts}."] if counts else []
    if not cohort.patients:
        lacks = f"has no patients to analyse yet. {notes[0]}" if notes else "has no check-ins yet."
        raise DataError(f"This service {lacks} Give a FILE, or try --demo.")
    records = [{**record, "days": _days(record)} for record in cohort.patients]
    return replace(from_records("The service's cohort", records), notes=notes)


def _days(record: Mapping[str, Any]) -> Any:
    """To admission, or else to death, or else to the end of follow-up, which is day 28 at the latest."""
    if record["admitted"]:
        return record["days_to_admission"]
    return min(record["days_followed"], OUTCOME_DAYS - 1)


def from_records(name: str, records: Sequence[Mapping[str, Any]]) -> Columns:
    header = list(records[0])
    rows = [
        Row(number, ["" if record[key] is None else record[key] for key in header], None)
        for number, record in enumerate(records, 1)
    ]
    return Columns(name, header, rows)
