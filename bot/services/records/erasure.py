"""Erasing a patient for good. Only the audit remembers that they were here, by their id."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from anyascii import anyascii

from bot.conversation import shared_phone
from bot.conversation.gsm import to_gsm
from bot.services.errors import Conflict
from bot.services.patients.change import drafting, lock_patient
from bot.services.records.viewing import find_patient
from bot.services.service import Actor, Service, Transaction
from bot.store import alerts, erasure, households
from bot.store.sql import Record

FRAGMENTS = "The database was too large or busy to rewrite, so its file may hold fragments until VACUUM is run on it."


@dataclass(frozen=True, slots=True)
class Prospect:
    """What to know before erasing someone."""

    patient: Record
    open_alerts: list[int]
    sharing: list[int]
    """The ids of other patients, or other stays, on the same phone."""


def prospect(service: Service, patient_id: int) -> Prospect:
    with service.database.reading() as db:
        patient = find_patient(db, patient_id)
        others = erasure.other_patients(db, patient.phone_id, patient_id)
        unclosed = alerts.unclosed_about(db, patient_id, erasure.phone_ids(patient))
    return Prospect(patient, list(unclosed), [other.id for other in others])


def erase(service: Service, actor: Actor, patient_id: int) -> str:
    """Returns what to tell whoever asked for it."""
    with service.transaction(actor) as tx:
        remove_patient(tx, patient_id, "patient.erase")
    done = f"Patient {patient_id} has been erased. Backups, exports and Twilio's own logs are not touched."
    return done if service.database.scrub() else f"{done} {FRAGMENTS}"


def remove_patient(tx: Transaction, patient_id: int, action: str) -> None:
    """Raises Conflict, having changed nothing, while an alert is open."""
    phone, patient = lock_patient(tx, patient_id)
    phone_ids = erasure.phone_ids(patient)
    households.lock_phones(tx.db, patient.former_phone_ids)
    if open_alerts := alerts.unclosed_about(tx.db, patient_id, phone_ids):
        raise Conflict(f"Alert {open_alerts[0]} is still open. A clinician must close it first.")
    if (check := households.PHONE_MEMORY.validate_json(phone.memory).check) and check.due_at:
        raise Conflict("We are waiting to hear whether this phone has an emergency. Try again in 15 minutes.")
    for phone_id in phone_ids:
        others = erasure.other_patients(tx.db, phone_id, patient_id)
        if not others and not erasure.is_staff_phone(tx.db, phone_id):
            erasure.clear_phone(tx.db, phone_id, tx.now)
            continue
        if phone_id == phone.id:
            with drafting(tx, phone, patient) as change:
                shared_phone.leave(change.draft, change.patient)
        erasure.blank_out(tx.db, phone_id, name_pattern([patient], unlike=others))
    erasure.delete_patient(tx.db, patient, tx.now)
    tx.audit(action, patient_id)


def name_pattern(patients: Iterable[Record], *, unlike: Iterable[Record]) -> re.Pattern[str]:
    """Finds what these patients are called in messages, unless one of `unlike` is called the same."""
    taken = {other.known_as.casefold() for other in unlike}
    names = [
        f"{patient.known_as} {patient.date_of_birth.year}" if patient.known_as.casefold() in taken else patient.known_as
        for patient in patients
    ]
    spellings = {spelling for name in names for spelling in (name, anyascii(name), to_gsm(name))}
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, spellings)) or '(?!)'})s?(?!\w)", re.IGNORECASE)
