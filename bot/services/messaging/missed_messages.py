"""Fetching the messages that missed our webhook. Twilio soon gives up on a webhook, but keeps every message."""

import logging
import threading
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice

from sqlalchemy import ColumnElement, Connection, delete, func, literal, select, update

from bot.channels.twilio.errors import SendError
from bot.channels.twilio.inbound import WHATSAPP_PREFIX, Inbound
from bot.services.messaging.receive import is_stored, receive
from bot.services.service import Service, Transaction
from bot.settings import Settings
from bot.store.sql import insert_new
from bot.store.tables import erased_messages, inbox, polls

EVERY = timedelta(seconds=30)
# Twilio tries a webhook for 15 s, and its list rounds times down. The webhook is better: it knows the button tapped.
WEBHOOK_TIME = timedelta(seconds=16)
# A message can be slow to appear in the list, and Twilio's clock is not ours.
OVERLAP = timedelta(minutes=3)
CHUNK = 500

log = logging.getLogger(__name__)


def our_addresses(settings: Settings) -> set[str]:
    whatsapp = settings.twilio_whatsapp_from and WHATSAPP_PREFIX + settings.twilio_whatsapp_from
    return set(filter(None, [settings.twilio_sms_from, settings.twilio_alert_from, whatsapp]))


def start_watching(service: Service) -> None:
    """Whatever an address received before we first served it is somebody else's history."""
    with service.transaction() as tx:
        start = {"read_from": tx.now.replace(microsecond=0), "polled_at": tx.now - EVERY}
        rows = [{"address": address, **start} for address in sorted(our_addresses(tx.settings))]
        tx.db.execute(insert_new(tx.db.dialect.name, polls), rows)


def lag(db: Connection, settings: Settings, now: datetime) -> timedelta:
    """How far back there may be a message that we have not stored."""
    earliest = db.scalar(select(func.min(polls.c.read_from)).where(polls.c.address.in_(our_addresses(settings))))
    return now - (earliest or now)


def never_fetch(tx: Transaction, *erased: ColumnElement[bool]) -> None:
    """Call before deleting these rows of the inbox, or they would look like messages that we had missed."""
    rows = select(inbox.c.sid, literal(tx.now, erased_messages.c.at.type)).where(*erased)
    tx.db.execute(insert_new(tx.db.dialect.name, erased_messages).from_select(["sid", "at"], rows))


def fetch_missed(service: Service, stopping: threading.Event) -> None:
    """Does nothing if any worker has looked lately."""
    now = service.clock()
    read_from: dict[str, datetime] = {}
    found: list[tuple[datetime, str, Inbound]] = []
    for address, since in _take_due(service).items():
        if stopping.is_set():
            return
        try:
            found += reversed(list(_unknown(service, address, since, now - WEBHOOK_TIME)))
            read_from[address] = now - OVERLAP
        except SendError as error:
            log.warning("Twilio's list of messages could not be read: %s", error)
    for sent_at, address, inbound in sorted(found, key=lambda entry: entry[0]):
        if stopping.is_set():
            return
        receive(service, inbound)
        if is_stored(service, inbound.sid):
            log.warning("Message %s missed the webhook, and was fetched", inbound.sid)
        else:
            read_from[address] = min(read_from[address], sent_at)
    if read_from:
        _move_on(service, read_from)


def _take_due(service: Service) -> dict[str, datetime]:
    now = service.clock()
    due = polls.c.address.in_(our_addresses(service.settings)), ~polls.c.polled_at.between(now - EVERY, now + EVERY)
    with service.database.reading() as db:
        if db.execute(select(polls).where(*due)).first() is None:
            return {}
    with service.transaction() as tx:
        taken = tx.db.execute(update(polls).where(*due).values(polled_at=now).returning(polls))
        return {row.address: row.read_from for row in taken}


def _unknown(
    service: Service, address: str, since: datetime, until: datetime
) -> Iterator[tuple[datetime, str, Inbound]]:
    """Newest first. After days away the list is long, so only what is new to us is kept."""
    listed = service.twilio.received_since(since, to=address)
    while chunk := list(islice(listed, CHUNK)):
        sids = [inbound.sid for inbound in chunk]
        stored, erased = (select(table.c.sid).where(table.c.sid.in_(sids)) for table in (inbox, erased_messages))
        with service.database.reading() as db:
            known = set(db.scalars(stored.union_all(erased)))
        for inbound in chunk:
            if inbound.sid not in known and inbound.sent_at and since <= inbound.sent_at <= until:
                yield inbound.sent_at, address, inbound


def _move_on(service: Service, read_from: dict[str, datetime]) -> None:
    with service.transaction() as tx:
        for address, at in sorted(read_from.items()):
            tx.db.execute(update(polls).where(polls.c.address == address, polls.c.read_from < at).values(read_from=at))
        passed = tx.now - lag(tx.db, tx.settings, tx.now) - OVERLAP
        tx.db.execute(delete(erased_messages).where(erased_messages.c.at < passed))
