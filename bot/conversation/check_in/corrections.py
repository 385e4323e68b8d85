"""Putting right any of today's answers."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from bot.conversation.check_in.asking import ask
from bot.conversation.check_in.questions import ASKED_BY, OXYGEN, Question, as_said
from bot.conversation.draft import Draft, Extra
from bot.conversation.reader.reply import Correction, Reply
from bot.conversation.state import MENU, CheckIn, Patient
from scheduler.window import local_date
from scoring.answers import RANGES, Answers


def correctable(draft: Draft, patient: Patient) -> CheckIn | None:
    """The latest check-in, if it was answered today or in the last few hours."""
    check_in = patient.memory.check_in
    if check_in is None or check_in.last_answered is None:
        return None
    today = local_date(check_in.updated_at, patient.zone) == local_date(draft.now, patient.zone)
    lately = draft.now - check_in.updated_at < timedelta(minutes=draft.protocol.minutes.silence)
    return check_in if today or lately else None


def latest(draft: Draft, patients: Iterable[Patient]) -> tuple[Patient, CheckIn] | None:
    """Who gave the last answer that can still be corrected."""
    fresh = [(patient, check_in) for patient in patients if (check_in := correctable(draft, patient))]
    return max(reversed(fresh), key=lambda found: found[1].updated_at, default=None)


def ask_what_is_right(draft: Draft, patient: Patient, check_in: CheckIn, correction: Correction) -> None:
    """For a correction that brings no new answer. CHANGE means the last one, and a second CHANGE lists them all."""
    names = check_in.changeable()
    withdrawn = [
        name for name, value in check_in.answers.given().items() if name in RANGES and value in correction.withdrawn
    ]
    if withdrawn:
        draft.doubt_green(patient)
    if len(withdrawn) == 1:
        ask_again(draft, patient, check_in, withdrawn[0])
    elif len(names) > 1 and (patient.memory.correcting or check_in.answers.spo2_repeat or withdrawn):
        patient.memory.correcting, patient.memory.changing = True, MENU
        ask(draft, patient, Question.OXIMETER)
    else:
        ask_again(
            draft, patient, check_in, None, Extra(draft.words(patient, "lead.change_another")) if len(names) > 1 else ""
        )


def ask_again(draft: Draft, patient: Patient, check_in: CheckIn, name: str | None, *lead: str) -> None:
    """Ask for the answer of this name, or without one, for the last."""
    name = name or _last(check_in)
    patient.memory.correcting, patient.memory.changing = True, name
    ask(draft, patient, ASKED_BY[name], draft.words(patient, "lead.change"), *lead)


def meanings(patient: Patient, check_in: CheckIn, reply: Reply) -> list[Answers]:
    """Each thing that a correction could mean, as the answers that it would replace."""
    correction, given, recorded = reply.correction or Correction(), reply.answers.given(), check_in.answers.given()
    changing = patient.memory.changing
    asked_for = changing in ASKED_BY
    latest_names = {changing} if asked_for else {_last(check_in)}
    if not asked_for and check_in.last_answered is Question.OXIMETER:
        latest_names.add("pulse")

    def likeliest(names: list[str]) -> list[str]:
        names = [name for name in names if recorded[name] in correction.withdrawn] or names
        names = [name for name in names if correction.first and name == "spo2"] or names
        return [name for name in names if name in latest_names and changing != MENU] or names

    if (number := correction.number) is not None and not asked_for and given.keys() <= RANGES.keys():
        fitting = [name for name in RANGES if name in recorded and _fits(name, number)]
        if fitting:
            return [_answers({name: number if name == "temperature" else int(number)}) for name in likeliest(fitting)]
    if said_as := next((name for name in OXYGEN if name in given), None):
        others = replace(reply.answers, spo2=None, spo2_after_steps=None)
        names = likeliest([name for name in OXYGEN if name in recorded])
        if not names or (asked_for and changing not in recorded):
            names = [said_as]
        return [others.updated(_answers({name: given[said_as]})) for name in names]
    return [reply.answers] if given else []


def plain_oxygen(draft: Draft, patient: Patient, reply: Reply) -> Answers | None:
    """The new reading, if what a correction takes back can only be an oxygen that this patient has lately sent."""
    correction, check_in = reply.correction, correctable(draft, patient)
    if (
        correction is None
        or not correction.withdrawn
        or correction.number is None
        or not _fits("spo2", correction.number)
    ):
        return None
    if check_in and withdraws_an_answer(check_in, correction):
        options = [as_said(option) for option in meanings(patient, check_in, reply)]
        return options[0] if all(option.spo2 or option.spo2_after_steps for option in options) else None
    since = draft.now - timedelta(minutes=draft.protocol.minutes.silence)
    earlier = [spo2 for at, spo2 in patient.memory.recent_spo2 if at >= since]
    return Answers(spo2=int(correction.number)) if any(spo2 in correction.withdrawn for spo2 in earlier) else None


def withdraws_an_answer(check_in: CheckIn, correction: Correction | None) -> bool:
    """Not if the number that it takes back is none of those on record."""
    recorded = [value for name, value in check_in.answers.given().items() if name in RANGES]
    return not (correction and correction.withdrawn) or any(value in correction.withdrawn for value in recorded)


def _last(check_in: CheckIn) -> str:
    assert check_in.last_answered is not None
    name = check_in.last_answered.answer
    return "spo2_repeat" if name == "spo2" and check_in.answers.spo2_repeat else name


def _fits(name: str, number: float) -> bool:
    low, high = RANGES[name]
    return low <= number <= high and (name == "temperature" or number == int(number))


def _answers(values: dict[str, float]) -> Answers:
    return Answers(**values)  # type: ignore[arg-type]
