"""The start and end of every change that staff make to a patient."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import select, update

from bot.conversation.draft import Draft
from bot.conversation.state import Patient
from bot.services.errors import Conflict, NotFound
from bot.services.messaging.turn_results import follow_up
from bot.services.service import Actor, Service, Transaction
from bot.store import households
from bot.store.sql import Record
from bot.store.tables import patients


@dataclass(frozen=True, slots=True)
class Change:
    tx: Transaction
    row: Record
    """The patient's row as it was."""
    draft: Draft
    patient: Patient

    def set(self, **columns: object) -> None:
        self.tx.db.execute(update(patients).where(patients.c.id == self.row.id).values(columns))

    def note(self, text: str) -> None:
        self.tx.note(text, self.row.id)


@contextmanager
def change_patient(
    service: Service, actor: Actor, patient_id: int, action: str, version: int | None = None
) -> Iterator[Change]:
    """Lock the patient, then store the draft and audit the action.

    `version` is the one that the user was looking at, so that two people never overwrite each other.
    """
    with service.transaction(actor) as tx:
        phone, row = lock_patient(tx, patient_id, version)
        home = households.load(tx.db, phone, tx.now, including=patient_id)
        draft = Draft(home, tx.now, tx.context)
        patient = draft.home.patient(patient_id)
        assert patient is not None
        change = Change(tx, row, draft, patient)
        yield change
        follow_up(tx, home, draft.result())
        change.set(version=row.version + 1)
        tx.audit(f"patient.{action}", patient_id)


def lock_patient(tx: Transaction, patient_id: int, version: int | None = None) -> tuple[Record, Record]:
    """Their phone's row and their own."""
    query = select(patients).where(patients.c.id == patient_id)
    if found := tx.db.execute(query).first():
        phone = households.lock_phone(tx.db, found.phone_id)
        found = tx.db.execute(query.with_for_update(key_share=True)).first()
    if found is None:
        raise NotFound(f"There is no patient {patient_id}.")
    if found.phone_id != phone.id or version not in (None, found.version):
        raise Conflict("Somebody else has just changed this patient. Check what they did, then try again.")
    return phone, found
