from collections import Counter
from random import Random

import pytest
from pytest import approx

from scoring.answers import Answers, Level, Profile
from scoring.protocol import BUILT_IN, EXAMPLES, built_in, load
from scoring.recap import Model
from scoring.triage import assess
from scoring.validation.recalibrate import with_calibration
from scoring.validation.simulate import simulated_patients

ANSWERS = ("spo2", "pulse", "temperature", "breathlessness", "fatigue", "fever")
WHOLE = "--whole-cohort"


@pytest.fixture
def ward_file(table):
    def write(patients):
        return table({name: [patient[name] for patient in patients] for name in patients[0]})

    return write


@pytest.mark.parametrize("model", list(Model))
def test_a_known_shift_is_recovered(recap_json, ward_file, model):
    file = ward_file(list(simulated_patients(intercept=0.8)))
    found = recap_json("recalibrate", file, "--model", model, "--admission-only")  # The shift is in admissions.
    assert found["intercept_low"] < 0.8 < found["intercept_high"]
    assert found["calibration"] == {"intercept": approx(0.8, abs=0.15), "slope": 1}
    assert found["expected_events_after"] == approx(found["events"], abs=0.1)


def test_a_known_slope_is_recovered(recap_json, ward_file):
    found = recap_json(
        "recalibrate", ward_file(list(simulated_patients(intercept=0.3, slope=0.6))), "--slope", "--admission-only"
    )
    assert found["calibration"] == {"intercept": approx(0.3, abs=0.35), "slope": approx(0.6, abs=0.1)}
    assert found["slope_low"] < 0.6 < found["slope_high"]


def test_only_the_version_and_the_calibration_change(recap, ward_file, tmp_path):
    result = recap("recalibrate", ward_file(list(simulated_patients(2000, intercept=0.8))), "-o", "new.toml")
    assert "RECAP_PROTOCOL" in result.stdout and "audit" in result.stdout
    lines = zip(BUILT_IN.read_text().splitlines(), (tmp_path / "new.toml").read_text().splitlines(), strict=True)
    assert [new.split()[0] for old, new in lines if old != new] == ["version", "calibration"]
    new = load(tmp_path / "new.toml")
    restored = with_calibration(new, Model.O2, built_in().recap_o2.calibration)
    assert restored.model_copy(update={"version": built_in().version}) == built_in()


def test_the_changes_are_those_that_the_written_file_makes_and_emergencies_stay(recap_json, ward_file, tmp_path):
    patients = list(simulated_patients(7000, intercept=-1.2))  # Lowering needs 100 events.
    found = recap_json("recalibrate", ward_file(patients), "--allow-lower")
    protocols = built_in(), load(tmp_path / found["protocol"])

    def levels(patient):
        answers = Answers(danger=False, **{name: patient[name] for name in ANSWERS})
        profile = Profile(patient["age"], patient["sex"])
        return tuple(assess(profile, answers, each, finished=True).level for each in protocols)

    moves = Counter(levels(patient) for patient in patients if patient["spo2"])
    assert {(move["before"], move["after"]): move["patients"] for move in found["moves"]} == moves
    assert found["changed"] == sum(count for (old, new), count in moves.items() if old != new) > 100
    assert {new for old, new in moves if old is Level.EMERGENCY} == {Level.EMERGENCY}


def test_it_starts_from_the_protocol_in_force_and_does_not_compound(recap_json, ward_file, tmp_path, monkeypatch):
    file = ward_file(list(simulated_patients(2000, intercept=0.8)))
    (tmp_path / "ours.toml").write_text("# Ours\n" + BUILT_IN.read_text().replace("accept = 5", "accept = 3"))
    (tmp_path / ".env").write_text("RECAP_PROTOCOL=ours.toml\n")
    first = recap_json("recalibrate", file, "-o", "first.toml")
    monkeypatch.setenv("RECAP_PROTOCOL", "first.toml")
    second = recap_json("recalibrate", file, "-o", "second.toml")
    assert (second["previous"], second["calibration"], second["changed"]) == (*[first["calibration"]] * 2, 0)
    assert second["protocol"] is None
    third = recap_json(
        "recalibrate", ward_file(list(simulated_patients(2000, intercept=2))), WHOLE, "-o", "second.toml"
    )
    assert third["version"] != first["version"]
    assert load(tmp_path / "second.toml").minutes.accept == 3
    assert (tmp_path / "second.toml").read_text().startswith("# Ours\n")


def treated(count):
    """The model is right, but the ward's care prevents half of the admissions."""
    rng = Random(1)
    for patient in simulated_patients(count, intercept=0):
        yield {**patient, "admitted": patient["admitted"] and rng.random() < 0.5, "died": False}


