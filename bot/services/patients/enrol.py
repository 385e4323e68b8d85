"""Enrolling patients, one or many."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from bot.channels.pacing import ward_limit
from bot.conversation.context import Context
from bot.conversation.names import known_as
from bot.conversation.state import Channel, Status
from bot.services.errors import Refused
from bot.services.messaging.turn_results import opener
from bot.services.patients import care_plan
from bot.services.patients.details import Details, parse
from bot.services.patients.matching import holding
from bot.services.patients.matching.known import Known, referral
from bot.services.patients.matching.verdicts import Held, NotEnrolled, Outcome
from bot.services.service import Actor, Service, Transaction
from bot.settings import Settings
from bot.store import audit, households, patients, referrals, team
from bot.store.outbox import Kind, Priority
from bot.store.sql import Record
from scheduler.window import end_of, last_day, local_date, next_prompt

CHUNK = 500


def enrol(
    service: Service, actor: Actor, given: Mapping[str, Any], *, ask_again: bool = False, is_new: bool = False
) -> int:
    """Returns the patient's id. `given` has the fields of `Details`. A likely match is stored, and raises Held.

    `ask_again` holds it even if staff have decided it before, which is how they take a decision back. `is_new` is for
    invented patients, whose likeness to anybody is chance.
    """
    new = referral(service.settings, parse(given, service.settings, service.clock()))
    with service.transaction(actor) as tx:
        referrals.lock(tx.db)
        known = Known(tx.db, [new], tx.now)
        verdict = known.verdict(new, ask_again=ask_again)
        if verdict is None or (is_new and verdict.outcome is Outcome.HELD):
            verdict = known.take_place(new)
        if verdict is None:
            return admit(tx, [new.details])[0]
        if verdict.outcome is not Outcome.HELD:
            raise NotEnrolled(verdict)
        care_plan.check_usual_spo2(new.details.usual_spo2, tx.context.protocol.spo2)
        [referral_id] = holding.hold(tx, [new])
    raise Held(verdict, referral_id, holding.link(service.settings, referral_id))


def admit(tx: Transaction, batch: Sequence[Details]) -> list[int]:
    """Add patients whom matching has let through, and queue their welcomes. Returns their ids, in order."""
    check_capacity(tx.db, tx.settings, len(batch))
    assert tx.actor is not None
    ids: list[int] = []
    for start in range(0, len(batch), CHUNK):
        chunk = batch[start : start + CHUNK]
        phone_ids = {phone.number: phone.id for phone in households.lock_numbers(tx.db, {d.phone for d in chunk})}
        rows = [_new_row(tx, details, phone_ids[details.phone]) for details in chunk]
        new = patients.add(tx.db, rows)
        welcomes = [
            opener(tx, Kind.WELCOME, phone, id_, channel) for id_, phone, channel in new if channel != Channel.TELEPHONE
        ]
        for welcome in welcomes if len(batch) > 1 else ():
            welcome.priority = Priority.BULK
        tx.queue(*welcomes)
        audit.add(tx.db, tx.now, tx.actor.id, "patient.enrol", *({"patient_id": row.id} for row in new))
        for row, added in zip(rows, new, strict=True):
            if row["unconfirmed"]:
                care_plan.ask_to_confirm(tx, added.id, added.phone_id)
        ids += [row.id for row in new]
    return ids


def past_the_window(service: Service, patient: Record) -> list[str]:
    """What to tell whoever has just enrolled someone too late for more than a day's stay."""
    days = service.context.protocol.window.days
    return [late_referral(days)] if patient.last_day > last_day(patient.onset_date, days) else []


def late_referral(days: int) -> str:
    return f"They are past day {days}, so their check-ins end tonight unless you extend their monitoring."


def check_capacity(db: Connection, settings: Settings, adding: int) -> None:
    if not team.clinicians(db):
        raise Refused("There is no clinician to page. Add one with `recap staff add` first.")
    if settings.pages_share_a_sender:
        limit = ward_limit(settings)
        on_ward = patients.count_on_the_ward(db)
        if on_ward + adding > limit:
            raise Refused(
                f"One sending number can safely carry {limit:,} patients as well as the pages, and the ward has "
                f"{on_ward:,}. Set TWILIO_ALERT_FROM to give pages their own number, or raise TWILIO_SMS_PER_SECOND."
            )


def columns(details: Details, context: Context, today_if_unknown: datetime) -> dict[str, Any]:
    """The patient's row, as far as `details` decides it."""
    zone = details.timezone or context.zone
    return {
        **{name: value for name, value in details if name != "phone"},
        "known_as": known_as(details.name, details.preferred_name),
        "timezone": zone.key,
        "prompt_times": ",".join(f"{at:%H:%M}" for at in details.prompt_times or context.protocol.window.times),
        "onset_date": details.onset_date or local_date(today_if_unknown, zone),
    }


def _new_row(tx: Transaction, details: Details, phone_id: int) -> dict[str, Any]:
    row = columns(details, tx.context, tx.now)
    zone = details.timezone or tx.settings.recap_timezone
    last = max(last_day(row["onset_date"], tx.context.protocol.window.days), local_date(tx.now, zone))
    # Whoever enrols a patient with no mobile takes their consent.
    by_telephone = details.channel is Channel.TELEPHONE
    times = households.prompt_times(row["prompt_times"])
    return row | {
        "phone_id": phone_id,
        "unconfirmed": care_plan.to_confirm(tx, row),
        "enrolled_at": tx.now,
        "last_day": last,
        "ends_at": end_of(last, zone),
        "status": Status.ACTIVE if by_telephone else Status.INVITED,
        "next_prompt_at": next_prompt(tx.now, tx.context.prompt_times(times, zone, tx.now), zone)
        if by_telephone
        else None,
    }
