"""The conversation's own deadlines: reminders, overdue readings, silence and the end of the window."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import bindparam, select, update

from bot.conversation import deadlines, window_end
from bot.conversation.state import Status
from bot.services.alerts.raising import report_fault
from bot.services.messaging.turn_results import follow_up
from bot.services.service import Service, Transaction
from bot.services.sweep import sweep
from bot.store import households
from bot.store.sql import Record
from bot.store.tables import alerts, patients, phones

BATCH = 50
RETRY_AFTER = timedelta(minutes=30)

_WAKING = select(phones).where(phones.c.wake_at <= bindparam("now")).order_by(phones.c.wake_at)
_ENDED = (
    patients.c.status.in_([Status.INVITED, Status.ACTIVE, Status.PAUSED]),
    patients.c.ends_at <= bindparam("now"),
)
_ENDING = select(phones).where(phones.c.id.in_(select(patients.c.phone_id).where(*_ENDED)))


def pass_deadlines(service: Service) -> None:
    sweep(service, _WAKING, BATCH, _tick)


def end_windows(service: Service) -> None:
    sweep(service, _ENDING, BATCH, _end)


def _tick(tx: Transaction, due: Sequence[Record]) -> None:
    rows = households.patient_rows_by_phone(tx.db, [phone.id for phone in due])
    for phone in due:
        try:
            home = households.household(phone, rows[phone.id], tx.now)
            result = deadlines.tick(home, tx.now, tx.context)
        except Exception:
            report_fault(tx, phone.id, None)
            tx.db.execute(update(phones).where(phones.c.id == phone.id).values(wake_at=tx.now + RETRY_AFTER))
        else:
            follow_up(tx, home, result)


def _end(tx: Transaction, due: Sequence[Record]) -> None:
    ended = select(patients.c.id, patients.c.phone_id).where(*_ENDED, patients.c.phone_id.in_([p.id for p in due]))
    for patient_id, phone_id in tx.db.execute(ended, {"now": tx.now}).all():
        theirs = (alerts.c.patient_id == patient_id) | alerts.c.patient_id.is_(None)
        unclosed = select(alerts.c.id).where(alerts.c.phone_id == phone_id, theirs, alerts.c.due_at.is_not(None))
        has_alert = tx.db.scalar(unclosed.limit(1)) is not None
        phone = households.lock_phone(tx.db, phone_id)
        rows = households.patient_rows(tx.db, phone_id)
        try:
            home = households.household(phone, rows, tx.now)
            result = window_end.end_window(home, patient_id, tx.now, tx.context, has_alert=has_alert)
        except Exception:
            report_fault(tx, phone_id, patient_id)
            review = update(patients).where(patients.c.id == patient_id)
            tx.db.execute(review.values(status=Status.REVIEW, next_prompt_at=None))
        else:
            follow_up(tx, home, result)
