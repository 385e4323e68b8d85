"""Twilio's delivery reports. They come late, twice or out of order, so a status only ever moves forward."""

from functools import cache

from sqlalchemy import bindparam, or_, update

from bot.channels.twilio.errors import Failure, classify
from bot.services.messaging.failures import attempt_failed
from bot.services.service import Service
from bot.store.outbox import Delivery
from bot.store.prepared import Prepared, Write, write
from bot.store.tables import outbox

PROGRESS = {
    "sent": Delivery.SENT,
    "delivered": Delivery.DELIVERED,
    "read": Delivery.READ,
    "completed": Delivery.DELIVERED,
}
UNDELIVERED = frozenset({"failed", "undelivered", "canceled"})
UNANSWERED = frozenset({"busy", "no-answer"})
NO_CODE_GIVEN = 30008


def record_status(service: Service, key: str, attempt: int, status: str, sid: str | None, code: int | None) -> None:
    if status in PROGRESS:
        advance = Write(_advance(PROGRESS[status]), {"target": key, "attempt": attempt, "new_sid": sid})
        service.transact(lambda tx: write(tx.db, advance))
    elif status in UNDELIVERED or status in UNANSWERED:
        failure = Failure.UNREACHABLE if status in UNANSWERED else classify(code)
        with service.transaction() as tx:
            attempt_failed(tx, key, attempt, failure, code or NO_CODE_GIVEN, at_once=False)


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
