"""How the service has done over a run of days. The Figures page and the monthly report both count from here."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Subquery,
    case,
    extract,
    func,
    literal,
    select,
    true,
    union_all,
)

from bot.conversation.events import Attention
from bot.conversation.state import ON_THE_WARD
from bot.store import tables as t
from bot.store.exports import stream
from bot.store.outbox import Delivery
from bot.store.sites import Spellings, has_alert, has_patient
from bot.store.sql import Query, Record
from bot.store.tables.base import Moment
from bot.store.tables.messages import IS_PROMPT

_alert, _patient, _move = t.alerts.c, t.patients.c, t.moves.c


class Wait(StrEnum):
    """What became of an alert's first page."""

    WITHIN_5 = "Within 5 minutes"
    WITHIN_15 = "5 to 15 minutes"
    WITHIN_60 = "15 to 60 minutes"
    LONGER = "Over an hour"
    OPEN = "Not yet accepted"
    CLOSED = "Closed, never accepted"
    ALREADY_ACCEPTED = "Accepted before it paged"


LONGEST_WAITS = {
    Wait.WITHIN_5: timedelta(minutes=5),
    Wait.WITHIN_15: timedelta(minutes=15),
    Wait.WITHIN_60: timedelta(hours=1),
    Wait.LONGER: timedelta.max,
}


def wait_of(length: timedelta) -> Wait:
    return next(wait for wait, longest in LONGEST_WAITS.items() if length <= longest)


def _among(patient_id: ColumnElement[Any], site: Spellings) -> ColumnElement[bool]:
    return true() if site is None else patient_id.in_(select(_patient.id).where(has_patient(site)))


def _between(at: ColumnElement[Any], start: datetime, end: datetime) -> ColumnElement[bool]:
    return (at >= start) & (at < end)


def everyone(db: Connection) -> Iterator[Record]:
    """What is needed to put each patient in their groups."""
    return stream(db, select(*_patient["id", "site", "ethnicity", "date_of_birth", "enrolled_at", "timezone"]))


def referrals(db: Connection, start: datetime, end: datetime) -> Iterator[Record]:
    """The patients enrolled between two times, with what is known of their outcome."""
    last_heard = select(func.max(t.check_ins.c.updated_at)).where(t.check_ins.c.patient_id == _patient.id)
    outcome = _patient["id", "timezone", "onset_date", "status", "admitted", "admitted_on", "died_on"]
    enrolled = select(*outcome, last_heard.scalar_subquery().label("last_heard_at"))
    return stream(db, enrolled.where(_between(_patient.enrolled_at, start, end)))


def responses(db: Connection, start: datetime, end: datetime, site: Spellings) -> tuple[set[int], set[int]]:
    """The patients prompted between two times, and those of them who answered a check-in.

    A prompt is not held against someone who, as we learnt later, had by then been admitted or had died.
    """
    sent, begun = t.outbox.c, t.check_ins.c
    went = sent.status.not_in([Delivery.PENDING, Delivery.CANCELLED])
    prompted = select(sent.patient_id).where(IS_PROMPT, _between(sent.created_at, start, end), went)
    asked = set(db.scalars(prompted.where(_among(sent.patient_id, site))).all())
    heard = db.scalars(select(begun.patient_id).where(_between(begun.started_at, start, end))).all()
    late = select(_move.patient_id).where(_move.happened_at < _move.at, _move.happened_at < end, _move.at > start)
    answered = asked.intersection(heard)
    return asked.difference(db.scalars(late)) | answered, answered


def waits(
    db: Connection, start: datetime, end: datetime, site: Spellings
) -> Iterator[tuple[int | None, Wait, timedelta | None]]:
    """Each alert that first paged between two times: its patient, what became of it, and any time to accept it."""
    paged = select(*_alert["patient_id", "first_paged_at", "accepted_at", "closed_at"])
    paged = paged.where(_between(_alert.first_paged_at, start, end), has_alert(site))
    for patient_id, paged_at, accepted_at, closed_at in stream(db, paged):
        if accepted_at is None:
            yield patient_id, Wait.CLOSED if closed_at else Wait.OPEN, None
        elif accepted_at < paged_at:  # An item taken from the worklist, which paged only later, kept nobody waiting.
            yield patient_id, Wait.ALREADY_ACCEPTED, None
        else:
            yield patient_id, wait_of(accepted_at - paged_at), accepted_at - paged_at


