"""A message did not get through: whether to try again, and whom to tell."""

import logging
from datetime import timedelta

from bot.channels.twilio.errors import Failure, describe
from bot.conversation import undelivered
from bot.conversation.events import AlertKind
from bot.services.alerts.paging import move_on
from bot.services.alerts.raising import raise_alert
from bot.services.messaging import turn_results
from bot.services.service import Transaction
from bot.store import alerts, households, outbox
from bot.store.outbox import STAFF_LANES, Delivery, Kind, Lane
from bot.store.sql import Record

LONGEST_URGENT_WAIT = timedelta(seconds=30)
LONGEST_WAIT = timedelta(minutes=5)
# Time for a status callback to tell us that a message went after all. A page does not wait: twice beats never.
SETTLE = timedelta(minutes=1)
# How long to wait before each further try at a phone that is off or out of signal.
UNREACHABLE_WAITS = {True: [timedelta(seconds=s) for s in (10, 60, 300)], False: [timedelta(minutes=30)]}
WORTH_RETRYING = (Failure.BUSY, Failure.UNKNOWN, Failure.CONFIGURATION)

log = logging.getLogger(__name__)


def attempt_failed(
    tx: Transaction, key: str, attempt: int, failure: Failure, code: int | None, *, at_once: bool
) -> None:
    """From the request to Twilio (`at_once`) or a later callback. Old news and repeated news change nothing."""
    message = outbox.by_key(tx.db, key)
    if message is None:
        return
    # Locks are always taken in this order: phone, alert, message.
    if message.lane not in STAFF_LANES:
        households.lock_phone(tx.db, message.phone_id)
    elif message.alert_id:
        alerts.lock(tx.db, message.alert_id)
    message = outbox.lock(tx.db, message.id)
    unsettled = [Delivery.SENDING] if at_once else [Delivery.SENDING, Delivery.QUEUED, Delivery.SENT]
    outcome_was_unknown = not at_once and message.status == Delivery.PENDING and message.error_code is None
    if message.attempts == attempt and (message.status in unsettled or outcome_was_unknown):
        log.warning("Message %s attempt %s failed: %s %s", message.id, attempt, failure, code)
        fail(tx, message, failure, code, cause=describe(code))


def fail(tx: Transaction, message: Record, failure: Failure, code: int | None, *, cause: str) -> None:
    if failure is Failure.CONFIGURATION:
        raise_alert(tx, tx.context.item(AlertKind.SYSTEM, tx.now, cause=cause), None)
    if message.lane in STAFF_LANES:
        _to_staff(tx, message, failure, code, cause)
    else:
        _to_patient(tx, message, failure, code, cause)


def _to_staff(tx: Transaction, message: Record, failure: Failure, code: int | None, cause: str) -> None:
    # A call is not repeated, as the ladder rings again by itself.
    retry = failure in WORTH_RETRYING and (message.kind != Kind.CALL or failure is Failure.BUSY)
    _settle(tx, message, code, _backoff(message, LONGEST_URGENT_WAIT) if retry else None)
    if message.kind != Kind.PAGE or failure in (Failure.BUSY, Failure.UNKNOWN):
        return
    alert = alerts.lock(tx.db, message.alert_id)
    if alert and (not retry or message.error_code != code):
        tx.note(f"A page was not delivered: {cause}", alert.patient_id, alert.id)
        move_on(tx, alert, message)
    if failure in (Failure.PERMANENT, Failure.OPTED_OUT):
        raise_alert(tx, tx.context.item(AlertKind.STAFF_UNREACHABLE, tx.now, cause=cause), message.phone_id)


def _to_patient(tx: Transaction, message: Record, failure: Failure, code: int | None, cause: str) -> None:
    phone = households.lock_phone(tx.db, message.phone_id)
    another_may_work = failure in (Failure.USE_SMS, Failure.CONFIGURATION, Failure.UNREACHABLE)
    if tx.transports[message.channel].fallback and another_may_work and phone.number.startswith("+"):
        _settle(tx, message, code, timedelta(), **by_fallback(tx, message))
        return
    wait, waits = None, UNREACHABLE_WAITS[message.urgent]
    if failure is Failure.UNKNOWN and not message.urgent:
        wait = SETTLE
    elif failure in WORTH_RETRYING:
        wait = _backoff(message, LONGEST_URGENT_WAIT if message.urgent else LONGEST_WAIT)
    elif failure is Failure.UNREACHABLE and message.attempts <= len(waits):
        wait = waits[message.attempts - 1]
    _settle(tx, message, code, wait, lane=message.lane or Lane.DIRECT)
    if message.urgent or failure not in (Failure.BUSY, Failure.UNKNOWN):
        home = households.load(tx.db, phone, tx.now)
        result = undelivered.not_delivered(
            home,
            message.patient_id,
            tx.now,
            tx.context,
            cause=cause,
            urgent=message.urgent,
            opted_out=failure is Failure.OPTED_OUT,
        )
        turn_results.apply(tx, home, result)


def by_fallback(tx: Transaction, message: Record) -> dict[str, object]:
    """The columns that move a message to its channel's fallback. One that was paced still is."""
    channel = tx.transports[message.channel].fallback
    return {"channel": channel, "lane": channel if message.lane == message.channel else Lane.DIRECT}


def _backoff(message: Record, longest: timedelta) -> timedelta:
    return min(timedelta(seconds=0.5 * 2 ** min(message.attempts - 1, 10)), longest)


def _settle(tx: Transaction, message: Record, code: int | None, wait: timedelta | None, **values: object) -> None:
    if wait is None:
        outbox.change(tx.db, message.id, status=Delivery.FAILED, error_code=code, send_at=None)
    else:
        outbox.change(tx.db, message.id, status=Delivery.PENDING, error_code=code, send_at=tx.now + wait, **values)
        tx.queued = True
