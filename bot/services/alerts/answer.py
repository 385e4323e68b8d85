"""Texting whoever an alert is about."""

from collections.abc import Sequence
from datetime import datetime

from bot.conversation.draft import Draft
from bot.conversation.events import AlertKind
from bot.services.alerts.accept import lock_unclosed
from bot.services.errors import Conflict, NotFound, Refused
from bot.services.fields import free_text
from bot.services.messaging.turn_results import follow_up
from bot.services.patients import allowed_actions
from bot.services.patients.care import MAX_MESSAGE_CHARS, queue_message
from bot.services.patients.change import change_patient
from bot.services.service import Actor, Service, Transaction
from bot.store import alert_messages, alerts, households, records, ward_list, worklist
from bot.store.sql import Record

NOBODY_TO_TEXT = "There is nobody to text about this alert."


def refusal(alert: Record, patients: Sequence[Record], now: datetime) -> Refused | None:
    """Why it cannot be answered. `alert` is as the worklist gives it, and `patients` are all whom it may be about."""
    if alert.phone is None or alert.kind == AlertKind.STAFF_UNREACHABLE:
        return Conflict(NOBODY_TO_TEXT)
    if alert.opted_out or alert.blocked:
        return Conflict("This phone has opted out of our texts. Ring instead.")
    refusals = [allowed_actions.refusal("message", patient, now) for patient in patients]
    return refusals[0] if refusals and all(refusals) else None


def answer(service: Service, actor: Actor, alert_id: int, text: str, version: int) -> None:
    """The alert stays open, with the same owner. `version` is as they saw it, so that two do not answer at once."""
    text = free_text("answer", text, required=True, limit=MAX_MESSAGE_CHARS)
    with service.database.reading() as db:
        alert = records.alert(db, alert_id)
    if alert is None:
        raise NotFound(f"There is no alert {alert_id}.")
    if alert.patient_id:
        with change_patient(service, actor, alert.patient_id, "message") as change:
            _check_and_note(change.tx, alert_id, text, version)
            queue_message(change.tx, change.draft, change.patient, change.patient.channel, text)
        return
    with service.transaction(actor) as tx:
        channel = alert.phone_id and alert_messages.last_channel(tx.db, alert.phone_id)
        if not channel:
            raise Conflict(NOBODY_TO_TEXT)
        home = households.load(tx.db, households.lock_phone(tx.db, alert.phone_id), tx.now)
        _check_and_note(tx, alert_id, text, version)
        draft = Draft(home, tx.now, tx.context)
        queue_message(tx, draft, None, channel, text)
        follow_up(tx, home, draft.result())


def _check_and_note(tx: Transaction, alert_id: int, text: str, version: int) -> None:
    if lock_unclosed(tx, alert_id).version != version:
        raise Conflict("Something new has been added to this alert. Read it, then send your answer again.")
    alerts.change(tx.db, alert_id, version=version + 1)
    alert = worklist.item(tx.db, alert_id)
    assert alert is not None
    if refused := refusal(alert, ward_list.subjects(tx.db, [alert]), tx.now):
        raise refused
    tx.note(f"Answered: {text}", alert.patient_id, alert_id)
    tx.audit("alert.answer", alert.patient_id, alert_id)
