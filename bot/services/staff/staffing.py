"""Who works here, and who is on call."""

import re
from datetime import datetime, timedelta

from bot.services.alerts.resolve import release
from bot.services.errors import Conflict, NotFound, Refused
from bot.services.fields import free_text, phone_number
from bot.services.service import Actor, Service, Transaction
from bot.store import access, alerts, households, outbox, patients, team
from bot.store.sql import Record
from bot.store.team import Role

LONGEST_SHIFT = timedelta(days=31)


def add_staff(service: Service, actor: Actor, name: str, email: str, phone: str | None, role: Role) -> int:
    name = free_text("name", " ".join(name.split()), required=True, limit=100)
    email = free_text("email", email, limit=254).lower()
    if not re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", email):
        raise Refused({"email": "is not an email address"})
    with service.transaction(actor) as tx:
        earlier = team.by_email(tx.db, email)
        if earlier and not earlier.removed_at:
            raise Conflict({"email": "belongs to another member of staff"})
        values = {"name": name, "phone_id": _phone_id(tx, phone, role, None), "role": role, "removed_at": None}
        if earlier:
            team.change(tx.db, earlier.id, **values)
        staff_id = earlier.id if earlier else team.add(tx.db, **values, email=email, added_at=tx.now)
        tx.audit("staff.add", detail=f"staff:{staff_id} {role}")
        return staff_id


def change_staff(service: Service, actor: Actor, staff_id: int, phone: str | None, role: Role) -> None:
    with service.transaction(actor) as tx:
        person = _lock(tx, staff_id)
        team.change(tx.db, staff_id, phone_id=_phone_id(tx, phone, role, staff_id), role=role)
        _keep_an_admin(tx, person)
        if role is not Role.CLINICIAN:
            _stand_down(tx, person)
        tx.audit("staff.change", detail=f"staff:{staff_id} {role}")


def remove_staff(service: Service, actor: Actor, staff_id: int) -> None:
    """Their alerts go back to whoever is on call, at once."""
    with service.transaction(actor) as tx:
        person = _lock(tx, staff_id)
        team.change(tx.db, staff_id, removed_at=tx.now)
        access.revoke(tx.db, staff_id)
        _keep_an_admin(tx, person)
        _stand_down(tx, person)
        tx.audit("staff.remove", detail=f"staff:{staff_id}")


def add_shift(
    service: Service, actor: Actor, staff_id: int, position: int, starts_at: datetime, ends_at: datetime
) -> None:
    """Of those on call, the lowest `position` is paged first."""
    with service.transaction(actor) as tx:
        if team.clinician(tx.db, staff_id) is None:
            raise Refused({"staff_id": "choose a clinician"})
        if not 1 <= position <= 9:
            raise Refused({"position": "must be from 1 to 9"})
        if not max(starts_at, tx.now) < ends_at <= starts_at + LONGEST_SHIFT:
            raise Refused(
                {"ends_at": f"must be in the future, after the start and within {LONGEST_SHIFT.days} days of it"}
            )
        team.add_shift(tx.db, staff_id=staff_id, position=position, starts_at=starts_at, ends_at=ends_at)
        tx.audit("rota.add", detail=f"staff:{staff_id}")


def remove_shift(service: Service, actor: Actor, shift_id: int) -> None:
    with service.transaction(actor) as tx:
        if staff_id := team.remove_shift(tx.db, shift_id):
            tx.audit("rota.remove", detail=f"staff:{staff_id}")


def _lock(tx: Transaction, staff_id: int) -> Record:
    """Locks everyone, so that two people cannot each remove the other's last clinician."""
    person = next((row for row in team.lock_everyone(tx.db) if row.id == staff_id), None)
    if person is None:
        raise NotFound("There is no such member of staff.")
    return person


def _phone_id(tx: Transaction, phone: str | None, role: Role, staff_id: int | None) -> int | None:
    if not phone:
        if role is Role.CLINICIAN:
            raise Refused({"phone": "is required: clinicians are paged on it"})
        return None
    try:
        phone_id: int = households.lock_number(tx.db, phone_number(phone, tx.settings.recap_region)).id
    except ValueError as error:
        raise Refused({"phone": str(error)}) from None
    holder = team.clinician_with_phone(tx.db, phone_id)
    if holder and holder.id != staff_id and role is Role.CLINICIAN:
        raise Conflict({"phone": "belongs to another clinician, so we could not tell who accepted an alert"})
    return phone_id


def _keep_an_admin(tx: Transaction, person: Record) -> None:
    """The operator is not held to this: the command line can always add another."""
    has_admin = any(row.role == Role.ADMIN for row in team.lock_everyone(tx.db))
    if person.role == Role.ADMIN and tx.actor and tx.actor.staff_id and not has_admin:
        raise Conflict("You are the only admin. Make someone else an admin first.")


def _stand_down(tx: Transaction, person: Record) -> None:
    if person.role != Role.CLINICIAN:
        return
    if not team.clinicians(tx.db) and (patients.count_on_the_ward(tx.db) or alerts.any_unclosed(tx.db)):
        raise Conflict("This is the only clinician, and the ward is not empty. Add another first.")
    team.remove_shifts_from(tx.db, person.id, tx.now)
    for alert in alerts.lock_held_by(tx.db, person.id):
        tx.note(f"{person.name} can no longer take alerts", alert.patient_id, alert.id)
        release(tx, alert, None)
    outbox.cancel(tx.db, phone_id=person.phone_id, lane=outbox.STAFF_LANES)
