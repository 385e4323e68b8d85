"""Protocols that were once in force, and the patients on whom to try another."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import Connection, select

from bot.store import households
from bot.store.sql import Record, upsert
from bot.store.tables import check_ins, patients, protocols
from scoring.protocol import Protocol


def by_version(db: Connection, version: str) -> Protocol | None:
    content = db.scalar(select(protocols.c.content).where(protocols.c.version == version))
    return Protocol.model_validate_json(content) if content else None


def latest_version(db: Connection) -> str | None:
    return db.scalars(select(protocols.c.version).order_by(protocols.c.adopted_at.desc())).first()


def all_adopted(db: Connection) -> list[Protocol]:
    """Ending with the one in force."""
    contents = db.scalars(select(protocols.c.content).order_by(protocols.c.adopted_at))
    return list(map(Protocol.model_validate_json, contents))


def adopt(db: Connection, protocol: Protocol, now: datetime) -> None:
    new = upsert(db.dialect.name, protocols).values(
        version=protocol.version, content=protocol.model_dump_json(), adopted_at=now
    )
    db.execute(new.on_conflict_do_update(index_elements=["version"], set_={"adopted_at": now}))


def latest_with_check_ins(db: Connection, most: int) -> Sequence[int]:
    """The ids of the patients who were enrolled last."""
    return db.scalars(
        select(check_ins.c.patient_id).distinct().order_by(check_ins.c.patient_id.desc()).limit(most)
    ).all()


def patients_among(db: Connection, ids: Collection[int]) -> Sequence[Record]:
    """As a turn needs them, and with the dates of their stay."""
    query = households.PATIENTS.add_columns(*patients.c["onset_date", "last_day", "enrolled_at"])
    return db.execute(query.where(patients.c.id.in_(ids))).all()
