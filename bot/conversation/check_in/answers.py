"""A reply that carries an answer, a reading, a correction or a skip, from a patient whom we can name."""

from dataclasses import replace
from datetime import timedelta

from bot.conversation.check_in import lifecycle
from bot.conversation.check_in.asking import ask, carry_on
from bot.conversation.check_in.order import needs_repeat
from bot.conversation.check_in.questions import Question
from bot.conversation.draft import Draft, Extra
from bot.conversation.events import AlertKind, Note
from bot.conversation.reader.reply import Reply
from bot.conversation.state import CheckIn, Pair, Patient, Progress
from scoring.answers import Answers

# A second number from here to 100 could well be the oxygen.
PLAUSIBLE_OXYGEN_FROM = 85


def correctable(draft: Draft, patient: Patient) -> CheckIn | None:
    """The check-in that holds the last answer, while that is still fresh in the patient's mind."""
    check_in = patient.memory.check_in
    if check_in is None or check_in.last_answered is None:
        return None
    return check_in if draft.now - check_in.updated_at < timedelta(minutes=draft.protocol.minutes.silence) else None


def ask_for_correction(draft: Draft, patient: Patient, check_in: CheckIn, *lead: str) -> None:
    assert check_in.last_answered is not None
    patient.memory.correcting = True
    ask(draft, patient, check_in.last_answered, draft.words(patient, "lead.change"), *lead)


def answer(draft: Draft, patient: Patient, reply: Reply) -> bool:
    """Record and judge what the reply gives, and say what comes next. False if it turns out to settle nothing."""
    memory, given = patient.memory, reply.answers
    corrected = correctable(draft, patient) if reply.correction or memory.correcting else None
    check_in = (
        corrected or lifecycle.under_way(patient) or _emergency(draft, patient) or lifecycle.begin(draft, patient)
    )
    pair = check_in.pair
    if pair and reply.unlabelled_pair and (given.spo2, given.pulse) == (pair.first, pair.second) and not reply.danger:
        return False

    before = check_in.answers
    if pair and (given.spo2 or given.pulse):
        given = _which_is_oxygen(draft, patient, check_in, pair, given)
    else:
        lifecycle.add(draft, patient, check_in, given, correction=corrected is not None)
    if reply.unlabelled_pair:
        undone = replace(before, spo2_repeat=None) if before.spo2_repeat else replace(before, spo2=None)
        _doubt_order(draft, patient, check_in, given, undone if corrected else before)
    if given.spo2:
        check_in.last_answered = Question.OXIMETER
    elif memory.awaiting and getattr(given, memory.awaiting.answer, None) is not None:
        check_in.last_answered = memory.awaiting
    if corrected and patient.alert:
        changes = ", ".join(f"{name} {value}" for name, value in given.given().items() if name != "signs")
        draft.events.append(Note(patient.id, f"Corrected an answer: {changes}", AlertKind.CLINICAL))
    memory.correcting, memory.failures = False, 0

    urgent_news = lifecycle.judge(draft, patient, check_in, given)
    lead = [] if check_in.pair else echo(draft, patient, given, with_hint=not urgent_news or reply.unlabelled_pair)
    if corrected and not lead and not urgent_news:
        lead = [Extra(draft.words(patient, "lead.changed"))]
    carry_on(draft, patient, check_in, *lead, urgent_news=urgent_news)
    return True


def _emergency(draft: Draft, patient: Patient) -> CheckIn | None:
    """What follows an emergency is part of it, so that someone told to call is not sent back to the questions."""
    check_in = patient.memory.check_in
    if check_in and check_in.is_emergency and patient.alert:
        return check_in if draft.now - check_in.updated_at < timedelta(minutes=draft.protocol.minutes.repeat) else None
    return None


def skip(draft: Draft, patient: Patient, question: Question, *, no_device: bool) -> None:
    """Go on without a measurement. Declining a repeat or "which is oxygen?" counts as the worse answer."""
    memory, given = patient.memory, lifecycle.NOTHING
    check_in = memory.check_in
    assert check_in is not None
    if memory.correcting:
        pass
    elif question is Question.OXIMETER and check_in.pair:
        given = lifecycle.settle_pair(draft, patient, check_in)
    elif question is Question.OXIMETER and needs_repeat(patient, check_in, draft.protocol):
        check_in.repeat_overdue = True
    else:
        check_in.skipped |= {question}
        check_in.last_answered = question
        if question is Question.OXIMETER:
            check_in.spo2_missed = True
            if no_device and patient.profile.has_oximeter is None:
                patient.profile = replace(patient.profile, has_oximeter=False)
    check_in.progress, check_in.updated_at = Progress.OPEN, draft.now
    memory.correcting, memory.failures = False, 0
    urgent_news = lifecycle.judge(draft, patient, check_in, given)
    carry_on(draft, patient, check_in, *echo(draft, patient, given), urgent_news=urgent_news)


def echo(draft: Draft, patient: Patient, given: Answers, *, with_hint: bool = False) -> list[str]:
    """Say the numbers back, so that a misreading is seen."""
    spo2 = given.spo2 or given.spo2_after_steps
    if spo2:
        key = "oxygen_and_pulse" if given.pulse else "oxygen"
    elif given.pulse or given.temperature:
        key = "pulse" if given.pulse else "temperature"
    else:
        return []
    said = draft.words(patient, f"lead.{key}", spo2=spo2, pulse=given.pulse, temperature=given.temperature)
    return [said, Extra(draft.words(patient, "lead.how_to_change"))] if with_hint and given.spo2 else [said]


def _doubt_order(draft: Draft, patient: Patient, check_in: CheckIn, given: Answers, before: Answers) -> None:
    first, second = given.spo2, given.pulse
    if first is None or second is None or patient.memory.knows_order:
        return
    if second < PLAUSIBLE_OXYGEN_FROM <= first:
        patient.memory.knows_order = True
    elif PLAUSIBLE_OXYGEN_FROM <= second < first:
        check_in.pair = Pair(first, second, before, draft.after(draft.protocol.minutes.which_is_oxygen))


def _which_is_oxygen(draft: Draft, patient: Patient, check_in: CheckIn, pair: Pair, given: Answers) -> Answers:
    """Apply the answer to "which is oxygen?", or the fresh reading sent in its place. Returns the reading."""
    rest = replace(given, spo2=None, pulse=None)
    if given.spo2 == pair.second or (not given.spo2 and given.pulse == pair.first):
        reading = lifecycle.settle_pair(draft, patient, check_in)
    elif given.spo2 == pair.first or (not given.spo2 and given.pulse == pair.second):
        check_in.pair, patient.memory.knows_order = None, True
        reading = Answers(spo2=pair.first, pulse=pair.second)
    else:
        check_in.pair = None if given.spo2 else pair
        reading = rest = given
    lifecycle.add(draft, patient, check_in, rest)
    return reading.updated(rest)
