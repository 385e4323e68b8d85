"""Reading a message in its setting: whose it is, and what it answers. That is the last thing its sender had seen."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from bot.conversation import danger_check, late_messages, naming, shared_phone
from bot.conversation.check_in import choices, corrections
from bot.conversation.check_in.answers import PLAUSIBLE_OXYGEN_FROM
from bot.conversation.check_in.questions import MEASUREMENTS, Question
from bot.conversation.draft import Draft
from bot.conversation.incoming import Attribution, IncomingMessage
from bot.conversation.listening import read_from_anyone, worrying_as_an_answer
from bot.conversation.reader import read
from bot.conversation.reader.reply import Correction, Intent, Reply
from bot.conversation.state import Patient
from scoring.answers import RANGES, Answers
from scoring.rules import rule_reasons

# A bare number sent this soon after an oxygen reading is the second half of that reading.
SECOND_HALF = timedelta(minutes=2)
# For this long after one patient's last answer, a correction on their shared phone may be theirs.
JUST_MOVED_ON = timedelta(minutes=15)


def button_tag(patient: Patient, question: Question) -> str:
    check_in = patient.memory.check_in
    return f"{patient.id}.{check_in.number if check_in and question is not Question.CONSENT else 0}.{question}"


def attribute(draft: Draft, message: IncomingMessage) -> list[Attribution]:
    """There are several only when the message is about several patients."""
    text = message.text
    known = (
        (_tapped(draft, message.button) if message.button else None)
        or _to_the_danger_check(draft, text, message.sent_at or draft.now)
        or (late_messages.attribute(draft, text, message.sent_at) if message.sent_at else None)
    )
    if known is None and draft.home.shared:
        return _on_a_shared_phone(draft, text)
    return [known or _from(draft, next(iter(draft.home.patients), None), text)]


def _to_the_danger_check(draft: Draft, text: str, sent_at: datetime) -> Attribution | None:
    check = draft.home.memory.check
    if check is None or check.denied or sent_at < check.asked_at.replace(microsecond=0):
        return None
    patient = draft.home.patient(check.patient_id)
    reply = read(Question.DANGER, text, draft.language(patient))
    yes = reply.answers.danger
    if yes is None or reply.answers.signs or (not yes and reply.check):
        return None
    return Attribution(patient, None, text, Reply(replace(reply.answers, danger=None)), confirms=yes)


def _on_a_shared_phone(draft: Draft, text: str) -> list[Attribution]:
    home = draft.home
    if listed := naming.listed(draft, text):
        return sorted((_from(draft, patient, part) for patient, part in listed), key=partial(_claim_on_phone, draft))
    if home.memory.held:
        # The danger check or a clinician has written since we asked who, so a number may be for them.
        chosen, rest = naming.chosen(draft, text, by_number=not home.memory.suspended)
        if not chosen:
            return [_from(draft, None, shared_phone.correct_what_is_held(draft, text))]
        if not shared_phone.holds_other_numbers(draft, rest):
            return _with_what_was_held(draft, chosen, rest)
        shared_phone.give_up_asking(draft)
    if disputed := _someone_elses(draft, text):
        return disputed
    if (named := naming.addressed(draft, text)) and named[1]:
        # The name may be the subject of a sentence, as in "Bob has collapsed", which the reader needs.
        both = [_from(draft, named[0], words) for words in (named[1], f"he {named[1]}")]
        heard = max(both, key=lambda heard: (heard.reply.danger, heard.reply.topic is not None))
        # In "Bob is asleep, 97 72" the name may belong to the words that we cannot read, and the reading to the writer.
        if not (both[0].reply.unread and any(map(str.isdigit, named[1]))):
            return [heard]
    focus = home.patient(home.memory.focus)
    if focus and focus.memory.awaiting and not home.memory.talk and naming.mentioned(draft, text) in ([], [focus]):
        heard = _from(draft, focus, text)
        if not _could_be_anyones(draft, focus, heard):
            return [replace(heard, by_focus=True)]
    return [_from(draft, None, text)]


def _claim_on_phone(draft: Draft, heard: Attribution) -> tuple[int, bool]:
    """We go on with whoever has the lowest low oxygen, or else with the patient whom we were asking."""
    assert heard.patient is not None
    limit = draft.protocol.spo2.repeat_limit(heard.patient.profile.usual_spo2)
    return max(0, limit + 1 - (heard.reply.answers.spo2 or 100)), heard.patient.id == draft.home.memory.focus


def _someone_elses(draft: Draft, text: str) -> list[Attribution]:
    """ "That was Bob's, not mine": the oxygen just filed goes to Bob, and the other patient is asked for their own."""
    owner = naming.true_owner(draft, text)
    latest = corrections.latest(draft, draft.home.patients)
    if owner is None or latest is None or latest[0] is owner or draft.now - latest[1].updated_at > JUST_MOVED_ON:
        return []
    patient, answers = latest[0], latest[1].answers
    spo2, said = answers.spo2_repeat or answers.spo2, read_from_anyone(draft, text)
    if spo2 is None or said.danger or said.check:
        return []
    return [
        Attribution(patient, None, text, Reply(correction=Correction((spo2,)), unread=True)),
        Attribution(owner, None, text, Reply(Answers(spo2=spo2, pulse=answers.pulse))),
    ]


def _with_what_was_held(draft: Draft, chosen: list[Patient], rest: str) -> list[Attribution]:
    held, confirmed = shared_phone.identify(draft, chosen)
    if (check := draft.home.memory.check) and check.denied and check.patient_id == chosen[0].id and not any(held):
        danger_check.check_in_after_a_no(draft, chosen[0])
    language = draft.language(chosen[0])
    added = read(None, rest, language)
    texts = [*held, *([rest] if added.answers.given() else [])]
    heard = _from(draft, chosen[0], "\n".join(texts), apart=draft.home.memory.held_apart)
    answers = heard.reply.answers.updated(confirmed)
    # The held words have had their danger check.
    reply = replace(
        heard.reply,
        answers=answers,
        oxygen_choices=() if confirmed.spo2 else heard.reply.oxygen_choices,
        possible_signs=added.possible_signs,
        worrying=added.worrying,
        loose_oxygen=added.loose_oxygen,
        unread=added.check,
        intent=heard.reply.intent or (None if any(texts) or answers.given() else Intent.CHECK_IN),
    )
    if len(chosen) == 1:
        return [replace(heard, reply=reply)]
    # A sign can be true of them all. One answer or reading cannot, so each is asked in turn.
    each = Reply(Answers(signs=answers.signs), intent=Intent.CHECK_IN, unread=bool(answers.given().keys() & RANGES))
    return [Attribution(patient, None, heard.text, each) for patient in reversed(chosen)]


def _could_be_anyones(draft: Draft, focus: Patient, heard: Attribution) -> bool:
    reply, answers = heard.reply, heard.reply.answers
    if heard.picked is not None:
        return False
    if reply.about_other:
        return True
    if not focus.memory.correcting and (reply.correction or read(None, heard.text, draft.language(focus)).correction):
        theirs = (corrections.correctable(draft, other) for other in draft.home.others(focus))
        if any(check_in and draft.now - check_in.updated_at < JUST_MOVED_ON for check_in in theirs):
            return True
    if reply.correction and not answers.signs:
        return False
    # It reports something that we did not ask about.
    if reply.oxygen_choices and heard.question not in (Question.OXIMETER, Question.EXERTION):
        return True
    return bool(answers.given()) and getattr(answers, heard.question.answer if heard.question else "", None) is None


def _from(draft: Draft, patient: Patient | None, text: str, *, apart: bool = False) -> Attribution:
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
    reply = read(question, text, language)
    if question is None and patient.memory.lapsed and not reply.answers.given():
        # Too late to count as an answer, unless it fires a safety rule. But they are ready to talk.
        late = read(patient.memory.lapsed, text, language)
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
    earlier = read(check_in.last_answered, text, draft.language(patient))
    if earlier.answers.given():
        return replace(earlier, correction=earlier.correction or reply.correction)
    # "Sorry I meant 2" straight after a reading can only answer the question that is open.
    answers_this = question and getattr(reply.answers, question.answer, None) is not None
    return replace(reply, correction=None) if answers_this and not reply.answers.given().keys() & RANGES else reply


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
