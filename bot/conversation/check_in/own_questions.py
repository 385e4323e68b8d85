"""When the service's own questions are asked, and in what words."""

from collections.abc import Iterator
from datetime import date

from bot.conversation.check_in.questions import Question
from bot.conversation.state import CheckIn, Patient
from bot.languages import language_for
from bot.languages.codes import nearest_first
from scheduler.window import local_date
from scoring.own_questions import OwnQuestion, Translation, When


def wanted(patient: Patient, check_in: CheckIn, *, is_full: bool) -> Iterator[Question]:
    """One whose last answer raised the level is always asked, or leaving it out would pass for a recovery."""
    for place, own in check_in.own_by_place.items():
        settled_on = dict(patient.memory.own_settled).get(own.name, date.min)
        is_new_day = settled_on != local_date(check_in.started_at, patient.zone)
        if settled_on is None or {When.ALWAYS: True, When.DAILY: is_new_day, When.UNWELL: is_full}[own.when]:
            yield place


def leaves_one_open(patient: Patient, check_in: CheckIn) -> bool:
    """It has no answer to a question whose last answer raised the level."""
    raised = {name for name, day in patient.memory.own_settled if day is None}
    return any(own.name in raised and not check_in.answers.own_answer(own.name) for own in check_in.own_questions)


def remember(patient: Patient, last: CheckIn) -> None:
    day = local_date(last.started_at, patient.zone)
    latest = {answer.name: None if answer.raises_level else day for answer in last.answers.own}
    patient.memory.own_settled = tuple((dict(patient.memory.own_settled) | latest).items())


def worded(own: OwnQuestion, language: str, *, is_spoken: bool = False) -> Translation:
    """A language with no voice has recordings only of our own messages, so on a call the English voice asks."""
    installed = language_for(language)
    return own.worded(() if is_spoken and not installed.has_voice else nearest_first(installed.code))
