"""Both sides of every boundary in every printed table, written out apart from the code's own tables."""

from itertools import product

import pytest

from scoring.answers import Sex
from scoring.hospital.coews import coews
from scoring.hospital.four_c import four_c_deterioration, four_c_mortality
from scoring.hospital.news2 import news2
from scoring.hospital.pescara import pescara_death, pescara_hospitalisation, pescara_icu, pescara_oxygen
from scoring.score import NotApplicableError

MALE = {Sex.FEMALE: 0, Sex.MALE: 1}
# fmt: off
TABLES = {
    four_c_mortality: {
        "age": {18: 0, 49: 0, 49.9: 0, 50: 2, 59: 2, 60: 4, 69: 4, 70: 6, 79: 6, 80: 7},
        "sex": MALE,
        "comorbidities": {0: 0, 1: 1, 2: 2, 11: 2},
        "breathing_rate": {19: 0, 20: 1, 29: 1, 30: 2},
        "spo2": {91: 2, 91.9: 2, 92: 0},
        "gcs": {14: 2, 15: 0},
        "urea_mmol_l": {6.99: 0, 7: 1, 14: 1, 14.01: 3},
        "crp_mg_l": {49.9: 0, 50: 1, 99.9: 1, 100: 2},
    },
    four_c_deterioration: {
        "sex": {Sex.FEMALE: 0, Sex.MALE: 0.2439},
        "nosocomial": {False: 0, True: 0.269},
        "infiltrates": {False: 0, True: 0.3252},
        "on_oxygen": {False: 0, True: 0.745},
        "gcs": {14: 0.6028, 15: 0},
    },
    coews: {
        "spo2": {84: 6, 85: 5, 86: 5, 87: 4, 88: 4, 89: 3, 90: 3, 91: 2, 92: 2, 93: 1, 95: 1, 95.4: 1,
                 95.5: 0, 96: 0},
        "neutrophils_1e9_l": {1.4: 1, 1.44: 1, 1.45: 0, 1.5: 0, 8: 0, 8.04: 0, 8.05: 1, 8.1: 1, 9: 1, 9.1: 2,
                              10: 2, 10.1: 3, 11: 3, 11.1: 4, 12: 4, 12.1: 5, 13: 5, 13.1: 6},
        "haemoglobin_g_dl": {8: 2, 9: 2, 9.4: 2, 9.5: 1, 10: 1, 11: 1, 11.5: 0, 12: 0, 17: 0, 18: 1, 19: 1,
                             19.4: 1, 20: 2},
        "platelets_1e9_l": {149: 1, 150: 0, 400: 0, 401: 1},
        "lymphocytes_percent": {7: 1, 7.5: 0, 8: 0, 20: 0, 20.4: 0, 21: 1},
        "glucose_mg_dl": {89: 1, 90: 0, 140: 0, 141: 1, 187: 1, 188: 2, 234: 2, 235: 3, 280: 3, 281: 4},
        "sex": MALE,
    },
    news2: {
        "breathing_rate": {8: 3, 9: 1, 11: 1, 12: 0, 20: 0, 21: 2, 24: 2, 25: 3},
        "spo2": {91: 3, 92: 2, 93: 2, 94: 1, 95: 1, 96: 0},
        "on_oxygen": {False: 0, True: 2},
        "systolic": {90: 3, 91: 2, 100: 2, 101: 1, 110: 1, 111: 0, 219: 0, 220: 3},
        "pulse": {40: 3, 41: 1, 50: 1, 51: 0, 90: 0, 91: 1, 110: 1, 111: 2, 130: 2, 131: 3},
        "alert": {True: 0, False: 3},
        "temperature": {35: 3, 35.1: 1, 36: 1, 36.1: 0, 38: 0, 38.04: 0, 38.05: 1, 38.1: 1, 39: 1, 39.1: 2},
    },
    pescara_hospitalisation: {
        "age": {25: 0, 26: 1, 74: 1, 75: 2},
        "sex": MALE,
        "diabetes": {False: 0, True: 3},
        "dyspnoea": {False: 0, True: 2},
        "procalcitonin_ng_ml": {0.19: 0, 0.2: 3},
        "mdw": {21.9: 0, 22: 4},
        "spo2": {95: 3, 96: 0},
        "d_dimer_mg_l": {0.71: 0, 0.72: 2},
        "prothrombin_percent": {94.9: 2, 95: 0},
        "crp_mg_l": {20.9: 0, 21: 3},
    },
    pescara_oxygen: {
        "ldh_u_l": {236: 0, 237: 6},
        "spo2": {94: 11, 95: 0},
        "lymphocytes_1e9_l": {1.19: 4, 1.2: 0},
    },
    pescara_icu: {
        "age": {10: 0, 11: 1, 29: 1, 30: 2, 50: 2, 51: 3, 69: 3},
        "end_stage_renal_disease": {False: 0, True: 59},
        "ldh_u_l": {333: 0, 334: 6},
        "mdw": {24.9: 0, 25: 3},
        "d_dimer_mg_l": {2.36: 0, 2.37: 5},
        "lymphocytes_1e9_l": {0.69: 3, 0.7: 0},
    },
    pescara_death: {
        "age": {8: 0, 9: 1, 24: 1, 25: 2, 41: 2, 42: 3, 58: 3, 59: 4, 75: 4, 76: 5, 91: 5, 92: 6, 108: 6,
                109: 7},
        "end_stage_renal_disease": {False: 0, True: 2},
        "procalcitonin_ng_ml": {0.19: 0, 0.2: 3},
        "ldh_u_l": {306: 0, 307: 2},
        "spo2": {95: 3, 96: 0},
        "d_dimer_mg_l": {1.03: 0, 1.04: 2},
    },
}
BANDS = {
    four_c_mortality: {0: "low", 3: "low", 4: "intermediate", 8: "intermediate", 9: "high", 14: "high",
                       15: "very high", 21: "very high"},
    coews: {0: "low", 3: "low", 4: "moderate", 5: "moderate", 6: "high", 7: "high", 8: "critical"},
    news2: {0: "low", 2: "low", 5: "medium", 6: "medium", 7: "high", 20: "high"},
    pescara_hospitalisation: {11: "negative", 12: "positive"},
    pescara_oxygen: {6: "negative", 10: "positive"},  # No patient can total 7, 8 or 9.
    pescara_icu: {9: "negative", 10: "positive"},
    pescara_death: {9: "negative", 10: "positive"},
}
MORTALITY_PERCENT = [0.0, 0.3, 0.8, 2.3, 4.8, 7.5, 7.8, 11.7, 14.4, 19.2, 22.9, 26.9, 32.9, 40.1, 44.6, 51.6,
                     59.1, 66.1, 75.8, 77.4, 82.9, 87.5]
