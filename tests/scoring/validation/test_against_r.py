"""R 4.2.2's answers, with rms 6.5, mice 3.15, pROC 1.18 and metafor 3.8, on a cohort that both can compute:

i <- 1:1200; u <- function(k) (sin(i * k) * 10000) %% 1
d <- data.frame(age = floor(20 + 70 * u(1)), site = i %% 3)
d$pulse <- floor(40 + d$age / 2 + 60 * u(2))
d$risk <- plogis(d$age / 25 + ((d$pulse - 90) / 30)^2 - 4.5)
d$y <- as.numeric(u(3) < plogis(qlogis(d$risk) + d$site / 4))
gaps <- transform(d, risk = ifelse(u(4) < age / 160, NA, risk), pulse = ifelse(u(5) < 0.2, NA, pulse))
lost <- transform(d, y = ifelse(u(6) < age / 300, NA, y))
ka <- c(23, 43, 64, 86); kp <- c(63.95, 88, 106, 129)
measures <- function(x) c(auc(roc(x$y, x$risk)), coef(glm(y ~ offset(qlogis(risk)), binomial, x)))
"""

from dataclasses import astuple

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit, logit

from scoring.validation.calibration import deciles
from scoring.validation.candidates import candidates
from scoring.validation.data import Variable
from scoring.validation.develop import develop
from scoring.validation.estimate import Estimate
from scoring.validation.plan import Curves, Plan
from scoring.validation.rubin import pool_estimates
from scoring.validation.validate import validate


def u(k):
    return np.sin(np.arange(1, 1201) * k) * 10000 % 1


AGE, SITE = np.floor(20 + 70 * u(1)), np.arange(1, 1201) % 3.0
PULSE = np.floor(40 + AGE / 2 + 60 * u(2))
RISK = expit(AGE / 25 + ((PULSE - 90) / 30) ** 2 - 4.5)
Y = (u(3) < expit(logit(RISK) + SITE / 4)).astype(float)
LOST = np.where(u(6) < AGE / 300, np.nan, Y)
PREDICTORS = [Variable("age", AGE), Variable("pulse", PULSE)]
GAPS = [
    Variable("risk", np.where(u(4) < AGE / 160, np.nan, RISK)),
    Variable("pulse", np.where(u(5) < 0.2, np.nan, PULSE)),
]
STRAIGHT = Plan(Curves.NONE, alpha=1, bootstraps=20)
# Imputation is random, so with 40 copies here and 200 in R the two agree only as closely as this.
AUC_NOISE, LOGIT_NOISE = 0.01, 0.03


def measures(performance):
    return performance.auc.value, performance.calibration_in_the_large.value


@pytest.fixture(scope="module")
def curved():
    return develop(candidates(PREDICTORS, Y), Plan(bootstraps=20))


def test_aic(curved):
    """AIC(glm(f, binomial, d)) for y ~ age + rcs(pulse, kp), y ~ rcs(age, ka) + rcs(pulse, kp) and y ~ 1."""
    assert curved.aic == approx(
        {"final": 1036.8397, "every_candidate": 1038.7939, "no_predictors": 1258.9413}, abs=1e-3
    )


def test_a_curves_odds_ratios(curved):
    """contrast(lrm(y ~ age + rcs(pulse, kp), d), list(pulse = c(56, 138), age = 50), list(pulse = 97, age = 50))"""
    (shape,) = curved.shapes
    ratios = {point.at: astuple(point.odds_ratio) for point in shape.points}
    assert (shape.predictor, shape.reference, ratios[97]) == ("pulse", 97, (1, 1, 1))
    assert ratios[56] == approx((2.4142977, 0.90924054, 6.4106618), rel=1e-3)
    assert ratios[138] == approx((8.2050276, 4.24062284, 15.8756107), rel=1e-3)


def test_a_curve_with_an_interaction():
    """g <- glm(y ~ rcs(age, ka) + rcs(pulse, kp) + age:pulse, binomial, d)
    exp(diff(predict(g, data.frame(age = 54, pulse = c(97, 138)))))"""
    result = develop(candidates(PREDICTORS, Y), Plan(interactions=(("age", "pulse"),), alpha=1, bootstraps=20))
    last = result.shapes[1].points[-1]
    assert (last.at, last.odds_ratio.value) == approx((138, 12.175557), rel=1e-3)


