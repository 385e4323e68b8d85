"""Derivation, on simulated cohorts whose truth is known."""

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit

from scoring.validation.candidates import candidates
from scoring.validation.coews import derive_coews
from scoring.validation.data import DataError, Variable
from scoring.validation.develop import develop
from scoring.validation.imputation import impute
from scoring.validation.learners import compare_learners
from scoring.validation.pescara import derive_pescara
from scoring.validation.plan import Curves, Plan
from scoring.validation.report.alternatives import coews_section, learners_section
from scoring.validation.survival import time_to_event

QUICK = {"bootstraps": 20}
TRUTH = {"intercept": 21.0, "age": 0.04, "spo2": -0.27, "breathless: mild": 0.5, "breathless: severe": 1.2}


@pytest.fixture
def rng():
    return np.random.default_rng(5)


def cohort_of(rng, logits, **columns):
    predictors = [each if isinstance(each, Variable) else Variable(name, each) for name, each in columns.items()]
    return candidates(predictors, (rng.random(len(logits)) < expit(logits)).astype(float))


def hidden(rng, values, chance):
    return np.where(rng.random(len(values)) < chance, np.nan, values)


def names(result):
    return [each.name for each in result.coefficients[1:]]


@pytest.fixture(scope="module")
def recovered():
    rng, size = np.random.default_rng(1), 5000
    age = rng.uniform(20, 90, size)
    spo2, breathless = rng.normal(98 - age / 20, 2), rng.choice(3, size, p=[0.6, 0.3, 0.1])
    cohort = cohort_of(
        rng,
        21 + 0.04 * age - 0.27 * spo2 + np.array([0, 0.5, 1.2])[breathless],
        age=age,
        spo2=hidden(rng, spo2, 0.6 - age / 200),  # The young are less likely to have an oximeter.
        breathless=Variable("breathless", hidden(rng, breathless, 0.15), ("none", "mild", "severe")),
        noise=rng.normal(size=size),
        rare=hidden(rng, rng.normal(size=size), 0.6),
    )
    return develop(cohort, Plan(**QUICK))


def test_a_known_model_is_recovered_through_missing_values(recovered):
    assert ["intercept", *names(recovered)] == list(TRUTH)
    for each in recovered.coefficients:
        assert each.estimate.covers(TRUTH[each.name])
        assert each.estimate.value == approx(TRUTH[each.name], rel=0.3)
    assert recovered.too_missing == ["rare"]
    assert set(recovered.imputed) == {"spo2", "breathless"}


def test_the_cut_points_meet_the_plans_aims(recovered):
    amber, red = recovered.banding.cut_points
    assert amber.at < red.at
    assert (amber.sensitivity.value, red.specificity.value) == approx((0.9, 0.9), abs=0.015)


def test_a_large_cohort_has_little_optimism(recovered):
    found = recovered.internal_validation
    assert found.measures["auc"].apparent == approx(recovered.apparent_auc.value)
    assert found.measures["calibration_slope"].corrected == approx(1, abs=0.06)
    assert found.selected_share["spo2"] == 1 and found.selected_share["noise"] < 0.6
    predicted, _, corrected = found.calibration_curve
    assert corrected == approx(predicted, abs=0.06)


@pytest.mark.parametrize(("missing", "curves"), [(0, Curves.SPLINES), (0, Curves.FRACTIONAL), (0.2, Curves.SPLINES)])
def test_on_pure_noise_the_corrected_auc_is_near_a_half(rng, missing, curves):
    def auc():
        noise = {f"x{n}": hidden(rng, rng.normal(size=500), missing * (n < 3)) for n in range(15)}
        cohort = cohort_of(rng, np.full(500, -0.8), **noise)
        return develop(cohort, Plan(curves, imputations=2, **QUICK)).internal_validation.measures["auc"]

    found = [auc() for _ in range(6)]
    assert np.mean([each.apparent for each in found]) > 0.54
    assert np.mean([each.corrected for each in found]) == approx(0.5, abs=0.035)


def test_a_model_with_nothing_left_says_so_and_has_no_cut_points():
    cohort = candidates([Variable("x", np.tile([1.0, 1.0, 2.0, 2.0], 30))], np.tile([0.0, 1.0], 60))
    result = develop(cohort, Plan(**QUICK))
    assert (names(result), result.banding, result.apparent_auc.value) == ([], None, 0.5)


@pytest.mark.parametrize("curves", [Curves.SPLINES, Curves.FRACTIONAL])
def test_a_u_shape_is_found_and_a_straight_line_left_straight(rng, curves):
    pulse, age = rng.uniform(40, 140, 3000), rng.uniform(20, 90, 3000)
    cohort = cohort_of(rng, ((pulse - 90) / 30) ** 2 + age / 30 - 4, pulse=pulse, age=age)
    result = develop(cohort, Plan(curves, **QUICK))
    straight = develop(cohort, Plan(Curves.NONE, **QUICK))
    assert result.apparent_auc.value > straight.apparent_auc.value + 0.05
    assert [name for name in names(result) if "age" in name] == ["age"]


