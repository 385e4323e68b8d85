"""Queries on alerts."""

from collections.abc import Collection, Sequence
from datetime import datetime
from enum import StrEnum

from sqlalchemy import Connection, Text, bindparam, case, cast, select, update

from bot.conversation.events import AlertKind, Attention
from bot.store.prepared import Prepared, update_and_read
from bot.store.sql import Record, insert_new
from bot.store.tables import alerts
from scoring.answers import Level
from scoring.rules import Reason

UNCLOSED = alerts.c.due_at.is_not(None)
"""A constraint makes this the same as `state != 'closed'`, and its index does not grow with the closed alerts."""
DUE = select(alerts).where(alerts.c.due_at <= bindparam("now"), ~alerts.c.in_round).order_by(alerts.c.due_at)
"""The lines of the round are left out, as one alert pages for them all."""

ATTACHED = "attached:"
IS_ATTACHED = alerts.c.open_key == ATTACHED + cast(alerts.c.id, Text)

_LOCKED = select(alerts).with_for_update(key_share=True)
_BY_KEY = Prepared(lambda _: _LOCKED.where(alerts.c.open_key == bindparam("key")))


class AlertState(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    CLOSED = "closed"


class Gathering(StrEnum):
    PAGING = "paging"
    WAITING = "waiting"
    ROUND = "round"
    """An overdue line, for which the round's own alert is paging."""


ATTENTION = case((alerts.c.paging, Attention.PAGE), (alerts.c.in_round, Attention.ROUND), else_=Attention.TASK)


def attention(row: Record) -> Attention:
    return Attention.PAGE if row.paging else Attention.ROUND if row.in_round else Attention.TASK


def reasons(row: Record) -> list[Reason]:
    """Of an alert or a check-in, the most urgent first."""
    return [Reason(reason["code"], Level(reason["level"]), reason["text"]) for reason in row.reasons]


def open_key(kind: AlertKind, patient_id: int | None, phone_id: int | None) -> str:
    return f"{kind}:patient:{patient_id}" if patient_id else f"{kind}:phone:{phone_id or 0}"


def attached_key(alert_id: int) -> str:
    """Once staff have attached its messages. Nothing of the patient's own joins it, so it can be given back."""
    return f"{ATTACHED}{alert_id}"


def lock(db: Connection, alert_id: int) -> Record | None:
    return db.execute(_LOCKED.where(alerts.c.id == alert_id)).first()


def lock_open(db: Connection, key: str) -> Record | None:
    return next(iter(_BY_KEY.rows(db, key=key)), None)


def change(db: Connection, alert_id: int, **values: object) -> Record:
    return update_and_read(db, alerts, alert_id, values)


def add(db: Connection, **values: object) -> None:
    """Does nothing if one with the same `open_key` is there already."""
    db.execute(insert_new(db.dialect.name, alerts), {"state": AlertState.OPEN, "reasons": [], **values})


def any_unclosed(db: Connection) -> bool:
    return db.scalar(select(alerts.c.id).where(UNCLOSED).limit(1)) is not None


def unclosed_about(db: Connection, patient_id: int, phone_ids: Collection[int]) -> Sequence[int]:
    """The patient's own, and any on these phones that name nobody and so may be about them."""
    theirs = (alerts.c.patient_id == patient_id) | (alerts.c.phone_id.in_(phone_ids) & alerts.c.patient_id.is_(None))
    return db.scalars(select(alerts.c.id).where(theirs, UNCLOSED).order_by(alerts.c.id)).all()


def lock_held_by(db: Connection, staff_id: int) -> Sequence[Record]:
    """Those that they own, and those whose ladder is waiting on them."""
    is_climbing = alerts.c.paging & (alerts.c.state == AlertState.OPEN)
    theirs = (alerts.c.owner_id == staff_id) | (is_climbing & (alerts.c.paged_id == staff_id))
    return db.execute(_LOCKED.where(UNCLOSED, theirs)).all()


def latest_paging(db: Connection, staff_id: int) -> int | None:
    """Of those that nobody has accepted, preferring one that has paged this person."""
    theirs = (alerts.c.paged_id == staff_id) | alerts.c.paged_id.is_(None)
    waiting = select(alerts.c.id).where(UNCLOSED, alerts.c.state == AlertState.OPEN, alerts.c.paging)
    return next(iter(db.scalars(waiting.order_by(theirs.desc(), alerts.c.id.desc()).limit(1))), None)


def move_to_phone(db: Connection, patient_id: int, phone_id: int) -> None:
    db.execute(update(alerts).filter_by(patient_id=patient_id).values(phone_id=phone_id))


def take_for_notice(db: Connection, now: datetime) -> int:
    """How many tasks have waited long enough to be mentioned. Each is counted only once."""
    counted = update(alerts).where(alerts.c.notice_at <= now, ~alerts.c.in_round).values(notice_at=None)
    return sum(db.scalars(counted.returning((alerts.c.state == AlertState.OPEN) & ~alerts.c.paging)))


def subjects_of_unclosed(db: Connection, kind: AlertKind, phone_ids: Collection[int]) -> dict[int, set[int | None]]:
    """By phone, the ids of their patients. None is for an alert that names nobody."""
    query = select(alerts.c.phone_id, alerts.c.patient_id).where(alerts.c.phone_id.in_(phone_ids), UNCLOSED)
    subjects: dict[int, set[int | None]] = {}
    for phone_id, patient_id in db.execute(query.filter_by(kind=kind)):
        subjects.setdefault(phone_id, set()).add(patient_id)
    return subjects


def gathered(db: Connection, gathering: Gathering) -> Sequence[Record]:
    """The strangers' alerts that nobody has accepted."""
    return db.execute(
        select(alerts.c.id, alerts.c.paged_for).filter_by(gathering=gathering, state=AlertState.OPEN)
    ).all()
