"""Each hand-written formula against a slower or independent way to the same figure."""

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit
from scipy.stats import chi2
from sklearn.metrics import roc_auc_score

from scoring.validation.bands import banding
from scoring.validation.calibration import calibration_in_the_large, smoothed_calibration
from scoring.validation.curves import spline_columns
from scoring.validation.decision import net_benefit
from scoring.validation.discrimination import cut_for_sensitivity, cut_for_specificity, delong, youden_cut
from scoring.validation.estimate import Estimate
from scoring.validation.logistic import fit_logistic
from scoring.validation.refit import Sample, refit
from scoring.validation.rubin import pool_coefficients, wald_tests
from scoring.validation.sites import pool


@pytest.fixture
def rng():
    return np.random.default_rng(3)


def test_delong_equals_the_sum_over_every_pair(rng):
    score = rng.integers(0, 6, 80).astype(float)
    outcome = rng.random(80) < expit(score - 3)
    wins = (np.sign(score[outcome, None] - score[~outcome]) + 1) / 2
    variance = wins.mean(1).var(ddof=1) / outcome.sum() + wins.mean(0).var(ddof=1) / (~outcome).sum()
    assert delong(score, outcome) == approx((roc_auc_score(outcome, score), variance))


def test_cut_points_are_the_tightest_that_meet_their_aim():
    score = np.arange(1.0, 11)
    outcome = np.isin(score, [3, 6, 8, 9, 10])
    assert cut_for_sensitivity(score, outcome, 0.8) == 6
    assert cut_for_sensitivity(score, outcome, 0.9) == 3
    assert cut_for_specificity(score, outcome, 0.9) == 8
    assert youden_cut(score, np.isin(score, [3, 7, 8, 9, 10])) == 7


def test_a_score_on_a_cut_point_takes_the_higher_band_and_an_empty_band_has_no_figures():
    green, amber, red = banding(np.array([0.1, 0.2, 0.2]), np.array([False, True, False]), [0.2, 0.9]).bands
    assert (green.patients, amber.patients, red.patients) == (1, 2, 0)
    assert green.likelihood_ratio is red.observed is None


def test_net_benefit_prices_false_alarms_at_the_odds_of_the_threshold():
    found = net_benefit(np.array([0.9, 0.2, 0.1, 0.1]), np.array([True, False, True, False]), 0.2)
    assert (found.model, found.treat_all) == approx(((1 - 0.25) / 4, (2 - 0.5) / 4))


def test_the_smoothed_curve_follows_a_known_miscalibration(rng):
    risk = rng.uniform(0.01, 0.4, 20_000)
    predicted, observed = smoothed_calibration(risk, rng.random(len(risk)) < 2 * risk)
    assert observed == approx(2 * predicted, abs=0.03)


def test_the_smoothed_curve_copes_when_most_patients_share_one_risk(rng):
    risk = np.where(rng.random(20_000) < 0.8, 0.2, rng.uniform(0.2, 0.6, 20_000))
    predicted, observed = smoothed_calibration(risk, rng.random(len(risk)) < risk)
    assert observed == approx(predicted, abs=0.05)


def test_calibration_in_the_large_is_found_however_far_off_the_risks_are():
    found = calibration_in_the_large(np.full(100, expit(-12)), np.arange(100) < 50)
    assert found.value == approx(12)


@pytest.mark.parametrize("start", [0, 8])
def test_a_refit_on_counts_equals_statsmodels_on_the_repeated_rows(rng, start):
    inputs = rng.normal(size=(2, 300))
    outcome, counts = rng.random(300) < expit(inputs[0] - 1), rng.integers(0, 3, 300)
    expected = fit_logistic([("x", each.repeat(counts)) for each in inputs], outcome.repeat(counts))
    sample = Sample(np.vstack([np.ones(300), inputs])[None], outcome * 1.0, counts * 1.0)
    coefficients, covariance = refit(sample, np.full((1, 3), start))
    assert coefficients[0] == approx(expected.coefficients, abs=1e-4)
    assert covariance[0] == approx(expected.covariance, abs=1e-4)


def test_a_spline_is_straight_beyond_its_outer_knots():
    values = np.linspace(0, 100, 101)
    for _, column in spline_columns("x", values, 4):
        bend = np.diff(column, 2)
        assert bend[:4] == approx(0) and bend[-4:] == approx(0, abs=1e-9)
        assert bend.max() > 0.01


def test_rubins_rules_add_the_variance_between_copies():
    (pooled,) = pool_coefficients(["x"], np.array([[1.0], [2.0], [3.0]]), np.full((3, 1), 0.5))
    assert pooled.standard_error**2 == approx(0.5 + 4 / 3)
    p = wald_tests(np.array([[1.0], [2.0], [3.0]]), np.full((3, 1, 1), 0.5), np.array([0]))
    assert p == approx([pooled.p])


def test_one_copy_gives_the_ordinary_wald_test_of_each_term(rng):
    values, root = rng.normal(size=3), rng.normal(size=(3, 3))
    covariance = root @ root.T
    joint = values[1:] @ np.linalg.solve(covariance[1:, 1:], values[1:])
    expected = [chi2.sf(values[0] ** 2 / covariance[0, 0], 1), chi2.sf(joint, 2)]
    assert wald_tests(values[None], covariance[None], np.array([0, 1, 1])) == approx(expected, abs=1e-6)


def test_pooling_equals_metafor():
    """rma(c(0.1, 0.5, -0.2, 0.9), sei = c(0.1, 0.2, 0.15, 0.3), method = "PM") in metafor 3.8."""
    pooled = pool([Estimate.around(*site) for site in [(0.1, 0.1), (0.5, 0.2), (-0.2, 0.15), (0.9, 0.3)]])
    assert (pooled.estimate.value, pooled.estimate.low, pooled.tau_squared) == approx(
        (0.27812, -0.17420, 0.17630), abs=1e-4
    )


def test_sites_that_agree_have_no_heterogeneity():
    pooled = pool([Estimate.around(1, 0.2)] * 4)
    assert (pooled.estimate.standard_error, pooled.tau_squared, pooled.i_squared) == approx((0.1, 0, 0))
