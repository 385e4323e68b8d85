"""Raising alerts, and climbing the ladder until a clinician accepts."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import bindparam, select, update

from bot.conversation.events import NO_ADVICE, AlertKind, Concern
from bot.conversation.gsm import TWO_SEGMENTS
from bot.languages import to_staff
from bot.services.service import Service, Transaction
from bot.services.sweep import sweep
from bot.store import alerts, outbox, team
from bot.store import tables as t
from bot.store.alerts import AlertState
from bot.store.households import open_alert
from bot.store.outbox import Kind, Lane, Outgoing, Priority
from bot.store.sql import Record, insert_new
from scheduler.ladder import rung
from scoring.answers import Level, highest

BATCH = 20
# Whoever has the console open sees an item at once. The notice is for what is still there after this long.
NOTICE_AFTER = timedelta(minutes=30)

log = logging.getLogger(__name__)


def raise_alert(tx: Transaction, concern: Concern, phone_id: int | None) -> None:
    """Open an alert, or add to the open one of the same kind, and page if the concern is both urgent and new."""
    key = alerts.open_key(concern.kind, concern.patient_id, phone_id)
    alert = alerts.lock_open(tx.db, key) or _open(tx, key, concern, phone_id)
    shown = {reason.topic: reason for reason in alerts.reasons(alert)}
    fresh = [reason for reason in concern.reasons if shown.get(reason.topic) != reason]
    for reason in fresh:
        if reason.level.rank >= shown.get(reason.topic, reason).level.rank:
            shown[reason.topic] = reason
    pages = concern.pages(open_alert(alert), tx.context.protocol)
    paged_spo2 = alert.paged_spo2
    if pages or (alert.paging and paged_spo2 is None):
        paged_spo2 = min(filter(None, [paged_spo2, concern.spo2]), default=None)
    alert = alerts.change(
        tx.db,
        alert.id,
        version=alert.version + 1,
        level=highest(concern.level, alert.level and Level(alert.level)),
        reasons=sorted(shown.values(), key=lambda reason: -reason.level.rank),
        due_at=min(alert.due_at, concern.due_at),
        paged_for=sorted({*alert.paged_for, *concern.page_for}),
        paged_spo2=paged_spo2,
        # Whoever took on an item that could wait may have gone home by the time that it cannot.
        owner_id=None if pages and not alert.paging else alert.owner_id,
    )
    if fresh:
        tx.note("; ".join(reason.text for reason in fresh), alert.patient_id, alert.id)
    if pages:
        # Something new must not send an ignored alert back to the foot of the ladder.
        climbing = alert.paging and alert.state == AlertState.OPEN
        page(tx, alert, step=max(alert.step - 1, 0) if climbing else 0, again=climbing, news=concern.page_for)


def _open(tx: Transaction, key: str, concern: Concern, phone_id: int | None) -> Record:
    new = insert_new(tx.db.dialect.name, t.alerts)
    subject = {"kind": concern.kind, "patient_id": concern.patient_id, "phone_id": phone_id, "open_key": key}
    times = {"opened_at": tx.now, "due_at": concern.due_at, "notice_at": tx.now + NOTICE_AFTER}
    tx.db.execute(new, {**subject, **times, "state": AlertState.OPEN, "reasons": []})
    alert = alerts.lock_open(tx.db, key)
    assert alert is not None
    log.info("Alert %s opened: %s", alert.id, concern.kind)
    return alert


def page(tx: Transaction, alert: Record, step: int, *, again: bool = False, news: frozenset[str] = frozenset()) -> None:
    """Page the people on one rung. With `again` they have had a page already, and their time is not extended."""
    clinicians = {person.id: person for person in team.clinicians(tx.db)}
    who = rung(step, team.on_call(tx.db, tx.now), list(clinicians), alert.owner_id)
    ring = None if again else who.ring
    text, speech = _page_text(tx, alert, news), to_staff("page.call", id=alert.id)
    for kind, body, people in ((Kind.PAGE, text, who.text), (Kind.CALL, speech, [ring] if ring else [])):
        if people and alert.rounds:
            # While Twilio is down, each person's latest page takes the place of those before it.
            earlier = (t.outbox.c.alert_id == alert.id, t.outbox.c.kind == kind, t.outbox.c.staff_id.in_(people))
            outbox.cancel(tx.db, *earlier)
        for person in people:
            key = f"{kind}:{alert.id}:{alert.rounds + 1}:{person}"
            message = staff_message(tx, kind, key, clinicians[person], body, alert.id)
            message.lane = Lane.STAFF if alert.paged_for else Lane.OVERDUE
            # What no clinician has been told yet goes ahead of what is being repeated.
            message.priority = Priority.URGENT if news or alert.kind == AlertKind.HELP else Priority.USUAL
            tx.queue(message)
    next_at = tx.now + timedelta(minutes=tx.context.protocol.minutes.accept)
    alerts.change(
        tx.db,
        alert.id,
        state=AlertState.OPEN,
        paging=True,
        step=step + 1,
        rounds=alert.rounds + 1,
        due_at=min(alert.due_at, next_at) if again else next_at,
        paged_id=None if who.last_resort else who.text[0],
        first_paged_at=alert.first_paged_at or tx.now,
    )
    paged = ", ".join(clinicians[person].name for person in who.text) or "nobody: there is no clinician"
    tx.note(f"Paged {paged}" + (f"; rang {clinicians[ring].name}" if ring else ""), alert.patient_id, alert.id)
    log.log(
        logging.INFO if who.text else logging.ERROR,
        "Alert %s step %s: paged staff %s",
        alert.id,
        step,
        who.text,
    )


def staff_message(
    tx: Transaction, kind: Kind, key: str, person: Record, body: str, alert_id: int | None = None
) -> Outgoing:
    return Outgoing(
        key=key,
        kind=kind,
        phone_id=person.phone_id,
        staff_id=person.id,
        alert_id=alert_id,
        channel="voice" if kind is Kind.CALL else "sms",
        body=body,
        lane=Lane.STAFF,
        created_at=tx.now,
        send_at=tx.now,
        expires_at=tx.now + NOTICE_AFTER if kind is Kind.NOTICE else None,
    )


def alert_link(tx: Transaction, alert_id: int) -> str:
    return f"{tx.settings.public_url}/alerts/{alert_id}"


def _page_text(tx: Transaction, alert: Record, news: frozenset[str]) -> str:
    """As many reasons as fit in two segments: that the patient has had no advice, then what is new."""
    level = (alert.level or "").upper()
    headline = [level if alert.kind == AlertKind.CLINICAL or not level else to_staff("page.last_level", level=level)]
    if alert.state == AlertState.ACCEPTED and not news:
        headline.append(to_staff("page.stalled"))
    elif not alert.paged_for:
        headline.append(to_staff("page.overdue"))
    title = ", ".join([str(alert.id), *filter(None, headline)])
    reasons = sorted(alerts.reasons(alert), key=lambda reason: (reason.code != NO_ADVICE, reason.code not in news))
    while True:
        listed = "; ".join(reason.text for reason in reasons)
        text = to_staff("page.text", id=alert.id, title=title, reasons=listed, link=alert_link(tx, alert.id))
        if len(text) <= TWO_SEGMENTS or len(reasons) == 1:
            return text
        reasons.pop()


def climb(service: Service) -> None:
    """Page for every alert whose time has come: one ignored, one accepted and left, or an item that is overdue."""
    due = select(t.alerts).where(t.alerts.c.due_at <= bindparam("now")).order_by(t.alerts.c.due_at)
    sweep(service, due, BATCH, _climb)


def _climb(tx: Transaction, due: Sequence[Record]) -> None:
    for alert in due:
        page(tx, alert, alert.step if alert.state == AlertState.OPEN else 0)


def move_on(tx: Transaction, alert: Record, failed_page: Record) -> None:
    """A page could not be delivered, so the next person gets theirs now, if there is a next person."""
    latest = failed_page.key == f"{Kind.PAGE}:{alert.id}:{alert.rounds}:{alert.paged_id}"
    if latest and alert.state == AlertState.OPEN:
        page(tx, alert, alert.step)


def send_notice(service: Service) -> None:
    """Tell whoever is on call how many items are waiting: at most hourly, and only in waking hours."""
    if not service.context.waking().includes(service.clock()):
        return
    with service.transaction() as tx:
        key = f"{Kind.NOTICE}:{tx.now:%Y-%m-%dT%H}"
        clinicians = {person.id: person for person in team.clinicians(tx.db)}
        if outbox.by_key(tx.db, key) or not clinicians:
            return
        counted = update(t.alerts).where(t.alerts.c.notice_at <= tx.now).values(notice_at=None)
        waiting = counted.returning((t.alerts.c.state == AlertState.OPEN) & ~t.alerts.c.paging)
        if count := sum(tx.db.scalars(waiting)):
            first = clinicians[rung(0, team.on_call(tx.db, tx.now), list(clinicians)).text[0]]
            body = to_staff("page.notice", count=count, link=f"{tx.settings.public_url}/")
            tx.queue(staff_message(tx, Kind.NOTICE, key, first, body))
