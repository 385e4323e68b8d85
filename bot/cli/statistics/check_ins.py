"""The check-ins to analyse: from a long-format file, the service's records, or simulated."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from bot.cli.statistics.patients import describe, doubtful_columns, from_records, load, read_predictors
from bot.cli.statistics.running import Source
from bot.exchange.cohorts.columns import Columns
from scoring.validation.data import DataError
from scoring.validation.learned.landmark import FollowUp, Histories, at_landmark, giveaways, histories
from scoring.validation.learned.simulate import PIVOT_DAY, simulated_check_ins


def load_check_ins(source: Source, named: Sequence[str | None]) -> Columns:
    if source.file:
        return load(source, *named)
    return from_records("The simulated cohort", list(simulated_check_ins())) if source.demo else _from_service()


def read_histories(
    columns: Columns,
    source: Source,
    follow_up: FollowUp,
    landmark: int,
    chosen: Sequence[str],
    excluded: Sequence[str],
    coded: Sequence[str],
) -> tuple[Histories, dict[str, str], dict[str, str]]:
    """With the columns that were left out and why, and those that stay although they nearly give the outcome.

    As in `choose_predictors`, a column that the user named stays, and so does an answer to a check-in.
    """
    rows, at_home = at_landmark(follow_up, landmark)
    # Later rows are never read as predictors, so they cannot even decide what kind of column one is.
    in_time = replace(columns, rows=list(compress(columns.rows, rows)))
    doubtful, left_out = doubtful_columns(columns, (*excluded, *coded)) if source.file and not chosen else ([], {})
    predictors = read_predictors(in_time, source, chosen, [*excluded, *left_out], coded)
    suspect = giveaways(follow_up, rows, predictors)
    left_out |= {name: f"it nearly gives the outcome: {suspect.pop(name)}" for name in doubtful if name in suspect}
    kept = [each for each in predictors if each.name not in left_out]
    return histories(follow_up, rows, at_home, kept), left_out, suspect


def describe_check_ins(source: Source, columns: Columns) -> str:
    if source.demo:
        return f"{describe(source, columns)} In them, only the trend up to day {PIVOT_DAY} foretells admission."
    if source.file:
        return describe(source, columns)
    return " ".join(["This service's check-ins, and what happened within 28 days of onset.", *columns.notes])


def _from_service() -> Columns:
    from bot.cli.context import open_service
    from bot.services.records.daily_cohort import daily_cohort

    with open_service() as service:
        cohort = daily_cohort(service)
    notes = [f"Not in the cohort: {count:,} {reason}." for reason, count in sorted(cohort.left_out.items())]
    if not cohort.patients:
        raise DataError(
            " ".join(["This service has no patients to analyse yet.", *notes, "Give a FILE, or try --demo."])
        )
    return replace(from_records("The service's cohort", cohort.patients), notes=notes)
