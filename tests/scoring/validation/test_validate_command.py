import base64
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pytest
from pytest import approx
from scipy.special import expit

from scoring.answers import Breathlessness, Fatigue
from scoring.recap import recap_o2


@pytest.fixture
def cohort():
    """Its risks are too low by 0.5 on the logit scale."""
    rng = np.random.default_rng(2)
    logits = rng.normal(-1.5, 1.2, 1500)
    return {"admitted": (rng.random(1500) < expit(logits + 0.5)).astype(int), "risk": expit(logits).round(6)}


def test_json_has_the_headline_measures_and_no_report_is_written(recap_json, table, cohort, tmp_path):
    found = recap_json("validate", table(cohort), "--outcome", "admitted", "--risk", "risk")
    assert 0.7 < found["auc_low"] < found["auc"] < found["auc_high"] < 0.85
    assert found["calibration_in_the_large_low"] < 0.5 < found["calibration_in_the_large_high"]
    assert found["calibration_slope"] == approx(1, abs=0.15)
    assert found["brier"] == approx(np.mean((cohort["risk"] - cohort["admitted"]) ** 2))
    assert not list(tmp_path.glob("*.html"))


@pytest.mark.parametrize(
    ("no", "yes", "options"),
    [
        ("No", " YES ", []),
        ("FALSE", "true", []),
        ("Good", "Poor", ["--event", "poor"]),
        ("1", "2.0", ["--event", "2"]),
        ("1", "0", ["--event", "0"]),
    ],
)
def test_outcomes_as_people_write_them(recap_json, table, cohort, no, yes, options):
    written = table({**cohort, "admitted": np.where(cohort["admitted"], yes, no)})
    assert recap_json("validate", written, "--risk", "risk", *options)["events"] == cohort["admitted"].sum()


def test_an_unknown_outcome_is_counted_and_changes_nothing(recap_json, table, cohort):
    clean = recap_json("validate", table(cohort), "--risk", "risk")
    more = {"admitted": [*cohort["admitted"], "", "NA", "unknown"], "risk": [*cohort["risk"], 0.9, 0.9, ""]}
    assert recap_json("validate", table(more), "--risk", "risk") == {**clean, "unknown_outcome": 3}


def test_a_third_outcome_is_never_taken_for_not_admitted(recap_json, refusal, table, cohort):
    words = ["moved away"] * 50 + ["ward" if each else "home" for each in cohort["admitted"][50:]]
    command = ("validate", table({**cohort, "admitted": words}), "--risk", "risk", "--event", "ward")
    assert "'home', 'moved away'" in refusal(*command)
    assert recap_json(*command, "--non-event", "home")["unknown_outcome"] == 50


def test_workbooks_european_csv_and_standard_input_give_the_same_result(recap, recap_json, table, cohort, tmp_path):
    clean = recap_json("validate", table(cohort), "--risk", "risk")
    rows = [(int(event), float(risk)) for event, risk in zip(*cohort.values(), strict=True)]
    book = openpyxl.Workbook()
    for row in [("Audit",), ("Admitted", "RISK "), *rows]:
        book.active.append(row)
    book.save(tmp_path / "audit.xlsx")
    assert recap_json("validate", "audit.xlsx", "--risk", "risk")["auc"] == clean["auc"]
    text = "admitted;risk\r\n" + "\r\n".join(f"{event};{risk:f}".replace(".", ",") for event, risk in rows)
    assert f'"brier": {clean["brier"]}' in recap("validate", "-", "--risk", "risk", "--json", input=text).stdout


def test_a_marker_has_an_auc_and_bands_but_no_calibration(recap_json, table, cohort):
    file = table({**cohort, "points": (10 * cohort["risk"]).round()})
    found = recap_json("validate", file, "--marker", "points", "--cut", 3, "--compare", "risk")
    assert found["calibration_slope"] is found["brier"] is None
    assert found["banding"]["bands"][1]["patients"] == ((10 * cohort["risk"]).round() >= 3).sum()
    assert found["comparison"]["test"]["difference"] == approx(found["auc"] - found["comparison"]["other_auc"])


