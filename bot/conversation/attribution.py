"""Reading a message in its setting: whose it is, and which question it answers."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.conversation import shared_phone
from bot.conversation.check_in.answers import PLAUSIBLE_OXYGEN_FROM, correctable
from bot.conversation.check_in.questions import Question
from bot.conversation.draft import Draft
from bot.conversation.events import Identified
from bot.conversation.reader import read
from bot.conversation.reader.reply import Intent, Reply
from bot.conversation.state import Patient, Status
from bot.languages import LANGUAGES
from scoring.answers import RANGES, Answers
from scoring.rules import rule_reasons

# A bare number sent this soon after an oxygen reading is the second half of that reading.
SECOND_HALF = timedelta(minutes=2)


@dataclass(frozen=True, slots=True)
class IncomingMessage:
    text: str
    button: str | None = None
    """The id of the WhatsApp button tapped: `button_tag`, a dot, and the text that it stands for."""
    media: int = 0
    sent_at: datetime | None = None
    """Known only for a message that missed our webhook and was fetched later."""
    twilio_stop: bool = False
    """Twilio has taken this message as an opt-out."""


@dataclass(frozen=True, slots=True)
class Attribution:
    patient: Patient | None
    """None for a stranger, and on a shared phone when we cannot tell."""
    question: Question | None
    text: str
    reply: Reply
    stale: bool = False
    """It was meant for an earlier question, so only what it says of danger and readings counts."""


def button_tag(patient: Patient, question: Question) -> str:
    check_in = patient.memory.check_in
    return f"{patient.id}.{check_in.number if check_in and question is not Question.CONSENT else 0}.{question}"


def attribute(draft: Draft, message: IncomingMessage) -> Attribution:
    home = draft.home
    if message.button and (heard := _tapped(draft, message.button)):
        return heard
    if not home.shared:
        return _from(draft, next(iter(home.patients), None), message.text, message)

    if (held_until := home.memory.held_until) and (choice := shared_phone.chosen(draft, message.text)):
        patient, rest = choice
        draft.events.append(Identified(patient.id, held_until - timedelta(minutes=draft.protocol.minutes.repeat)))
        adds_something = read(None, rest, patient.language).answers.given()
        texts = [*shared_phone.release_held(draft), *([rest] if adds_something else [])]
        heard = _from(draft, patient, "\n".join(texts), message)
        # They are read as one, but two readings may be from two people.
        readings = {read(None, text, patient.language).answers.spo2 for text in texts} - {None}
        return replace(heard, reply=replace(heard.reply, unread=True)) if len(readings) > 1 else heard
    if not home.memory.held:
        if (named := shared_phone.addressed(draft, message.text)) and named[1]:
            return _from(draft, *named, message)
        focus = home.patient(home.memory.focus)
        if focus and focus.memory.awaiting and shared_phone.mentioned(draft, message.text) in ([], [focus]):
            heard = _from(draft, focus, message.text, message)
            if not _volunteers(heard):
                return heard
    return _from(draft, None, message.text, message)


def _volunteers(heard: Attribution) -> bool:
    """It reports something that we did not ask about, which could be about anyone in the house."""
    answers = heard.reply.answers
    if heard.reply.correction and not answers.signs:
        return False
    return bool(answers.given()) and getattr(answers, heard.question.answer if heard.question else "", None) is None


def _from(draft: Draft, patient: Patient | None, text: str, message: IncomingMessage) -> Attribution:
    if patient is None:
        # We cannot tell who is writing, so danger is heard in every language that we have.
        replies = [read(None, text, language) for language in dict.fromkeys([draft.language(None), *LANGUAGES])]
        return Attribution(None, None, text, next((reply for reply in replies if reply.danger), replies[0]))
    memory, language = patient.memory, patient.language
    question = memory.awaiting
    if question is None and patient.status is Status.INVITED and not draft.home.opted_out:
        question = Question.CONSENT
    # Twilio gives the time to the second.
    if message.sent_at and memory.asked_at and message.sent_at < memory.asked_at.replace(microsecond=0):
        reply = read(None, text, language)
        if not reply.answers.given() and memory.check_in:
            late = read(memory.check_in.last_answered, text, language)
            reply = late if rule_reasons(late.answers, draft.protocol) else reply
        return Attribution(patient, None, text, replace(reply, correction=False), stale=True)

    reply = read(question, text, language)
    if question is None and memory.lapsed and not reply.answers.given():
        # Too late to count as an answer, unless it fires a safety rule. But they are ready to talk.
        late = read(memory.lapsed, text, language)
        if late.answers.given():
            counts = rule_reasons(late.answers, draft.protocol)
            reply = late if counts else Reply(intent=Intent.CHECK_IN, unread=late.unread)
    elif reply.correction:
        check_in = correctable(draft, patient)
        if check_in is None:
            reply = replace(reply, correction=False)
        elif (earlier := read(check_in.last_answered, text, language)).answers.given():
            reply = replace(earlier, correction=True)
        elif reply.answers.given() and not reply.danger:
            reply = replace(reply, correction=False)
    elif pulse := _second_half(draft, patient, text):
        reply = Reply(Answers(pulse=pulse))
    elif question is Question.OXIMETER and _has_none(patient, text, reply):
        reply = Reply(intent=Intent.SKIP, no_device=True)
    return Attribution(patient, question, text, reply)


def _has_none(patient: Patient, text: str, reply: Reply) -> bool:
    """A plain no, in answer to "Have you a finger oximeter?"."""
    if patient.profile.has_oximeter is not None or reply.answers.given() or reply.intent:
        return False
    return read(Question.CONSENT, text, patient.language).consent is False


def _second_half(draft: Draft, patient: Patient, text: str) -> int | None:
    check_in, digits = patient.memory.check_in, text.strip()
    if not (check_in and check_in.last_answered is Question.OXIMETER and digits.isdecimal() and len(digits) <= 3):
        return None
    if check_in.answers.pulse or patient.memory.awaiting is not Question.BREATHLESSNESS:
        return None
    low, high = RANGES["pulse"]
    value = int(digits)
    only_a_pulse = low <= value < PLAUSIBLE_OXYGEN_FROM or 100 < value <= high
    return value if only_a_pulse and draft.now - check_in.updated_at <= SECOND_HALF else None


def _tapped(draft: Draft, button: str) -> Attribution | None:
    tag, _, text = button.rpartition(".")
    owner, _, name = tag.partition(".")
    name = name.partition(".")[2]
    if name not in set(Question):
        return None
    patient = next((patient for patient in draft.home.patients if str(patient.id) == owner), None)
    question = Question(name)
    reply = read(question, text)
    if patient and patient.memory.awaiting is question and tag == button_tag(patient, question):
        return Attribution(patient, question, text, reply)
    # An old button is never filed under today's question, but someone who taps a danger sign may mean it.
    return Attribution(patient, None, text, reply if reply.danger else Reply(), stale=True)
