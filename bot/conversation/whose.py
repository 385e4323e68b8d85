"""Which of a shared phone's patients a message is about, if we can tell without asking."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from bot.conversation import danger_check, naming, shared_phone
from bot.conversation.check_in import corrections
from bot.conversation.check_in.questions import OXYGEN, Question
from bot.conversation.draft import Draft
from bot.conversation.incoming import Attribution
from bot.conversation.listening import read_from_anyone
from bot.conversation.open_question import as_answer
from bot.conversation.reader import read
from bot.conversation.reader.reply import Correction, Intent, Reply
from bot.conversation.state import Patient
from scoring.answers import RANGES, Answers

# For this long after one patient's last answer, a correction on their shared phone may be theirs.
JUST_MOVED_ON = timedelta(minutes=15)


def on_a_shared_phone(draft: Draft, text: str) -> list[Attribution]:
    home = draft.home
    if listed := naming.listed(draft, text):
        return sorted(
            (as_answer(draft, patient, part) for patient, part in listed), key=partial(_claim_on_phone, draft)
        )
    if home.memory.held:
        # The danger check or a clinician has written since we asked who, so a number may be for them.
        chosen, rest = naming.chosen(draft, text, by_number=not home.memory.suspended)
        if not chosen:
            return [as_answer(draft, None, shared_phone.correct_what_is_held(draft, text))]
        if not shared_phone.holds_other_numbers(draft, rest):
            return _with_what_was_held(draft, chosen, rest)
        shared_phone.give_up_asking(draft)
    if disputed := _someone_elses(draft, text):
        return disputed
    if (named := naming.addressed(draft, text)) and named[1]:
        # The name may be the subject of a sentence, as in "Bob has collapsed", which the reader needs.
        both = [as_answer(draft, named[0], words) for words in (named[1], f"he {named[1]}")]
        heard = max(both, key=lambda heard: (heard.reply.danger, heard.reply.topic is not None))
        # In "Bob is asleep, 97 72" the name may belong to the words that we cannot read, and the reading to the writer.
        if not (both[0].reply.unread and any(map(str.isdigit, named[1]))):
            return [heard]
    focus = home.patient(home.memory.focus)
    if focus and focus.memory.texted and not home.memory.talk and naming.mentioned(draft, text) in ([], [focus]):
        heard = as_answer(draft, focus, text)
        if not _could_be_anyones(draft, focus, heard):
            return [replace(heard, by_focus=True)]
    return [as_answer(draft, None, text)]


def _claim_on_phone(draft: Draft, heard: Attribution) -> tuple[int, bool]:
    """We go on with whoever has the lowest low oxygen, or else with the patient whom we were asking."""
    assert heard.patient is not None
    limit = draft.protocol.spo2.repeat_limit(heard.patient.profile.usual_spo2)
    return max(0, limit + 1 - (heard.reply.answers.spo2 or 100)), heard.patient.id == draft.home.memory.focus


def _someone_elses(draft: Draft, text: str) -> list[Attribution]:
    """After "that was Bob's", the oxygen just filed goes to Bob, and the other patient is asked for their own."""
    latest = corrections.latest(draft, draft.home.patients)
    if latest is None or draft.now - latest[1].updated_at > JUST_MOVED_ON:
        return []
    patient, answers = latest[0], latest[1].answers
    spo2, owner = answers.spo2_repeat or answers.spo2, naming.true_owner(draft, text, patient)
    if spo2 is None or owner is None or (said := read_from_anyone(draft, text)).danger or said.check:
        return []
    return [
        Attribution(patient, None, text, Reply(correction=Correction((spo2,)), unread=True), disowns=spo2),
        Attribution(owner, None, text, Reply(Answers(spo2=spo2, pulse=answers.pulse))),
    ]


def _with_what_was_held(draft: Draft, chosen: list[Patient], rest: str) -> list[Attribution]:
    held, confirmed = shared_phone.identify(draft, chosen)
    check, language = draft.home.memory.check, draft.language(chosen[0])
    said_no = check is not None and check.denied and check.patient_id == chosen[0].id
    if said_no and not read(None, "\n".join(held), language).answers.given():
        held = ()  # The short check-in comes before anything that they asked for meanwhile.
        danger_check.check_in_after_a_no(draft, chosen[0])
    added = read(None, rest, language)
    texts = [*held, *([rest] if added.answers.given() and not any(map(str.isdigit, "".join(held))) else [])]
    heard = as_answer(draft, chosen[0], "\n".join(texts), apart=draft.home.memory.held_apart)
    answers = heard.reply.answers.updated(confirmed)
    answers = replace(answers, signs=tuple(dict.fromkeys(answers.signs + added.answers.signs)))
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
    if answers.spo2 and any(other.memory.changing in OXYGEN for other in draft.home.others(focus)):
        return True  # We are waiting for that patient's oxygen too.
    if not focus.memory.correcting and (reply.correction or read(None, heard.text, draft.language(focus)).correction):
        theirs = (corrections.correctable(draft, other) for other in draft.home.others(focus))
        if any(check_in and draft.now - check_in.updated_at < JUST_MOVED_ON for check_in in theirs):
            return True
    if reply.correction and not answers.signs:
        return False
    # It reports something that we did not ask about.
    if reply.oxygen_choices and heard.question not in (Question.OXIMETER, Question.EXERTION):
        return True
    return bool(answers.given()) and not (heard.question and heard.question.is_answered_by(answers))
