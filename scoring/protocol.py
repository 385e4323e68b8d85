"""The protocol file: every coefficient and threshold, validated once when it is loaded."""

import tomllib
from datetime import time, timedelta
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    Field,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from scoring import protocol_faults
from scoring.answers import ADULT_AGE, Breathlessness, Fatigue, Fever, Scale
from scoring.own_questions import OwnQuestions
from scoring.section import Section, TimeOfDay

BUILT_IN = Path(__file__).with_name("protocol.toml")
EXAMPLES = Path(__file__).with_name("examples")
LARGEST_BYTES = 200_000
MOST_PROMPTS = 3


class ProtocolError(ValueError):
    """The file cannot be used. The message has one line for each fault."""


def covering(scale: type[Scale]) -> AfterValidator:
    def check(terms: dict[Scale, float]) -> dict[Scale, float]:
        if missing := [answer for answer in scale if answer not in terms]:
            raise ValueError(f"needs a term for {', '.join(missing)}")
        return terms

    return AfterValidator(check)


Probability = Annotated[float, Field(gt=0, lt=1)]
Saturation = Annotated[int, Field(ge=80, le=100)]


class Calibration(Section):
    intercept: float
    slope: PositiveFloat


class RiskModel(Section):
    intercept: float
    age: float
    breathlessness: Annotated[dict[Breathlessness, float], covering(Breathlessness)]
    amber_from: Probability
    red_from: Probability
    calibration: Calibration

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        return self.require_rising("amber_from", "red_from")


class RecapO2(RiskModel):
    spo2: Annotated[float, Field(lt=0)]
    fatigue: Annotated[dict[Fatigue, float], covering(Fatigue)]


class RecapGP(RiskModel):
    female: Annotated[float, Field(ge=0)]
    hypertension: Annotated[float, Field(ge=0)]
    fever: Annotated[dict[Fever, float], covering(Fever)]


class Spo2Limits(Section):
    emergency_at_most: Saturation
    repeat_at_most: Saturation
    emergency_under: Saturation
    emergency_below_usual: PositiveInt
    repeat_below_usual: PositiveInt
    red_fall_after_steps: PositiveInt
    amber_fall_after_steps: PositiveInt
    steps_from: Saturation
    amber_below_best: PositiveInt
    best_of_days: PositiveInt

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        self.require_rising("emergency_under", "emergency_at_most", "repeat_at_most", "steps_from")
        self.require_rising("repeat_below_usual", "emergency_below_usual")
        return self.require_rising("amber_fall_after_steps", "red_fall_after_steps")

    def emergency_limit(self, usual_spo2: int | None) -> int:
        """The highest resting reading that is an emergency for this patient."""
        if usual_spo2 is None:
            return self.emergency_at_most
        return max(usual_spo2 - self.emergency_below_usual, self.emergency_under - 1)

    def repeat_limit(self, usual_spo2: int | None) -> int:
        """The highest resting reading that this patient is asked to repeat."""
        if usual_spo2 is None:
            return self.repeat_at_most
        return max(usual_spo2 - self.repeat_below_usual, self.emergency_limit(usual_spo2))


class VitalLimits(Section):
    red_at_most: float | None = None
    amber_at_most: float | None = None
    amber_from: float
    red_from: float | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        return self.require_rising("red_at_most", "amber_at_most", "amber_from", "red_from")


class PagingRules(Section):
    further_spo2_fall: PositiveInt
    reviewed_days: Annotated[int, Field(ge=0)]
    reviewed_spo2_fall: Annotated[int, Field(ge=0)]


class ExpectedLimits(Section):
    spo2_fall: PositiveInt = 2
    pulse_rise: PositiveInt = 10
    breathing_rise: PositiveInt = 3


class Minutes(Section):
    repeat: PositiveFloat
    which_is_oxygen: PositiveFloat
    reminder: PositiveFloat
    silence: PositiveFloat
    accept: PositiveFloat
    stalled: PositiveFloat
    help: PositiveFloat
    unread: PositiveFloat
    worklist: PositiveFloat
    check_named: PositiveFloat = 5
    check_worrying: PositiveFloat = 15
    quiet: PositiveFloat = 15
    self_harm: PositiveFloat = 60
    measure_again: PositiveFloat = 60

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        return self.require_rising("reminder", "silence")


class WakingHours(Section):
    start: TimeOfDay
    end: TimeOfDay

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        return self.require_rising("start", "end")


