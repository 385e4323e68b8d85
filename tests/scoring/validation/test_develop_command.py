import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from scoring.validation.simulate import simulated_patients

QUICK = ("--bootstraps", 20, "--imputations", 2)


@pytest.fixture
def cohort():
    rng = np.random.default_rng(4)
    age, fever = rng.integers(20, 90, 500), rng.choice(["rigors", "None", "feverish"], 500, p=[0.5, 0.2, 0.3])
    return {
        "Age": age,
        "fever": fever,
        "smoker": rng.choice(["1", "0", ""], 500, p=[0.5, 0.4, 0.1]),
        "admitted": rng.random(500) < expit(age / 15 + 1.5 * (fever == "rigors") - 5),
    }


def test_every_other_column_is_a_candidate_with_a_natural_reference(recap_json, table, cohort):
    found = recap_json("develop", table(cohort), *QUICK, "--curves", "none")
    assert found["references"] == {"fever": "None", "smoker": "no"}
    assert [each["name"] for each in found["coefficients"]][1:] == ["Age", "fever: feverish", "fever: rigors"]


def test_a_seed_repeats_its_result_and_another_does_not(recap_json, table, cohort):
    first, again, other = (recap_json("develop", table(cohort), *QUICK, "--seed", seed) for seed in (7, 7, 8))
    assert first == again
    assert first["internal_validation"] != other["internal_validation"]


def test_the_options_add_their_sections_and_progress_goes_to_standard_error(recap, table, cohort, tmp_path):
    file = table({**cohort, "days": np.arange(500) % 28, "died": np.arange(500) % 17 == 0})
    options = "--time days --competing died --points pescara --keep age --interactions age:smoker -o model.html"
    result = recap("develop", file, *QUICK, *options.split())
    page = (tmp_path / "model.html").read_text(encoding="utf-8")
    for words in ("corrected for optimism", "Age × smoker", "Fine-Gray model", "Pescara method"):
        assert words in result.stdout and words in page
    assert "Bootstrapping" in result.stderr and "Bootstrapping" not in result.stdout


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda cohort: {"Age": [3] * 500, "fever": ["A", "a"] * 250, "smoker": [""] * 500}, "No predictor is left"),
        (lambda cohort: {"street": [f"Street {n}" for n in range(500)]}, "'street' has 500 categories"),
        (lambda cohort: {"Age": ["7o", *cohort["Age"][1:]]}, "row 2, 'Age': '7o' is not a number"),
        (lambda cohort: {"admitted": np.arange(500) < 5}, "Too few events"),
        (lambda cohort: {f"x{n}": np.sin(n * np.arange(500)) for n in range(1, 120)}, "cannot support"),
    ],
)
def test_bad_data_get_a_cause_and_no_number(refusal, table, cohort, change, cause):
    assert cause in refusal("develop", table(cohort | change(cohort)), *QUICK)


def candidates_of(found):
    return {name for name in found["internal_validation"]["selected_share"] if "(curve)" not in name}


def test_our_own_demo_cohort_as_a_file_is_not_predicted_from_its_follow_up(recap_json):
    pd.DataFrame(simulated_patients(1500)).to_csv("demo.csv", index=False)
    found = recap_json("develop", "demo.csv", *QUICK, "--curves", "none")
    assert set(found["not_predictors"]) == {"days", "died", "site"}
    assert candidates_of(found) == {
        "age",
        "sex",
        "ethnicity",
        "hypertension",
        "spo2",
        "pulse",
        "breathlessness",
        "fatigue",
        "fever",
    }
    assert found["apparent_auc"] < 0.85
    assert len(found["across_sites"]["sites"]) == 4


