"""Queries on incoming messages, and on our place in Twilio's list of them."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, select, update

from bot.store.prepared import Write, inserted
from bot.store.sql import insert_new
from bot.store.tables import erased_messages, inbox, polls


def added(**columns: object) -> Write:
    """Writing it raises IntegrityError if the message is stored already."""
    return inserted(inbox, columns)


def known(db: Connection, sids: Collection[str]) -> set[str]:
    """Those that are stored, or were and have been erased."""
    stored, erased = (select(table.c.sid).where(table.c.sid.in_(sids)) for table in (inbox, erased_messages))
    return set(db.scalars(stored.union_all(erased)))


def forget_erased(db: Connection, before: datetime) -> None:
    db.execute(delete(erased_messages).where(erased_messages.c.at < before))


def start_polls(db: Connection, addresses: Collection[str], **times: datetime) -> None:
    db.execute(insert_new(db.dialect.name, polls), [{"address": address, **times} for address in sorted(addresses)])


def read_from(db: Connection, addresses: Collection[str]) -> datetime | None:
    return min(db.scalars(select(polls.c.read_from).where(polls.c.address.in_(addresses))), default=None)


def due_polls(
    db: Connection, addresses: Collection[str], now: datetime, every: timedelta, *, take: bool
) -> dict[str, datetime]:
    """Where to read from, for each address that nobody has polled lately. `take` marks them as polled."""
    due = polls.c.address.in_(addresses), ~polls.c.polled_at.between(now - every, now + every)
    query = update(polls).where(*due).values(polled_at=now).returning(polls) if take else select(polls).where(*due)
    return {row.address: row.read_from for row in db.execute(query)}


def advance_polls(db: Connection, read_to: Mapping[str, datetime]) -> None:
    for address, at in sorted(read_to.items()):
        db.execute(update(polls).where(polls.c.address == address, polls.c.read_from < at).values(read_from=at))
