"""A patient's stay on the ward: pausing, extending, leaving, and how it turned out."""

from datetime import date, timedelta
from functools import partial

from bot.conversation.check_in.asking import withdraw
from bot.conversation.events import AlertKind
from bot.conversation.sent_to_hospital import call_off_resuming, is_paused_for_it, next_morning
from bot.conversation.state import CONSENTED, ON_THE_WARD, Channel, Patient, SentToHospital, Status
from bot.conversation.window_end import goodbye
from bot.services.errors import Refused
from bot.services.fields import free_text
from bot.services.patients import dating
from bot.services.patients.allowed_actions import outcome_is_final
from bot.services.patients.change import Change, change_patient, drafting, lock_patient
from bot.services.patients.settling import settle
from bot.services.service import Actor, Service, Transaction
from bot.store import moves, outbox, patients, records
from bot.store.outbox import Kind
from scheduler.window import end_of, local_date
from scoring.recap import outcome_day

LONGEST_EXTENSION = timedelta(days=28)


def pause(service: Service, actor: Actor, patient_id: int, reason: str = "", version: int | None = None) -> None:
    """No prompts go out, but the patient is still heard."""
    with change_patient(service, actor, patient_id, "pause", version) as change:
        _stop(change, Status.PAUSED)
        change.note(f"Paused. {free_text('reason', reason)}".strip())


def sent_to_hospital(tx: Transaction, patient_id: int | None) -> None:
    """For an alert's outcome. Check-ins pause until noon next day, and that morning staff are asked what happened."""
    if patient_id is None:
        return
    phone, row = lock_patient(tx, patient_id)
    if row.status not in ON_THE_WARD | {Status.DISCHARGED}:
        return
    with drafting(tx, phone, row) as change:
        patient, (ask_at, noon) = change.patient, next_morning(tx.now, tx.context)
        pauses = patient.status is Status.ACTIVE or is_paused_for_it(patient)
        if pauses:
            _stop_asking(change, Status.PAUSED)
            # What a clinician has just written to them must still go.
            change.cancel_messages(urgent=False, kind=[Kind.PROMPT, Kind.RESUME, Kind.FOLLOW_UP])
            until = f"{noon.astimezone(tx.context.zone):%H:%M on %d %b}"
            change.note(f"Paused until {until}, as they were sent to hospital")
        _expect_no_reading(patient)
        patient.memory.sent_to_hospital = SentToHospital(ask_at, noon if pauses else None)
    patients.change(tx.db, patient_id, version=row.version + 1)
    tx.audit("patient.sent_to_hospital", patient_id)


def resume(service: Service, actor: Actor, patient_id: int, version: int | None = None) -> None:
    """After a pause, a discharge or a stay in hospital. Someone who never agreed is invited again."""
    with change_patient(service, actor, patient_id, "resume", version) as change:
        if change.row.ends_at <= change.tx.now:
            order = "first" if change.patient.status is Status.ADMITTED else "instead"
            raise Refused(f"Their window has ended. Extend it {order}.")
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
        if change.patient.status in (Status.REVIEW, Status.DISCHARGED):
            _start(change)


def discharge(service: Service, actor: Actor, patient_id: int, reason: str = "", version: int | None = None) -> None:
    """Any open alert stays open: only closing it says what was done."""
    with change_patient(service, actor, patient_id, "discharge", version) as change:
        tell = change.patient.status in CONSENTED and not _may_want_no_texts(change)
        _stop(change, Status.DISCHARGED)
        change.note(f"Discharged. {free_text('reason', reason)}".strip())
        if tell:
            goodbye(change.draft, change.patient)


def _may_want_no_texts(change: Change) -> bool:
    """A file or a message has lately said not to contact them, or that they have died."""
    doubts = (
        each for each in records.alerts(change.tx.db, change.row) if each.kind in (AlertKind.RULED_OUT, AlertKind.DEATH)
    )
    return any(each.closed_at is None or change.tx.now - each.closed_at < timedelta(days=1) for each in doubts)


def record_admission(service: Service, actor: Actor, patient_id: int, on: date, version: int | None = None) -> None:
    with change_patient(service, actor, patient_id, "admission", version) as change:
        _check_date(change, "admitted_on", on)
        first = min(on, change.row.admitted_on or on)
        change.set(admitted_on=first, admitted=first <= outcome_day(change.row.onset_date))
        change.note(f"Admitted to hospital on {on:%d %b %Y}")
        change.once_stored = partial(dating.set_day, change.tx, change.row, Status.ADMITTED, on)
        patient = change.patient
        if patient.status in ON_THE_WARD:
            patient.memory.before_admission = Status.ACTIVE if is_paused_for_it(patient) else patient.status
            _stop(change, Status.ADMITTED)
        _settle_admission(change, "an admission was recorded")


