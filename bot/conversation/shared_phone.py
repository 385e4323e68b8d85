"""A phone that serves several patients.

Danger gets its advice and its page first. Only then do we ask who it is about.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.conversation.check_in.asking import numbered, release_phone
from bot.conversation.check_in.concerns import raise_unnamed
from bot.conversation.check_in.corrections import plain_oxygen
from bot.conversation.draft import Draft, Extra
from bot.conversation.events import AlertKind, Identified, PhoneFree, Say
from bot.conversation.listening import read_from
from bot.conversation.reader import read
from bot.conversation.state import Patient, Progress, Source
from scoring.answers import Answers, Level
from scoring.rules import NOT_REPEATED, Reason, rule_reasons
from scoring.triage import assess

MAX_HELD = 5


def ask_who(draft: Draft, text: str, confirmed: Answers | None = None) -> bool:
    """Hold a message until we know whose it is. True if it could be urgent for anyone on the phone."""
    reasons = rule_reasons(confirmed, draft.protocol) if confirmed else _worst_case(draft, text, repeat_overdue=False)
    if holds_other_numbers(draft, text):
        give_up_asking(draft)
        if read(None, text, draft.language(None)).correction:
            text = ""  # It corrects something that we never filed, so we ask afresh.
    elif any(map(str.isdigit, text)) and any(map(str.isdigit, "".join(draft.home.memory.held))) and not reasons:
        text = ""  # It only repeats what is held.
    hold(draft, text)
    if confirmed:
        draft.home.memory.held_answers = (draft.home.memory.held_answers or Answers()).updated(confirmed)
    if advice := raise_unnamed(draft, reasons):
        draft.doubt_green(None)
    put_who(draft, *advice or [Extra(draft.words(None, "advice.safety"))], urgent=bool(advice))
    return bool(advice)


def hold(draft: Draft, text: str) -> None:
    memory = draft.home.memory
    memory.held_apart = _is_apart(draft)
    memory.held = tuple(dict.fromkeys((*memory.held, text)))[-MAX_HELD:]
    memory.held_until = memory.held_until or draft.after(draft.protocol.minutes.repeat)


def _is_apart(draft: Draft) -> bool:
    memory = draft.home.memory
    return memory.held_apart if memory.held else memory.suspended


def held_since(draft: Draft) -> datetime | None:
    until = draft.home.memory.held_until
    return until and until - timedelta(minutes=draft.protocol.minutes.repeat)


def put_who(draft: Draft, *lead: str, urgent: bool = False) -> None:
    if draft.questions_wait:
        draft.say(None, *(part for part in lead if not isinstance(part, Extra)), urgent=urgent)
        return
    # Where a message has two people's readings we took the worse, so we say which one we are asking about.
    check = draft.home.memory.check
    spo2 = _held_spo2(draft) or (check.oxygen if check and check.denied else None)
    about = draft.words(None, "lead.about_oxygen", spo2=spo2) if spo2 else ""
    draft.say(None, *lead, about, _who(draft), urgent=urgent, asks=True)
    draft.suspend_questions()
    draft.end_suspension()


def _who(draft: Draft) -> str:
    home = draft.home
    if not home.is_care_home:
        return draft.words(None, "ask.who", names=numbered([home.name(patient) for patient in home.patients]))
    example = next((name for patient in home.patients if (name := home.name(patient)) != patient.known_as), None)
    how = draft.words(None, "care_home.same_name", example=example) if example else ""
    return f"{draft.words(None, 'care_home.who')} {how}".rstrip()


def correct_what_is_held(draft: Draft, text: str) -> str:
    """If the text corrects a number in a held message, take that message back and return it as it was meant."""
    memory, correction = draft.home.memory, read(None, text, draft.language(None)).correction
    if correction and correction.number and len(correction.withdrawn) == 1:
        wrong = re.compile(rf"(?<![\d.]){correction.withdrawn[0]:g}(?!\.?\d)")
        if mistaken := [held for held in memory.held if len(wrong.findall(held)) == 1]:
            memory.held = tuple("" if held in mistaken else held for held in memory.held)
            return wrong.sub(f"{correction.number:g}", mistaken[-1])
    return text


def holds_other_numbers(draft: Draft, text: str) -> bool:
    """If so, they may be two people's, and one name cannot place them both."""
    held, new = (set(re.findall(r"\d+", each)) for each in (" ".join(draft.home.memory.held), text))
    return bool(held and new - held)


