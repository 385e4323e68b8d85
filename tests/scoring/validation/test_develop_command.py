import numpy as np
import pytest
from scipy.special import expit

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
        (lambda cohort: {"ward": [3] * 500}, "'ward' is constant"),
        (lambda cohort: {"ward": ["A", ""] * 249 + ["A", "a"]}, "'ward' is constant"),
        (lambda cohort: {"nights": cohort["admitted"] * np.arange(1, 501)}, "Separation: 'nights"),
        (lambda cohort: {"icu": cohort["admitted"] & (cohort["Age"] > 80)}, "whose 'icu' is 'yes' had the event"),
        (lambda cohort: {"name": [f"Patient {n}" for n in range(500)]}, "'name' has 500 categories"),
        (lambda cohort: {"Age": ["7o", *cohort["Age"][1:]]}, "row 2, 'Age': '7o' is not a number"),
        (lambda cohort: {"admitted": np.arange(500) < 5}, "Too few events"),
        (lambda cohort: {f"x{n}": np.sin(n * np.arange(500)) for n in range(1, 45)}, "cannot support"),
    ],
)
def test_bad_data_get_a_cause_and_no_number(refusal, table, cohort, change, cause):
    assert cause in refusal("develop", table(cohort | change(cohort)), *QUICK)
