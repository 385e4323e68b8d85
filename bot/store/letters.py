"""Letters for the GP, and the one rule for when a letter is due.

Each part of the record that a letter reports can be boiled down to a short text, its mark. The marks are stored when a
letter is sent, and a new letter is due once one of them differs. So code that changes a patient can ignore letters.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import reduce
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Text, cast, delete, func, insert, literal, or_, select

from bot.conversation.events import AlertKind
from bot.conversation.state import ON_THE_WARD, Channel
from bot.store import sites
from bot.store import tables as t
from bot.store.outbox import Delivery, Kind
from bot.store.sql import Query, Record
from scoring.answers import Diagnosis

_patient, _alert, _mark, _follow_up = t.patients.c, t.alerts.c, t.letter_marks.c, t.follow_ups.c

CARE_GIVEN = ("seen_in_person", "treatment_started", "sent_to_hospital")
"""The outcomes that make any alert a clinical event."""
TOLD_US = ("urgent", "self_harm", "in_hospital", "ambulance_coming")
"""The codes of the reasons that do."""
_IS_CLINICAL = or_(
    _alert.kind == AlertKind.CLINICAL,
    _alert.outcome.in_(CARE_GIVEN),
    (_alert.kind == AlertKind.DEATH) & _alert.closed_at.is_(None),  # Once it is settled, the outcome says what is true.
    _alert.kind.in_([AlertKind.HELP, AlertKind.NEWS, AlertKind.UNREAD])
    & or_(*(cast(_alert.reasons, Text).contains(f'"{code}"') for code in TOLD_US)),
)
_DETAILS = (
    *("name", "date_of_birth", "sex", "nhs_number", "gp", "onset_date"),
    *("hypertension", "pregnant", "home_oxygen", "shielding", "risk_factors"),
    *("not_for_admission", "own_advice", "usual_spo2", "usual_spo2_reason", "usually_confused", "unconfirmed"),
    *("cannot_walk", "fluid_limit", "plan"),
)


def _joined(*values: ColumnElement[Any]) -> ColumnElement[str]:
    texts: list[ColumnElement[str]] = [func.coalesce(cast(value, Text), "") for value in values]
    return reduce(lambda first, second: first + "|" + second, texts)


def _times(*actions: str) -> ColumnElement[int]:
    done = select(func.count()).where(t.audit.c.patient_id == _patient.id, t.audit.c.action.in_(actions))
    return done.scalar_subquery()


# Only staff change these, so they are worked out only for a patient whose version has moved.
_MARKS_BY_STAFF = {
    "outcome": _joined(_patient.admitted_on, _patient.died_on, _times("patient.admission", "patient.sent_to_hospital")),
    "corrections": _joined(_times("patient.correction")),
    # The usual diagnosis adds nothing, so that the marks of letters sent before there was one still match.
    "details": _joined(*_patient[_DETAILS]) + func.coalesce(func.nullif(_patient.diagnosis, Diagnosis.COVID), ""),
    "follow_up": _joined(_times("patient.follow_up")),
}
_MARKS: dict[str, ColumnElement[str]] = _MARKS_BY_STAFF | {
    "check_ins": _joined(
        select(_joined(t.check_ins.c.number, t.check_ins.c.updated_at))
        .where(t.check_ins.c.patient_id == _patient.id)
        .order_by(t.check_ins.c.number.desc())
        .limit(1)
        .scalar_subquery()
    ),
    "alerts": select(_joined(func.count(), func.count(_alert.closed_at)))
    .where(_alert.patient_id == _patient.id, _IS_CLINICAL)
    .scalar_subquery(),
}
_CHANGES = {"stay": _mark.left_at.is_distinct_from(_patient.left_at)} | {
    name: (_mark.version != _patient.version if name in _MARKS_BY_STAFF else _mark.version.is_not(None))
    & (_mark[name] != mark)
    for name, mark in _MARKS.items()
}
_HAS_LEFT = _patient.status.not_in(ON_THE_WARD)
_IS_DUE = _HAS_LEFT & or_(*_CHANGES.values())
_HOW_IT_ENDED = _joined(_patient.status, _patient.left_at, _MARKS["outcome"])
_FOLLOW_UP_STANDS = _follow_up.written_for == _HOW_IT_ENDED


class Standing(NamedTuple):
    is_due: bool
    changes: list[str]
    """The parts of the record that have changed since the last letter, or since none was needed."""
    last_sent_at: datetime | None
    not_needed: str | None
    has_follow_up: bool
    """One that was written for the stay as it has now ended."""


def standings(db: Connection, patient_ids: Sequence[int]) -> dict[int, Standing]:
    last_sent = select(func.max(t.letters.c.sent_at)).where(t.letters.c.patient_id == _patient.id).scalar_subquery()
    facts = (_patient.id, _IS_DUE, _mark.version, last_sent, _mark.not_needed, _FOLLOW_UP_STANDS)
    query: Query = select(*facts, *_CHANGES.values())
    query = query.select_from(t.patients.outerjoin(t.letter_marks).outerjoin(t.follow_ups))
    found = {}
    for id_, is_due, version, sent_at, not_needed, stands, *changed in db.execute(
        query.where(_patient.id.in_(patient_ids))
    ):
        changes = [name for name, has_changed in zip(_CHANGES, changed, strict=True) if version and has_changed]
        found[id_] = Standing(bool(is_due), changes, sent_at, not_needed, bool(stands))
    return found


def due_ids(db: Connection, site: sites.Spellings) -> Sequence[int]:
    """Whoever left longest ago comes first."""
    due = select(_patient.id).outerjoin(t.letter_marks).where(sites.has_patient(site), _IS_DUE)
    return db.scalars(due.order_by(_patient.left_at, _patient.id)).all()


def mark(db: Connection, patient_id: int, not_needed: str | None = None) -> None:
    """No letter is due for the record as it now stands. Lock the patient first."""
    values = {"patient_id": _patient.id, "left_at": _patient.left_at, "version": _patient.version, **_MARKS}
    now: Query = select(*values.values(), literal(not_needed, Text)).where(_patient.id == patient_id)
    db.execute(delete(t.letter_marks).filter_by(patient_id=patient_id))
    db.execute(insert(t.letter_marks).from_select([*values, "not_needed"], now))


def follow_up(db: Connection, patient_id: int) -> Record | None:
    """With `stands`, which is false if the stay has ended differently since it was written."""
    found = select(t.follow_ups, _FOLLOW_UP_STANDS.label("stands")).join_from(t.follow_ups, t.patients)
    return db.execute(found.where(_patient.id == patient_id)).first()


def set_follow_up(db: Connection, patient_id: int, **values: object) -> None:
    written_for = db.scalar(select(_HOW_IT_ENDED).where(_patient.id == patient_id))
    db.execute(delete(t.follow_ups).filter_by(patient_id=patient_id))
    db.execute(insert(t.follow_ups), {**values, "patient_id": patient_id, "written_for": written_for})


def sent(db: Connection, patient_id: int) -> Sequence[Record]:
    """Oldest first, numbered from 1."""
    return db.execute(select(t.letters).filter_by(patient_id=patient_id).order_by(t.letters.c.number)).all()


def add(db: Connection, row: Mapping[str, object]) -> None:
    db.execute(insert(t.letters), dict(row))


def clinical_alerts(db: Connection, patient_id: int) -> Sequence[Record]:
    """Only those that name the patient: one about their phone may be about someone else."""
    return db.execute(select(t.alerts).where(_alert.patient_id == patient_id, _IS_CLINICAL).order_by(_alert.id)).all()


def prompts(db: Connection, patient: Record) -> Sequence[Record]:
    """When each check-in was asked for, and whether that `failed`. For a patient whom staff ring, when it fell due."""
    message = t.outbox.c
    went = message.status.not_in([Delivery.PENDING, Delivery.CANCELLED]) | (message.channel == Channel.TELEPHONE)
    theirs = select(message.created_at.label("at"), (message.status == Delivery.FAILED).label("failed")).where(
        message.phone_id.in_([patient.phone_id, *patient.former_phone_ids]), message.patient_id == patient.id
    )
    return db.execute(theirs.where(message.kind == Kind.PROMPT, went).order_by(message.id)).all()
