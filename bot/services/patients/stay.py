"""A patient's stay on the ward: pausing, extending, leaving, and how it turned out."""

from datetime import date, timedelta

from bot.conversation.check_in.asking import withdraw
from bot.conversation.state import CONSENTED, ON_THE_WARD, Channel, Status
from bot.conversation.window_end import goodbye
from bot.services.errors import Refused
from bot.services.fields import free_text
from bot.services.patients.allowed_actions import outcome_is_final
from bot.services.patients.change import Change, change_patient
from bot.services.service import Actor, Service
from bot.store import outbox
from bot.store.outbox import Kind
from scheduler.window import end_of, last_day, local_date

LONGEST_EXTENSION = timedelta(days=28)


def pause(service: Service, actor: Actor, patient_id: int, reason: str = "", version: int | None = None) -> None:
    """No prompts go out, but the patient is still heard."""
    with change_patient(service, actor, patient_id, "pause", version) as change:
        _stop(change, Status.PAUSED)
        change.note(f"Paused. {free_text('reason', reason)}".strip())


def resume(service: Service, actor: Actor, patient_id: int, version: int | None = None) -> None:
    """After a pause, a discharge or a stay in hospital. Someone who never agreed is invited again."""
    with change_patient(service, actor, patient_id, "resume", version) as change:
        if change.row.ends_at <= change.tx.now:
            raise Refused("Their window has ended. Extend it instead.")
        _start(change)


def extend(service: Service, actor: Actor, patient_id: int, until: date, version: int | None = None) -> None:
    with change_patient(service, actor, patient_id, "extend", version) as change:
        today = _today(change)
        if until <= change.row.last_day or until < today:
            raise Refused({"until": "must be after their present last day, and not in the past"})
        if until > max(today, change.row.last_day) + LONGEST_EXTENSION:
            raise Refused({"until": f"can add at most {LONGEST_EXTENSION.days} days at a time"})
        change.set(last_day=until, ends_at=end_of(until, change.patient.zone))
        change.note(f"Extended to {until:%d %b %Y}")
        if change.patient.status in (Status.REVIEW, Status.DISCHARGED, Status.ADMITTED):
            _start(change)


def discharge(service: Service, actor: Actor, patient_id: int, reason: str = "", version: int | None = None) -> None:
    """Any open alert stays open: only closing it says what was done."""
    with change_patient(service, actor, patient_id, "discharge", version) as change:
        tell = change.patient.status in CONSENTED
        _stop(change, Status.DISCHARGED)
        change.note(f"Discharged. {free_text('reason', reason)}".strip())
        if tell:
            goodbye(change.draft, change.patient)


def record_admission(service: Service, actor: Actor, patient_id: int, on: date, version: int | None = None) -> None:
    with change_patient(service, actor, patient_id, "admission", version) as change:
        _check_date(change, "admitted_on", on)
        first = min(on, change.row.admitted_on or on)
        change.set(admitted_on=first, admitted=first <= last_day(change.row.onset_date))
        change.note(f"Admitted to hospital on {on:%d %b %Y}")
        if change.patient.status in ON_THE_WARD:
            _stop(change, Status.ADMITTED)


def record_no_admission(service: Service, actor: Actor, patient_id: int, version: int | None = None) -> None:
    """Somebody knows that the patient was not admitted in the 28 days from onset. It also undoes a mistaken entry."""
    with change_patient(service, actor, patient_id, "no_admission", version) as change:
        over = outcome_is_final(change.row, change.tx.now)
        change.set(admitted=False if over else None, admitted_on=None)
        change.note("Not admitted within 28 days of onset" if over else "The admission was recorded by mistake")


def record_death(service: Service, actor: Actor, patient_id: int, on: date, version: int | None = None) -> None:
    """Nothing about this patient is ever sent to their phone again."""
    with change_patient(service, actor, patient_id, "death", version) as change:
        _check_date(change, "died_on", on)
        _stop(change, Status.DIED)
        # A reply to the whole phone may name them, or speak of their next check-in.
        outbox.cancel(change.tx.db, phone_id=change.row.phone_id, patient_id=None, kind=Kind.REPLY, urgent=False)
        change.set(died_on=on)
        change.note(f"Died on {on:%d %b %Y}")


def _start(change: Change) -> None:
    patient = change.patient
    agreed = patient.status is not Status.DECLINED and patient.memory.agreed
    if agreed or patient.channel is Channel.TELEPHONE:
        # The goodbye may still be waiting for the morning.
        change.cancel_messages(kind=Kind.FOLLOW_UP, asks=None, urgent=False)
        change.start_prompts()
        change.note("Daily check-ins started again")
    else:
        change.cancel_messages(urgent=False)
        change.invite(change.row.phone_id)
        change.note("Invited again")


def _stop(change: Change, status: Status) -> None:
    patient = change.patient
    question = patient.memory.awaiting
    patient.set_status(status)
    if question:
        withdraw(change.draft, patient, question)
    if status in (Status.ADMITTED, Status.DIED) and (check_in := patient.memory.check_in):
        check_in.repeat_by = check_in.pair = check_in.choice = None
    change.cancel_messages(**{} if status is Status.DIED else {"urgent": False})


def _today(change: Change) -> date:
    return local_date(change.tx.now, change.patient.zone)


def _check_date(change: Change, field: str, day: date) -> None:
    if not change.row.onset_date <= day <= _today(change):
        raise Refused({field: "must be between the onset of symptoms and today"})
