from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.answers import SCALES, Answers, Level, Profile, Sex
from scoring.protocol import built_in
from scoring.triage import assess

PROTOCOL = built_in()
YOUNG = Profile(20, Sex.MALE, hypertension=False, has_oximeter=True)
WELL = {"danger": False, "spo2": 98, "breathlessness": "none", "fatigue": "none"}


def maybe(strategy):
    return st.none() | strategy


profiles = st.builds(
    Profile,
    age=st.integers(18, 110),
    sex=st.sampled_from(Sex),
    hypertension=maybe(st.booleans()),
    has_oximeter=maybe(st.booleans()),
    usual_spo2=maybe(st.integers(88, 94)),
    pregnant=st.booleans(),
)
answers = st.builds(
    Answers,
    danger=maybe(st.just(False)),
    spo2=maybe(st.integers(85, 100)),
    pulse=maybe(st.integers(41, 135)),
    temperature=maybe(st.sampled_from([36.5, 38.0, 39.1])),
    breathing_rate=maybe(st.integers(9, 26)),
    **{name: maybe(st.sampled_from(list(scale)[:-1])) for name, scale in SCALES.items()},
)


def level(profile=YOUNG, options=None, **changes):
    values = {name: SCALES[name](v) if name in SCALES else v for name, v in (WELL | changes).items()}
    return assess(profile, Answers(**values), PROTOCOL, finished=True, **(options or {})).level


def rank(assessment):
    return assessment.level.rank if assessment.level else 0


@pytest.mark.parametrize(
    ("name", "levels"),
    [
        ("spo2", {95: "green", 94: "amber", 93: "amber", 92: "emergency"}),
        ("pulse", {40: "red", 41: "green", 110: "green", 111: "amber", 130: "amber", 131: "red"}),
        ("breathing_rate", {8: "red", 9: "amber", 11: "amber", 12: "green", 20: "green", 21: "amber", 25: "red"}),
        ("temperature", {35.0: "amber", 35.1: "green", 39.0: "green", 39.1: "amber"}),
        ("spo2_after_steps", {97: "green", 96: "amber", 95: "red", 88: "red", 87: "emergency"}),
        ("danger", {True: "emergency"}),
        ("breathlessness", {"walking": "green", "small_effort": "amber", "at_rest": "emergency"}),
        ("fatigue", {"too_tired": "green", "hard_to_wake": "emergency"}),
        ("trend", {"same_or_better": "green", "worse": "amber", "much_worse": "emergency"}),
        ("fever", {"feverish": "green", "rigors": "amber"}),
        ("alertness", {"usual": "green", "less_alert": "red", "confused": "emergency"}),
    ],
)
def test_each_rule_on_both_sides_of_its_edge(name, levels):
    assert {value: level(**{name: value}) for value in levels} == levels


def test_a_low_reading_turns_red_when_repeated_or_left():
    assert [level(spo2=94, spo2_repeat=again) for again in (95, 94, 92)] == ["amber", "red", "emergency"]
    assert level(spo2=94, options={"repeat_overdue": True}) == "red"


def test_two_amber_vital_signs_are_red():
    assert level(pulse=115, temperature=39.5) == level(pulse=115, breathing_rate=22) == "red"


def test_a_fall_from_the_recent_best_is_amber():
    assert [level(spo2=96, options={"best_recent_spo2": best}) for best in (98, 99)] == ["green", "amber"]


def test_no_reading_is_amber_only_for_a_patient_with_an_oximeter():
    assert level(spo2=None, fever="none") == "amber"
    assert level(replace(YOUNG, has_oximeter=False), spo2=None, fever="none") == "green"


def test_pregnancy_and_home_oxygen_hold_a_patient_at_amber():
    assert level(replace(YOUNG, pregnant=True)) == level(replace(YOUNG, home_oxygen=True)) == "amber"


@pytest.mark.parametrize(
    ("usual", "rules"),
    [
        (94, {92: None, 91: "spo2:low", 90: "spo2:low", 89: "spo2:emergency"}),
        (89, {88: None, 87: "spo2:emergency"}),
    ],
)
def test_a_usual_spo2_replaces_the_fixed_limits(usual, rules):
    def rule(spo2):
        reasons = assess(replace(YOUNG, usual_spo2=usual), Answers(spo2=spo2), PROTOCOL).reasons
        return next((reason.code for reason in reasons if reason.topic == "spo2"), None)

    assert {spo2: rule(spo2) for spo2 in rules} == rules


@given(profiles, answers, st.booleans())
def test_a_worse_answer_never_lowers_the_level(profile, before, finished):
    worse = [replace(before, danger=True)]
    for name, scale in SCALES.items():
        worse += [replace(before, **{name: answer}) for answer in list(scale)[before.rank(name) :]]
    if before.spo2:
        worse += [replace(before, spo2=spo2) for spo2 in range(80, before.spo2)]
    if before.pulse:
        worse.append(replace(before, pulse=before.pulse + 10))
    least = rank(assess(profile, before, PROTOCOL, finished=finished))
    assert all(rank(assess(profile, after, PROTOCOL, finished=finished)) >= least for after in worse)


@given(profiles, answers, st.integers(50, 92), maybe(st.integers(50, 100)))
def test_92_or_less_at_rest_is_an_emergency_without_a_usual_spo2(profile, others, spo2, repeat):
    reading = replace(others, spo2=spo2, spo2_repeat=repeat)
    assert assess(replace(profile, usual_spo2=None), reading, PROTOCOL).level is Level.EMERGENCY


@given(profiles, answers, st.booleans())
def test_an_unfinished_check_in_is_never_green(profile, so_far, abandoned):
    assert assess(profile, so_far, PROTOCOL, spo2_missed=abandoned).level is not Level.GREEN


@pytest.mark.parametrize("missing", WELL)
def test_a_finished_check_in_that_lacks_an_answer_is_not_green(missing):
    given = {name: SCALES[name](v) if name in SCALES else v for name, v in WELL.items() if name != missing}
    assert assess(replace(YOUNG, has_oximeter=False), Answers(**given), PROTOCOL, finished=True).level is None
