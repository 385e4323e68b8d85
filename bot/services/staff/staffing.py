"""Who works here, and who is on call."""

import re
from datetime import datetime, timedelta

from sqlalchemy import delete, insert, select, update

from bot.conversation.state import ON_THE_WARD
from bot.services.alerts.resolve import release
from bot.services.errors import Conflict, NotFound, Refused
from bot.services.fields import free_text, phone_number
from bot.services.service import Actor, Service, Transaction
from bot.store import access, households, outbox, team
from bot.store import tables as t
from bot.store.sql import Record
from bot.store.tables import alerts, patients, shifts, staff
from bot.store.team import Role

LONGEST_SHIFT = timedelta(days=31)


def add_staff(service: Service, actor: Actor, name: str, email: str, phone: str | None, role: Role) -> int:
    name = free_text("name", " ".join(name.split()), required=True, limit=100)
    email = free_text("email", email, limit=254).lower()
    if not re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", email):
        raise Refused({"email": "is not an email address"})
    with service.transaction(actor) as tx:
        earlier = tx.db.execute(select(staff).where(staff.c.email == email)).first()
        if earlier and not earlier.removed_at:
            raise Conflict({"email": "belongs to another member of staff"})
        values = {
            "name": name,
            "phone_id": _phone_id(tx, phone, role, None),
            "role": role,
            "removed_at": None,
        }
        if earlier:
            statement = update(staff).where(staff.c.id == earlier.id).values(values).returning(staff.c.id)
            staff_id: int = tx.db.execute(statement).scalar_one()
        else:
            added = insert(staff).values(**values, email=email, added_at=tx.now).returning(staff.c.id)
            staff_id = tx.db.execute(added).scalar_one()
        tx.audit("staff.add", detail=f"staff:{staff_id} {role}")
        return staff_id


def change_staff(service: Service, actor: Actor, staff_id: int, phone: str | None, role: Role) -> None:
    with service.transaction(actor) as tx:
        person = _lock(tx, staff_id)
        phone_id = _phone_id(tx, phone, role, staff_id)
        tx.db.execute(update(staff).where(staff.c.id == staff_id).values(phone_id=phone_id, role=role))
        _keep_an_admin(tx, person)
        if role is not Role.CLINICIAN:
            _stand_down(tx, person)
        tx.audit("staff.change", detail=f"staff:{staff_id} {role}")


def remove_staff(service: Service, actor: Actor, staff_id: int) -> None:
    """Their alerts go back to whoever is on call, at once."""
    with service.transaction(actor) as tx:
        person = _lock(tx, staff_id)
        tx.db.execute(update(staff).where(staff.c.id == staff_id).values(removed_at=tx.now))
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
        tx.db.execute(insert(shifts).values(staff_id=staff_id, position=position, starts_at=starts_at, ends_at=ends_at))
        tx.audit("rota.add", detail=f"staff:{staff_id}")


def remove_shift(service: Service, actor: Actor, shift_id: int) -> None:
    with service.transaction(actor) as tx:
        if staff_id := tx.db.scalar(delete(shifts).where(shifts.c.id == shift_id).returning(shifts.c.staff_id)):
            tx.audit("rota.remove", detail=f"staff:{staff_id}")


def _lock(tx: Transaction, staff_id: int) -> Record:
    """Locks everyone, so that two people cannot each remove the other's last clinician."""
    everyone = select(staff).where(staff.c.removed_at.is_(None)).order_by(staff.c.id).with_for_update(key_share=True)
    person = next((row for row in tx.db.execute(everyone).all() if row.id == staff_id), None)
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
    admins = select(staff.c.id).where(staff.c.role == Role.ADMIN, staff.c.removed_at.is_(None))
    if person.role == Role.ADMIN and tx.actor and tx.actor.staff_id and not tx.db.scalar(select(admins.exists())):
        raise Conflict("You are the only admin. Make someone else an admin first.")


def _stand_down(tx: Transaction, person: Record) -> None:
    if person.role != Role.CLINICIAN:
        return
    needed = select(patients.c.id).where(patients.c.status.in_(ON_THE_WARD)).exists() | (
        select(alerts.c.id).where(alerts.c.due_at.is_not(None)).exists()
    )
    if not team.clinicians(tx.db) and tx.db.scalar(select(needed)):
        raise Conflict("This is the only clinician, and the ward is not empty. Add another first.")
    tx.db.execute(delete(shifts).where(shifts.c.staff_id == person.id, shifts.c.ends_at > tx.now))
    theirs = (alerts.c.owner_id == person.id) | (alerts.c.owner_id.is_(None) & (alerts.c.paged_id == person.id))
    held = select(alerts).where(alerts.c.due_at.is_not(None), theirs).with_for_update(key_share=True)
    for alert in tx.db.execute(held).all():
        tx.note(f"{person.name} can no longer take alerts", alert.patient_id, alert.id)
        release(tx, alert, None)
    outbox.cancel(tx.db, t.outbox.c.phone_id == person.phone_id, t.outbox.c.lane.in_(outbox.STAFF_LANES))