def test_a_fractional_polynomial_finds_a_logarithm(rng):
    crp = np.exp(rng.uniform(0, 6, 5000))
    result = develop(cohort_of(rng, np.log(crp) - 4, crp=crp), Plan(Curves.FRACTIONAL, **QUICK))
    assert names(result) == ["ln(crp / 100)"]
    assert result.coefficients[1].estimate.covers(1)


def test_an_interaction_holds_its_main_effects_and_a_kept_predictor_stays(rng):
    a, b, c, d = rng.normal(size=(4, 1500))
    plan = Plan(Curves.NONE, interactions=(("a", "b"), ("a", "d")), keep=("c",), **QUICK)
    assert names(develop(cohort_of(rng, a * b, a=a, b=b, c=c, d=d), plan)) == ["a", "b", "c", "a × b"]


def test_imputation_keeps_what_was_recorded_and_invents_no_impossible_value(rng):
    age = rng.uniform(20, 90, 400)
    spo2 = hidden(rng, np.minimum(rng.normal(102 - age / 10, 1).round(), 100), 0.3)
    _, filled = impute([Variable("age", age), Variable("spo2", spo2)], None, 3, rng)
    gaps = np.isnan(spo2)
    assert (filled.values[:, ~gaps] == spo2[~gaps]).all()
    assert set(filled.values.ravel()) == set(spo2[~gaps])
    assert np.corrcoef(filled.values[0, gaps], age[gaps])[0, 1] < -0.7
    assert (filled.values[0] != filled.values[1]).any()


def test_cox_recovers_a_hazard_ratio_and_fine_gray_sees_death_prevent_admission(rng):
    ill, frail = rng.normal(size=(2, 1200))
    admission, death = rng.exponential(30 * np.exp(-0.7 * ill)), rng.exponential(30 * np.exp(-1.5 * frail))
    days = np.minimum(np.minimum(admission, death), rng.uniform(5, 28, 1200))
    cohort = candidates([Variable("ill", ill), Variable("frail", frail)], (admission == days) * 1.0)
    found = time_to_event(cohort, Variable("days", np.ceil(days)), (death == days) * 1.0, Plan())
    assert [each.estimate.value for each in found.cox.coefficients] == approx([0.7, 0], abs=0.17)  # 3 errors.
    assert found.fine_gray.coefficients[1].estimate.high < 0
    assert found.cox.harrell_c > 0.65


def test_trees_win_where_the_truth_is_not_additive(rng):
    a, b = rng.normal(size=(2, 300))
    cohort = cohort_of(rng, 3 * np.sign(a * b), a=a, b=hidden(rng, b, 0.02))
    logistic, forest, boosting = learners = compare_learners(cohort, Plan(), folds=2)
    assert learners_section(learners).blocks[1].rows[1][3].startswith(f"{forest.auc_gain.value:.3f} (")
    assert logistic.auc.value < 0.6
    assert forest.auc_gain.low > 0 and boosting.auc_gain.low > 0


def test_pescara_finds_the_cut_offs_and_their_odds_ratios(rng):
    ldh, spo2, noise = rng.integers(10, 50, 6000) * 10.0, rng.integers(88, 100, 6000) * 1.0, rng.random(6000)
    logits = np.log(6) * (ldh >= 300) + np.log(3) * (spo2 <= 93) - 2.5
    score = derive_pescara(cohort_of(rng, logits, ldh=ldh, spo2=spo2, noise=noise.round()), Plan())
    assert {item.name: item.points for item in score.items} == {"ldh: 300 or more": 6, "spo2: 93 or less": 3}
    assert score.banding.cut_points[0].at == 6


def test_coews_keeps_the_real_predictors_and_loses_little_to_points(rng):
    spo2, glucose, noise = rng.normal(95, 3, 3000), rng.normal(120, 30, 3000), rng.normal(size=3000)
    logits = (95 - spo2) / 3 + (glucose - 120) / 60 - 2
    score = derive_coews(cohort_of(rng, logits, spo2=hidden(rng, spo2, 0.1), glucose=glucose, noise=noise), 1, 5)
    oxygen, sugar = score.items
    assert (oxygen.name, sugar.name, len(oxygen.steps)) == ("spo2", "glucose", 6)
    assert list(oxygen.points(np.array([99.0, 80.0]))) == [0, 6]
    assert score.points_auc.value == approx(score.lasso_auc.value, abs=0.04)
    assert score.points_auc.value > 0.68
    assert coews_section(score).blocks[0].rows[0][2].startswith(f"1 at ≤{oxygen.steps[0].at:g}; 2 at ≤")


def test_separation_by_a_combination_names_both_predictors(rng):
    a, b, c = rng.normal(size=(3, 300))
    with pytest.raises(DataError, match="Separation: 'a', 'b' can"):
        develop(cohort_of(rng, 1e9 * (a + b), a=a, b=b, c=c), Plan(Curves.NONE))


def test_a_predictor_that_repeats_others_is_named(rng):
    celsius = rng.normal(37, 1, 300)
    with pytest.raises(DataError, match="'fahrenheit' repeats"):
        develop(cohort_of(rng, celsius - 37, celsius=celsius, fahrenheit=1.8 * celsius + 32), Plan(Curves.NONE))
