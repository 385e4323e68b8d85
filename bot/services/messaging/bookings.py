"""Each paced sender's bookings. They are kept in the database, so the rate holds however many workers there are."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from sqlalchemy import Connection, select, update

from bot.channels.pacing import SHARE_ALONE, SHARE_OVERDUE, SHARE_WITH_PAGES, WHATSAPP_PER_SECOND, Pace, replies_queued
from bot.conversation.gsm import segments
from bot.services.service import Transaction
from bot.settings import Settings
from bot.store.outbox import Kind, Lane
from bot.store.sql import upsert
from bot.store.tables import outbox, senders

PACED = (Lane.SMS, Lane.WHATSAPP, Lane.OVERDUE)
_LATEST = (
    select(outbox.c.created_at, outbox.c.body, outbox.c.kind, outbox.c.channel).order_by(outbox.c.id.desc()).limit(50)
)


def may_have_room(db: Connection, settings: Settings, lane: Lane, now: datetime) -> bool:
    """A look that takes no lock."""
    if lane not in PACED:
        return True
    row = db.execute(select(senders).where(senders.c.lane == lane)).first()
    if row and not Pace(_rate(settings, lane), row.clear_at, row.booked_until).has_room(now):
        return False
    if lane is not Lane.SMS:
        return True
    latest = db.execute(_LATEST)
    replies = [(at, segments(body)) for at, body, kind, channel in latest if (kind, channel) == (Kind.REPLY, "sms")]
    return not replies_queued(replies, settings.twilio_sms_per_second, now)


@contextmanager
def booking(tx: Transaction, lane: Lane) -> Iterator[Pace | None]:
    if lane not in PACED:
        yield None
        return
    new = upsert(tx.db.dialect.name, senders).values(lane=lane, clear_at=tx.now, booked_until=tx.now)
    row = tx.db.execute(
        new.on_conflict_do_update(index_elements=["lane"], set_={"lane": lane}).returning(senders)
    ).one()
    pace = Pace(_rate(tx.settings, lane), row.clear_at, row.booked_until)
    yield pace
    booked = update(senders).where(senders.c.lane == lane)
    tx.db.execute(booked.values(clear_at=pace.clear_at, booked_until=pace.booked_until))


def _rate(settings: Settings, lane: Lane) -> float:
    if lane is Lane.WHATSAPP:
        return WHATSAPP_PER_SECOND * SHARE_ALONE
    if lane is Lane.OVERDUE:
        return settings.twilio_sms_per_second * SHARE_OVERDUE
    return settings.twilio_sms_per_second * (SHARE_WITH_PAGES if settings.pages_share_a_sender else SHARE_ALONE)
