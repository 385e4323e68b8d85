"""The service's own patients as a study cohort: each one's first check-in, and what happened by day 28.

The statistics and the research file all take their patients from here.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Any
from zoneinfo import ZoneInfo

from bot.exchange.cohorts.ethnicity import census_group
from bot.services.records.findings import WardFindings
from bot.services.records.readings import acted_on
from bot.services.service import Service
from bot.store import exports
from bot.store.households import age_on
from bot.store.sql import Record
from scheduler.window import local_date
from scoring.answers import SCALES, Diagnosis
from scoring.recap import Model, outcome_day

ANSWERS = ("pulse", "temperature", "breathing_rate", *SCALES)


class LeftOut(StrEnum):
    """Each reads on from a count of patients."""

    OTHER_DIAGNOSIS = "whose illness is not COVID-19"
    TOO_SOON = "whose day 28 has not passed"
    NO_CHECK_IN = "with no scored check-in by day 28"
    EVENT_FIRST = "admitted or dead before their first check-in"


@dataclass(frozen=True)
class Cohort:
    patients: list[dict[str, Any]]
    """One row each, with no direct identifier."""
    left_out: Counter[LeftOut]


def study_cohort(service: Service, model: str | None = None) -> Cohort:
    everyone = list(_everyone(service, model))
    return Cohort(
        [each for each in everyone if isinstance(each, dict)],
        Counter(each for each in everyone if isinstance(each, LeftOut)),
    )


def first_check_ins(service: Service, model: str | None = None) -> Iterator[dict[str, Any]]:
    """The cohort's rows, one at a time."""
    return (each for each in _everyone(service, model) if isinstance(each, dict))


def _everyone(service: Service, model: str | None) -> Iterator[dict[str, Any] | LeftOut]:
    """The check-in is the first that a model could score.

    For RECAP-O2 it is the first with a reading, if that came in time: a first assessment often has none.
    """
    now = service.clock()
    with service.database.reading() as db:
        own = WardFindings(db, service.context.protocol)
        later = exports.first_check_ins(db, model) if model == Model.O2 else ()
        with_reading = {row.id: row for row in later if not why_left_out(row, now)}
        for first in exports.first_check_ins(db):
            yield why_left_out(first, now) or cohort_row(own.check_in(with_reading.get(first.id, first)))


def why_left_out(row: Record, now: datetime) -> LeftOut | None:
    """For a row of `exports.first_check_ins`.

    An admission is known at once, but staying well only on day 28. So everyone waits until then, whatever happened.
    """
    zone, day_28 = ZoneInfo(row.timezone), outcome_day(row.onset_date)
    if row.diagnosis != Diagnosis.COVID:
        return LeftOut.OTHER_DIAGNOSIS
    if local_date(now, zone) <= day_28:
        return LeftOut.TOO_SOON
    if not row.started_at or (checked_in := local_date(row.started_at, zone)) > day_28:
        return LeftOut.NO_CHECK_IN
    # Staff give only the day. On the same day the check-in came first, unless the admission was already on record.
    on_record = row.admitted_on and row.admission_recorded_at and row.admission_recorded_at < row.started_at
    if on_record or any(day and day < checked_in for day in (row.admitted_on, row.died_on)):
        return LeftOut.EVENT_FIRST
    return None


def was_admitted(row: Record) -> bool | None:
    """Within 28 days of onset. None unless it was recorded, or they were still answering from home on day 28."""
    day_28 = outcome_day(row.onset_date)
    if row.admitted_on:
        return bool(row.admitted_on <= day_28)
    heard = row.last_heard_at and local_date(row.last_heard_at, ZoneInfo(row.timezone)) >= day_28
    admitted: bool | None = False if row.admitted is None and heard else row.admitted
    return admitted


def died_at_home(row: Record) -> bool:
    """Within 28 days of onset, with no admission on record."""
    return bool(row.died_on and row.died_on <= outcome_day(row.onset_date) and not was_admitted(row))


def cohort_row(row: Record) -> dict[str, Any]:
    zone, answers, day_28 = ZoneInfo(row.timezone), row.answers or {}, outcome_day(row.onset_date)
    last_heard = local_date(row.last_heard_at or row.enrolled_at, zone)
    admitted = was_admitted(row)
    followed = row.died_on or max(
        last_heard, row.admitted_on or last_heard, day_28 if admitted is False else last_heard
    )

    def days(day: date | None) -> int | None:
        return (day - row.onset_date).days if day else None

    return {
        "age": age_on(local_date(row.enrolled_at, zone), row.date_of_birth),
        "sex": row.sex,
        "ethnicity": census_group(row.ethnicity),
        **{name: getattr(row, name) for name in ("site", "hypertension")},
        **{name: acted_on(answers, name) for name in ("spo2", *ANSWERS)},
        **{name: getattr(row, name) for name in ("model", "published_risk", "triage_risk", "level")},
        "admitted": admitted,
        "died": row.died_on is not None,
        "days_to_admission": days(row.admitted_on),
        "days_to_death": days(row.died_on),
        "days_followed": days(followed),
        "died_at_home": died_at_home(row),
    }
