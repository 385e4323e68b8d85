"""Writing and reading the audit."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, insert, select

from bot.store.sql import Record
from bot.store.tables import audit, staff, tokens


def add(db: Connection, at: datetime, actor: str, action: str, *subjects: Mapping[str, object]) -> None:
    """A line for each subject, which may have a `patient_id`, an `alert_id` and a `detail`."""
    db.execute(insert(audit), [{"at": at, "actor": actor, "action": action, **subject} for subject in subjects])


def entries(
    db: Connection,
    limit: int,
    *,
    patient_id: int | None = None,
    actor: str | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
    before_id: int | None = None,
) -> Sequence[Record]:
    """The newest first. Pages go by id, so that new entries do not shift the pages."""
    wanted = (
        patient_id and audit.c.patient_id == patient_id,
        actor and audit.c.actor == actor,
        since and audit.c.at >= since,
        until and audit.c.at < until,
        before_id and audit.c.id < before_id,
    )
    query = select(audit).where(*(test for test in wanted if isinstance(test, ColumnElement)))
    return db.execute(query.order_by(audit.c.id.desc()).limit(limit)).all()


def names(db: Connection) -> dict[str, str]:
    """For every member of staff and API token that there has ever been, by the id that the audit uses."""
    people = db.execute(select(staff.c.id, staff.c.name, staff.c.removed_at).order_by(staff.c.name))
    systems = db.execute(select(tokens.c.id, tokens.c.name).order_by(tokens.c.name))
    return {f"staff:{row.id}": f"{row.name} (left)" if row.removed_at else row.name for row in people} | {
        f"token:{row.id}": f"{row.name} (API)" for row in systems
    }
