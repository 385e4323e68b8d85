"""Reading a patient's check-ins back to judge them again, and storing that one was corrected."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, update

from bot.conversation.state import CheckIn, Progress, Source
from bot.store import alerts, records
from bot.store.sql import Record
from bot.store.tables import check_ins, submissions
from scoring.answers import Answers, Level, OwnAnswer
from scoring.recap import Model
from scoring.triage import Assessment

ANSWERS = TypeAdapter(Answers)


def own_answers(stored: Mapping[str, Any]) -> tuple[OwnAnswer, ...]:
    """Those to the service's own questions, from a check-in's stored answers."""
    return ANSWERS.validate_python({"own": stored["own"]}).own if "own" in stored else ()


def stay(db: Connection, patient: Record, current: CheckIn | None) -> list[CheckIn]:
    """Oldest first, ending with `current`, which is the one in their memory."""
    earlier = [_closed(row) for row in records.check_ins(db, patient) if not current or row.number != current.number]
    return [*earlier, current] if current else earlier


def _closed(row: Record) -> CheckIn:
    """It is too late for a reading, or for the repeat of one."""
    level, model = row.level and Level(row.level), row.model and Model(row.model)
    risks = (row.published_risk, row.triage_risk)
    return CheckIn(
        number=row.number,
        source=Source(row.source),
        started_at=row.started_at,
        updated_at=row.updated_at,
        full=False,
        progress=Progress(row.progress),
        answers=ANSWERS.validate_python(row.answers),
        assessment=Assessment(level, tuple(alerts.reasons(row)), model, *risks, row.protocol_version),
        spo2_missed=model is Model.GP or any(reason["code"] == "no_reading" for reason in row.reasons),
        repeat_overdue=True,
    )


def mark(db: Connection, patient_id: int, number: int, now: datetime) -> None:
    db.execute(update(check_ins).filter_by(patient_id=patient_id, number=number).values(corrected_at=now))


def withdraw(db: Connection, patient_id: int, number: int) -> None:
    """Its assessments stay. The same answers, sent again, are no longer taken for a retry."""
    db.execute(delete(check_ins).filter_by(patient_id=patient_id, number=number))
    db.execute(delete(submissions).filter_by(patient_id=patient_id, check_in=number))
