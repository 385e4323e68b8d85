"""Queries on each paced lane's bookings."""

from datetime import datetime

from sqlalchemy import Connection, select, update

from bot.store.sql import Record, upsert
from bot.store.tables import senders


def booked(db: Connection, lane: str) -> Record | None:
    return db.execute(select(senders).filter_by(lane=lane)).first()


def lock(db: Connection, lane: str, now: datetime) -> Record:
    new = upsert(db.dialect.name, senders).values(lane=lane, clear_at=now, booked_until=now)
    return db.execute(new.on_conflict_do_update(index_elements=["lane"], set_={"lane": lane}).returning(senders)).one()


def book(db: Connection, lane: str, clear_at: datetime, booked_until: datetime) -> None:
    db.execute(update(senders).filter_by(lane=lane).values(clear_at=clear_at, booked_until=booked_until))
