"""Loading a phone's conversation and storing it again."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter
from sqlalchemy import Connection, and_, bindparam, or_, select

from bot.conversation.events import AlertKind, Judged
from bot.conversation.names import first_name
from bot.conversation.state import (
    ON_THE_WARD,
    CarePlan,
    Channel,
    Household,
    Memory,
    OpenAlert,
    OutOfTouch,
    Patient,
    PhoneMemory,
    Status,
)
from bot.store.alerts import IS_ATTACHED, UNCLOSED, AlertState
from bot.store.prepared import Prepared, Write, inserted, replaced, updated, write
from bot.store.sql import Record, insert_new
from bot.store.tables import alerts, assessments, check_ins, moves, patients, phones
from scoring.answers import Diagnosis, Level, Profile, Sex

# For this long after leaving the ward, a patient is still known by their phone. Then they are a stranger.
REMEMBERED = timedelta(days=28)

MEMORY = TypeAdapter(Memory)
PHONE_MEMORY = TypeAdapter(PhoneMemory)

_naming = patients.alias("naming")
IS_SECOND = select(_naming.c.id).where(_naming.c.second_phone == phones.c.number).exists()
"""Of a row of `phones`: some patient has given it as their second contact's."""
# FOR NO KEY UPDATE, which lets other transactions add rows that refer to the phone.
_LOCKED = select(phones, IS_SECOND.label("is_second")).with_for_update(key_share=True, of=phones)
_BY_NUMBER = Prepared(lambda _: _LOCKED.where(phones.c.number == bindparam("number")))
_BY_ID = Prepared(lambda _: _LOCKED.where(phones.c.id == bindparam("id")))
_PATIENT_COLUMNS = """id phone_id name known_as date_of_birth sex hypertension pregnant home_oxygen has_oximeter
    usual_spo2 channel language timezone prompt_times ends_at left_at status next_prompt_at level last_level
    out_of_touch memory not_for_admission own_advice usually_confused unconfirmed cannot_walk fluid_limit diagnosis"""
PATIENTS = (
    select(
        *(patients.c[name] for name in _PATIENT_COLUMNS.split()),
        *(alerts.c[name] for name in ("state", "paging", "due_at", "paged_for", "paged_spo2", "in_round")),
    )
    .outerjoin(
        alerts,
        and_(alerts.c.patient_id == patients.c.id, alerts.c.kind == AlertKind.CLINICAL, UNCLOSED, ~IS_ATTACHED),
    )
    .order_by(patients.c.id)
)
_ON_PHONE = Prepared(lambda _: PATIENTS.where(patients.c.phone_id == bindparam("phone_id")))


def find_phone(db: Connection, phone_id: int) -> Record | None:
    return db.execute(select(phones).filter_by(id=phone_id)).first()


def lock_phone(db: Connection, phone_id: int) -> Record:
    return _BY_ID.rows(db, id=phone_id)[0]


def lock_known(db: Connection, phone_id: int | None, number: str | None) -> Record | None:
    """By its id, or else by its number. A new one is not added."""
    return next(iter(_BY_ID.rows(db, id=phone_id) if phone_id else _BY_NUMBER.rows(db, number=number)), None)


def lock_phones(db: Connection, phone_ids: Collection[int], *, only_free: bool = False) -> Sequence[Record]:
    """`only_free` passes over those that somebody else is working on."""
    return db.execute(
        select(phones).where(phones.c.id.in_(phone_ids)).with_for_update(key_share=True, skip_locked=only_free)
    ).all()


def lock_number(db: Connection, number: str) -> Record:
    """Adds the phone if it is new."""
    return (_BY_NUMBER.rows(db, number=number) or lock_numbers(db, [number]))[0]


def lock_numbers(db: Connection, numbers: Collection[str]) -> Sequence[Record]:
    db.execute(insert_new(db.dialect.name, phones), [{"number": n} for n in sorted(numbers)])
    return db.execute(_LOCKED.where(phones.c.number.in_(numbers)).order_by(phones.c.number)).all()


