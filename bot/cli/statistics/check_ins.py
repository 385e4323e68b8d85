"""The check-ins to analyse: from a long-format file, the service's records, or simulated."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cli.statistics.patients import _from_records, describe, load
from bot.cli.statistics.running import Source
from bot.exchange.cohorts.columns import Columns
from scoring.validation.data import DataError
from scoring.validation.learned.simulate import PIVOT_DAY, simulated_check_ins


def load_check_ins(source: Source, named: Sequence[str | None]) -> Columns:
    if source.file:
        return load(source, *named)
    columns = _from_records("The simulated cohort", list(simulated_check_ins())) if source.demo else _from_service()
    return replace(columns, admission_only=source.admission_only)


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
    return replace(_from_records("The service's cohort", cohort.patients), notes=notes)
