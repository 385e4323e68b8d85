"""A phone that serves several patients.

Danger gets its advice and its page first. Only then do we ask who it is about.
"""

import re

from anyascii import anyascii

from bot.conversation.check_in.asking import release_phone
from bot.conversation.check_in.concerns import raise_unnamed
from bot.conversation.draft import Draft, Extra
from bot.conversation.events import AlertKind, Say
from bot.conversation.reader import read
from bot.conversation.state import Patient
from scoring.rules import NOT_REPEATED, Reason, rule_reasons
from scoring.triage import assess

MAX_HELD = 5
_DENIAL = re.compile(r"\b(?:no|not|isn'?t)\b", re.IGNORECASE)


def ask_who(draft: Draft, text: str) -> bool:
    """Hold a message until we know whose it is. True if it could be urgent for anyone on the phone."""
    memory = draft.home.memory
    memory.held = (*memory.held, text)[-MAX_HELD:]
    memory.held_until = memory.held_until or draft.after(draft.protocol.minutes.repeat)
    advice = raise_unnamed(draft, _worst_case(draft, text, repeat_overdue=False))
    names = "\n".join(f"{n} {draft.home.name(patient)}" for n, patient in enumerate(draft.home.patients, 1))
    safety = advice or [Extra(draft.words(None, "advice.safety"))]
    draft.say(None, *safety, draft.words(None, "ask.who", names=names), urgent=bool(advice))
    return bool(advice)


def give_up_asking(draft: Draft) -> None:
    """Nobody has said who it was about, so staff must find out."""
    reasons = [reason for text in release_held(draft) for reason in _worst_case(draft, text, repeat_overdue=True)]
    # Anything else that is urgent paged when it came.
    if advice := raise_unnamed(draft, [reason for reason in reasons if reason.code == NOT_REPEATED]):
        draft.say(None, *advice, urgent=True)
    draft.item(AlertKind.UNREAD, None, key="unknown_patient")
    draft.free_phone()


def leave(draft: Draft, patient: Patient) -> None:
    """Whoever else has the phone must not be left waiting on this patient's question, nor lose a held message."""
    if draft.home.memory.held:
        give_up_asking(draft)
    if patient.memory.awaiting or draft.home.memory.focus == patient.id:
        release_phone(draft, patient)


def release_held(draft: Draft) -> tuple[str, ...]:
    memory = draft.home.memory
    held, memory.held, memory.held_until = memory.held, (), None
    return held


def chosen(draft: Draft, text: str) -> tuple[Patient, str] | None:
    """The patient picked in answer to "who?", and whatever else the message says."""
    patients = draft.home.patients
    if (number := re.fullmatch(r"\W*([1-9])\W*", text)) and int(number[1]) <= len(patients):
        return patients[int(number[1]) - 1], ""
    named = mentioned(draft, text)
    if len(named) != 1:
        return None
    rest = _name_pattern(draft, named[0]).sub(" ", anyascii(text))
    said = read(None, rest, named[0].language)
    # "Not John" and "John is fine" name the one whom it is not about.
    ruled_out = not said.answers.given() and (said.courtesy or _DENIAL.search(rest))
    return None if ruled_out else (named[0], rest)


def addressed(draft: Draft, text: str) -> tuple[Patient, str] | None:
    """The patient whose name opens the message, as in "John: sats 94", and the rest of it."""
    named = mentioned(draft, text)
    plain = anyascii(text).strip()
    match = _name_pattern(draft, named[0]).match(plain) if len(named) == 1 else None
    return (named[0], plain[match.end() :].lstrip(" :,-")) if match else None


def mentioned(draft: Draft, text: str) -> list[Patient]:
    plain = anyascii(text)
    return [patient for patient in draft.home.patients if _name_pattern(draft, patient).search(plain)]


def _name_pattern(draft: Draft, patient: Patient) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(anyascii(draft.home.name(patient)))}('?s)?(?!\w)", re.IGNORECASE)


def _worst_case(draft: Draft, text: str, *, repeat_overdue: bool) -> list[Reason]:
    """What the message would mean for each patient, read as the answer to their own open question."""
    reasons: list[Reason] = []
    for patient in draft.home.patients:
        answers = read(patient.memory.awaiting or patient.memory.lapsed, text, patient.language).answers
        assessment = assess(patient.profile, answers, draft.protocol, repeat_overdue=repeat_overdue)
        # Without a reading, the score would only be telling us the patient's age.
        reasons += assessment.reasons if answers.spo2 else rule_reasons(answers, draft.protocol)
    return reasons


def doubt_focus(draft: Draft) -> None:
    """With two patients' questions unanswered on one phone, the next reply could be to either."""
    spoke = any(isinstance(event, Say) for event in draft.events)
    if spoke and sum(patient.memory.awaiting is not None for patient in draft.home.patients) > 1:
        draft.home.memory.focus = None