def lock_sender(db: Connection, address: str, spellings: Sequence[str], user_id: str | None) -> Record:
    """The patient's phone that this sender is, by its exact address, its WhatsApp id or another spelling."""
    if not spellings and not user_id:
        return lock_number(db, address)
    matches = or_(phones.c.number.in_([address, *spellings]), phones.c.whatsapp_id == (user_id or address))
    has_patient = select(patients.c.id).where(patients.c.phone_id == phones.c.id).exists()
    found = db.execute(_LOCKED.where(matches, has_patient | IS_SECOND).order_by(phones.c.id)).all()
    best = min(found, key=lambda row: (row.number != address, row.whatsapp_id != user_id), default=None)
    return best or lock_number(db, address)


def wake_at(db: Connection, phone_id: int, at: datetime) -> None:
    write(db, updated(phones, phone_id, {"wake_at": at}))


def patient_rows(db: Connection, phone_id: int) -> Sequence[Record]:
    return _ON_PHONE.rows(db, phone_id=phone_id)


def patient_rows_by_phone(db: Connection, phone_ids: Collection[int]) -> dict[int, list[Record]]:
    by_phone: dict[int, list[Record]] = {phone_id: [] for phone_id in phone_ids}
    for row in db.execute(PATIENTS.where(patients.c.phone_id.in_(phone_ids))):
        by_phone[row.phone_id].append(row)
    return by_phone


def load(db: Connection, phone: Record, now: datetime, including: int | None = None) -> Household:
    return household(phone, patient_rows(db, phone.id), now, including)


def household(phone: Record, rows: Iterable[Record], now: datetime, including: int | None = None) -> Household:
    """`including` is a patient to load even though the phone no longer speaks for them."""
    rows = list(rows)
    latest = {_person(row): row.id for row in rows}
    members = [
        row
        for row in rows
        if row.status in ON_THE_WARD
        or row.id == including
        or (is_remembered(row, now) and latest[_person(row)] == row.id)
    ]
    memory = PHONE_MEMORY.validate_json(phone.memory)
    home = tuple(patient(row, now) for row in members)
    declined = tuple(
        patient(row, now)
        for row in rows
        if row.status == Status.DECLINED
        and row.ends_at > now
        and row.id != including
        and latest[_person(row)] == row.id
    )
    return Household(phone.id, home, phone.opted_out, phone.blocked, memory, phone.wake_at, declined=declined)


def _person(row: Record) -> tuple[str, date]:
    """The same for each of one person's stays, whatever they liked to be called in it."""
    return first_name(row.name), row.date_of_birth


def usual_spo2(row: Record) -> int | None:
    """The one that readings are judged by."""
    return None if "usual_spo2" in row.unconfirmed else row.usual_spo2


def _care_plan(row: Record) -> CarePlan:
    confused = row.usually_confused and "usually_confused" not in row.unconfirmed
    return CarePlan(row.not_for_admission, row.own_advice, confused, row.cannot_walk, row.fluid_limit)


def is_remembered(row: Record, now: datetime) -> bool:
    return row.status in (Status.DISCHARGED, Status.ADMITTED) and now - row.left_at < REMEMBERED


def age_on(day: date, born: date) -> int:
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


def profile(row: Record, today: date) -> Profile:
    return Profile(
        age=age_on(today, row.date_of_birth),
        sex=Sex(row.sex),
        hypertension=row.hypertension,
        has_oximeter=row.has_oximeter,
        usual_spo2=usual_spo2(row),
        pregnant=row.pregnant,
        home_oxygen=row.home_oxygen,
        diagnosis=Diagnosis(row.diagnosis),
    )


@lru_cache(maxsize=1024)
def prompt_times(stored: str) -> tuple[time, ...]:
    return tuple(map(time.fromisoformat, stored.split(",")))


