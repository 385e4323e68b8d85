"""Reading a message from a patient, and listening for danger when we do not know who wrote it, or what it answers."""

from collections.abc import Iterable
from dataclasses import replace

from bot.conversation.check_in import own_questions
from bot.conversation.check_in.questions import Question
from bot.conversation.draft import Draft
from bot.conversation.reader import read
from bot.conversation.reader.own_options import Offered
from bot.conversation.reader.reply import Reply
from bot.conversation.reader.vocabulary import languages_with_patterns
from bot.conversation.state import Patient
from scoring.answers import Level
from scoring.rules import rule_reasons


def read_from(draft: Draft, patient: Patient | None, question: Question | None, text: str) -> Reply:
    """In their language, and with the options that they were offered."""
    language, offered = draft.language(patient), []
    if own := patient and patient.own_question(question):
        seen = own_questions.worded(own, language).options
        offered = [Offered(answer, (answer.text, words)) for answer, words in zip(own.answers(), seen, strict=True)]
    return read(question, text, language, tuple(offered))


def read_from_anyone(draft: Draft, text: str) -> Reply:
    """In the languages of the phone's patients, unless a sign is heard in another that we have."""
    own = [read(None, text, code) for code in {draft.language(each): 0 for each in draft.home.patients or [None]}]
    # Every reading hears the plain phrases of all languages.
    replies = (read(None, text, code) for code in languages_with_patterns())
    others = [reply for reply in replies if reply.danger or reply.possible_signs]
    return max([*own, *others], key=lambda reply: (reply.danger, bool(reply.possible_signs), reply.check))


def is_emergency_as_answer(
    draft: Draft, text: str, patient: Patient | None, questions: Iterable[Question | None]
) -> bool:
    usual_spo2 = patient.profile.usual_spo2 if patient else None
    answers = (read_from(draft, patient, question, text).answers for question in questions if question)
    return any(r.level is Level.EMERGENCY for each in answers for r in rule_reasons(each, draft.protocol, usual_spo2))


def worrying_as_an_answer(draft: Draft, reply: Reply, text: str, patients: Iterable[Patient]) -> Reply:
    """A message that answers nothing of ours is still worrying, if as an answer it would be an emergency."""
    if reply.answers.given() or not any(
        is_emergency_as_answer(draft, text, patient, [patient.memory.texted or patient.memory.lapsed])
        for patient in patients
    ):
        return reply
    return replace(reply, worrying=True)