def record_no_admission(service: Service, actor: Actor, patient_id: int, version: int | None = None) -> None:
    """They were not admitted in the 28 days from onset, or were sent and not kept in, or the entry was a mistake."""
    with change_patient(service, actor, patient_id, "no_admission", version) as change:
        patient, row, admissions = change.patient, change.row, moves.admissions(change.tx.db, patient_id)
        in_hospital, was_sent = patient.status is Status.ADMITTED, patient.memory.sent_to_hospital is not None
        # This speaks only of the latest time that they went, so an admission that they came home from stands.
        if row.admitted_on and (was_sent or (in_hospital and len(admissions) > 1)):
            moves.remove(change.tx.db, admissions[-1:] if in_hospital else ())
            change.note("Not admitted this time. The earlier admission stands")
        else:
            over = outcome_is_final(row, change.tx.now)
            moves.remove(change.tx.db, admissions)
            change.set(admitted=False if over else None, admitted_on=None)
            if row.admitted_on or in_hospital:
                change.note("The admission was recorded by mistake")
            else:
                change.note("Not admitted within 28 days of onset" if over else "Not admitted")
        resumes = is_paused_for_it(patient)
        _settle_admission(change, "they were not admitted")
        if in_hospital:
            _take_back(change)
        elif resumes:
            _start(change)


def _take_back(change: Change) -> None:
    """Onto the ward, as if the admission had never been recorded."""
    patient = change.patient
    before, patient.memory.before_admission = patient.memory.before_admission, None
    if change.row.ends_at <= change.tx.now and (patient.memory.agreed or patient.channel is Channel.TELEPHONE):
        patient.set_status(Status.REVIEW)
        change.draft.item(AlertKind.WINDOW_END, patient, why="they were wrongly recorded as in hospital")
    elif change.row.ends_at <= change.tx.now:
        patient.set_status(Status.INVITED)  # The end of the window then deals with them.
    elif before is Status.PAUSED:
        patient.set_status(Status.PAUSED)
        change.note("Back on the ward, and still paused")
    else:
        _start(change)


def _settle_admission(change: Change, why: str) -> None:
    """There is no more need to ask whether they were admitted."""
    change.patient.memory.sent_to_hospital = None
    settle(change.tx, AlertKind.ADMISSION, change.row.id, why)


def record_death(service: Service, actor: Actor, patient_id: int, on: date, version: int | None = None) -> None:
    """Nothing about this patient is ever sent to their phone again."""
    with change_patient(service, actor, patient_id, "death", version) as change:
        _check_date(change, "died_on", on)
        _stop(change, Status.DIED)
        # A reply to the whole phone may name them, or speak of their next check-in.
        outbox.cancel(change.tx.db, phone_id=change.row.phone_id, patient_id=None, kind=Kind.REPLY, urgent=False)
        change.set(died_on=on)
        change.once_stored = partial(dating.set_day, change.tx, change.row, Status.DIED, on)
        _settle_admission(change, "a death was recorded")
        change.note(f"Died on {on:%d %b %Y}")


def _start(change: Change) -> None:
    patient = change.patient
    change.draft.doubt_green(patient)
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
    _settle_admission(change, "monitoring was resumed")


def _stop(change: Change, status: Status) -> None:
    _stop_asking(change, status)
    call_off_resuming(change.patient)
    if status in (Status.ADMITTED, Status.DIED):
        _expect_no_reading(change.patient)
    change.cancel_messages(**{} if status is Status.DIED else {"urgent": False})


def _stop_asking(change: Change, status: Status) -> None:
    patient = change.patient
    question = patient.memory.awaiting
    patient.set_status(status)
    if question:
        withdraw(change.draft, patient, question)


def _expect_no_reading(patient: Patient) -> None:
    patient.memory.recheck = None
    if check_in := patient.memory.check_in:
        check_in.repeat_by = check_in.pair = check_in.choice = None


def _today(change: Change) -> date:
    return local_date(change.tx.now, change.patient.zone)


def _check_date(change: Change, field: str, day: date) -> None:
    if not change.row.onset_date <= day <= _today(change):
        raise Refused({field: "must be between the onset of symptoms and today"})
