import json
import math
import random

import pytest

from bot.exchange.scores.score_values import HOSPITAL_FIELDS, read_values, score_hospital
from scoring import hospital
from scoring.answers import Sex
from scoring.hospital.four_c import DETERIORATION, four_c_deterioration, four_c_mortality
from scoring.hospital.news2 import news2
from scoring.hospital.pescara import pescara_icu, pescara_oxygen
from scoring.inputs import Between, Choice, InputError, Measure

PATIENT = {
    "age": 65,
    "sex": Sex.MALE,
    "comorbidities": 1,
    "breathing_rate": 24,
    "spo2": 93,
    "gcs": 15,
    "urea_mmol_l": 8,
    "crp_mg_l": 120,
}
SPLINES = {
    "age": ((38.5, 67.7, 81.1, 92.9), (0.0159, -0.0129, 0.1265)),
    "breathing_rate": ((16, 19, 24, 37), (-0.0145, 0.5992, -1.078)),
    "spo2": ((84, 94, 96, 100), (-0.07078, -0.0248, 1.024)),
    "urea_mmol_l": ((2.9, 5.7, 9.2, 25.5), (0.0508, 0.4446, -1.035)),
    "crp_mg_l": ((5, 45, 113, 297), (0.0097, -0.0395, 0.0588)),
    "lymphocytes_1e9_l": ((0.3, 0.7, 1.1, 2.4), (-0.4564, 0.7309, -0.8113)),
}


def any_value(each, rng):
    if isinstance(each, Choice):
        return rng.choice([option for option in each.options.values() if option != each.unplaced])
    if each.name == "age":
        return rng.randint(18, 69)
    value = each.low + (each.high - each.low) * rng.random() ** rng.choice([1, 4])
    return round(value) if each.whole else value


def test_deterioration_follows_the_textbook_spline_formula():
    def basis(x, t, j):
        c = [max(x - knot, 0) ** 3 for knot in t]
        return (c[j] - (c[2] * (t[3] - t[j]) - c[3] * (t[2] - t[j])) / (t[3] - t[2])) / (t[3] - t[0]) ** 2

    flags = {"sex": Sex.FEMALE, "nosocomial": False, "infiltrates": False, "on_oxygen": False, "gcs": 15}
    rng = random.Random(1)
    for _ in range(300):
        values = {name: any_value(HOSPITAL_FIELDS[name].input, rng) for name in SPLINES}
        values |= {"age": rng.uniform(18, 110), "breathing_rate": rng.uniform(0, 60)}
        values["urea_mmol_l"] = rng.uniform(0, 40)
        logit = 4.033 + sum(
            b[0] * (x := values[name]) + b[1] * basis(x, t, 0) + b[2] * basis(x, t, 1)
            for name, (t, b) in SPLINES.items()
        )
        expected = min(1 / (1 + math.exp(-logit)), 0.998)
        assert four_c_deterioration(**values, **flags).risk == pytest.approx(expected)


@pytest.mark.parametrize("model", hospital.MODELS, ids=lambda model: model.name)
def test_the_range_holds_whatever_the_missing_inputs_turn_out_to_be(model):
    rng = random.Random(2)
    for _ in range(300):
        values = {each.name: any_value(each, rng) for each in model.scored}
        hidden = rng.sample(list(values), rng.randint(1, 3))
        truth, partial = model.score(values), model.score(values | dict.fromkeys(hidden))
        assert sorted(partial.missing) == sorted(hidden)
        for name in model.gives:
            assert getattr(partial, name) in (None, getattr(truth, name))
            if name != "band":
                assert getattr(partial.lowest, name) <= getattr(truth, name) <= getattr(partial.highest, name)


@pytest.mark.parametrize("name", list(SPLINES)[1:])
def test_a_curved_term_has_the_narrowest_true_range(name):
    (term,) = (term for term in DETERIORATION.terms if term.names == [name])
    low, high = term.inputs[0].low, term.inputs[0].high
    swept = [term.worth(low + (high - low) * step / 20_000) for step in range(20_001)]
    assert term.share(None)[2:] == pytest.approx((min(swept), max(swept)), abs=1e-5)


def test_a_missing_input_gives_only_what_is_certain():
    score = four_c_mortality(**PATIENT | {"urea_mmol_l": None, "spo2": 90})
    assert (score.points, score.risk, score.band) == (None, None, "high")
    assert score.note == "missing urea_mmol_l; points 11 to 14, risk 0.269000 to 0.446000"