def test_follow_up_is_left_out_by_its_heading_or_by_what_it_holds(recap_json, table, cohort):
    rng, admitted = np.random.default_rng(1), cohort["admitted"]
    more = {
        "Length of stay": rng.integers(0, 9, 500),
        "StudyID": np.arange(500),
        "Tage": np.where(admitted, rng.integers(2, 20, 500), 28),
        "Sauerstoff": admitted & (rng.random(500) < 0.2),
        "unit": np.where(admitted ^ (rng.random(500) < 0.02), rng.choice(["east", "west"], 500), "virtual"),
        "CRP on admission": rng.gamma(3, 20, 500) + 20 * admitted,
    }
    found = recap_json("develop", table(cohort | more), *QUICK)
    assert candidates_of(found) == {"Age", "fever", "smoker", "CRP on admission"}
    assert "AUC of 1.000" in found["not_predictors"]["Tage"]
    assert "without its usual value had the event" in found["not_predictors"]["Sauerstoff"]


def test_a_chosen_predictor_that_nearly_gives_the_outcome_is_kept_and_named(recap, refusal, table, cohort):
    days = np.where(cohort["admitted"] ^ (np.arange(500) % 40 == 0), np.arange(500) % 20, 28)
    file = table({**cohort, "days": days, "nights": cohort["admitted"] * np.arange(1, 501)})
    shown = recap("develop", file, *QUICK, "--predictors", "age,days", "--curves", "none").stdout
    assert "Caution. 'days' nearly gives the outcome" in shown
    assert "Separation: 'nights" in refusal("develop", file, *QUICK, "--predictors", "age,nights")


def test_a_model_that_is_too_good_opens_with_a_caution_that_names_its_strongest_predictors(recap, table, cohort):
    rng, admitted = np.random.default_rng(1), cohort["admitted"]
    file = table({**cohort, "Kortison": rng.random(500) < np.where(admitted, 0.7, 0.04)})
    summary = " ".join(recap("develop", file, *QUICK, "--curves", "none").stdout.partition("Summary")[2].split())
    assert summary.startswith("Caution. This model may be too good to be true. Its AUC is 0.9")
    assert "'Kortison: yes' has an odds ratio of" in summary and "strongest predictors are 'Kortison'" in summary
    assert "Check that each predictor was known at the time" in summary


def test_categories_with_one_outcome_are_merged_and_a_constant_is_left_out(recap, recap_json, table, cohort):
    well, ill = (np.flatnonzero(cohort["admitted"] == side) for side in (False, True))
    aches, group = np.tile(["none", "moderate"], 250).astype(object), np.tile(["A", "A", "A", "B"], 125)
    aches[ill[:3]], group[well[:4]] = "severe", "C"
    file = table(
        {**cohort, "aches": aches, "group": group, "ward": [3] * 500, "rare": np.isin(np.arange(500), well[:2])}
    )
    found = recap_json("develop", file, *QUICK, "--alpha", 1)
    assert {"aches: moderate or severe", "group: B or C"} <= {each["name"] for each in found["coefficients"]}
    assert found["constant"] == ["ward", "rare"]
    assert "'severe', in which 3 of 3 had the event, joined 'moderate'" in recap("develop", file, *QUICK).stdout


def test_curves_give_way_when_there_are_too_few_events_for_them(recap_json, table):
    rng = np.random.default_rng(2)
    columns = {name: rng.normal(size=300) for name in "abcde"} | {"admitted": np.arange(300) < 16}
    found = recap_json("develop", table(columns), *QUICK)
    assert (found["straightened"], found["sample_size"]["parameters"]) == (True, 5)


def test_the_report_plots_a_curve_in_place_of_its_odds_ratios(recap, table, tmp_path):
    rng, name = np.random.default_rng(3), "<b>$x$"
    x = rng.uniform(-2, 2, 600)
    admitted = np.where(rng.random(600) < 0.1, "", (rng.random(600) < expit(x**2 - 2)).astype(int))
    file = table({name: np.where(rng.random(600) < 0.05, "", x), "site": ["A", "B"] * 300, "admitted": admitted})
    recap("develop", file, *QUICK, "-o", "model.html")
    page = (tmp_path / "model.html").read_text(encoding="utf-8")
    assert page.count("see its plot") == 3 and "<b>" not in page
    for words in (
        "odds ratio at each value of &lt;b&gt;$x$",
        "ROC curve",
        "AIC",
        "Imputed",
        "another site",
        "all had the",
    ):
        assert words in page
