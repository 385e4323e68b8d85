"""Reading a message as the answer to the question that one patient has open, or as a correction to the last."""

from dataclasses import replace
from datetime import timedelta

from bot.conversation.check_in import choices, corrections, measuring_again
from bot.conversation.check_in.answers import PLAUSIBLE_OXYGEN_FROM
from bot.conversation.check_in.questions import MEASUREMENTS, Question
from bot.conversation.draft import Draft
from bot.conversation.incoming import Attribution
from bot.conversation.listening import read_from, read_from_anyone, worrying_as_an_answer
from bot.conversation.reader import lone_number, read
from bot.conversation.reader.reply import Intent, Reply
from bot.conversation.state import Patient, Progress
from scoring.answers import RANGES, Answers
from scoring.rules import rule_reasons

# A bare number sent this soon after an oxygen reading is the second half of that reading.
SECOND_HALF = timedelta(minutes=2)


def as_answer(draft: Draft, patient: Patient | None, text: str, *, apart: bool = False) -> Attribution:
    """`apart`: it was sent while our question was suspended."""
    suspended = apart or draft.home.memory.suspended
    if patient is None:
        reply = read_from_anyone(draft, text)
        if suspended or draft.home.memory.held:
            reply = worrying_as_an_answer(draft, reply, text, draft.home.patients)
        return Attribution(None, None, text, reply)
    language = draft.language(patient)
    if suspended:
        reply = worrying_as_an_answer(draft, read(None, text, language), text, [patient])
        if reply.correction and reply.correction.withdrawn:
            reply = _as_a_correction(draft, patient, None, text, reply)
        return Attribution(patient, None, text, reply)
    question = draft.home.open_question(patient)
    if (picked := choices.picked(patient, text, language)) is not None:
        return Attribution(patient, question, text, Reply(), picked=picked)
    reply = read_from(draft, patient, question, text)
    if again := _measured_again(patient, text, reply, language):
        reply = again
    elif question is None and patient.memory.lapsed and not reply.answers.given():
        # Too late to count as an answer, unless it fires a safety rule. But they are ready to talk.
        late = read_from(draft, patient, patient.memory.lapsed, text)
        if late.answers.given():
            counts = rule_reasons(late.answers, draft.protocol)
            reply = late if counts else replace(late, answers=Answers(), intent=Intent.CHECK_IN)
    elif reply.correction:
        reply = _as_a_correction(draft, patient, question, text, reply)
    elif pulse := _bare_pulse(draft, patient, text):
        reply = Reply(Answers(pulse=pulse))
    elif question is Question.OXIMETER and _has_none(patient, text, reply, language):
        reply = Reply(intent=Intent.SKIP, no_device=True)
    return Attribution(patient, question, text, reply)


def _as_a_correction(draft: Draft, patient: Patient, question: Question | None, text: str, reply: Reply) -> Reply:
    check_in = corrections.correctable(draft, patient)
    if check_in is None or not corrections.withdraws_an_answer(check_in, reply.correction):
        # It may take back the oxygen of an earlier check-in, and is then a new reading for this one.
        reading = corrections.plain_oxygen(draft, patient, reply)
        return (
            replace(reply, answers=reply.answers.updated(reading), correction=None, loose_oxygen=None)
            if reading
            else reply
        )
    if patient.memory.correcting:
        return reply
    earlier = read_from(draft, patient, check_in.last_answered, text)
    if earlier.answers.given():
        return replace(earlier, correction=earlier.correction or reply.correction)
    # "Sorry I meant 2" straight after a reading can only answer the question that is open.
    answers_this = question and question.is_answered_by(reply.answers)
    return replace(reply, correction=None) if answers_this and not reply.answers.given().keys() & RANGES else reply


def _measured_again(patient: Patient, text: str, reply: Reply, language: str) -> Reply | None:
    """One number, when we asked for the oximeter again. What cannot be an oxygen is the pulse, even if it is late."""
    memory, (low, high) = patient.memory, RANGES["pulse"]
    is_late = memory.awaiting is None and memory.check_in and memory.check_in.progress is Progress.FINISHED
    if (memory.awaiting or memory.lapsed) is not Question.OXIMETER or reply.correction or reply.danger:
        return None
    if not (is_late or measuring_again.is_being_asked(patient)):
        return None
    value = lone_number(text, language)
    if value is None or not low <= value <= high:
        return None
    if not RANGES["spo2"][0] <= value <= RANGES["spo2"][1]:
        is_pulse = value > RANGES["spo2"][1] or measuring_again.awaits_a_pulse(patient)
        return Reply(Answers(pulse=value)) if is_pulse else None
    return replace(reply, or_pulse=True) if reply.answers.spo2 and measuring_again.awaits_a_pulse(patient) else None


def _has_none(patient: Patient, text: str, reply: Reply, language: str) -> bool:
    """A plain no, in answer to "Have you a finger oximeter?"."""
    if patient.profile.has_oximeter is not None or reply.answers.given() or reply.intent:
        return False
    return read(Question.CONSENT, text, language).consent is False


def _bare_pulse(draft: Draft, patient: Patient, text: str) -> int | None:
    """A number on its own, when we asked for the pulse alone, or as the second half of a reading."""
    check_in, digits, (low, high) = patient.memory.check_in, text.strip(), RANGES["pulse"]
    if not (check_in and digits.isdecimal() and len(digits) <= 3 and low <= (value := int(digits)) <= high):
        return None
    if patient.memory.changing == "pulse":
        return value
    just_after = check_in.last_answered is Question.OXIMETER and draft.now - check_in.updated_at <= SECOND_HALF
    wanted = patient.memory.awaiting not in (None, *MEASUREMENTS) and not check_in.answers.pulse
    return value if just_after and wanted and not PLAUSIBLE_OXYGEN_FROM <= value <= 100 else None
