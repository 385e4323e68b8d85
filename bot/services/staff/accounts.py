"""Setting up an account through a single-use link, and signing in to it."""

import secrets
from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum

import pyotp

from bot.services.errors import NotFound, Refused
from bot.services.fields import printable
from bot.services.service import Actor, Service, Transaction
from bot.services.staff import passwords, sessions
from bot.services.staff.authenticator import authenticator, key_check, step_of
from bot.services.staff.sessions import SignedIn
from bot.services.staff.tokens import digest
from bot.store import access, team
from bot.store.sql import Record

LINK_HOURS = 48
# Only someone who has the password can use these up, so a stranger cannot lock an account.
FREE_WRONG_CODES = 10
WAIT_PER_CODE = timedelta(minutes=5)
ANONYMOUS = Actor("anonymous", "someone not signed in")
DEAD_LINK = "This link has been used or has expired. Ask an admin for a new one."


class Standing(StrEnum):
    READY = "ready"
    INVITED = "link not used yet"
    NEEDS_LINK = "needs a reset"


@dataclass(frozen=True, slots=True)
class Invitation:
    staff_id: int
    name: str
    email: str
    totp: pyotp.TOTP = field(repr=False)


def issue_link(service: Service, actor: Actor, staff_id: int) -> str:
    """Any password, authenticator, session or link that they had stops working."""
    token = secrets.token_urlsafe(32)
    with service.transaction(actor) as tx:
        if team.member(tx.db, staff_id, lock=True) is None:
            raise NotFound("There is no such member of staff.")
        access.revoke(tx.db, staff_id)
        link = {"link_digest": digest(token), "link_expires_at": sessions.wall_clock() + timedelta(hours=LINK_HOURS)}
        access.add_account(tx.db, staff_id=staff_id, totp_seed=secrets.token_hex(20), **link)
        tx.audit("account.link", detail=f"staff:{staff_id}")
    return f"{service.settings.public_url}/set-up/{token}"


def invitation(service: Service, token: str) -> Invitation:
    with service.database.reading() as db:
        row = access.account(db, link_digest=digest(token))
    if row is None or row.link_expires_at <= sessions.wall_clock():
        raise NotFound(DEAD_LINK)
    return Invitation(row.staff_id, row.name, row.email, authenticator(service.settings, row.totp_seed))


def set_up(service: Service, token: str, password: str, again: str, code: str) -> SignedIn:
    """The code shows that their app holds the key, before the account comes to depend on it."""
    invited = invitation(service, token)
    step = step_of(invited.totp, code)
    faults = {
        "password": passwords.fault(password, invited.email),
        "again": None if again == password else "is not the same as the first",
        "code": None if step else "is not the one that the app should be showing. Check the key and your phone's clock",
    }
    if any(faults.values()):
        raise Refused({name: fault for name, fault in faults.items() if fault})
    password_hash = passwords.hashed(password)
    with service.transaction(Actor.of_staff(invited.staff_id, invited.name)) as tx:
        row = access.account(tx.db, link_digest=digest(token), lock=True)
        if row is None:
            raise NotFound(DEAD_LINK)
        access.change(
            tx.db,
            row.staff_id,
            link_digest=None,
            link_expires_at=None,
            password_hash=password_hash,
            key_check=key_check(tx.settings, row.totp_seed),
            totp_step=step,
        )
        tx.audit("account.set_up")
        return sessions.start(tx, row.staff_id)


def as_stored(email: str) -> str:
    return printable(email).lower()


def sign_in(service: Service, email: str, password: str, code: str) -> SignedIn | None:
    """Only the audit says why a sign-in failed."""
    with service.database.reading() as db:
        row = access.account(db, email=as_stored(email))
    stored = row.password_hash if row else None
    # Hashing is slow, so it is kept out of the transaction.
    right = passwords.matches(stored, password)
    with service.transaction(ANONYMOUS) as tx:
        row = access.account(tx.db, email=as_stored(email), lock=True)
        if row is None:
            tx.audit("sign_in.fail", detail="no such account")
            return None
        fault = _spend_code(tx, row, code) if right and row.password_hash == stored else "wrong password"
        if fault:
            tx.audit("sign_in.fail", detail=f"staff:{row.staff_id} {fault}")
            return None
        return sessions.start(tx, row.staff_id)


def _spend_code(tx: Transaction, row: Record, code: str) -> str | None:
    now = sessions.wall_clock()
    if row.wrong_codes >= FREE_WRONG_CODES and now < row.wrong_code_at + WAIT_PER_CODE:
        return "too many wrong codes"
    step = step_of(authenticator(tx.settings, row.totp_seed), code)
    if step is None:
        access.change(tx.db, row.staff_id, wrong_codes=row.wrong_codes + 1, wrong_code_at=now)
        return "wrong code"
    if step <= row.totp_step:
        return "code already used"
    access.change(tx.db, row.staff_id, totp_step=step, wrong_codes=0)
    return None


def directory(service: Service) -> list[tuple[Record, Standing]]:
    """Everyone who works here, and whether they can sign in."""

    def standing(row: Record) -> Standing:
        if row.password_hash and row.key_check == key_check(service.settings, row.totp_seed):
            return Standing.READY
        waiting = row.link_expires_at and row.link_expires_at > sessions.wall_clock()
        return Standing.INVITED if waiting else Standing.NEEDS_LINK

    with service.database.reading() as db:
        return [(row, standing(row)) for row in access.directory(db)]
