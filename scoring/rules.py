"""The safety rules, which catch what the score misses."""

from collections.abc import Iterator
from dataclasses import dataclass

from scoring.answers import (
    SCALES,
    Alertness,
    Answers,
    Breathlessness,
    DangerSign,
    Fatigue,
    Fever,
    Level,
    Scale,
    Trend,
)
from scoring.protocol import Protocol, Spo2Limits, VitalLimits


@dataclass(frozen=True, slots=True)
class Reason:
    code: str
    """The same finding always has the same code, whatever the value behind it."""
    level: Level
    text: str

    @property
    def topic(self) -> str:
        """What it is about: "pulse:red" and "pulse:amber" are two findings on one topic."""
        return self.code.partition(":")[0]


NOT_REPEATED = "spo2:not_repeated"

SIGNS = {
    DangerSign.CANNOT_BREATHE: "Struggling to breathe",
    DangerSign.CHEST_PAIN: "Chest pain",
    DangerSign.BLUE_LIPS: "Blue lips or face",
    DangerSign.COUGHING_BLOOD: "Coughing blood",
    DangerSign.CLAMMY_SKIN: "Cold, clammy or mottled skin",
    DangerSign.RASH: "A rash that does not fade",
    DangerSign.COLLAPSE: "Collapse, faint or fit",
    DangerSign.CONFUSION: "New confusion",
    DangerSign.HARD_TO_WAKE: "Hard to wake",
    DangerSign.NO_URINE: "Little or no urine",
    DangerSign.STROKE: "Signs of a stroke",
    DangerSign.BLEEDING: "Heavy bleeding",
    DangerSign.DYING: "Talk of dying",
    DangerSign.SELF_HARM: "Talk of self-harm",
    DangerSign.AMBULANCE: "Asked for emergency help",
}

SYMPTOMS: dict[Scale, Reason] = {
    answer: Reason(answer.value, level, text)
    for answer, level, text in [
        (Breathlessness.AT_REST, Level.EMERGENCY, "Breathless at rest"),
        (Trend.MUCH_WORSE, Level.EMERGENCY, "Breathing much worse in the last hour"),
        (Fatigue.HARD_TO_WAKE, Level.EMERGENCY, "Hard to wake"),
        (Alertness.CONFUSED, Level.EMERGENCY, "Confused"),
        (Alertness.LESS_ALERT, Level.RED, "Less alert than usual"),
        (Breathlessness.SMALL_EFFORT, Level.AMBER, "Breathless on small effort"),
        (Trend.WORSE, Level.AMBER, "Breathing worse than yesterday"),
        (Fever.RIGORS, Level.AMBER, "Rigors"),
    ]
}

VITALS = {
    "pulse": "Pulse {:g}",
    "breathing_rate": "Breathing {:g} a minute",
    "temperature": "Temperature {:g} C",
}


def danger_reasons(answers: Answers) -> list[Reason]:
    """The findings that need no measurement: danger signs, the symptom scales and the service's own questions."""
    reasons = [Reason(sign.value, Level.EMERGENCY, SIGNS[sign]) for sign in answers.signs]
    if answers.danger and not reasons:
        reasons.append(Reason("danger", Level.EMERGENCY, "Said yes to a danger sign"))
    for scale in SCALES:
        reason = SYMPTOMS.get(getattr(answers, scale))
        if reason and reason not in reasons:
            reasons.append(reason)
    return reasons + [
        Reason(f"own_{own.name}:{own.number}", own.level, own.reason) for own in answers.own if own.reason
    ]


def rule_reasons(
    answers: Answers, protocol: Protocol, usual_spo2: int | None = None, repeat_overdue: bool = False
) -> list[Reason]:
    """Every rule that these answers fire. Unlike the score, they can judge someone whom we do not know."""
    return [
        *danger_reasons(answers),
        *_at_rest(answers, protocol.spo2, usual_spo2, repeat_overdue),
        *_after_steps(answers, protocol.spo2),
        *_vitals(answers, protocol),
    ]


def _at_rest(answers: Answers, limits: Spo2Limits, usual: int | None, overdue: bool) -> Iterator[Reason]:
    spo2, repeat = answers.resting_spo2, answers.spo2_repeat
    if spo2 is None or spo2 > limits.repeat_limit(usual):
        return
    reading = f"Oxygen {spo2}%" + (f" (usually {usual}%)" if usual else "")
    if spo2 <= limits.emergency_limit(usual):
        yield Reason("spo2:emergency", Level.EMERGENCY, f"{reading} at rest")
    elif repeat is not None and repeat <= limits.repeat_limit(usual):
        yield Reason("spo2:low_twice", Level.RED, f"{reading}, still low on the repeat")
    elif repeat is None and overdue:
        yield Reason(NOT_REPEATED, Level.RED, f"{reading}, and no repeat reading")
    else:
        yield Reason("spo2:low", Level.AMBER, reading + (f", then {repeat}%" if repeat else ""))


def _after_steps(answers: Answers, limits: Spo2Limits) -> Iterator[Reason]:
    after = answers.spo2_after_steps
    if after is None:
        return
    fall = (answers.resting_spo2 or after) - after
    if after < limits.emergency_under:
        yield Reason("steps:emergency", Level.EMERGENCY, f"Oxygen {after}% after steps")
    elif fall >= limits.amber_fall_after_steps:
        level = Level.RED if fall >= limits.red_fall_after_steps else Level.AMBER
        yield Reason(f"steps:{level}", level, f"Oxygen fell {fall} to {after}% after steps")


def _vitals(answers: Answers, protocol: Protocol) -> list[Reason]:
    reasons = []
    for name, text in VITALS.items():
        value = getattr(answers, name)
        if value is not None and (level := vital_level(value, getattr(protocol, name))) is not Level.GREEN:
            reasons.append(Reason(f"{name}:{level}", level, text.format(value)))
    if sum(reason.level is Level.AMBER for reason in reasons) >= 2:
        reasons.append(Reason("two_vitals", Level.RED, "Two vital signs abnormal at once"))
    return reasons


def vital_level(value: float, limits: VitalLimits) -> Level:
    for level, at_most, at_least in (
        (Level.RED, limits.red_at_most, limits.red_from),
        (Level.AMBER, limits.amber_at_most, limits.amber_from),
    ):
        if (at_most is not None and value <= at_most) or (at_least is not None and value >= at_least):
            return level
    return Level.GREEN
