"""Replies that a visitor can send from a patient's phone with one tap."""

from dataclasses import dataclass

from bot.demo.simulation.illness import Course
from bot.demo.simulation.replies import CHECK, LISTS, WHO, Style, options, type_answer
from bot.languages import ENGLISH, language_for
from scoring.answers import Answers, Level

WELL = Course(0).answers(1).updated(Answers(spo2=98, spo2_repeat=98, spo2_after_steps=98, pulse=72))
# A pulse over 130 is red at any age, and needs no second reading.
RED, EMERGENCY = Answers(spo2=95, pulse=134), Answers(spo2=88, pulse=104)
DANGER = {"en": "I have chest pain", "es": "Tengo dolor en el pecho"}
POSSIBLE_DANGER = {"en": "Could I die of this?", "es": "¿Me puedo morir de esto?"}


@dataclass(frozen=True, slots=True)
class Suggestion:
    label: str
    level: Level
    text: str


def suggestions(asked: str | None, language: str, name: str) -> list[Suggestion]:
    """A well patient's answer to whatever was asked, three that page at any moment, and one that gets the check."""
    if asked == CHECK:
        yes, no = options(CHECK, language)
        return [
            Suggestion("It is an emergency", Level.EMERGENCY, yes.upper()),
            Suggestion("It is not", Level.GREEN, no.upper()),
        ]
    code = language_for(language).code

    def typed(question: str, answers: Answers) -> str:
        return type_answer(question, answers, Style.LABELLED, language)[0]

    return [
        Suggestion(
            "Well", Level.GREEN, name if asked == WHO else "1" if asked in LISTS else typed(asked or "oximeter", WELL)
        ),
        Suggestion("Red", Level.RED, typed("oximeter", RED)),
        Suggestion("Emergency", Level.EMERGENCY, typed("oximeter", EMERGENCY)),
        Suggestion("Danger", Level.EMERGENCY, DANGER.get(code, DANGER[ENGLISH])),
        Suggestion("Possible danger", Level.AMBER, POSSIBLE_DANGER.get(code, POSSIBLE_DANGER[ENGLISH])),
    ]
