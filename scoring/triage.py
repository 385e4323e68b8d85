"""The level of a check-in: the highest that the score or any safety rule gives."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from scoring import other_diagnosis
from scoring.answers import Answers, Diagnosis, Level, Profile
from scoring.protocol import Protocol
from scoring.recap import Model, published_risk, triage_risk
from scoring.rules import Reason, rule_reasons

SCORE_AMBER, SCORE_RED = "score:amber", "score:red"


@dataclass(frozen=True, slots=True)
class Assessment:
    level: Level | None
    """None for an unfinished check-in in which nothing has fired: it is not known to be green."""
    reasons: tuple[Reason, ...]
    """The most urgent first."""
    model: Model | None
    published_risk: float | None
    triage_risk: float | None
    protocol_version: str
    lacks_spo2: bool = False
    """There is no reading, and none is coming."""


def assess(
    profile: Profile,
    answers: Answers,
    protocol: Protocol,
    *,
    finished: bool = False,
    spo2_missed: bool = False,
    repeat_overdue: bool = False,
    best_recent_spo2: int | None = None,
    had: Set[str] = frozenset(),
) -> Assessment:
    """Judge the answers so far. `spo2_missed` says that the reading was skipped or the check-in abandoned.

    `had` is from `other_diagnosis.symptoms_after`, for the check-ins before this one.
    """
    spo2 = answers.resting_spo2
    no_spo2_coming = spo2 is None and (finished or spo2_missed or profile.has_oximeter is False)
    reasons = rule_reasons(answers, protocol, profile.usual_spo2, repeat_overdue)

    model = Model.O2 if spo2 is not None else Model.GP if no_spo2_coming else None
    if profile.diagnosis is Diagnosis.OTHER:
        model = None
        reasons.extend(other_diagnosis.reasons(profile, answers, had, protocol))
    triage = triage_risk(profile, answers, protocol) if model else None
    published = published_risk(profile, answers, protocol) if model else None
    if model and triage and triage.band is not Level.GREEN:
        code = SCORE_RED if triage.band is Level.RED else SCORE_AMBER
        reasons.append(Reason(code, triage.band, f"{model.upper()} risk {triage.probability:.1%}"))

    if spo2 and best_recent_spo2 and best_recent_spo2 - spo2 >= protocol.spo2.amber_below_best:
        reasons.append(Reason("spo2_trend", Level.AMBER, f"Oxygen down from {best_recent_spo2}% to {spo2}%"))
    if no_spo2_coming and profile.has_oximeter:
        reasons.append(Reason("no_reading", Level.AMBER, "Has an oximeter but gave no reading"))
    reasons.extend(_outside_the_models(profile))

    reasons.sort(key=lambda reason: -reason.level.rank)
    all_clear = Level.GREEN if finished and is_complete(answers) else None
    return Assessment(
        level=reasons[0].level if reasons else all_clear,
        reasons=tuple(reasons),
        model=model,
        published_risk=published.probability if published else None,
        triage_risk=triage.probability if triage else None,
        protocol_version=protocol.version,
        lacks_spo2=no_spo2_coming,
    )


def is_complete(answers: Answers) -> bool:
    """Whether there are enough answers to call a patient green."""
    return None not in (
        answers.danger,
        answers.breathlessness,
        answers.fatigue,
        answers.spo2 or answers.fever,
    )


def _outside_the_models(profile: Profile) -> Iterator[Reason]:
    why = ": outside the RECAP models" if profile.diagnosis is Diagnosis.COVID else ""
    if profile.pregnant:
        yield Reason("pregnant", Level.AMBER, f"Pregnant{why}")
    if profile.home_oxygen:
        yield Reason("home_oxygen", Level.AMBER, f"On home oxygen{why}")
