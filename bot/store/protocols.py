"""Protocols that were once in force."""

from datetime import datetime

from sqlalchemy import Connection, select

from bot.store.sql import upsert
from bot.store.tables import protocols
from scoring.protocol import Protocol


def by_version(db: Connection, version: str) -> Protocol | None:
    content = db.scalar(select(protocols.c.content).where(protocols.c.version == version))
    return Protocol.model_validate_json(content) if content else None


def latest_version(db: Connection) -> str | None:
    return db.scalars(select(protocols.c.version).order_by(protocols.c.adopted_at.desc())).first()


def adopt(db: Connection, protocol: Protocol, now: datetime) -> None:
    new = upsert(db.dialect.name, protocols).values(
        version=protocol.version, content=protocol.model_dump_json(), adopted_at=now
    )
    db.execute(new.on_conflict_do_update(index_elements=["version"], set_={"adopted_at": now}))
