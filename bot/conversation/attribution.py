"""Reading a message in its setting: whose it is, and what it answers. That is the last thing its sender had seen."""

from dataclasses import replace
from datetime import datetime

from bot.conversation import late_messages, second_contact
from bot.conversation.check_in.questions import BUILT_IN, Question
from bot.conversation.draft import Draft
from bot.conversation.incoming import Attribution, IncomingMessage
from bot.conversation.open_question import as_answer
from bot.conversation.reader import read
from bot.conversation.reader.reply import Reply
from bot.conversation.state import Patient
from bot.conversation.whose import on_a_shared_phone


def button_tag(patient: Patient, question: Question) -> str:
    check_in = patient.memory.check_in
    return f"{patient.id}.{check_in.number if check_in and question is not Question.CONSENT else 0}.{question}"


def attribute(draft: Draft, message: IncomingMessage) -> list[Attribution]:
    """There are several only when the message is about several patients."""
    text = message.text
    known = (
        (_tapped(draft, message.button) if message.button else None)
        or _to_the_danger_check(draft, text, message.sent_at)
        or (late_messages.attribute(draft, text, message.sent_at) if message.sent_at else None)
        or second_contact.saying_where_they_are(draft, text)
    )
    if known is None and draft.home.shared:
        found = on_a_shared_phone(draft, text)
    else:
        found = [known or as_answer(draft, next(iter(draft.home.patients), None), text)]
    return [second_contact.understood(draft, heard) for heard in found]


def _to_the_danger_check(draft: Draft, text: str, sent_at: datetime | None) -> Attribution | None:
    check = draft.home.memory.check
    if check is None or check.denied or (sent_at and sent_at < check.asked_at.replace(microsecond=0)):
        return None
    patient = draft.home.patient(check.patient_id)
    reply = read(Question.DANGER, text, draft.language(patient))
    yes = reply.answers.danger
    if yes is None or reply.answers.signs or (not yes and (reply.check or reply.unread)):
        return None
    return Attribution(patient, None, text, Reply(replace(reply.answers, danger=None)), confirms=yes)


def _tapped(draft: Draft, button: str) -> Attribution | None:
    tag, _, text = button.rpartition(".")
    owner, _, name = tag.partition(".")
    name = name.partition(".")[2]
    if name not in BUILT_IN:
        return None
    patient = next((patient for patient in draft.home.patients if str(patient.id) == owner), None)
    question = Question(name)
    reply = read(question, text)
    if patient and patient.memory.awaiting is question and tag == button_tag(patient, question):
        return Attribution(patient, question, text, reply)
    # An old button is never filed under today's question, but someone who taps a danger sign may mean it.
    return Attribution(patient, None, text, reply if reply.danger else Reply(), stale=True)
