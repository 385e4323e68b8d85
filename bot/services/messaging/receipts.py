"""Twilio's delivery reports. They come late, twice or out of order, so a status only ever moves forward."""

from bot.channels.twilio.errors import Failure, classify
from bot.services.messaging.failures import attempt_failed
from bot.services.service import Service
from bot.store import delivery
from bot.store.outbox import Delivery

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
        service.transact(lambda tx: delivery.advance(tx.db, key, attempt, PROGRESS[status], sid))
    elif status in UNDELIVERED or status in UNANSWERED:
        failure = Failure.UNREACHABLE if status in UNANSWERED else classify(code)
        with service.transaction() as tx:
            attempt_failed(tx, key, attempt, failure, code or NO_CODE_GIVEN, at_once=False)
