"""What is known about a patient, and what they can tell us in a check-in."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self


class Scale(StrEnum):
    """Members are listed from the mildest to the worst."""

    @cached_property
    def rank(self) -> int:
        return list(type(self)).index(self)

    def and_milder(self) -> list[Self]:
        return list(type(self))[: self.rank + 1]


class Level(Scale):
    GREEN = "green"
    AMBER = "amber"
    RED = "red"
    EMERGENCY = "emergency"

    @property
    def urgent(self) -> bool:
        return self.rank >= Level.RED.rank


def highest(*levels: Level | None) -> Level | None:
    return max((level for level in levels if level), key=lambda level: level.rank, default=None)


class Breathlessness(Scale):
    NONE = "none"
    WALKING = "walking"
    SMALL_EFFORT = "small_effort"
    AT_REST = "at_rest"


class Fatigue(Scale):
    NONE = "none"
    TOO_TIRED = "too_tired"
    HARD_TO_WAKE = "hard_to_wake"


class Trend(Scale):
    SAME_OR_BETTER = "same_or_better"
    WORSE = "worse"
    MUCH_WORSE = "much_worse"


class Fever(Scale):
    NONE = "none"
    FEVERISH = "feverish"
    RIGORS = "rigors"


class Aches(Scale):
    NONE = "none"
    MODERATE = "moderate"
    SEVERE = "severe"


class Alertness(Scale):
    USUAL = "usual"
    LESS_ALERT = "less_alert"
    CONFUSED = "confused"


class Sex(StrEnum):
    FEMALE = "female"
    MALE = "male"
    OTHER = "other"


class Diagnosis(StrEnum):
    COVID = "covid"
    """Confirmed or suspected."""
    OTHER = "other"
    """RECAP has not been validated for it, so only the safety rules apply."""


class DangerSign(StrEnum):
    CANNOT_BREATHE = "cannot_breathe"
    CHEST_PAIN = "chest_pain"
    BLUE_LIPS = "blue_lips"
    COUGHING_BLOOD = "coughing_blood"
    CLAMMY_SKIN = "clammy_skin"
    RASH = "rash"
    COLLAPSE = "collapse"
    CONFUSION = "confusion"
    HARD_TO_WAKE = "hard_to_wake"
    NO_URINE = "no_urine"
    STROKE = "stroke"
    BLEEDING = "bleeding"
    DYING = "dying"
    SELF_HARM = "self_harm"
    AMBULANCE = "ambulance"


SCALES: dict[str, type[Scale]] = {
    "breathlessness": Breathlessness,
    "fatigue": Fatigue,
    "trend": Trend,
    "fever": Fever,
    "aches": Aches,
    "alertness": Alertness,
}

# The lowest and highest value that each measurement can have. Temperature is in Celsius.
RANGES: dict[str, tuple[int, int]] = {
    "spo2": (50, 100),
    "spo2_repeat": (50, 100),
    "spo2_after_steps": (50, 100),
    "pulse": (25, 250),
    "temperature": (30, 45),
    "breathing_rate": (4, 70),
}

FEVER_FROM_C = 38.0
ADULT_AGE = 18


@dataclass(frozen=True, slots=True)
class OwnAnswer:
    """To one of the service's own questions. It holds its wording and its level, so it outlives its protocol."""

    name: str
    question: str
    number: int
    text: str
    level: Level = Level.GREEN
    reason: str | None = None

    @property
    def raises_level(self) -> bool:
        return self.level is not Level.GREEN

    @property
    def in_words(self) -> str:
        return f"{self.question} {self.text}"


def by_name(*answers: OwnAnswer) -> tuple[OwnAnswer, ...]:
    """Of two answers to one question, the later."""
    return tuple({answer.name: answer for answer in answers}.values())


@dataclass(frozen=True, slots=True)
class Answers:
    """One check-in's answers. None means not given, which is never the same as normal."""

    danger: bool | None = None
    signs: tuple[DangerSign, ...] = ()
    spo2: int | None = None
    spo2_repeat: int | None = None
    pulse: int | None = None
    breathlessness: Breathlessness | None = None
    fatigue: Fatigue | None = None
    trend: Trend | None = None
    fever: Fever | None = None
    temperature: float | None = None
    aches: Aches | None = None
    alertness: Alertness | None = None
    breathing_rate: int | None = None
    spo2_after_steps: int | None = None
    own: tuple[OwnAnswer, ...] = ()

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            value = getattr(self, name)
            if value is not None and not low <= value <= high:
                raise ValueError(f"{name} must be from {low} to {high}")

    def given(self) -> dict[str, Any]:
        return {name: value for name in _FIELDS if (value := getattr(self, name)) is not None and value != ()}

    def updated(self, newer: "Answers") -> "Answers":
        changes: dict[str, Any] = newer.given() | {"own": by_name(*self.own, *newer.own)}
        return replace(self, **changes)

    def own_answer(self, name: str) -> OwnAnswer | None:
        return next((answer for answer in self.own if answer.name == name), None)

    def own_rank(self, name: str) -> int:
        answer = self.own_answer(name)
        return answer.level.rank if answer else 0

    @property
    def resting_spo2(self) -> int | None:
        """The lower of the reading and its repeat."""
        return min((value for value in (self.spo2, self.spo2_repeat) if value is not None), default=None)

    @property
    def has_symptom(self) -> bool:
        return (
            bool(self.danger or self.signs)
            or any(self.rank(name) for name in SCALES)
            or (self.temperature or 0) >= FEVER_FROM_C
            or any(answer.raises_level for answer in self.own)
        )

    def rank(self, scale: str) -> int:
        """How far up a scale the answer is known to be: 0 for the mildest answer, or for none."""
        answer: Scale | None = getattr(self, scale)
        return answer.rank if answer else 0


_FIELDS = tuple(field.name for field in fields(Answers))
ANSWER_NAMES = tuple(name for name in _FIELDS if name != "own")
"""Those that every service has."""


@dataclass(frozen=True, slots=True)
class Profile:
    """What enrolment tells us."""

    age: int
    sex: Sex
    hypertension: bool | None = None
    has_oximeter: bool | None = None
    usual_spo2: int | None = None
    pregnant: bool = False
    home_oxygen: bool = False
    diagnosis: Diagnosis = Diagnosis.COVID
