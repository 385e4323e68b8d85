"""Published results. All but RECAP's own counts need the data sets in RECAP_REFERENCE_DIR."""

import numpy as np
import pandas as pd
import pytest
from lifelines.utils import concordance_index
from pytest import approx
from scipy.special import expit

from scoring.validation.bands import banding
from scoring.validation.pescara import points_for
from scoring.validation.sample_size import sample_size
from scoring.validation.survival import hazard_model
from tests.support.reference import REFERENCE_DIR, needs_reference_data


def from_counts(admitted, patients):
    """Green, amber and red."""
    outcome = np.concatenate([np.arange(total) < events for events, total in zip(admitted, patients, strict=True)])
    return banding(np.repeat([0.0, 1.0, 2.0], patients), outcome, [1, 2])


@pytest.mark.parametrize(
    ("admitted", "patients", "red_ppv", "green_npv", "red_sensitivity", "red_specificity"),
    [
        ((18, 50, 22), (1453, 797, 158), 13.9, 98.8, (24.4, 16.0, 34.6), 94.1),
        ((25, 45, 12), (1512, 958, 204), 5.9, 98.3, (14.6, 7.8, 24.2), 92.6),  # Printed as 93.0.
        ((7, 9, 3), (1183, 457, 34), 8.8, 99.4, (15.8, 3.4, 39.6), 98.1),
    ],
)
def test_recap_tables_4_and_6(admitted, patients, red_ppv, green_npv, red_sensitivity, red_specificity):
    amber, red = from_counts(admitted, patients).cut_points
    assert round(100 * red.positive_predictive_value.value, 1) == red_ppv
    assert round(100 * amber.negative_predictive_value.value, 1) == green_npv
    assert round(100 * red.specificity.value, 1) == red_specificity
    found = red.sensitivity
    assert tuple(round(100 * each, 1) for each in (found.value, found.low, found.high)) == red_sensitivity


def test_the_likelihood_ratio_interval_gives_the_papers_interval_for_the_predictive_value():
    ratio = from_counts((18, 50, 22), (1453, 797, 158)).bands[2].likelihood_ratio
    chance = ratio.map(lambda ratio: 100 * 90 * ratio / (90 * ratio + 2318))
    assert (chance.value, chance.low, chance.high) == approx((13.9, 9.8, 19.4), abs=0.06)


def test_the_plans_sample_size():
    assert sample_size(0.1, 24, r_squared=0.15).patients == 1317


@pytest.mark.parametrize(("ratio", "points"), [(1.021, 0.02), (1.5, 2), (3.4, 3), (10.6, 11), (0.25, -4), (1, 0)])
def test_pescara_points(ratio, points):
    assert points_for(ratio) == points


@pytest.mark.parametrize(
    ("marker", "expected"),
    [
        ("s100b", (0.731369, 0.630118, 0.832619)),
        ("ndka", (0.611958, 0.501245, 0.722671)),
        ("wfns", (0.823679, 0.748535, 0.898823)),
    ],
)
@needs_reference_data
def test_asah_aucs(recap_json, marker, expected):
    found = recap_json("validate", REFERENCE_DIR / "asah.csv", "--outcome=outcome", "--event=Poor", "--marker", marker)
    assert (found["auc"], found["auc_low"], found["auc_high"]) == approx(expected, abs=1e-6)


@needs_reference_data
def test_asah_paired_test(recap_json):
    options = "--outcome outcome --event Poor --marker wfns --compare s100b"
    test = recap_json("validate", REFERENCE_DIR / "asah.csv", *options.split())["comparison"]["test"]
    assert (test["z"], test["p"]) == approx((2.208984, 0.027176), abs=1e-6)


@needs_reference_data
def test_steyerberg(recap_json, table):
    data = pd.read_csv(REFERENCE_DIR / "steyerberg_vdata.csv")
    yes = data[["ter_pos", "preafp", "prehcg"]] == "Yes"
    risk = expit(-0.302 + yes @ [0.995, 0.859, 0.554] + 0.074 * data.sqpost - 0.264 * data.reduc10)
    found = recap_json("validate", table({"y": data.tum_res, "p": risk}), "--outcome", "y", "--risk", "p")
    measures = [found[name] for name in ("auc", "calibration_in_the_large", "calibration_slope", "brier")]
    assert measures == approx([0.785099, -0.030366, 0.740788, 0.160617], abs=1e-6)
    assert approx({"threshold": 0.2, "model": 0.652930, "treat_all": 0.652015}, abs=1e-6) in found["decision_curve"]


def mgus2_model(data, names, competed=None):
    columns = [(name, data[name].to_numpy(float)[None]) for name in names]
    model = hazard_model(columns, data.ptime.to_numpy(float), data.pstat.to_numpy(bool), competed)
    return [each.estimate.value for each in model.coefficients]


@needs_reference_data
def test_mgus2_cox():
    data = pd.read_csv(REFERENCE_DIR / "mgus2.csv").eval("male = sex == 'M'").dropna(subset="mspike")
    names, scored = ["age", "male", "mspike"], data.dropna(subset=["hgb", "creat"])
    risk = scored[names].to_numpy(float) @ mgus2_model(data, names)
    assert len(scored) == 1338
    assert concordance_index(scored.ptime, -risk, scored.pstat) == approx(0.6618, abs=5e-5)


@needs_reference_data
def test_mgus2_fine_gray():
    data = pd.read_csv(REFERENCE_DIR / "mgus2.csv").eval("male = sex == 'M'")
    died_first = ((data.death == 1) & (data.pstat == 0)).to_numpy()
    assert mgus2_model(data, ["age", "male"], died_first) == approx([-0.01730, -0.2597], abs=1e-4)