class OpeningHours(Section):
    """With neither, the service is always open. If `close` is the earlier, it is on the next day."""

    open: TimeOfDay | None = None
    close: TimeOfDay | None = None

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if (self.open is None) != (self.close is None):
            raise ValueError("needs both open and close, or neither")
        if any(edge and edge.tzinfo for edge in (self.open, self.close)):
            raise ValueError("must be local times, with no offset")
        if self.open is not None and self.open == self.close:
            raise ValueError("open and close must differ. Leave both out to be open at all hours")
        return self

    def shared_with(self, waking: WakingHours) -> timedelta:
        """How much of a day's waking hours the service is open for."""
        start, end, opens, closes = (
            timedelta(hours=edge.hour, minutes=edge.minute)
            for edge in (waking.start, waking.end, self.open or time.min, self.close or time.min)
        )
        spans = [(opens, closes)] if opens < closes else [(start, closes), (opens, end)]
        return sum((max(min(end, last) - max(start, first), timedelta()) for first, last in spans), timedelta())


class Window(Section):
    """For patients enrolled from now on."""

    days: Annotated[int, Field(ge=2, le=90)] = 28
    """The date of onset is day 1."""
    times: tuple[TimeOfDay, ...] = (time(9),)

    @field_validator("times")
    @classmethod
    def _usable(cls, times: tuple[time, ...]) -> tuple[time, ...]:
        if any(at.tzinfo or at.second or at.microsecond for at in times):
            raise ValueError("must be local times to the minute, with no offset")
        if not 1 <= len(times) <= MOST_PROMPTS or len(set(times)) < len(times):
            raise ValueError(f"must list from 1 to {MOST_PROMPTS} different times")
        return tuple(sorted(times))


class OtherDiagnosis(Section):
    red_from_age: Annotated[int, Field(ge=ADULT_AGE, le=120)] = 65


class Protocol(Section):
    version: Annotated[str, Field(min_length=1, max_length=64)]
    recap_o2: RecapO2
    recap_gp: RecapGP
    spo2: Spo2Limits
    pulse: VitalLimits
    breathing_rate: VitalLimits
    temperature: VitalLimits
    paging: PagingRules
    expected: ExpectedLimits = ExpectedLimits()
    minutes: Minutes
    waking_hours: WakingHours
    hours: OpeningHours = OpeningHours()
    window: Window = Window()
    other_diagnosis: OtherDiagnosis = OtherDiagnosis()
    questions: OwnQuestions = ()

    @field_validator("hours")
    @classmethod
    def _open_while_awake(cls, hours: OpeningHours, info: ValidationInfo) -> OpeningHours:
        waking = info.data.get("waking_hours")
        if waking and not hours.shared_with(waking):
            raise ValueError("must overlap waking_hours")
        return hours

    @field_validator("window")
    @classmethod
    def _prompts_while_awake(cls, window: Window, info: ValidationInfo) -> Window:
        """So that 6:00 typed for six in the evening wakes nobody."""
        waking = info.data.get("waking_hours")
        if waking and window.times != Window().times:
            for at in window.times:
                if not waking.start <= at <= waking.end:
                    raise ValueError(
                        f"times has {at:%H:%M}, outside waking_hours ({waking.start:%H:%M} to {waking.end:%H:%M})"
                    )
        return window


def load(path: Path) -> Protocol:
    try:
        if path.stat().st_size > LARGEST_BYTES:
            raise ProtocolError(f"{path}: is over {LARGEST_BYTES // 1000} kB, so it cannot be a protocol")
        text = path.read_text(encoding="utf-8-sig")
        given = tomllib.loads(text)
        return Protocol.model_validate(_whole(given, path))
    except OSError as error:
        raise ProtocolError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ProtocolError(f"{path}: save the file as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise ProtocolError(f"{path}: {protocol_faults.in_syntax(error, text)}") from error
    except ValidationError as error:
        faults = protocol_faults.in_values(error, Protocol.model_json_schema())
        raise ProtocolError("\n".join(f"{path}: {fault}" for fault in faults)) from error


def _whole(given: dict[str, Any], path: Path) -> dict[str, Any]:
    """A file that is `based_on` the built-in protocol has only what differs. It still needs a version of its own."""
    if "based_on" not in given and given.keys() & {"recap_o2", "recap_gp"}:
        return given
    ours = built_in().model_dump()
    if given.pop("based_on", None) != (version := ours.pop("version")):
        raise ProtocolError(f'{path}: based_on: start the file with based_on = "{version}", or give every section')
    return _on_top(given, ours)


def _on_top(given: dict[str, Any], beneath: dict[str, Any]) -> dict[str, Any]:
    both = (key for key in given if isinstance(given[key], dict) and isinstance(beneath.get(key), dict))
    return beneath | given | {key: _on_top(given[key], beneath[key]) for key in both}


def load_or_built_in(path: Path | None) -> Protocol:
    return load(path) if path else built_in()


@cache
def built_in() -> Protocol:
    return load(BUILT_IN)