def test_a_recap_model_is_computed_from_its_inputs(recap_json, table):
    rng = np.random.default_rng(1)
    age, spo2 = rng.integers(18, 95, 400), rng.integers(88, 100, 400)
    pairs = zip(age, spo2, strict=True)
    risk = np.array([recap_o2(*each, Breathlessness.WALKING, Fatigue.TOO_TIRED).probability for each in pairs])
    inputs = {"Age": age, "SpO2 (%)": spo2, "breathlessness": ["Walking"] * 400, "fatigue": ["too tired"] * 400}
    file = table({**inputs, "risk": risk, "admitted": rng.random(400) < risk})
    computed = recap_json("validate", file, "--model", "recap-o2")
    given = recap_json("validate", file, "--risk", "risk", "--cut", 0.096, "--cut", 0.013)
    assert (computed["brier"], computed["banding"]) == (approx(given["brier"]), given["banding"])


@pytest.mark.parametrize("lacking", ["spo2", "fatigue", "age", "risk"])
def test_a_third_who_lack_a_predictor_are_imputed_beside_the_complete_cases(recap, recap_json, table, lacking):
    rng = np.random.default_rng(6)
    age, spo2, fatigue = (
        rng.integers(18, 95, 1500),
        rng.integers(88, 100, 1500),
        rng.choice(["none", "too_tired"], 1500),
    )
    patients = zip(age, spo2, fatigue, strict=True)
    risk = np.array([recap_o2(*each, Breathlessness.NONE, Fatigue(tired)).probability for *each, tired in patients])
    admitted = rng.random(1500) < risk
    whole = {
        "age": age,
        "spo2": spo2,
        "fatigue": fatigue,
        "breathlessness": ["none"] * 1500,
        "risk": risk,
        "admitted": admitted,
    }
    options = ("--risk", "risk") if lacking == "risk" else ("--model", "recap-o2")
    truth = recap_json("validate", table(whole), *options)
    gaps = rng.random(1500) < np.where(admitted, 0.65, 0.3)  # Those who were admitted were too ill to answer.
    file = table(whole | {name: np.where(gaps, "", whole[name].astype(str)) for name in (lacking, "risk")})
    found = recap_json("validate", file, *options)
    assert (found["patients"], found["complete_cases"]["patients"]) == (1500, (~gaps).sum())
    shift = truth["calibration_in_the_large"]
    assert found["calibration_in_the_large_low"] < shift < found["calibration_in_the_large_high"]
    assert found["auc_low"] < truth["auc"] < found["auc_high"]
    assert found["complete_cases"]["performance"]["calibration_in_the_large_high"] < shift
    shown = recap("validate", file, *options).stdout
    assert f"Caution. {gaps.sum()} patients" in shown and "Complete cases" in shown


def test_a_score_that_most_patients_lack_is_not_imputed_and_the_report_says_so(recap, table, cohort):
    shown = recap("validate", table({**cohort, "risk": [*cohort["risk"][:600], *[""] * 900]}), "--risk", "risk").stdout
    assert "600 patients were analysed" in shown and "Caution. Over half of the patients had no risk" in shown


def test_a_death_without_admission_is_an_event_and_is_counted_apart(recap, recap_json, table, cohort):
    died, admitted = np.arange(1500) < 40, cohort["admitted"]
    command = ("validate", table({**cohort, "Died": died}), "--risk", "risk")
    at_home, found = (died & (admitted == 0)).sum(), recap_json(*command)
    assert (found["events"], found["deaths_at_home"]) == (admitted.sum() + at_home, at_home)
    assert recap_json(*command, "--admission-only")["events"] == admitted.sum()
    assert f"That includes {at_home} who died" in recap(*command).stdout


def test_risks_are_not_called_too_low_when_unknown_outcomes_could_explain_it(recap, table, cohort):
    lost = (cohort["admitted"] == 0) & (np.arange(1500) % 2 == 0)
    file = table({"admitted": np.where(lost, "", cohort["admitted"]), "risk": cohort["risk"] ** 0.7})
    shown = " ".join(recap("validate", file, "--risk", "risk").stdout.split())
    assert "unknown outcomes could explain that" in shown and "too low" not in shown


