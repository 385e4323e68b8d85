"""The recurrent network beside logistic regression. Every cohort here has one shape, so JAX compiles once."""

from random import Random

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from scoring.validation.learned import network
from scoring.validation.learned.landmark import Histories, carried_forward
from scoring.validation.learned.simulate import simulated_check_ins
from tests.support.learned import needs_jax

NAN = np.nan


@pytest.fixture
def check_ins():
    return pd.DataFrame(simulated_check_ins(1000, seed=1))


@needs_jax
def test_where_only_the_trend_matters_the_network_beats_the_last_values(check_ins, recap_json, table, tmp_path):
    result = recap_json("network", table(check_ins.to_dict("list")), "--folds", 3, "-o", "network.html")
    last_values, _, recurrent = result["models"]
    assert last_values["auc_low"] <= 0.5
    assert recurrent["auc"] > 0.65
    assert recurrent["auc_gain_low"] > 0
    assert "better than logistic regression on the last values:" in (tmp_path / "network.html").read_text("utf-8")


@needs_jax
def test_on_shuffled_outcomes_nothing_beats_chance(check_ins, recap_json, table, tmp_path):
    outcomes = check_ins.groupby("patient")[["admitted", "outcome_day"]].first()
    outcomes.index = Random(1).sample(list(outcomes.index), len(outcomes))
    shuffled = check_ins.drop(columns=outcomes.columns).join(outcomes, on="patient")
    result = recap_json("network", table(shuffled.to_dict("list")), "--folds", 3, "-o", "network.html")
    assert [model["auc_low"] <= 0.5 for model in result["models"]] == [True] * 3
    page = (tmp_path / "network.html").read_text("utf-8")
    assert "no better than chance" in page and "ranked patients" not in page


@needs_jax
def test_no_model_learns_from_the_patients_held_out():
    rng = np.random.default_rng(1)
    values = np.where(rng.random((240, 7, 4)) < 0.2, NAN, rng.normal(size=(240, 7, 4)))
    outcome = np.nansum(values[:200, :, 0], axis=1) > 0
    before = network.fold_risks(values[:200], outcome, values[200:], 1)
    values[220:] = 50 * values[220:] + 100
    after = network.fold_risks(values[:200], outcome, values[200:], 1)
    assert len(before) == 3
    for name, risks in before.items():
        assert after[name][:20] == approx(risks[:20], rel=1e-9)
        assert after[name][20:] != approx(risks[20:])


def test_each_patient_is_held_out_once_with_all_their_days(monkeypatch):
    patients, outcome, held_out = np.arange(100), np.arange(100) >= 70, []

    def own_number(training, training_outcome, unseen, seed):
        assert sorted([*training[:, 0, 0], *unseen[:, 0, 0]]) == list(patients)
        assert np.array_equal(training_outcome, training[:, 0, 0] >= 70)
        held_out.extend(unseen[:, :, 0].ravel())
        return dict.fromkeys((network.LAST_VALUES, network.WITH_SLOPES, network.NETWORK), unseen[:, 0, 0] / 100)

    monkeypatch.setattr(network, "fold_risks", own_number)
    cohort = Histories(np.repeat(patients, 7).reshape(100, 7, 1), outcome, [], [], None)
    assert [model.auc.value for model in network.compare_network(cohort, 10, 1).models] == [1, 1, 1]
    assert sorted(held_out) == list(np.repeat(patients, 7))


def test_last_values_and_slopes_step_over_missed_days():
    values = np.array([[NAN, 97, NAN, 95, 91, NAN], [NAN, NAN, 96, NAN, NAN, NAN], [NAN] * 6])[..., None]
    assert carried_forward(values)[0, :, 0] == approx([NAN, 97, 97, 95, 91, 91], nan_ok=True)
    assert network.slopes(values)[:, 0] == approx([np.polyfit([1, 3, 4], [97, 95, 91], 1)[0], 0, 0])