def alerts_opened(db: Connection, since: datetime, site: Spellings) -> dict[Attention, int]:
    """Each counts once, for the most that it came to: a task that paged when it was overdue is a page."""
    opened = select(func.count(), func.count(_alert.first_paged_at)).add_columns(
        func.count().filter(_alert.in_round, _alert.first_paged_at.is_(None))
    )
    total, pages, lines = db.execute(opened.where(_alert.opened_at >= since, has_alert(site))).one()
    return {Attention.PAGE: pages, Attention.TASK: total - pages - lines, Attention.ROUND: lines}


def _stays(start: datetime, end: datetime, now: datetime, site: Spellings) -> Subquery:
    """Each unbroken time on the ward, from enrolment or a return, cut to the period as `seconds`.

    `left_at` is None while it lasts. `status` is the one that ended it, if a move records one.
    """
    leaving, other = t.moves.alias(), t.moves.alias()
    theirs = select(other).where(other.c.patient_id == _patient.id, other.c.happened_at.is_not(None))
    theirs = theirs.correlate_except(other).limit(1)

    def stay(source: FromClause, began_at: ColumnElement[Any], *after: ColumnElement[bool]) -> Query:
        leaves = theirs.with_only_columns(other.c.id).where(other.c.status.not_in(ON_THE_WARD), *after)
        left_at = func.coalesce(leaving.c.happened_at, _patient.left_at).label("left_at")
        return (
            select(_patient.id.label("patient_id"), began_at.label("began_at"), left_at, leaving.c.status)
            .select_from(source.outerjoin(leaving, leaving.c.id == leaves.order_by(other.c.id).scalar_subquery()))
            .where(began_at < end, _patient.left_at.is_(None) | (_patient.left_at >= start), has_patient(site))
        )

    # Undoing an admission deletes its move, and leaves a return that follows no departure.
    was = theirs.with_only_columns(other.c.status).where(other.c.id < _move.id).order_by(other.c.id.desc())
    is_return = _move.status.in_(ON_THE_WARD) & was.scalar_subquery().not_in(ON_THE_WARD)
    returns = stay(t.moves.join(t.patients), _move.happened_at, other.c.id > _move.id).where(is_return)
    each = union_all(stay(t.patients, _patient.enrolled_at), returns).subquery().c
    since = case((each.began_at > start, each.began_at), else_=literal(start, Moment))
    until = case((each.left_at < end, each.left_at), else_=literal(min(end, now), Moment))
    seconds = (extract("epoch", until) - extract("epoch", since)).label("seconds")
    return select(*each, seconds).where(func.coalesce(each.left_at, literal(end, Moment)) >= start).subquery()


def stays(db: Connection, start: datetime, end: datetime, now: datetime) -> Iterator[Record]:
    return stream(db, select(_stays(start, end, now, None)))


def time_on_the_ward(db: Connection, since: datetime, now: datetime, site: Spellings) -> timedelta:
    """Of all patients together."""
    return timedelta(seconds=float(db.scalar(select(func.sum(_stays(since, now, now, site).c.seconds))) or 0))


def patients_by_alerts(db: Connection, since: datetime, site: Spellings) -> dict[int, int]:
    """Of those who were on the ward in the period, how many had each number of alerts."""
    theirs = select(func.count()).where(_alert.patient_id == _patient.id, _alert.opened_at >= since).scalar_subquery()
    present = _patient.left_at.is_(None) | (_patient.left_at >= since)
    each = select(theirs.label("alerts")).select_from(t.patients).where(present, has_patient(site)).subquery()
    return {row[0]: row[1] for row in db.execute(select(each.c.alerts, func.count()).group_by(each.c.alerts))}


def alert_outcomes(db: Connection, since: datetime, site: Spellings) -> dict[str, int]:
    closed = select(_alert.outcome, func.count()).where(_alert.closed_at >= since, has_alert(site))
    return {row[0]: row[1] for row in db.execute(closed.group_by(_alert.outcome))}


def departures(db: Connection, start: datetime, end: datetime, site: Spellings) -> Iterator[Record]:
    """The patient and status of every one, whether or not they came back."""
    left = select(_move.patient_id, _move.status).where(_between(_move.happened_at, start, end))
    return stream(db, left.where(_move.status.not_in(ON_THE_WARD), _among(_move.patient_id, site)))
