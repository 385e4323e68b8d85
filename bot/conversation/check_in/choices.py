"""The answer to a numbered list of ours: the things that a message could have meant, or the answers to change."""

import re

from bot.conversation.check_in import answers, corrections
from bot.conversation.check_in.questions import Question, as_said
from bot.conversation.draft import Draft
from bot.conversation.reader import read
from bot.conversation.state import MENU, Patient

# Could be an oxygen or a pulse, and is never taken for either without a label.
_LABELLED_ONLY = 60


def picked(patient: Patient, text: str, language: str) -> int | None:
    """By its place in the list, by its value, or by its name: "2", "89" or "the pulse"."""
    check_in = patient.memory.check_in
    if check_in is None or patient.memory.awaiting is not Question.OXIMETER:
        return None
    if patient.memory.changing == MENU:
        options = [{name: None} for name in check_in.changeable()]
    elif check_in.choice:
        options = [as_said(option).given() for option in check_in.choice.options]
    else:
        return None
    if alone := re.fullmatch(r"\W*([0-9]{1,3})\W*", text):
        number = int(alone[1])
        if 1 <= number <= len(options):
            return number - 1
        matching = [at for at, option in enumerate(options) if number in option.values()]
    elif any(map(str.isdigit, text)):
        reply = read(None, text, language)
        said = {} if reply.unread else reply.answers.given()
        matching = [at for at, option in enumerate(options) if said == option]
    else:
        reply = read(None, f"{text} {_LABELLED_ONLY}", language)
        said = {} if reply.unread else reply.answers.given()
        matching = [at for at, option in enumerate(options) if said.keys() == option.keys()]
    return matching[0] if len(matching) == 1 else None


def pick(draft: Draft, patient: Patient, place: int) -> None:
    check_in = patient.memory.check_in
    assert check_in is not None
    if patient.memory.changing == MENU:
        corrections.ask_again(draft, patient, check_in, check_in.changeable()[place])
    else:
        choice, check_in.choice = check_in.choice, None
        assert choice is not None
        answers.record(draft, patient, check_in, choice.options[place], replaces=choice.replaces)