def _held_spo2(draft: Draft) -> int | None:
    reply = read(None, "\n".join(draft.home.memory.held), draft.language(None))
    corrected = (plain_oxygen(draft, patient, reply) for patient in draft.home.patients)
    answers = next(filter(None, corrected), reply.answers)
    return answers.spo2 or answers.spo2_after_steps or reply.loose_oxygen


def keep_one_question_open(draft: Draft) -> None:
    """A phone that has just been asked something is not free. If two patients were asked, a reply could be either's."""
    asked = {event.patient_id for event in draft.events if isinstance(event, Say) and event.question}
    if asked:
        draft.events = [event for event in draft.events if not isinstance(event, PhoneFree)]
    if len(asked) > 1:
        draft.home.memory.focus = None


def identify(draft: Draft, patients: Sequence[Patient]) -> tuple[tuple[str, ...], Answers]:
    """The sender has said who it is about. Returns what was held."""
    memory, patient, since = draft.home.memory, patients[0], held_since(draft)
    assert since is not None
    if memory.check is None or memory.check.denied:
        for other in draft.home.patients:
            if other not in patients:
                _clear_of_doubt(other)
    draft.events.append(Identified(patient.id, since))
    if memory.check and memory.check.denied and memory.check.patient_id is None:
        memory.check = replace(memory.check, patient_id=patient.id)
    return release_held(draft)


def _clear_of_doubt(patient: Patient) -> None:
    """The message was about someone else, so this patient is as green as their own check-in showed."""
    check_in = patient.memory.check_in
    answered = check_in and check_in.source is Source.QUESTIONS and check_in.progress is Progress.FINISHED
    if (
        answered
        and patient.last_level is Level.GREEN
        and not (patient.level or patient.out_of_touch or patient.memory.unexplained_oxygen)
    ):
        patient.level = Level.GREEN


def release_held(draft: Draft) -> tuple[tuple[str, ...], Answers]:
    memory = draft.home.memory
    held = memory.held, memory.held_answers or Answers()
    memory.held, memory.held_answers, memory.held_until = (), None, None
    return held


def give_up_asking(draft: Draft) -> None:
    """Nobody has said who it was about, so staff must find out."""
    reasons = [reason for text in draft.home.memory.held for reason in _worst_case(draft, text, repeat_overdue=True)]
    release_held(draft)
    # Anything else that is urgent paged when it came.
    if advice := raise_unnamed(draft, [reason for reason in reasons if reason.code == NOT_REPEATED]):
        draft.say(None, *advice, urgent=True)
    draft.item(AlertKind.UNREAD, None, key="unknown_patient")
    draft.free_phone()


def leave(draft: Draft, patient: Patient) -> None:
    """Whoever else has the phone must not be left waiting on this patient's question, nor lose a held message."""
    memory = draft.home.memory
    if memory.held:
        give_up_asking(draft)
    if memory.check and memory.check.patient_id == patient.id:
        memory.check = replace(memory.check, patient_id=None)
    if patient.memory.awaiting and draft.home.shared:
        memory.shared_until = draft.after(draft.protocol.minutes.silence)
    if patient.memory.awaiting or draft.home.memory.focus == patient.id:
        release_phone(draft, patient)


def _worst_case(draft: Draft, text: str, *, repeat_overdue: bool) -> list[Reason]:
    """What the message would mean for each patient, read as the answer to their own open question."""
    reasons: list[Reason] = []
    for patient in draft.home.patients:
        question = None if _is_apart(draft) else patient.memory.texted or patient.memory.lapsed
        reply = read_from(draft, patient, question, text)
        answers = plain_oxygen(draft, patient, reply) or reply.answers
        assessment = assess(patient.profile, answers, draft.protocol, repeat_overdue=repeat_overdue)
        # Without a reading, the score would only be telling us the patient's age.
        reasons += assessment.reasons if answers.spo2 else rule_reasons(answers, draft.protocol)
    return reasons


def doubt_focus(draft: Draft) -> None:
    """With two patients' questions unanswered on one phone, the next reply could be to either."""
    spoke = any(isinstance(event, Say) for event in draft.events)
    if spoke and sum(patient.memory.texted is not None for patient in draft.home.patients) > 1:
        draft.home.memory.focus = None
