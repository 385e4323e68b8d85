"""Turns that the clock starts: prompts, reminders, overdue answers and silence."""

from collections.abc import Sequence
from datetime import datetime, time
from zoneinfo import ZoneInfo

from bot.conversation import shared_phone
from bot.conversation.check_in import lifecycle
from bot.conversation.check_in.answers import echo
from bot.conversation.check_in.asking import ask, carry_on, close, repeat
from bot.conversation.check_in.questions import Question
from bot.conversation.draft import Context, Draft
from bot.conversation.events import AlertKind, PhoneFree, Say, TurnResult
from bot.conversation.state import Channel, CheckIn, Household, OutOfTouch, Patient, Progress, Source, Status
from scheduler.window import due_slot, end_of, local_date, next_prompt
from scoring.answers import Answers, Level


def busy_until(home: Household, patient_id: int) -> datetime | None:
    """One check-in runs at a time on a shared phone. Another's holds it until it is finished or abandoned."""
    patient = home.patient(patient_id)
    if patient is None or patient.memory.silent_at:
        return home.memory.held_until
    holds = [home.memory.held_until, *(other.memory.silent_at for other in home.others(patient))]
    return max(filter(None, holds), default=None)


def first_prompt(
    now: datetime, times: Sequence[time], zone: ZoneInfo, last: CheckIn | None, context: Context
) -> datetime:
    """On a new schedule. If today's hour has passed with no check-in, the day is not lost."""
    late = not _is_todays(last, now, zone) and due_slot(now, times, zone) and context.waking(zone).includes(now)
    return now if late else next_prompt(now, times, zone)


def _is_todays(check_in: CheckIn | None, now: datetime, zone: ZoneInfo) -> bool:
    return check_in is not None and local_date(check_in.started_at, zone) == local_date(now, zone)


def prompt(home: Household, patient_id: int, now: datetime, context: Context, *, resume: bool = False) -> TurnResult:
    """Invite the patient or start their check-in, as their status now calls for.

    With `resume`, only put again a question that was set aside for another patient on the phone.
    """
    draft = Draft(home, now, context)
    patient = draft.home.patient(patient_id)
    if patient is None:
        return draft.result()
    memory = patient.memory
    if resume:
        if memory.awaiting:
            repeat(draft, patient)
    elif patient.status not in (Status.INVITED, Status.ACTIVE):
        pass
    elif patient.channel is Channel.TELEPHONE:
        draft.item(AlertKind.CALL_DUE, patient)
        if patient.level is Level.GREEN and not _is_todays(memory.check_in, now, patient.zone):
            patient.level = None
    elif home.opted_out:
        if patient.out_of_touch is not OutOfTouch.OPTED_OUT:
            draft.lose_touch(patient, OutOfTouch.OPTED_OUT, AlertKind.OPT_OUT)
    elif memory.silent_at and patient.status is Status.ACTIVE:
        repeat(draft, patient, draft.words(patient, "lead.prompt"))
    elif patient.status is Status.INVITED:
        ask(draft, patient, Question.CONSENT)
    else:
        memory.stop_asking()
        if patient.out_of_touch is OutOfTouch.UNDELIVERED:
            patient.out_of_touch = OutOfTouch.SILENT
        check_in = lifecycle.under_way(patient) or lifecycle.begin(draft, patient)
        carry_on(draft, patient, check_in, draft.words(patient, "lead.prompt"))
    _doubt_focus(draft)
    return draft.result(patient)


def tick(home: Household, now: datetime, context: Context) -> TurnResult:
    """Act on every deadline that has passed."""
    draft = Draft(home, now, context)
    if _passed(draft, draft.home.memory.held_until):
        shared_phone.give_up_asking(draft)
    for patient in draft.home.patients:
        _overdue_readings(draft, patient)
        _silence(draft, patient)
        _reminder(draft, patient)
    _doubt_focus(draft)
    return draft.result()


def _overdue_readings(draft: Draft, patient: Patient) -> None:
    check_in = patient.memory.check_in
    if check_in is None:
        return
    given = lifecycle.NOTHING
    if check_in.pair and _passed(draft, check_in.pair.settle_at):
        given = lifecycle.settle_pair(draft, patient, check_in)
    elif _passed(draft, check_in.repeat_by):
        check_in.repeat_overdue = True
    else:
        return
    urgent_news = lifecycle.judge(draft, patient, check_in, given)
    if patient.memory.awaiting:
        patient.memory.correcting = False
        lead = echo(draft, patient, given, with_hint=True)
        carry_on(draft, patient, check_in, *lead, urgent_news=urgent_news)
    elif urgent_news:
        close(draft, patient, check_in, *echo(draft, patient, Answers(spo2=check_in.answers.resting_spo2)))


def _silence(draft: Draft, patient: Patient) -> None:
    memory, check_in = patient.memory, patient.memory.check_in
    if _passed(draft, memory.silent_at):
        memory.silent_at = None
        if memory.awaiting is Question.CONSENT:
            _report_silence(draft, patient, AlertKind.NO_CONSENT)
        elif patient.status is Status.INVITED:
            if check_in and check_in.progress is Progress.OPEN:
                lifecycle.abandon(draft, patient, check_in)
            _report_silence(draft, patient, AlertKind.NO_CONSENT)
            memory.stop_asking()
        elif check_in is None or check_in.progress is Progress.FINISHED:
            memory.stop_asking()  # They asked to change an answer, and did not.
        else:
            memory.closes_at = end_of(local_date(memory.asked_at or draft.now, patient.zone), patient.zone)
            newly_red = lifecycle.abandon(draft, patient, check_in)
            if newly_red and draft.context.waking(patient.zone).includes(draft.now):
                draft.say(patient, draft.words(patient, "lead.reminder"), draft.words(patient, "advice.safety"))
            if check_in.source is Source.QUESTIONS:
                _report_silence(draft, patient, AlertKind.SILENCE, "unfinished" if check_in.assessment else None)
        if draft.home.shared:
            draft.events.append(PhoneFree(None))
    if _passed(draft, memory.closes_at):
        lapsed = memory.awaiting
        memory.stop_asking()
        memory.lapsed = lapsed


def _report_silence(draft: Draft, patient: Patient, kind: AlertKind, key: str | None = None) -> None:
    """Someone who never got the question has an item that says so already."""
    if patient.out_of_touch is not OutOfTouch.UNDELIVERED and not draft.home.opted_out:
        draft.lose_touch(patient, OutOfTouch.SILENT, kind, key=key)


def _reminder(draft: Draft, patient: Patient) -> None:
    memory = patient.memory
    if not _passed(draft, memory.remind_at):
        return
    waking = draft.context.waking(patient.zone)
    if not waking.includes(draft.now):
        memory.remind_at = waking.earliest(draft.now)
        return
    memory.remind_at = None
    if patient.status is Status.INVITED and memory.asked_at is None and not draft.home.opted_out:
        ask(draft, patient, Question.CONSENT)
    elif memory.awaiting and not draft.home.memory.held and not memory.correcting:
        greeting = "" if memory.awaiting is Question.CONSENT else draft.words(patient, "lead.reminder")
        repeat(draft, patient, greeting)


def _doubt_focus(draft: Draft) -> None:
    """With two patients' questions unanswered on one phone, the next reply could be to either."""
    spoke = any(isinstance(event, Say) for event in draft.events)
    if spoke and sum(patient.memory.awaiting is not None for patient in draft.home.patients) > 1:
        draft.home.memory.focus = None


def _passed(draft: Draft, deadline: datetime | None) -> bool:
    return deadline is not None and deadline <= draft.now
