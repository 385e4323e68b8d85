"""The service's own patients as a study cohort: each one's first check-in, and what happened by day 28."""

from collections.abc import Iterator
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import and_, func, select

from bot.services.service import Service
from bot.store.households import age_on
from bot.store.sql import Record
from bot.store.tables import check_ins, patients
from scheduler.window import last_day, local_date
from scoring.answers import SCALES

ANSWERS = ("pulse", "temperature", "breathing_rate", *SCALES)


def first_check_ins(service: Service) -> Iterator[dict[str, Any]]:
    """One row a patient, with no direct identifier. The check-in is the first that a model could score.

    `admitted` is None unless somebody has recorded it, or the patient was still answering from home on day 28.
    """
    theirs = check_ins.alias()
    scored = select(func.min(theirs.c.number)).where(theirs.c.patient_id == patients.c.id, theirs.c.model.is_not(None))
    last_heard = select(func.max(theirs.c.updated_at)).where(theirs.c.patient_id == patients.c.id)
    query = (
        select(
            *(column for column in patients.c if column.name not in ("level", "memory")),
            *(check_ins.c[name] for name in ("answers", "model", "published_risk", "triage_risk", "level")),
            last_heard.scalar_subquery().label("last_heard_at"),
        )
        .select_from(patients)
        .outerjoin(
            check_ins,
            and_(check_ins.c.patient_id == patients.c.id, check_ins.c.number == scored.scalar_subquery()),
        )
        .order_by(patients.c.id)
    )
    with service.database.reading() as db:
        for row in db.execution_options(yield_per=1000).execute(query):
            yield _row(row)


def _row(row: Record) -> dict[str, Any]:
    zone, answers, day_28 = ZoneInfo(row.timezone), row.answers or {}, last_day(row.onset_date)
    last_heard = local_date(row.last_heard_at or row.enrolled_at, zone)
    admitted = False if row.admitted is None and row.last_heard_at and last_heard >= day_28 else row.admitted
    followed = row.died_on or max(
        last_heard, row.admitted_on or last_heard, day_28 if admitted is False else last_heard
    )

    def days(day: date | None) -> int | None:
        return (day - row.onset_date).days if day else None

    return {
        "age": age_on(local_date(row.enrolled_at, zone), row.date_of_birth),
        **{name: getattr(row, name) for name in ("sex", "ethnicity", "site", "hypertension")},
        "spo2": min((answers[name] for name in ("spo2", "spo2_repeat") if name in answers), default=None),
        **{name: answers.get(name) for name in ANSWERS},
        **{name: getattr(row, name) for name in ("model", "published_risk", "triage_risk", "level")},
        "admitted": admitted,
        "died": row.died_on is not None,
        "days_to_admission": days(row.admitted_on),
        "days_to_death": days(row.died_on),
        "days_followed": days(followed),
    }
