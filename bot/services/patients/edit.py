"""Correcting a patient's details."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from bot.conversation import shared_phone
from bot.conversation.page import link
from bot.conversation.state import ON_THE_WARD, Channel, Status
from bot.services.errors import Refused
from bot.services.fields import phone_number
from bot.services.patients import care_plan
from bot.services.patients.change import Change, change_patient
from bot.services.patients.details import Details, parse
from bot.services.patients.enrol import columns
from bot.services.patients.matching import remembering
from bot.services.service import Actor, Service
from bot.settings import Settings
from bot.store import alerts, households
from bot.store.sql import Record
from scheduler.window import end_of, last_day, local_date
from scoring.recap import outcome_day

ONLY_DESCRIBE = {"name", "nhs_number", "address", "next_of_kin", "ethnicity", "risk_factors", "site"}
ONLY_DESCRIBE |= {"preferred_name", "interpreter", "gp", "plan", "cannot_walk", "fluid_limit", "second_name"}
"""Fields that have no bearing on how the patient is reached or judged."""


def details_of(row: Record) -> dict[str, Any]:
    """A patient's row as the fields of `Details`."""
    stored = {name: getattr(row, name) for name in Details.model_fields}
    return stored | {"prompt_times": households.prompt_times(row.prompt_times)}


def edit(
    service: Service, actor: Actor, patient_id: int, changes: Mapping[str, Any], version: int | None = None
) -> None:
    """`changes` has any of the fields of `Details`. A new phone number is sent the invitation again."""
    with change_patient(service, actor, patient_id, "edit", version) as change:
        tx, row, patient = change.tx, change.row, change.patient
        stored = details_of(row)
        given = stored | _lapsed_consent(row, changes, tx.settings) | dict(changes)
        details = parse(given, tx.settings, tx.now, on_record=stored)
        values = {k: v for k, v in columns(details, tx.context, row.enrolled_at).items() if v != getattr(row, k)}
        if details.phone != row.phone:
            values["phone_id"] = households.lock_number(tx.db, details.phone).id
        if values.keys() <= {"known_as"}:
            change.is_empty = True
            return
        if values.keys() & remembering.IDENTIFYING:
            remembering.before_edit(tx, row, details)
        change.set(**values)
        care_plan.note_changes(change, values)
        edited = {name: value for name, value in values.items() if name != "known_as"}
        if edited.pop("phone_id", None):
            edited["phone"] = details.phone
        change.audit_detail = ", ".join(edited)
        change.keeps_watch = edited.keys() <= _harmless(row)
        change.note("Changed " + "; ".join(_from_and_to(name, getattr(row, name), edited[name]) for name in edited))

        patient.channel = details.channel
        patient.prompt_times = details.prompt_times or tx.context.protocol.window.times
        patient.zone = details.timezone or tx.settings.recap_timezone
        last = _move_onset(change, values["onset_date"]) if "onset_date" in values else row.last_day
        change.set(last_day=last, ends_at=end_of(last, patient.zone))
        if "phone_id" in values or _starts_afresh(row, patient.channel):
            _new_contact(change, values.get("phone_id", row.phone_id))
        elif values.keys() & {"timezone", "prompt_times"} and patient.status is Status.ACTIVE:
            change.start_prompts()


def _starts_afresh(row: Record, channel: Channel) -> bool:
    """Staff take consent for their own calls. And an invitation by text is no use to someone who needs a call."""
    either = {row.channel, channel} if channel != row.channel else set()
    return Channel.TELEPHONE in either or (Channel.VOICE in either and row.status == Status.INVITED)


def _harmless(row: Record) -> set[str]:
    """An edit to a guarded field only ever puts the usual rules back. A first second contact is one more way in."""
    first_contact = set() if row.second_consent else {"second_phone", "second_consent"}
    return ONLY_DESCRIBE | care_plan.GUARDED.keys() | first_contact


def _from_and_to(name: str, old: object, new: object) -> str:
    """The history is the only place where a replaced value is kept."""
    return f"{name.replace('_', ' ')} from {in_words(old)} to {in_words(new)}"


def in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "blank" if value in (None, "") else f"“{value}”"


def _lapsed_consent(row: Record, changes: Mapping[str, Any], settings: Settings) -> dict[str, None]:
    """Consent to text a second contact was for one number. Another needs it to be given again."""
    number = changes.get("second_phone", row.second_phone)
    with suppress(ValueError):
        if isinstance(number, str) and phone_number(number, settings.recap_region) == row.second_phone:
            return {}
    return {"second_consent": None}


def _move_onset(change: Change, onset: date) -> date:
    """The outcome and the window are counted from onset, so they move with it. Returns the new last day."""
    row = change.row
    if any(day and day < onset for day in (row.admitted_on, row.died_on)):
        raise Refused({"onset_date": "is after the recorded admission or death"})
    if row.admitted_on:
        change.set(admitted=row.admitted_on <= outcome_day(onset))
    else:
        # "Not admitted" says nothing about the days that a later onset adds.
        change.set(admitted=False if row.admitted is False and (onset < row.onset_date or row.died_on) else None)
    days = change.tx.context.protocol.window.days
    extended = row.last_day > last_day(row.onset_date, days)
    return max(last_day(onset, days), row.last_day if extended else local_date(change.tx.now, change.patient.zone))


def _new_contact(change: Change, phone_id: int) -> None:
    """Whoever has a new number has agreed to nothing, and has been asked nothing."""
    tx, row, patient = change.tx, change.row, change.patient
    moved = phone_id != row.phone_id
    change.cancel_messages()
    shared_phone.leave(change.draft, patient)
    patient.memory.stop_asking()
    patient.memory.agreed = False
    if moved:
        change.draft.home.memory.link = link.ended(change.draft.home.memory.link)
        change.set(former_phone_ids=[*row.former_phone_ids, row.phone_id])
        alerts.move_to_phone(tx.db, row.id, phone_id)
        # The new phone takes over any deadline for a repeat reading.
        households.wake_at(tx.db, phone_id, tx.now)
    if row.ends_at <= tx.now:
        return
    # Editing never undoes a pause or a refusal. It can only ask again, on a number that has not refused.
    is_asked = patient.status in (Status.INVITED, Status.ACTIVE)
    if patient.channel is not Channel.TELEPHONE and (is_asked or (moved and patient.status is Status.DECLINED)):
        change.invite(phone_id)
    elif is_asked:
        change.start_prompts()
    if patient.status in ON_THE_WARD:
        patient.out_of_touch = None
