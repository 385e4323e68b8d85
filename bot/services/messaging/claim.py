"""Taking messages from the outbox under a lease, and making each ready for Twilio.

The last checks happen here, not when a message is queued: a patient may since have died, opted out or answered.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import quote

from sqlalchemy import bindparam, select
from sqlalchemy.exc import DatabaseError

from bot.channels.pacing import REPLY_SEGMENTS, Pace
from bot.channels.twilio import twiml
from bot.channels.twilio.errors import Failure
from bot.channels.twilio.inbound import WHATSAPP_PREFIX
from bot.channels.whatsapp.templates import WINDOW, template_key
from bot.conversation import deadlines
from bot.conversation.attribution import button_tag
from bot.conversation.check_in.questions import Question
from bot.conversation.gsm import segments, to_gsm
from bot.conversation.state import Household, Status
from bot.services.messaging import bookings, turn_results
from bot.services.messaging.deadline_sweep import report_fault
from bot.services.messaging.failures import fail
from bot.services.service import Service, Transaction
from bot.settings import Settings
from bot.store import households, outbox
from bot.store.alerts import AlertState
from bot.store.outbox import OPENERS, STAFF_LANES, Delivery, Kind, Lane
from bot.store.sql import Record
from bot.store.tables import alerts, phones

# Longer than a request to Twilio can take. If the sender dies, another takes the message when this runs out.
LEASE = timedelta(seconds=15)
PAGE_VALIDITY = timedelta(minutes=5)

_RECIPIENT = select(
    phones.c.number, select(alerts.c.state).where(alerts.c.id == bindparam("alert_id")).scalar_subquery()
).where(phones.c.id == bindparam("phone_id"))


@dataclass(frozen=True, slots=True)
class Parcel:
    key: str
    attempt: int
    to: str
    sender: str
    body: str
    """For a call, its TwiML."""
    status_url: str
    validity_s: int
    is_call: bool = False
    content_sid: str | None = None
    variables: Mapping[str, str] | None = None


def status_url(settings: Settings, key: str, attempt: int) -> str:
    """Our own key, because a callback can arrive before Twilio has told us the SID, or in place of it."""
    return f"{settings.public_url}/twilio/status?key={quote(key, safe='')}&attempt={attempt}"


def claim(service: Service, lane: Lane, limit: int) -> list[Parcel] | None:
    """None when the lane has nothing that can go now. An empty list means that there may be more."""
    with service.database.reading() as db:
        now = service.clock()
        if not outbox.any_due(db, lane, now) or not bookings.may_have_room(db, service.settings, lane, now):
            return None
    with service.transaction() as tx, bookings.booking(tx, lane) as booked:
        due = outbox.lock_due(tx.db, lane, tx.now, limit)
        return _for_staff(tx, due, booked) if lane in STAFF_LANES else _for_patients(tx, due, booked)


def _for_staff(tx: Transaction, due: Sequence[Record], booked: Pace | None) -> list[Parcel] | None:
    settings, parcels = tx.settings, []
    for message in due:
        if booked and not booked.has_room(tx.now):
            break
        number, state = tx.db.execute(_RECIPIENT, {"phone_id": message.phone_id, "alert_id": message.alert_id}).one()
        if (message.alert_id and state != AlertState.OPEN) or _expired(tx, message):
            _cancel(tx, message)
            continue
        if booked:
            booked.book(tx.now, segments(message.body), 0)
        is_call, attempt = message.kind == Kind.CALL, _lease(tx, message)
        pressed = f"{settings.public_url}/twilio/voice?alert={message.alert_id}&staff={message.staff_id}"
        parcels.append(
            Parcel(
                key=message.key,
                attempt=attempt,
                to=number,
                sender=settings.twilio_alert_from or settings.twilio_sms_from,
                body=twiml.gather(message.body, pressed) if is_call else to_gsm(message.body),
                status_url=status_url(settings, message.key, attempt),
                validity_s=int(PAGE_VALIDITY.total_seconds()),
                is_call=is_call,
            )
        )
    return parcels if due else None


def _for_patients(tx: Transaction, due: Sequence[Record], booked: Pace | None) -> list[Parcel] | None:
    free = {phone.id: phone for phone in households.lock_free_phones(tx.db, {message.phone_id for message in due})}
    rows = households.patient_rows_by_phone(tx.db, free)
    parcels, handled = [], False
    # Patients who share a phone and a prompt time are asked in the order in which they were enrolled.
    for message in sorted(due, key=lambda message: (message.priority, message.send_at, message.patient_id or 0)):
        # One message for each phone at a time, as the first may change what the second should say.
        if (booked and not booked.has_room(tx.now)) or (phone := free.pop(message.phone_id, None)) is None:
            continue
        handled = True
        try:
            parcel = _prepare(tx, message, phone, households.household(phone, rows[phone.id], tx.now))
        except DatabaseError:
            raise
        except Exception:
            report_fault(tx, phone.id, message.patient_id)
            outbox.change(tx.db, message.id, status=Delivery.FAILED, send_at=None)
            continue
        if parcel:
            parcels.append(parcel)
        if parcel and booked:
            size = segments(parcel.body) if message.lane == Lane.SMS else 1
            booked.book(tx.now, size, REPLY_SEGMENTS if message.kind in OPENERS and message.lane == Lane.SMS else 0)
    return parcels if handled else None


def _prepare(tx: Transaction, message: Record, phone: Record, home: Household) -> Parcel | None:
    patient, unworded = home.patient(message.patient_id), message.kind in OPENERS and message.body is None
    if not _still_wanted(message, home):
        _cancel(tx, message)
        return None
    if _expired(tx, message):
        fail(tx, message, Failure.PERMANENT, message.error_code, cause="it could not be sent in time")
        return None
    if unworded and (busy_until := deadlines.busy_until(home, message.patient_id)):
        outbox.change(tx.db, message.id, send_at=max(busy_until, tx.now + turn_results.GAP))
        return None

    body, asks, result = message.body, message.asks, None
    if unworded:
        resume = message.kind == Kind.RESUME
        result = deadlines.prompt(home, message.patient_id, tx.now, tx.context, resume=resume)
        if result.said is None:
            turn_results.apply(tx, home, result)
            _cancel(tx, message)
            return None
        body, asks = result.said.text, turn_results.asks(result.home, result.said)

    settings, content_sid, variables = tx.settings, None, None
    to, sender = phone.number, settings.twilio_sms_from
    if message.channel == "whatsapp":
        in_window = phone.whatsapp_seen_at is not None and tx.now - phone.whatsapp_seen_at < WINDOW
        if patient and asks and not message.urgent:
            key = template_key(patient.language, Question(asks.rpartition(".")[2]), in_window=in_window)
            content_sid = settings.twilio_whatsapp_templates.get(key or "")
            variables = {"1": body if in_window else " ".join(home.name(patient).split()), "2": asks}
        if not settings.twilio_whatsapp_from or not (in_window or content_sid):
            lane = Lane.SMS if message.lane == Lane.WHATSAPP else message.lane
            outbox.change(tx.db, message.id, channel="sms", lane=lane)
            return None
        to = WHATSAPP_PREFIX + (phone.whatsapp_address or phone.number)
        sender = WHATSAPP_PREFIX + settings.twilio_whatsapp_from
    elif message.kind != Kind.FROM_STAFF:  # A clinician may be writing in another script.
        body = to_gsm(body)

    if result:
        turn_results.apply(tx, home, result)
    expires_at = message.expires_at or tx.now + turn_results.SHELF_LIFE
    attempt = _lease(tx, message, body=body, asks=asks, expires_at=expires_at)
    url, validity_s = status_url(settings, message.key, attempt), int((expires_at - tx.now).total_seconds())
    return Parcel(message.key, attempt, to, sender, body, url, max(validity_s, 60), False, content_sid, variables)


def _still_wanted(message: Record, home: Household) -> bool:
    patient = home.patient(message.patient_id)
    if message.patient_id and patient is None:
        return False
    if message.body is None:
        # A patient who agrees before the welcome has gone does not need it.
        return patient is not None and (message.kind != Kind.WELCOME or patient.status is Status.INVITED)
    if home.blocked or (home.opted_out and not message.urgent):
        return False
    if patient and message.asks and not message.urgent:
        return patient.memory.awaiting is not None and message.asks == button_tag(patient, patient.memory.awaiting)
    return True


def _expired(tx: Transaction, message: Record) -> bool:
    return message.expires_at is not None and message.expires_at <= tx.now


def _cancel(tx: Transaction, message: Record) -> None:
    status = Delivery.FAILED if message.error_code else Delivery.CANCELLED
    outbox.change(tx.db, message.id, status=status, send_at=None)


def _lease(tx: Transaction, message: Record, **values: object) -> int:
    attempt: int = message.attempts + 1
    outbox.change(tx.db, message.id, status=Delivery.SENDING, attempts=attempt, send_at=tx.now + LEASE, **values)
    return attempt
