"""The questions that we ask, and which answer each one fills."""

from enum import StrEnum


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

    @property
    def answer(self) -> str:
        """The field of `Answers` that holds the reply."""
        return {"oximeter": "spo2", "exertion": "spo2_after_steps"}.get(self, self.value)


MEASUREMENTS = frozenset({Question.OXIMETER, Question.TEMPERATURE, Question.BREATHING_RATE, Question.EXERTION})
