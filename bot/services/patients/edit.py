"""Correcting a patient's details."""

from collections.abc import Mapping
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import update

from bot.conversation.prompting import first_prompt
from bot.conversation.state import ON_THE_WARD, Channel, Status
from bot.services.errors import Conflict, Refused
from bot.services.messaging.turn_results import opener
from bot.services.patients.change import lock_patient
from bot.services.patients.details import Details, parse
from bot.services.patients.enrol import clashes, columns
from bot.services.service import Actor, Service, Transaction
from bot.store import households, outbox
from bot.store import tables as t
from bot.store.outbox import Kind
from bot.store.sql import Record
from scheduler.window import end_of, last_day, local_date


def details_of(row: Record, number: str) -> dict[str, Any]:
    """A patient's row as the fields of `Details`."""
    stored = {name: getattr(row, name) for name in Details.model_fields if name != "phone"}
    return stored | {"phone": number, "prompt_times": households.prompt_times(row.prompt_times)}


def edit(
    service: Service, actor: Actor, patient_id: int, changes: Mapping[str, Any], version: int | None = None
) -> None:
    """`changes` has any of the fields of `Details`. A new phone number is sent the invitation again."""
    with service.transaction(actor) as tx:
        phone, row = lock_patient(tx, patient_id, version)
        details = parse(details_of(row, phone.number) | dict(changes), tx.settings, tx.now, row.onset_date)
        values = {k: v for k, v in columns(details, tx.settings, row.enrolled_at).items() if v != getattr(row, k)}
        if details.phone != phone.number:
            values["phone_id"] = households.lock_number(tx.db, details.phone).id
        if not values:
            return
        if values.keys() & {"name", "date_of_birth", "phone_id", "nhs_number"} and (
            faults := clashes(tx.db, [details], tx.now, ignoring=patient_id)
        ):
            raise Conflict(faults[0])
        fields = ", ".join(name.removesuffix("_id") for name in values if name != "known_as")
        if "phone_id" in values:
            values["former_phone_ids"] = [*row.former_phone_ids, phone.id]
        if "onset_date" in values:
            values["admitted"] = _admitted_in_window(row, values["onset_date"])
        values |= _new_contact(tx, row, details, values)
        values |= _new_schedule(tx, row, details, values)
        tx.db.execute(update(t.patients).where(t.patients.c.id == patient_id).values(**values, version=row.version + 1))
        tx.note(f"Changed {fields.replace('_', ' ')}", patient_id)
        tx.audit("patient.edit", patient_id, detail=fields)


def _admitted_in_window(row: Record, onset: date) -> bool | None:
    """The outcome is counted over the 28 days from onset, so it moves with them."""
    if any(day and day < onset for day in (row.admitted_on, row.died_on)):
        raise Refused({"onset_date": "is after the recorded admission or death"})
    if row.admitted_on:
        return bool(row.admitted_on <= last_day(onset))
    # "Not admitted" says nothing about the days that a later onset adds.
    return False if row.admitted is False and (onset < row.onset_date or row.died_on) else None


def _new_contact(tx: Transaction, row: Record, details: Details, values: Mapping[str, Any]) -> dict[str, Any]:
    """Whoever has a new number has agreed to nothing, and has been asked nothing."""
    moved, by_telephone = "phone_id" in values, details.channel is Channel.TELEPHONE
    if not moved and by_telephone == (row.channel == Channel.TELEPHONE):
        return {}
    phone_id = values.get("phone_id", row.phone_id)
    outbox.cancel(tx.db, t.outbox.c.phone_id == row.phone_id, t.outbox.c.patient_id == row.id)
    tx.db.execute(update(t.alerts).where(t.alerts.c.patient_id == row.id).values(phone_id=phone_id))
    # The new phone takes over any deadline for a repeat reading.
    tx.db.execute(update(t.phones).where(t.phones.c.id == phone_id).values(wake_at=tx.now))
    memory = households.MEMORY.validate_json(row.memory)
    memory.stop_asking()
    memory.agreed = by_telephone
    changed: dict[str, Any] = {}
    if (row.status in ON_THE_WARD or row.status == Status.DECLINED) and row.ends_at > tx.now:
        changed = {
            "status": Status.ACTIVE if by_telephone else Status.INVITED,
            "left_at": None,
            "out_of_touch": None,
        }
        if not by_telephone:
            tx.queue(opener(tx, Kind.WELCOME, phone_id, row.id, details.channel))
    return changed | {"memory": households.MEMORY.dump_json(memory, exclude_defaults=True).decode()}


def _new_schedule(tx: Transaction, row: Record, details: Details, values: Mapping[str, Any]) -> dict[str, Any]:
    zone = ZoneInfo(values.get("timezone", row.timezone))
    last = row.last_day
    if "onset_date" in values:
        extended_to = row.last_day if row.last_day > last_day(row.onset_date) else local_date(tx.now, zone)
        last = max(last_day(values["onset_date"]), extended_to)
    schedule: dict[str, Any] = {"last_day": last, "ends_at": end_of(last, zone)}
    if values.keys() & {"timezone", "prompt_times", "status"}:
        active = values.get("status", row.status) == Status.ACTIVE
        check_in = households.MEMORY.validate_json(row.memory).check_in
        first = first_prompt(tx.now, details.prompt_times, zone, check_in, tx.context)
        schedule["next_prompt_at"] = first if active else None
    return schedule