def test_subgroups_and_sites(recap_json, table, cohort):
    groups = {
        "age": [64, 65, ""] * 500,
        "sex": ["F", "female", "M", "Male"] * 375,
        "site": ["tiny"] * 6 + ["North", "north ", "South"] * 498,
    }
    found = recap_json("validate", table(cohort | groups), "--risk", "risk")
    sizes = {group["name"]: group["patients"] for groups in found["subgroups"].values() for group in groups}
    assert sizes == {"under 65": 500, "65 and over": 500, "not recorded": 500, "female": 750, "male": 750}
    north, south, tiny = found["sites"]
    assert tiny["performance"] is None and "Too few" in tiny["problem"]
    aucs = sorted(site["performance"]["auc"] for site in (north, south))
    assert found["pooled"]["auc"]["sites"] == 2 and aucs[0] < found["pooled"]["auc"]["estimate"] < aucs[1]


def test_the_report_stands_alone_and_users_text_stays_text(recap, table, cohort, tmp_path):
    name, sites = "<i>[/b]\x1b[2J", ["<script>x()", r"$\nope{$ & 北区"]
    file = table({"admitted": cohort["admitted"], name: cohort["risk"], "site": sites * 750})
    result = recap("validate", file, "--risk", name)
    assert "<i>[/b] [2J" in result.stdout and "too low" in result.stdout
    page = (tmp_path / "validation.html").read_text(encoding="utf-8")
    assert "<script" not in page and "<i>" not in page and "&lt;script&gt;x()" in page
    assert "http" not in page.replace("http-equiv", "")
    charts = re.findall(r'src="data:image/svg\+xml;base64,([^"]+)"', page)
    assert len(charts) == 6
    assert set(sites) <= set(ElementTree.fromstring(base64.b64decode(charts[-1])).itertext())


def test_the_demo_is_labelled_as_simulated(recap, tmp_path):
    assert "SIMULATED" in recap("validate", "--demo").stdout
    assert "SIMULATED" in (tmp_path / "validation.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda cohort: {"risk": 100 * cohort["risk"]}, "outside 0 to 1"),
        (lambda cohort: {"risk": -cohort["risk"]}, "outside 0 to 1"),
        (lambda cohort: {"risk": [0.2] * 1500}, "'risk' is constant"),
        (lambda cohort: {"risk": [""] * 1500}, "1,500 with no score"),
        (lambda cohort: {"risk": ["high", *cohort["risk"][1:]]}, "row 2, 'risk': 'high' is not a number"),
        (lambda cohort: {"admitted": np.arange(1500) < 9}, "Too few events: 9 of 1,500"),
        (lambda cohort: {"admitted": [1] * 1500}, "Too few patients without the event"),
        (lambda cohort: {"admitted": cohort["risk"] > 0.3}, "Separation: 'risk'"),
        (lambda cohort: {"admitted": cohort["admitted"] + 1}, "--event"),
    ],
)
def test_bad_data_get_a_cause_and_no_number(refusal, table, cohort, change, cause):
    assert cause in refusal("validate", table(cohort | change(cohort)), "--risk", "risk")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("patients.csv --risk score", "no column 'score'. It has 'admitted', 'risk'"),
        ("patients.csv", "use --risk or --marker"),
        ("patients.csv --risk risk --event Poor", "No patient's 'admitted' is 'Poor'"),
        ("patients.csv --risk risk --compare risk", "no difference to test"),
        ("patients.csv --risk risk --cut 10", "between 0 and 1"),
        ("patients.csv --risk risk -o patients.csv", "overwrite the data"),
        ("patients.csv --risk risk -o nowhere/report.html", "no folder"),
        ("absent.csv --risk risk", "absent.csv"),
    ],
)
def test_bad_options_get_a_cause(refusal, table, cohort, options, cause):
    table(cohort)
    assert cause in refusal("validate", *options.split())


@pytest.mark.parametrize("command", ["validate", "develop", "recalibrate"])
def test_without_the_extra_help_works_and_a_run_says_what_to_install(command):
    def run(option):
        absent = "numpy scipy pandas sklearn statsmodels lifelines matplotlib tomlkit threadpoolctl"
        script = f"import sys; sys.modules.update(dict.fromkeys({absent.split()})); import bot.cli; bot.cli.main()"
        return subprocess.run([sys.executable, "-c", script, command, option], capture_output=True, text=True)

    assert "--outcome" in run("--help").stdout
    refused = run("--demo")
    assert refused.returncode == 1
    assert "recap-monitor[analysis]" in refused.stderr and "Traceback" not in refused.stderr