# fmt: on


def share(score, name):
    (found,) = (share for share in score.shares if share.name == name)
    assert found.low == found.high
    return found.low


def totalling(model, total):
    """The score of a patient whose inputs add up to this total by the tables above."""
    rows = [{points: value for value, points in row.items()} for row in TABLES[model].values()]
    chosen = next(points for points in product(*rows) if sum(points) == total)
    return model(**{name: row[each] for name, row, each in zip(TABLES[model], rows, chosen, strict=True)})


@pytest.mark.parametrize(("model", "name"), [(model, name) for model in TABLES for name in TABLES[model]])
def test_points(model, name):
    expected = TABLES[model][name]
    assert {value: share(model(**{name: value}), name) for value in expected} == expected


@pytest.mark.parametrize(
    ("on_oxygen", "from_92"),
    [(False, {92: 0, 93: 0, 100: 0}), (True, {92: 0, 93: 1, 94: 1, 95: 2, 96: 2, 97: 3})],
)
def test_news2_scale_2(on_oxygen, from_92):
    for spo2, points in {83: 3, 84: 2, 85: 2, 86: 1, 87: 1, 88: 0, **from_92}.items():
        assert share(news2(spo2=spo2, spo2_scale=2, on_oxygen=on_oxygen), "spo2") == points


@pytest.mark.parametrize("model", BANDS)
def test_bands(model):
    scores = [totalling(model, total) for total in BANDS[model]]
    assert {score.points: score.band for score in scores} == BANDS[model]


@pytest.mark.parametrize(
    ("pulse", "systolic", "expected"),
    [
        (111, 100, (4, "low")),
        (131, 120, (3, "low-medium")),
        (131, 110, (4, "low-medium")),
        (131, 100, (5, "medium")),
    ],
)
def test_news2_single_three(pulse, systolic, expected):
    well = {"breathing_rate": 16, "spo2": 98, "on_oxygen": False, "alert": True, "temperature": 37}
    score = news2(pulse=pulse, systolic=systolic, **well)
    assert (score.points, score.band) == expected


def test_published_rates():
    assert [round(totalling(four_c_mortality, n).risk * 100, 1) for n in range(22)] == MORTALITY_PERCENT
    assert [totalling(coews, n).risk for n in range(3, 9)] == [0.085, 0.184, 0.184, 0.256, 0.256, 0.434]
    assert "not zero risk" in totalling(four_c_mortality, 0).note


@pytest.mark.parametrize(
    ("model", "inside", "outside"),
    [
        (four_c_mortality, {"age": 18}, {"age": 17}),
        (four_c_deterioration, {"age": 18}, {"age": 17}),
        (four_c_deterioration, {"age": 110}, {"age": 111}),
        (news2, {"age": 16}, {"age": 15}),
        (news2, {"pregnant": False}, {"pregnant": True}),
        (pescara_oxygen, {"age": 69.9}, {"age": 70}),
        (pescara_icu, {"age": 69.9}, {"age": 70}),
    ],
)
def test_who_each_is_for(model, inside, outside):
    assert model(**inside).shares
    with pytest.raises(NotApplicableError):
        model(**outside)
