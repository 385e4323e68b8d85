"""Recording how far each outgoing message has got."""

from collections.abc import Mapping, Sequence
from functools import cache

from sqlalchemy import Connection, bindparam, or_, update

from bot.store.outbox import Delivery
from bot.store.prepared import Prepared, Write, write
from bot.store.tables import outbox

_ACCEPTED = (
    update(outbox)
    .where(outbox.c.key == bindparam("target"), outbox.c.attempts == bindparam("attempt"))
    .where(outbox.c.status == Delivery.SENDING)
    .values(status=Delivery.QUEUED, send_at=None)
)


def mark_accepted(db: Connection, attempts: Sequence[Mapping[str, object]]) -> None:
    """Twilio has taken these. Each has the message's key as `target`, its `attempt` and its `sid`."""
    db.execute(_ACCEPTED, attempts)


def advance(db: Connection, key: str, attempt: int, status: Delivery, sid: str | None) -> None:
    write(db, Write(_advance(status), {"target": key, "attempt": attempt, "new_sid": sid}))


@cache
def _advance(status: Delivery) -> Prepared:
    """Any attempt that arrives ends the retries. One that has merely left counts only if it has not since failed."""
    # Not IN (...), which would be rewritten at every execution.
    conditions = [outbox.c.key == bindparam("target"), or_(*(outbox.c.status == s for s in status.earlier))]
    if status is Delivery.SENT:
        not_failed = (outbox.c.status != Delivery.PENDING) | outbox.c.error_code.is_(None)
        conditions += [outbox.c.attempts == bindparam("attempt"), not_failed]
    else:
        conditions.append(outbox.c.attempts >= bindparam("attempt"))
    return Prepared(
        lambda _: update(outbox).where(*conditions).values(status=status, send_at=None, sid=bindparam("new_sid"))
    )
