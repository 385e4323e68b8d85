"""Checks made before a process does anything else."""

from sqlalchemy import Connection, select
from sqlalchemy.exc import OperationalError

from bot.services.service import OPERATOR, Service
from bot.settings import SettingsError
from bot.store import schema
from bot.store.sql import upsert
from bot.store.tables import protocols
from scoring.protocol import Protocol


def require_migrated(service: Service) -> None:
    try:
        found, wanted = schema.revision(service.database), schema.latest_revision()
    except OperationalError:
        raise SettingsError("DATABASE_URL: the database cannot be reached") from None
    if found is None or found < wanted:
        raise SettingsError("The database is not migrated. Run `recap db upgrade`.")
    if found > wanted:
        raise SettingsError("The database belongs to a newer version of RECAP Monitor. Install that version.")


def latest_protocol(db: Connection, ours: Protocol) -> str | None:
    """The version last adopted. Refuses if `ours` reuses a version for other values."""
    known = db.execute(select(protocols).order_by(protocols.c.adopted_at.desc())).all()
    for row in known:
        if row.version == ours.version and Protocol.model_validate_json(row.content) != ours:
            raise SettingsError(
                f"RECAP_PROTOCOL: version {ours.version} has been used with other values. "
                "Give the file a new version, so that old assessments can still be explained."
            )
    return known[0].version if known else None


def adopt_protocol(service: Service) -> None:
    """Record the protocol that this process will judge by, and audit any change of it."""
    protocol = service.context.protocol
    with service.transaction(OPERATOR) as tx:
        if latest_protocol(tx.db, protocol) == protocol.version:
            return
        row_values = {
            "version": protocol.version,
            "content": protocol.model_dump_json(),
            "adopted_at": tx.now,
        }
        adopted = upsert(tx.db.dialect.name, protocols).values(row_values)
        tx.db.execute(adopted.on_conflict_do_update(index_elements=["version"], set_={"adopted_at": tx.now}))
        tx.audit("protocol.adopt", detail=protocol.version)
