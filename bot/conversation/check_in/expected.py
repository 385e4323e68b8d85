"""Red rules that a clinician expects. They go in the round for as long as the patient is no worse."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime

from bot.conversation.draft import Draft
from bot.conversation.state import CheckIn, Expected, Patient
from scheduler.window import local_date
from scoring.answers import FEVER_FROM_C, SCALES, Answers, Level, Trend
from scoring.protocol import Protocol
from scoring.rules import NOT_REPEATED, VITALS, Reason, vital_level
from scoring.triage import Assessment

MOST_DAYS = 3
# The only rules that can be expected, each with the amber findings that come from the same readings.
EXPECTABLE = {
    "spo2:low_twice": {"spo2:low", "spo2_trend"},
    NOT_REPEATED: {"spo2:low", "spo2_trend"},
    "steps:red": {"steps:amber"},
    "pulse:red": {"pulse:amber"},
    "breathing_rate:red": {"breathing_rate:amber"},
    "two_vitals": {f"{name}:amber" for name in VITALS},
}


def expectable(reasons: Sequence[Reason], answers: Answers, protocol: Protocol) -> list[Reason]:
    """Those of one check-in's findings that a clinician may mark."""
    if any(reason.level is Level.EMERGENCY for reason in reasons):
        return []
    slow = _slow(answers, protocol)
    return [reason for reason in reasons if reason.code in EXPECTABLE and reason.code not in slow]


def mark(patient: Patient, reasons: Iterable[Reason], answers: Answers, now: datetime, until: datetime) -> None:
    """A value that has been marked before stays as it was, so that a slow decline cannot become the new normal."""
    before = patient.memory.expected or Expected(answers, local_date(now, patient.zone))
    first = answers.updated(before.first)
    if before.first.spo2:  # A later repeat must not lower the first resting reading.
        first = first.updated(Answers(spo2_repeat=before.first.resting_spo2))
    findings = {reason.code: (reason, ends) for reason, ends in before.in_force(now)}
    findings |= {reason.code: (reason, until) for reason in reasons}
    patient.memory.expected = Expected(first, before.first_day, tuple(findings.values()))


def covered(draft: Draft, patient: Patient, check_in: CheckIn, assessment: Assessment) -> frozenset[str]:
    """The codes of the findings that are expected. There are none if the patient is worse in any way."""
    marked, answers = patient.memory.expected, check_in.answers
    if marked is None or _is_worse(answers, marked, local_date(check_in.started_at, patient.zone), draft.protocol):
        return frozenset()
    if marked.first.spo2 and assessment.lacks_spo2:
        return frozenset()  # With no reading, we cannot tell that their oxygen has held.
    rules = [reason.code for reason, _ in marked.in_force(draft.now)]
    return frozenset(rules).union(*(EXPECTABLE[rule] for rule in rules)) - _slow(answers, draft.protocol)


def _slow(answers: Answers, protocol: Protocol) -> set[str]:
    """The codes that a slow pulse or breath stands behind. A fast one has the same codes."""
    codes = set()
    for name in ("pulse", "breathing_rate"):
        value, limits = getattr(answers, name), getattr(protocol, name)
        if value is not None and value < limits.amber_from and vital_level(value, limits) is not Level.GREEN:
            codes |= {f"{name}:red", f"{name}:amber", "two_vitals"}
    return codes


def _is_worse(answers: Answers, marked: Expected, day: date, protocol: Protocol) -> bool:
    first, limits = marked.first, protocol.expected
    if answers.danger or answers.signs or any(answers.rank(scale) > first.rank(scale) for scale in SCALES):
        return True
    if any(own.level.rank > first.own_rank(own.name) for own in answers.own):
        return True
    if answers.trend is Trend.WORSE and day > marked.first_day:
        return True
    for higher, lower, step in (
        (first.resting_spo2, answers.resting_spo2, limits.spo2_fall),
        (first.spo2_after_steps, answers.spo2_after_steps, limits.spo2_fall),
        (answers.pulse, first.pulse, limits.pulse_rise),
        (answers.breathing_rate, first.breathing_rate, limits.breathing_rise),
    ):
        if higher and lower and higher - lower >= step:
            return True
    is_new = (
        getattr(first, name) is None and vital_level(value, getattr(protocol, name)) is not Level.GREEN
        for name in VITALS
        if (value := getattr(answers, name)) is not None
    )
    return any(is_new) or _temperature_is_worse(answers.temperature, first, protocol)


def _temperature_is_worse(temperature: float | None, first: Answers, protocol: Protocol) -> bool:
    """It has no step of its own, so it is worse when it becomes a fever, or newly high or low."""
    if temperature is None:
        return False
    had_fever = first.rank("fever") or (first.temperature or 0) >= FEVER_FROM_C
    if temperature >= FEVER_FROM_C and not had_fever:
        return True
    if first.temperature is None:
        return False
    level, was = (vital_level(value, protocol.temperature) for value in (temperature, first.temperature))
    turned_over = (temperature >= FEVER_FROM_C) != (first.temperature >= FEVER_FROM_C)
    return level.rank > was.rank or (level is not Level.GREEN and turned_over)
