"""When the advice for someone who is not for admission must give way to the emergency number."""

import re
from datetime import timedelta

from bot.conversation.care_plan.ordinary import is_ordinary
from bot.conversation.care_plan.phrases import folded, phrase
from bot.conversation.care_plan.plain_report import is_plain_report, only_introduces
from bot.conversation.care_plan.subject import Subject, subject_of
from bot.conversation.care_plan.wording import NEVER_REPLACED, lasts
from bot.conversation.check_in.answers import ongoing_emergency
from bot.conversation.check_in.questions import ASKED_BY
from bot.conversation.draft import Draft
from bot.conversation.incoming import Attribution, IncomingMessage
from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.reply import Intent, Topic
from bot.conversation.reader.vocabulary import load
from bot.conversation.state import Patient
from bot.languages import language_for

# Drowsiness in the evening may come of the morning's fall.
AFTER_HARM = timedelta(hours=24)
AFTER_DOUBT = timedelta(hours=1)
ABOUT_ILLNESS = (Topic.DIED, Topic.AMBULANCE_COMING, Topic.MILD_SYMPTOM)


def weigh(draft: Draft, heard: Attribution, message: IncomingMessage, *, is_named: bool) -> None:
    """`is_named`: the sender has told us whom it is about."""
    reply = heard.reply
    # Remembered for a plan that awaits confirming too, since it may be confirmed within the hour.
    for patient in (each for each in draft.home.patients if each.plan.not_for_admission):
        memory = patient.memory
        if heard.subject not in (None, patient):
            continue
        if _is_still_going_on(draft, patient):
            if lasts(memory.plan_aside_until, draft.now):
                _set_aside(draft, patient, AFTER_DOUBT)
            if lasts(memory.plan_in_doubt_until, draft.now):
                memory.plan_in_doubt_until = draft.now + AFTER_DOUBT
            if lasts(memory.plan_unexplained_until, draft.now):
                memory.plan_unexplained_until = draft.now + AFTER_DOUBT
        if _may_bear_on_an_emergency(draft, heard, patient) and (
            message.media or not is_ordinary(message.text, draft.home.patients)
        ):
            memory.plan_unexplained_until = draft.now + AFTER_DOUBT
        if NEVER_REPLACED.intersection(reply.answers.signs + reply.possible_signs) or _tells_of_an_injury(
            f"{message.text}\n{heard.text}", patient
        ):
            _set_aside(draft, patient, AFTER_HARM)
        elif message.voice_note:
            _set_aside(draft, patient, AFTER_DOUBT)
        elif heard.patient is patient and not is_named:
            subject = subject_of(message.text, patient, carer_writes=lasts(memory.carer_writes_until, draft.now))
            if subject is Subject.SOMEONE_ELSE:
                _set_aside(draft, patient, AFTER_DOUBT)
            elif subject is Subject.UNSURE or _could_be_anyones(heard, message.text, patient):
                memory.plan_in_doubt_until = draft.now + AFTER_DOUBT


def _set_aside(draft: Draft, patient: Patient, span: timedelta) -> None:
    patient.memory.plan_aside_until = max(draft.now + span, patient.memory.plan_aside_until or draft.now)


def _is_still_going_on(draft: Draft, patient: Patient) -> bool:
    return bool(draft.home.memory.check or ongoing_emergency(draft, patient))


def _may_bear_on_an_emergency(draft: Draft, heard: Attribution, patient: Patient) -> bool:
    """Words that we could not read count, since the cause may come in one message and the danger in the next."""
    reply = heard.reply
    is_alarming = reply.danger or reply.check or reply.intent is Intent.URGENT
    return bool(is_alarming or reply.unread or reply.answers.spo2) or _is_still_going_on(draft, patient)


def _could_be_anyones(heard: Attribution, text: str, patient: Patient) -> bool:
    """Anyone may pick up a phone. A report is the patient's only if it says so, or answers our question about them."""
    return _is_unasked_for(heard) and not is_plain_report(text, patient)


def _is_unasked_for(heard: Attribution) -> bool:
    """It tells, or may tell, of an illness, and is more than the answer to our question."""
    reply = heard.reply
    if heard.confirms is not None or heard.picked is not None:
        return False
    is_unread = reply.unread and not only_introduces(folded(heard.text))
    is_report = reply.answers.signs or reply.check or reply.unwell or is_unread or reply.topic in ABOUT_ILLNESS
    is_answer = all(name == "own" or ASKED_BY.get(name) is heard.question for name in reply.answers.given())
    return bool(is_report or reply.intent in (Intent.URGENT, Intent.HELP)) or not is_answer


def _tells_of_an_injury(text: str, patient: Patient) -> bool:
    """As it was typed, or in a word that the reader has repaired."""
    rest = phrase("no_injury").sub(" ", folded(text))
    repaired = ParsedText(rest, load(language_for(patient.language).heard_codes)).repaired
    rest += " " + re.sub(r"(\w)\1\1+", r"\1\1", rest)
    return any(map(phrase("injury").search, [rest, *repaired.values()]))