def test_deciles():
    """cut(d$risk, quantile(d$risk, 0:10 / 10), include.lowest = TRUE), and binom.test of the last."""
    found = deciles(RISK, Y == 1)
    assert [each.patients for each in found] == [120, 123, 118, 120, 120, 119, 120, 120, 120, 120]
    assert [each.events for each in found] == [7, 7, 10, 12, 13, 16, 32, 31, 55, 78]
    top = found[-1]
    assert (top.predicted, top.observed.low, top.observed.high) == approx((0.59870423, 0.55760533, 0.73479769))


def test_cross_validation_by_site():
    """lp <- predict(glm(y ~ age + pulse, binomial, d[d$site != s, ]), d[d$site == s, ]) for each s. Then roc(y, lp),
    glm(y ~ lp) and glm(y ~ offset(lp)), each pooled by rma(method = "PM"), the AUC on the logit scale."""
    found = develop(candidates(PREDICTORS, Y), STRAIGHT, site=Variable("site", SITE, ("0", "1", "2"))).across_sites
    assert [site.performance.auc.value for site in found.sites] == approx([0.743012, 0.779241, 0.800936], abs=1e-4)
    assert {name: astuple(each.estimate) for name, each in found.pooled.items()} == {
        "auc": approx((0.773135, 0.737363, 0.805322), abs=1e-4),
        "calibration_slope": approx((0.993833, 0.727913, 1.259753), abs=1e-4),
        "calibration_in_the_large": approx((-0.002750, -0.159005, 0.153506), abs=1e-4),
    }


def test_patterns_of_missing_values():
    """md.pattern(gaps[c("age", "pulse", "risk")])"""
    found = develop(candidates([PREDICTORS[0], *GAPS], Y), Plan(Curves.NONE, imputations=2, bootstraps=20)).missing
    patterns = [(each.lacking, each.patients) for each in found.patterns]
    assert patterns == [([], 636), (["risk"], 319), (["pulse"], 165), (["risk", "pulse"], 80)]
    assert sum(each.events for each in found.patterns) == Y.sum()
    risk = found.values[0]
    assert risk.observed["mean"] == approx(np.nanmean(GAPS[0].values))
    assert risk.imputed["mean"] > risk.observed["mean"]  # The old lack it more often.


def test_pooling_an_estimate():
    """pool.scalar(c(.70, .74, .71, .77), c(.02, .03, .02, .025)^2), with its t interval."""
    copies = [Estimate.around(*each) for each in [(0.70, 0.02), (0.74, 0.03), (0.71, 0.02), (0.77, 0.025)]]
    assert astuple(pool_estimates(copies)) == approx((0.73, 0.62699429, 0.83300571))


def test_an_imputed_score():
    """measures(na.omit(gaps[c("risk", "y")])), and the mean of measures over 200 copies, each of
    do.call(rbind, lapply(split(gaps, gaps$y), function(x) complete(mice(x[c("age", "pulse", "risk")])))) with y."""
    found = validate(GAPS[0], Y, other_columns=[PREDICTORS[0], GAPS[1]], imputations=40)
    assert measures(found.complete_cases.performance) == approx((0.78813217, 0.26613334))
    auc, shift = measures(found.performance)
    assert (auc, shift) == (approx(0.776405, abs=AUC_NOISE), approx(0.292473, abs=LOGIT_NOISE))


def test_unknown_outcomes_in_a_validation():
    """measures of `lost` with 0 and then 1 for NA, and their mean over mice(lost, m = 200), with y a factor."""
    found = validate(Variable("risk", RISK), LOST, other_columns=PREDICTORS, imputations=40)
    imputed, none, everyone = (measures(each.performance) for each in found.unknown_outcomes)
    assert (none, everyone) == (approx((0.73783947, -0.17043046)), approx((0.73186101, 1.10255993)))
    assert imputed == (approx(0.78092674, abs=AUC_NOISE), approx(0.261626, abs=LOGIT_NOISE))


def test_unknown_outcomes_in_a_derivation():
    """base <- predict(glm(y ~ age + pulse, binomial, lost), lost, type = "response"); then with 0 and 1 for NA,
    f <- fitted(glm(y ~ age + pulse, binomial)); c(mean(f), mean(abs(f - base)))"""
    found = develop(candidates(PREDICTORS, LOST), STRAIGHT).unknown_outcomes
    left_out, imputed, none, everyone = ((each.mean_risk, each.mean_change_in_risk) for each in found)
    assert [*left_out, *none, *everyone] == approx([0.210952, 0, 0.16, 0.051594, 0.345, 0.134048], abs=1e-4)
    assert none[0] < imputed[0] < everyone[0] and 0 < imputed[1] < none[1]