def open_alert(row: Record) -> OpenAlert:
    accepted = row.state == AlertState.ACCEPTED
    return OpenAlert(row.paging, accepted, row.due_at, frozenset(row.paged_for), row.paged_spo2, row.in_round)


def patient(row: Record, now: datetime) -> Patient:
    zone = ZoneInfo(row.timezone)
    return Patient(
        id=row.id,
        known_as=row.known_as,
        birth_year=row.date_of_birth.year,
        language=row.language,
        zone=zone,
        channel=Channel(row.channel),
        prompt_times=prompt_times(row.prompt_times),
        ends_at=row.ends_at,
        profile=profile(row, now.astimezone(zone).date()),
        status=Status(row.status),
        next_prompt_at=row.next_prompt_at,
        level=row.level and Level(row.level),
        last_level=row.last_level and Level(row.last_level),
        out_of_touch=None if row.out_of_touch in (None, OutOfTouch.OVERDUE) else OutOfTouch(row.out_of_touch),
        alert=open_alert(row) if row.state else None,
        memory=MEMORY.validate_json(row.memory),
        name=row.name,
        plan=_care_plan(row),
    )


def changes(before: Household, after: Household, now: datetime, **phone_columns: object) -> Iterator[Write]:
    """A patient's status and next prompt are written only if they changed, as the prompt sweep takes no phone lock."""
    # Each answer puts the deadlines back a little. Waking early does no harm, and saves a write on most turns.
    due, stored = after.wake_at, before.stored_wake_at
    if due != stored and not (due and stored and now < stored < due):
        phone_columns["wake_at"] = due
    if (after.opted_out, after.blocked) != (before.opted_out, before.blocked):
        phone_columns |= {"opted_out": after.opted_out, "blocked": after.blocked}
    if after.memory != before.memory:
        phone_columns["memory"] = PHONE_MEMORY.dump_json(after.memory, exclude_defaults=True).decode()
    if phone_columns:
        yield updated(phones, after.phone_id, phone_columns)
    were = {each.id: each for each in before.patients + before.declined}
    for new in after.patients:
        old = were[new.id]
        if new == old:
            continue
        values: dict[str, Any] = {
            "level": new.level,
            "last_level": new.last_level,
            "out_of_touch": new.out_of_touch or (OutOfTouch.OVERDUE if new.memory.is_overdue else None),
            "has_oximeter": new.profile.has_oximeter,
            "memory": MEMORY.dump_json(new.memory, exclude_defaults=True).decode(),
        }
        if new.status is not old.status:
            values |= {"status": new.status, "left_at": None if new.status in ON_THE_WARD else now}
            if not {old.status, new.status} <= ON_THE_WARD:
                yield inserted(moves, {"patient_id": new.id, "at": now, "happened_at": now, "status": new.status})
        if new.status is not old.status or new.next_prompt_at != old.next_prompt_at:
            values["next_prompt_at"] = new.next_prompt_at
        yield updated(patients, new.id, values)


def judgements(events: Iterable[Judged], now: datetime) -> Iterator[Write]:
    """Every assessment, and each check-in as it stands after the last."""
    latest = {}
    for judged in events:
        check_in, assessment = judged.check_in, judged.check_in.assessment
        assert assessment is not None
        judgement = {
            "patient_id": judged.patient_id,
            "level": assessment.level,
            "reasons": assessment.reasons,
            "model": assessment.model,
            "published_risk": assessment.published_risk,
            "triage_risk": assessment.triage_risk,
            "protocol_version": assessment.protocol_version,
        }
        yield inserted(
            assessments, {**judgement, "check_in": check_in.number, "at": now, "given": judged.given.given()}
        )
        latest[judged.patient_id, check_in.number] = judgement | {
            "number": check_in.number,
            "source": check_in.source,
            "progress": check_in.progress,
            "started_at": check_in.started_at,
            "updated_at": check_in.updated_at,
            "answers": check_in.answers.given(),
        }
    for row in latest.values():
        yield replaced(check_ins, row)
