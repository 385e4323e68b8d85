"""The questions that we ask, and which answer each one fills."""

from dataclasses import replace
from enum import StrEnum
from functools import cached_property

from scoring.answers import SCALES, Answers


class Question(StrEnum):
    CONSENT = "consent"
    DANGER = "danger"
    OXIMETER = "oximeter"
    BREATHLESSNESS = "breathlessness"
    FATIGUE = "fatigue"
    TREND = "trend"
    FEVER = "fever"
    TEMPERATURE = "temperature"
    ACHES = "aches"
    ALERTNESS = "alertness"
    BREATHING_RATE = "breathing_rate"
    EXERTION = "exertion"
    # The service's own, by their places in `CheckIn.own_questions`.
    OWN_1, OWN_2, OWN_3, OWN_4, OWN_5 = "own_1", "own_2", "own_3", "own_4", "own_5"

    @cached_property
    def answer(self) -> str:
        """The name of its answer. For one of ours, that is the field of `Answers` that holds it."""
        return {"oximeter": "spo2", "exertion": "spo2_after_steps"}.get(self, self.value)

    def is_answered_by(self, reply: Answers) -> bool:
        """`reply` is what was read from one message, as a reply to this question."""
        return bool(reply.own) if self in OWN else getattr(reply, self.answer, None) is not None


OWN = tuple(question for question in Question if question.startswith("own_"))
BUILT_IN = tuple(question for question in Question if question not in OWN)
NUMBERED = frozenset({*map(Question, SCALES), *OWN})
"""Those that offer a numbered list."""
MEASUREMENTS = frozenset({Question.OXIMETER, Question.TEMPERATURE, Question.BREATHING_RATE, Question.EXERTION})
ASKED_BY = {question.answer: question for question in Question} | dict.fromkeys(
    ("spo2_repeat", "pulse"), Question.OXIMETER
)
OXYGEN = ("spo2", "spo2_repeat", "spo2_after_steps")


def as_said(answers: Answers) -> Answers:
    """A patient sends "oxygen", whether we file it as the first reading or as the repeat."""
    return replace(answers, spo2=answers.spo2_repeat, spo2_repeat=None) if answers.spo2_repeat else answers