def test_a_missing_input_that_cannot_matter_leaves_the_points():
    well = {"breathing_rate": 16, "on_oxygen": False, "systolic": 120, "pulse": 70, "temperature": 37}
    score = news2(spo2=98, spo2_scale=None, alert=True, **well)
    assert (score.points, score.note) == (0, "missing spo2_scale")


def test_inexact_inputs():
    assert four_c_mortality(**PATIENT | {"age": Between(60, 69)}).points == 10
    score = four_c_mortality(**PATIENT | {"age": Between(60, 70), "sex": Sex.OTHER})
    assert (score.lowest.points, score.highest.points, score.inexact) == (9, 12, ["age", "sex"])


def test_cautions():
    assert "on oxygen" in four_c_mortality(**PATIENT, on_oxygen=True).note
    assert four_c_mortality(**PATIENT | {"spo2": 91}, on_oxygen=True).note == ""
    assert "under 70" in pescara_oxygen(ldh_u_l=200, spo2=97, lymphocytes_1e9_l=2).note
    assert pescara_icu().shares[0].high == 3


@pytest.mark.parametrize("each", [each for each in hospital.INPUTS if isinstance(each, Measure)], ids=lambda e: e.name)
def test_implausible_values_are_refused_by_name(each):
    for value in (each.low, each.high):
        assert hospital.score_all({each.name: value}).scores
    for value in (each.low - 0.01, each.high + 0.01, math.nan, "7", True, Between(low=each.high + 1)):
        with pytest.raises(InputError) as error:
            hospital.score_all({each.name: value})
        assert list(error.value.faults) == [each.name]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"bun_mg_dl": "19.6"}, {"urea_mmol_l": 7}),
        ({"urea_mg_dl": 84}, {"urea_mmol_l": 14}),
        ({"crp_mg_dl": "2,1"}, {"crp_mg_l": 21}),
        ({"haemoglobin_g_l": "115 g/L"}, {"haemoglobin_g_dl": 11.5}),
        ({"glucose_mmol_l": 5}, {"glucose_mg_dl": 90}),
        ({"temperature_f": 100.4, "temperature": ""}, {"temperature": 38}),
        ({"d_dimer_ng_ml": 720}, {"d_dimer_mg_l": 0.72}),
        ({"lymphocytes_per_ul": 700}, {"lymphocytes_1e9_l": 0.7}),
        (
            {"spo2": "93%", "alert": "V", "dyspnoea": "At rest"},
            {"spo2": 93, "alert": False, "dyspnoea": True},
        ),
        ({"age": "60-69", "comorbidities": "2+"}, {"age": Between(60, 69), "comorbidities": Between(low=2)}),
        (
            {"spo2_scale": 2.0, "on_oxygen": True, "sex": None},
            {"spo2_scale": 2, "on_oxygen": True, "sex": None},
        ),
    ],
)
def test_units_and_spellings(given, expected):
    assert read_values(given, HOSPITAL_FIELDS) == expected


@pytest.mark.parametrize(("crp", "ends"), [("<50", (0, 0)), ("<=50", (0, 1)), (">99", (1, 2)), ("≥100", (2, 2))])
def test_results_beyond_what_a_laboratory_measures(crp, ends):
    assert score_hospital({"crp_mg_l": crp}).scores[0].shares[-1][2:] == ends


def test_every_fault_is_named_at_once():
    given = {"temperature": 98.6, "temperature_f": 37, "gcs": 14.5, "sex": "1", "urea": 5, "age": "70-60"}
    given |= {"crp_mg_dl": 6, "spo2_scale": "-1", "pulse": "fast"}
    with pytest.raises(InputError) as error:
        score_hospital({"crp_mg_l": 6} | given)
    assert list(error.value.faults) == list(given)
    assert error.value.faults["temperature_f"] == "37 is outside 77 to 113 °F"


def test_every_score_that_applies_can_be_stored_as_json():
    found = score_hospital(PATIENT | {"age": "75"})
    assert list(found.not_applicable) == ["pescara-oxygen", "pescara-icu"]
    first, second, *rest = json.loads(json.dumps([score.as_json() for score in found.scores]))
    assert (first["points"], first["risk"], first["band"], len(rest)) == (12, 0.329, "high", 4)
    assert sum(share["low"] for share in first["shares"]) == 12
    assert (second["risk"], second["missing"][0]) == (None, "nosocomial")
