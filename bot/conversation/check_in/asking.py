"""What we say next: the next question, or the closing advice."""

from collections.abc import Iterable
from dataclasses import replace

from bot.conversation.check_in import emergency, measuring_again
from bot.conversation.check_in.concerns import emergency_advice
from bot.conversation.check_in.lifecycle import question_due
from bot.conversation.check_in.order import needs_repeat, oxygen_alone
from bot.conversation.check_in.questions import Question
from bot.conversation.check_in.read_back import describe
from bot.conversation.draft import Draft, Extra
from bot.conversation.state import MENU, CheckIn, Choice, Patient, Status
from bot.languages import Medium
from scoring.answers import Level


def carry_on(draft: Draft, patient: Patient, check_in: CheckIn, *lead: str, urgent_news: bool = False) -> None:
    """Follow `lead` with any advice that has just become due, then the next question or the closing message."""
    question = question_due(draft, patient, check_in)
    if question is None or emergency.earlier(patient, draft.now, draft.protocol):
        close(draft, patient, check_in, *lead)
        return
    # A red that can wait is mentioned at the end, as the next answer may yet make it a page.
    paged = urgent_news and patient.alert is not None and patient.alert.paging and not patient.alert.in_round
    if paged and not check_in.is_emergency:
        lead = (*lead, *_red_advice(draft, patient))
    ask(draft, patient, question, *lead, urgent=paged)


def ask(draft: Draft, patient: Patient, question: Question, *lead: str, urgent: bool = False) -> None:
    """Put a question, and start the wait for its answer."""
    memory = patient.memory
    memory.awaiting, memory.asked_at, memory.closes_at, memory.lapsed = question, draft.now, None, None
    start_waiting(draft, patient)
    repeat(draft, patient, *lead, urgent=urgent)


def start_waiting(draft: Draft, patient: Patient) -> None:
    memory, minutes = patient.memory, draft.protocol.minutes
    memory.remind_at = draft.context.waking(patient.zone).earliest(draft.after(minutes.reminder))
    memory.silent_at = draft.after(minutes.silence)


def ask_to_measure_again(draft: Draft, patient: Patient, question: Question, *lead: str, urgent: bool = False) -> None:
    """It has a deadline of its own, so there is no reminder and no silence."""
    memory = patient.memory
    assert memory.recheck is not None
    memory.recheck = replace(memory.recheck, try_at=None)
    ask(draft, patient, question, *lead, urgent=urgent)
    memory.remind_at = memory.silent_at = None


def repeat(draft: Draft, patient: Patient, *lead: str, urgent: bool = False) -> None:
    """Put the open question again, leaving its deadlines as they are."""
    question, check_in = patient.memory.awaiting, patient.memory.check_in
    assert question is not None
    if question is Question.OXIMETER and check_in and patient.memory.changing == MENU:
        parts = [_menu(draft, patient, check_in)]
    elif measuring_again.is_being_asked(patient):
        parts = [draft.words(patient, f"ask.{question}_again")]
    elif own := patient.own_question(question):
        worded = draft.own_wording(patient, own)
        parts = [f"{worded.ask} {draft.words(patient, 'how.option')}\n{numbered(worded.options)}"]
    elif question is Question.EXERTION and patient.memory.correcting:  # They may be red by now, and must not walk.
        parts = [draft.words(patient, "ask.after_steps")]
    elif question is Question.OXIMETER and check_in and not patient.memory.correcting:
        urgent = urgent or check_in.is_emergency
        parts = _oximeter(draft, patient, check_in)
    else:
        parts = [draft.words(patient, "ask.pulse_only" if patient.memory.changing == "pulse" else f"ask.{question}")]
    # In an emergency the question is part of the advice. And a repeat reading waits for nothing but the danger check.
    pressing = check_in and (
        (urgent and check_in.is_emergency)
        or (check_in.awaits_a_reading and not (draft.home.memory.check or patient.memory.correcting))
    )
    if draft.questions_wait and not pressing:
        draft.say(patient, *(part for part in lead if not isinstance(part, Extra)), urgent=urgent)
    else:
        draft.home.memory.focus = patient.id
        if check_in:
            check_in.unannounced = False
        draft.say(patient, *lead, *parts, urgent=urgent, question=question)


def _menu(draft: Draft, patient: Patient, check_in: CheckIn) -> str:
    answers = check_in.answers.given()
    listed = [describe(draft, patient, name, answers.get(name)) for name in check_in.changeable()]
    return draft.words(patient, "ask.which_to_change", choices=numbered(listed))


def _choice(draft: Draft, patient: Patient, check_in: CheckIn, choice: Choice) -> list[str]:
    options = [option.given() for option in choice.options]
    listed = [", ".join(describe(draft, patient, *answer) for answer in option.items()) for option in options]
    limit = draft.protocol.spo2.emergency_limit(patient.profile.usual_spo2)
    could_be_low = check_in.is_emergency or any((option.resting_spo2 or 100) <= limit for option in choice.options)
    warning = draft.words(patient, "advice.if_oxygen_is_low", limit=limit) if could_be_low else ""
    return [warning, draft.words(patient, "ask.which_is_right", choices=numbered(listed))]


def numbered(lines: Iterable[str]) -> str:
    return "\n".join(f"{number} {line}" for number, line in enumerate(lines, 1))


