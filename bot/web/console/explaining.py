"""Why a patient is at their level: each term's part in the score, and the answers that were replaced."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.store.corrections import ANSWERS, own_answers
from bot.store.households import profile
from bot.store.sql import Record
from bot.web.console import wording
from scheduler.window import local_date
from scoring.answers import SCALES, Breathlessness, Fatigue, Fever, Level, Sex
from scoring.protocol import Protocol
from scoring.recap import Model, published_risk, recap_gp, recap_o2, triage_risk

# A share of the logit means little alone (SpO2's is about -32), so each is also set against a well person's.
WELL_AGE, WELL_SPO2 = 40, 98


@dataclass(frozen=True, slots=True)
class Term:
    label: str
    published: float | None
    triage: float
    odds_ratio: float | None


def terms(patient: Record, check_in: Record, protocol: Protocol) -> list[Term]:
    """Empty if they no longer add up to the stored risk, as when the patient's details have since been edited."""
    who = profile(patient, local_date(check_in.updated_at, ZoneInfo(patient.timezone)))
    answers = ANSWERS.validate_python(check_in.answers)
    triage, published = triage_risk(who, answers, protocol), published_risk(who, answers, protocol)
    again = (triage.probability, published.probability if published else 0)
    if not all(map(math.isclose, again, (check_in.triage_risk, check_in.published_risk or 0))):
        return []
    if check_in.model == Model.O2:
        well = recap_o2(WELL_AGE, WELL_SPO2, Breathlessness.NONE, Fatigue.NONE, protocol).terms
    else:
        well = recap_gp(WELL_AGE, Sex.MALE, False, Breathlessness.NONE, Fever.NONE, protocol).terms
    labels = {
        "intercept": "Starting point",
        "calibration": "Local recalibration",
        "age": f"Age {who.age}",
        "sex": f"Sex: {who.sex}",
        "hypertension": f"Hypertension: {wording.yes_no(who.hypertension).lower()}",
        "spo2": f"SpO2 {answers.resting_spo2}%",
        **{name: wording.answer(name, value) for name, value in check_in.answers.items() if name in SCALES},
    }
    return [
        Term(
            labels.get(name, f"{name.capitalize()}: not answered"),
            published.terms.get(name) if published else None,
            share,
            math.exp(share - well[name]) if name in well and name != "intercept" else None,
        )
        for name, share in triage.terms.items()
    ]


def deciding(patient: Record, check_ins: Sequence[Record]) -> Record | None:
    """The check-in that their level comes from. It is an earlier one while a later one is unfinished."""
    return next((row for row in reversed(check_ins) if row.level and row.level == patient.last_level), None)


@dataclass(frozen=True, slots=True)
class Replaced:
    words: str
    assessment: Record

    @property
    def was_urgent(self) -> bool:
        return bool(self.assessment.level and Level(self.assessment.level).urgent)


def replaced(check_ins: Sequence[Record], assessments: Sequence[Record]) -> dict[int, list[Replaced]]:
    """By check-in: answers that were given and do not stand, having been corrected or outweighed by a worse one."""
    standing = {row.number: row.answers for row in check_ins}
    found: dict[int, list[Replaced]] = {}
    for assessment in assessments:
        final = standing.get(assessment.check_in, assessment.given)
        for name, value in assessment.given.items():
            stands = value == final.get(name) or (name == "spo2" and value == final.get("spo2_repeat"))
            if not stands and name not in ("signs", "own"):
                found.setdefault(assessment.check_in, []).append(Replaced(wording.answer(name, value), assessment))
        for own in own_answers(assessment.given):
            if own not in own_answers(final):
                found.setdefault(assessment.check_in, []).append(Replaced(own.in_words, assessment))
    return found
