"""RECAP-O2 and RECAP-GP: the chance of hospital admission within 28 days of onset.

Espinosa-Gonzalez A, et al. Lancet Digital Health 2022;4:e646-56.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import TypeVar

from scoring.answers import Answers, Breathlessness, Fatigue, Fever, Level, Profile, Scale, Sex
from scoring.protocol import Protocol, RiskModel, built_in

S = TypeVar("S", bound=Scale)

# The models' own horizon, with the date of onset as day 1. A ward may follow its patients for more days or fewer.
OUTCOME_DAYS = 28


class Model(StrEnum):
    O2 = "recap-o2"
    GP = "recap-gp"


@dataclass(frozen=True, slots=True)
class Risk:
    probability: float
    band: Level
    terms: Mapping[str, float]
    """Each term's share of the logit."""


def outcome_day(onset: date) -> date:
    """Day 28, however long the ward follows its patients."""
    return onset + timedelta(days=OUTCOME_DAYS - 1)


def recap_o2(
    age: float,
    spo2: float,
    breathlessness: Breathlessness,
    fatigue: Fatigue,
    protocol: Protocol | None = None,
) -> Risk:
    """Chance of admission within 28 days, with an oximeter (Table 5)."""
    model = (protocol or built_in()).recap_o2
    terms = {
        "intercept": model.intercept,
        "age": model.age * age,
        "spo2": model.spo2 * spo2,
        "breathlessness": model.breathlessness[breathlessness],
        "fatigue": model.fatigue[fatigue],
    }
    return _risk(terms, model)


def recap_gp(
    age: float,
    sex: Sex,
    hypertension: bool,
    breathlessness: Breathlessness,
    fever: Fever,
    protocol: Protocol | None = None,
) -> Risk:
    """Chance of admission within 28 days, without an oximeter (Table 3)."""
    model = (protocol or built_in()).recap_gp
    terms = {
        "intercept": model.intercept,
        "age": model.age * age,
        "sex": model.female if sex is Sex.FEMALE else 0.0,
        "hypertension": model.hypertension if hypertension else 0.0,
        "breathlessness": model.breathlessness[breathlessness],
        "fever": model.fever[fever],
    }
    return _risk(terms, model)


def published_risk(profile: Profile, answers: Answers, protocol: Protocol) -> Risk | None:
    """RECAP-O2 given an SpO2, else RECAP-GP, exactly as printed. None while one of its inputs is missing."""
    spo2, breathlessness = answers.resting_spo2, answers.breathlessness
    if breathlessness is None:
        return None
    if spo2 is not None:
        if answers.fatigue is None:
            return None
        return recap_o2(profile.age, spo2, breathlessness, answers.fatigue, protocol)
    if answers.fever is None or profile.hypertension is None:
        return None
    return recap_gp(profile.age, profile.sex, profile.hypertension, breathlessness, answers.fever, protocol)


def triage_risk(profile: Profile, answers: Answers, protocol: Protocol) -> Risk:
    """The risk that we act on: it never falls as an answer gets worse, as the printed models can.

    Each scale scores the highest term up to the answer given, the sex term applies to everyone, and unknown
    hypertension counts. With an answer missing, this is the least that the risk can turn out to be.
    """
    model: RiskModel
    if (spo2 := answers.resting_spo2) is not None:
        model = o2 = protocol.recap_o2
        breathlessness = _riskiest(o2.breathlessness, answers.breathlessness or Breathlessness.NONE)
        fatigue = _riskiest(o2.fatigue, answers.fatigue or Fatigue.NONE)
        risk = recap_o2(profile.age, spo2, breathlessness, fatigue, protocol)
    else:
        model = gp = protocol.recap_gp
        breathlessness = _riskiest(gp.breathlessness, answers.breathlessness or Breathlessness.NONE)
        fever = _riskiest(gp.fever, answers.fever or Fever.NONE)
        hypertension = profile.hypertension is not False
        risk = recap_gp(profile.age, Sex.FEMALE, hypertension, breathlessness, fever, protocol)
    shift = model.calibration.intercept + (model.calibration.slope - 1) * sum(risk.terms.values())
    return _risk({**risk.terms, "calibration": shift}, model) if shift else risk


def band(probability: float, model: RiskModel) -> Level:
    if probability >= model.red_from:
        return Level.RED
    return Level.AMBER if probability >= model.amber_from else Level.GREEN


def _riskiest(terms: Mapping[S, float], answer: S) -> S:
    return max(answer.and_milder(), key=terms.__getitem__)


def _risk(terms: Mapping[str, float], model: RiskModel) -> Risk:
    probability = 1 / (1 + math.exp(-sum(terms.values())))
    return Risk(probability, band(probability, model), terms)
