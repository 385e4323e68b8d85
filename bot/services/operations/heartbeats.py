"""Each of the worker's duties records when it last finished, so that any process can tell when one has stalled."""

from datetime import datetime, timedelta
from enum import StrEnum
from functools import cache

from sqlalchemy import Connection, Insert, bindparam, select

from bot.services.service import Service
from bot.store.sql import upsert
from bot.store.tables import heartbeats

# A duty that runs every second need not write to the disk every second.
RECORD_EVERY = timedelta(seconds=5)
STALLED_AFTER = timedelta(minutes=1)


class Duty(StrEnum):
    LADDER = "ladder"
    DEADLINES = "deadlines"
    WINDOWS = "windows"
    PROMPTS = "prompts"
    NOTICES = "notices"
    RETENTION = "retention"
    STAFF_SENDER = "staff_sender"
    PATIENT_SENDER = "patient_sender"

    @property
    def every_s(self) -> int:
        return {Duty.WINDOWS: 30, Duty.NOTICES: 60, Duty.RETENTION: 300}.get(self, 1)


def beat(service: Service, *duties: Duty) -> None:
    with service.transaction() as tx:
        recent = {"earliest": tx.now - RECORD_EVERY, "latest": tx.now + RECORD_EVERY}
        tx.db.execute(_record(tx.db.dialect.name), [{"name": duty, "at": tx.now, **recent} for duty in duties])


@cache
def _record(dialect: str) -> Insert:
    new = upsert(dialect, heartbeats)
    # Too far ahead counts too: the clock may have been put back.
    out_of_date = ~heartbeats.c.at.between(bindparam("earliest"), bindparam("latest"))
    return new.on_conflict_do_update(index_elements=["name"], set_={"at": new.excluded.at}, where=out_of_date)


def ages(db: Connection, now: datetime) -> dict[str, timedelta]:
    """Of the duties that have ever been done."""
    return {name: abs(now - at) for name, at in db.execute(select(heartbeats))}


def stalled(db: Connection, now: datetime) -> list[Duty]:
    age = ages(db, now)
    return [duty for duty in Duty if age.get(duty, timedelta.max) > timedelta(seconds=duty.every_s) + STALLED_AFTER]