def test_care_that_prevents_admissions_lowers_no_risk_unless_it_is_allowed(recap, recap_json, ward_file, tmp_path):
    file = ward_file(list(treated(10_000)))
    assert recap("recalibrate", file).exit_code == 0
    page = (tmp_path / "recalibration.html").read_text(encoding="utf-8")
    for words in (
        "Treatment looks like overestimation",
        "--allow-lower",
        "No protocol file was written",
        "Sensitivity",
    ):
        assert words in page
    assert not list(tmp_path.glob("*.toml"))
    found = recap_json("recalibrate", file, "--allow-lower")
    assert load(tmp_path / found["protocol"]).recap_o2.calibration.intercept < 0
    for when in ("before", "after"):
        paged = sum(move["events"] for move in found["moves"] if move[when] in ("red", "emergency"))
        assert found[f"reach_{when}"][0]["sensitivity"] == approx(paged / found["events"])
    assert found["reach_after"][0]["sensitivity"] < found["reach_before"][0]["sensitivity"]


def well_are_lost(patients):
    """As on a ward that stops at day 14, or in a file made while most are still being followed."""
    return [
        {**each, "admitted": each["admitted"] or (False if n % 10 == 0 else None)} for n, each in enumerate(patients)
    ]


def well_lack(answer):
    patients = enumerate(simulated_patients(2500, intercept=0))
    return [each if each["admitted"] or n % 2 else {**each, answer: None} for n, each in patients]


@pytest.mark.parametrize(
    ("patients", "options", "decision"),
    [
        (lambda: simulated_patients(400, intercept=0), "--admission-only", "no_need"),
        (lambda: simulated_patients(3000, intercept=-1.5), "--allow-lower", "too_few_to_lower"),
        # More events than predicted, but the flatter slope would lower the highest risks.
        (lambda: simulated_patients(3000, intercept=-1.2, slope=0.4), "--slope", "lowering_not_allowed"),
        (lambda: well_are_lost(simulated_patients(1500, intercept=0)), "", "outcomes_unknown"),
        (lambda: well_lack("spo2"), "--admission-only --model recap-o2 --whole-cohort", "left_out_differ"),
        (lambda: well_lack("fatigue"), "--admission-only --whole-cohort", "left_out_differ"),
    ],
)
def test_no_file_is_written_without_a_sound_reason(recap_json, ward_file, tmp_path, patients, options, decision):
    found = recap_json("recalibrate", ward_file(list(patients())), *options.split())
    assert (found["decision"], found["protocol"], list(tmp_path.glob("*.toml"))) == (decision, None, [])


def test_a_large_raise_from_a_file_needs_the_users_word_and_opens_with_what_it_would_do(recap, ward_file, tmp_path):
    patients = [each for n, each in enumerate(simulated_patients(1500, intercept=0)) if each["admitted"] or n % 12 == 0]
    file = ward_file(patients)
    assert "--whole-cohort" in recap("recalibrate", file).stdout and not list(tmp_path.glob("*.toml"))
    said = " ".join(recap("recalibrate", file, WHOLE).stdout.split())
    assert list(tmp_path.glob("*.toml")) and "the fit" not in said and "Written on 2" in said
    opening = said.partition("Summary")[2].partition("Risks are too low")[0]
    for words in ("nobody green", "red would rise from", "rests on only"):
        assert words in opening


def test_refusals_leave_no_file_and_overwrite_none(refusal, ward_file, tmp_path):
    patients = list(simulated_patients(1500, intercept=0.8))
    file = ward_file(patients)
    (tmp_path / "live.toml").write_text("in use")
    assert "already exists" in refusal("recalibrate", file, "-o", "live.toml")
    assert "overwrite the protocol" in refusal("recalibrate", file, "-o", "new.toml", "--report", "new.toml")
    assert "already version" in refusal("recalibrate", file, "--version", built_in().version)
    assert "version" in refusal("recalibrate", file, WHOLE, "--version", "v" * 65)
    assert "how the outcome is coded" in refusal("recalibrate", file, "--event", "False", "--slope")
    assert "how the outcome is coded" in refusal("recalibrate", file, "--event", "False")
    assert "Too few events" in refusal("recalibrate", ward_file(patients[:50]))
    assert "row 2, 'spo2'" in refusal("recalibrate", ward_file([{**patients[0], "spo2": 0.95}, *patients]))
    assert [(each.name, each.read_text()) for each in tmp_path.glob("*.toml")] == [("live.toml", "in use")]


def test_a_short_protocol_keeps_its_questions_and_gains_a_calibration(recap_json, ward_file, tmp_path, monkeypatch):
    ours = EXAMPLES / "acute-respiratory.toml"
    monkeypatch.setenv("RECAP_PROTOCOL", str(ours))
    found = recap_json("recalibrate", ward_file(list(simulated_patients(2000, intercept=0.8))))
    new = load(tmp_path / found["protocol"])
    assert new.recap_o2.calibration.intercept == found["calibration"]["intercept"] > 0
    assert new.model_copy(update={"version": load(ours).version, "recap_o2": built_in().recap_o2}) == load(ours)