def _oximeter(draft: Draft, patient: Patient, check_in: CheckIn) -> list[str]:
    if check_in.choice:
        return _choice(draft, patient, check_in, check_in.choice)
    if check_in.pair:
        return [draft.words(patient, "ask.which_is_oxygen", first=check_in.pair.first, second=check_in.pair.second)]
    if check_in.is_emergency:
        limit = draft.protocol.spo2.emergency_limit(patient.profile.usual_spo2)
        return [draft.words(patient, "ask.repeat_now", limit=limit), _who_knows(draft, patient)]
    if needs_repeat(patient, check_in, draft.protocol):
        return [draft.words(patient, "ask.repeat")]
    if check_in.answers.pulse:
        return [draft.words(patient, "ask.oxygen_only")]
    how = "" if patient.memory.has_measured else Extra(draft.words(patient, "lead.how_to_measure"))
    return [
        how,
        draft.words(patient, "ask.oximeter" if patient.profile.has_oximeter else "ask.oximeter_unknown"),
    ]


def close(draft: Draft, patient: Patient, check_in: CheckIn, *lead: str) -> None:
    """Give the advice for the level, and ask no more."""
    release_phone(draft, patient)
    patient.memory.note_question(draft.now, None)
    assessment, check_in.advice_held = check_in.assessment, False
    level = assessment.level if assessment else None
    if level is Level.EMERGENCY or emergency.earlier(patient, draft.now, draft.protocol):
        check_in.repeat_by = None  # We have not asked for one.
        draft.say(patient, *lead, *advice_in_an_emergency(draft, patient, check_in), urgent=True)
        invite_later(draft, patient)
        return
    if level is Level.RED:
        advice = _red_advice(draft, patient)
    elif draft.questions_wait and draft.home.memory.check:
        check_in.advice_held = True  # No reassurance until it is settled.
        draft.say(patient, *(part for part in lead if not isinstance(part, Extra)))
        return
    else:
        key = {Level.GREEN: "green", Level.AMBER: "watch"}[level] if level else "safety"
        advice = [draft.words(patient, f"advice.{key}")]
    if patient.status is Status.INVITED and not draft.home.opted_out:
        ask(draft, patient, Question.CONSENT, *lead, *advice, urgent=level is Level.RED)
        return
    lead = lead or (Extra(draft.words(patient, "lead.thanks")),)
    if question := measuring_again.question_due(draft, patient):
        safety = draft.words(patient, "advice.safety")
        ask_to_measure_again(draft, patient, question, *lead, safety, urgent=level is Level.RED)
        return
    coming = draft.words(patient, "advice.will_ask_again") if patient.memory.recheck else next_check_in(draft, patient)
    draft.say(patient, *lead, *advice, coming, urgent=level is Level.RED)


def advice_in_an_emergency(draft: Draft, patient: Patient, check_in: CheckIn | None) -> list[str]:
    """A very low oxygen that is better on the repeat needs a clinician's call, and not an ambulance."""
    codes = _reasons_to_call(draft, patient, check_in)
    earlier = _reasons_to_call(draft, patient, emergency.earlier(patient, draft.now, draft.protocol))
    if not (codes or earlier):
        return _red_advice(draft, patient)
    # The advice for self-harm would tell a second contact what the patient has said.
    told = codes if patient.second else codes | earlier
    return [*emergency_advice(draft, patient, told), _who_knows(draft, patient)]


def _reasons_to_call(draft: Draft, patient: Patient, check_in: CheckIn | None) -> set[str]:
    if check_in is None or check_in.assessment is None:
        return set()
    limit = draft.protocol.spo2.emergency_limit(patient.profile.usual_spo2)
    if oxygen_alone(check_in.assessment) and (check_in.answers.spo2_repeat or 0) > limit:
        return set()
    return {reason.code for reason in check_in.assessment.reasons if reason.level is Level.EMERGENCY}


def invite_later(draft: Draft, patient: Patient) -> None:
    """This is not the moment to ask for consent, but someone who is never asked is never monitored."""
    if patient.status is Status.INVITED and not draft.home.opted_out:
        patient.memory.remind_at = draft.after(draft.protocol.minutes.reminder)


def withdraw(draft: Draft, patient: Patient, question: Question) -> None:
    """Staff have ended the questions, but this one is still on the phone, and its answer may be a danger sign."""
    release_phone(draft, patient)
    patient.memory.lapsed, patient.memory.closes_at = question, draft.after(draft.protocol.minutes.silence)


def release_phone(draft: Draft, patient: Patient) -> None:
    """This patient has no more questions, so on a shared phone it is the next one's turn."""
    patient.memory.stop_asking()
    draft.free_phone()


def next_check_in(draft: Draft, patient: Patient) -> str:
    at = None if draft.context.medium is Medium.CALL else patient.next_prompt_at  # A call has no words to spare.
    if at is None or at >= patient.ends_at or at <= draft.now or draft.home.opted_out:
        return ""
    return draft.words(patient, "advice.next_check_in", when=draft.when(patient, at))


def _red_advice(draft: Draft, patient: Patient) -> list[str]:
    """A call is promised only when somebody has been paged."""
    alert = patient.alert
    if alert and alert.in_round:
        return [draft.words(patient, "advice.in_round"), draft.words(patient, "advice.safety")]
    if alert and not alert.paging and not alert.accepted:
        listed = draft.words(patient, "advice.listed", when=draft.when(patient, alert.due_at))
        return [listed, draft.words(patient, "advice.safety")]
    paged = (alert is not None and alert.paging) or draft.context.is_closed(draft.now)
    return [
        _who_knows(draft, patient),
        draft.words(patient, "advice.wait_for_call" if paged else "advice.safety"),
    ]


def _who_knows(draft: Draft, patient: Patient) -> str:
    being_paged = patient.alert is not None and not patient.alert.accepted
    return draft.words(patient, "advice.paged" if being_paged else "advice.told")
