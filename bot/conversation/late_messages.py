"""A message that missed our webhook is read against the question that was open when it was sent."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.conversation import naming
from bot.conversation.check_in import choices
from bot.conversation.check_in.order import needs_repeat
from bot.conversation.check_in.questions import Question
from bot.conversation.draft import Draft
from bot.conversation.incoming import Attribution
from bot.conversation.listening import is_emergency_as_answer, read_from, read_from_anyone
from bot.conversation.reader import read
from bot.conversation.reader.reply import Reply
from bot.conversation.state import MENU, Patient, Status
from scheduler.window import due_slot
from scoring.answers import Answers
from scoring.rules import rule_reasons

VOLUNTEERED = frozenset({"spo2", "pulse", "temperature"})
# A reading this new says how they are now, even if it seems to be from before their check-in began.
STILL_CURRENT = timedelta(minutes=10)


def attribute(draft: Draft, text: str, sent_at: datetime) -> Attribution | None:
    """None if we have asked nothing since, so that it can be read like any other message."""
    home = draft.home
    previous, home.memory.fetched_sent_at = home.memory.fetched_sent_at, sent_at
    seen = [(patient, *_seen(draft, patient, sent_at)) for patient in home.patients]
    if not any(overtaken for *_, overtaken in seen) and not _crossed(draft, text, sent_at):
        return None
    asked = [(patient, question, asked_at) for patient, question, asked_at, _ in seen if question]
    patient, question, asked_at = (
        asked[0] if len(asked) == 1 else (None if home.shared else home.patients[0], None, None)
    )
    if patient and question and (place := _picked(draft, patient, text, sent_at)) is not None:
        return Attribution(patient, question, text, Reply(), picked=place)
    reply = read_from(draft, patient, question, text) if patient else read_from_anyone(draft, text)
    if home.shared and patient and (reply.about_other or naming.mentioned(draft, text) not in ([], [patient])):
        patient, question, reply = None, None, read_from_anyone(draft, text)
    if home.shared and (named := naming.addressed(draft, text)):
        theirs = read(None, named[1], draft.language(named[0]))
        if theirs.answers.given() and not theirs.unread:
            patient, question, reply = named[0], None, theirs
    # After a restore, earlier messages may have had replies that we have forgotten, so the question is in doubt.
    in_doubt = question is None or bool(previous and asked_at and previous >= asked_at.replace(microsecond=0))
    counts = _counts(draft, patient, reply, sent_at, in_doubt)
    unread = reply.unread or bool(reply.oxygen_choices)  # It is too late to offer them.
    reply = replace(reply, consent=None, correction=None, oxygen_choices=(), unsettled=False, unread=unread)
    if counts:
        return Attribution(patient, None, text, reply, stale=True, by_focus=home.shared)
    unplaced = in_doubt or not reply.answers.given()
    worrying = reply.worrying or (unplaced and is_emergency_as_answer(draft, text, patient, Question))
    for_staff = not (reply.courtesy or reply.intent or reply.topic) or reply.unread or bool(reply.answers.given())
    reply = replace(reply, answers=Answers(), worrying=worrying, unread=for_staff)
    return Attribution(patient, None, text, reply, stale=True, by_focus=home.shared)


def _seen(draft: Draft, patient: Patient, sent_at: datetime) -> tuple[Question | None, datetime | None, bool]:
    """The question that was open then, when it was put, and whether it has been overtaken since."""
    memory = patient.memory
    log = memory.questions_put or (((memory.asked_at, memory.awaiting),) if memory.asked_at else ())
    # Twilio gives the time to the second.
    before = [entry for entry in log if entry[0].replace(microsecond=0) <= sent_at]
    asked_at, question = before[-1] if before else (None, None)
    slot = due_slot(sent_at, draft.context.times_for(patient, sent_at), patient.zone)
    if patient.status is Status.ACTIVE and slot and asked_at and slot.at > asked_at:
        # A prompt was due, and we have no record of it. A restore forgets those that went after the backup.
        return Question.DANGER, slot.at, True
    return question, asked_at, len(before) < len(log)


def _picked(draft: Draft, patient: Patient, text: str, sent_at: datetime) -> int | None:
    """Its place in a list of what they could have meant, if they had seen that list and it is still open."""
    choice = patient.memory.check_in and patient.memory.check_in.choice
    if not choice or patient.memory.changing == MENU:
        return None
    offered_at = choice.settle_at - timedelta(minutes=draft.protocol.minutes.which_is_oxygen)
    return choices.picked(patient, text, draft.language(patient)) if offered_at < sent_at else None


def _crossed(draft: Draft, text: str, sent_at: datetime) -> bool:
    """Whether it would be an emergency as the answer to a question that we replaced in the very second it was sent."""
    for patient in draft.home.patients:
        log = patient.memory.questions_put
        if len(log) > 1 and log[-1][0].replace(microsecond=0) == sent_at.replace(microsecond=0):
            return is_emergency_as_answer(draft, text, patient, [log[-2][1]])
    return False


def _counts(draft: Draft, patient: Patient | None, reply: Reply, sent_at: datetime, in_doubt: bool) -> bool:
    """It counts if it fires a rule. So does a reading for this check-in, unless it could pass for the repeat."""
    answers = reply.answers
    if reply.danger:
        return True
    only_readings = bool(answers.given()) and answers.given().keys() <= VOLUNTEERED
    if in_doubt and not only_readings:
        return False
    if rule_reasons(answers, draft.protocol, patient.profile.usual_spo2 if patient else None):
        return True
    if reply.correction:
        return False  # We can no longer tell which answer it puts right.
    check_in = patient.memory.check_in if patient else None
    if patient is None or check_in is None:
        return only_readings and patient is not None
    is_current = min(check_in.started_at.replace(microsecond=0), draft.now - STILL_CURRENT) <= sent_at
    return only_readings and is_current and not needs_repeat(patient, check_in, draft.protocol)
