"""Checks made before a process does anything else."""

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from bot.services.service import OPERATOR, Service
from bot.settings import SettingsError
from bot.store import protocols, schema
from bot.store.database import Database
from scoring.protocol import Protocol


def require_migrated(database: Database) -> None:
    try:
        found, wanted = schema.revision(database), schema.latest_revision()
    except OperationalError:
        raise SettingsError("DATABASE_URL: the database cannot be reached") from None
    if found is None or found < wanted:
        raise SettingsError("The database is not migrated. Run `recap db upgrade`.")
    if found > wanted:
        raise SettingsError("The database belongs to a newer version of RECAP Monitor. Install that version.")


def latest_protocol(db: Connection, ours: Protocol) -> str | None:
    """The version last adopted. Refuses if `ours` reuses a version for other values."""
    if protocols.by_version(db, ours.version) not in (None, ours):
        raise SettingsError(
            f"RECAP_PROTOCOL: version {ours.version} has been used with other values. "
            "Give the file a new version, so that old assessments can still be explained."
        )
    return protocols.latest_version(db)


def adopt_protocol(service: Service) -> None:
    """Record the protocol that this process will judge by, and audit any change of it."""
    protocol = service.context.protocol
    with service.transaction(OPERATOR) as tx:
        if latest_protocol(tx.db, protocol) != protocol.version:
            protocols.adopt(tx.db, protocol, tx.now)
            tx.audit("protocol.adopt", detail=protocol.version)


def check_backup_pager(service: Service) -> None:
    """A URL that Apprise cannot use would otherwise be found out only when it is needed."""
    if service.backup_pager.is_set_up:
        service.backup_pager.services()
