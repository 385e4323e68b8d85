from collections import Counter

import pytest
from pytest import approx

from scoring.answers import Answers, Level, Profile
from scoring.protocol import BUILT_IN, built_in, load
from scoring.recap import Model
from scoring.triage import assess
from scoring.validation.recalibrate import with_calibration
from scoring.validation.simulate import simulated_patients

ANSWERS = ("spo2", "pulse", "temperature", "breathlessness", "fatigue", "fever")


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
    result = recap("recalibrate", ward_file(list(simulated_patients(2000))), "-o", "new.toml")
    assert "RECAP_PROTOCOL" in result.stdout and "audit" in result.stdout
    lines = zip(BUILT_IN.read_text().splitlines(), (tmp_path / "new.toml").read_text().splitlines(), strict=True)
    assert [new.split()[0] for old, new in lines if old != new] == ["version", "calibration"]
    new = load(tmp_path / "new.toml")
    restored = with_calibration(new, Model.O2, built_in().recap_o2.calibration)
    assert restored.model_copy(update={"version": built_in().version}) == built_in()


def test_the_changes_are_those_that_the_written_file_makes_and_emergencies_stay(recap_json, ward_file, tmp_path):
    patients = list(simulated_patients(3000, intercept=-1.2))
    found = recap_json("recalibrate", ward_file(patients))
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
    file = ward_file(list(simulated_patients(2000)))
    (tmp_path / "ours.toml").write_text("# Ours\n" + BUILT_IN.read_text().replace("accept = 5", "accept = 3"))
    (tmp_path / ".env").write_text("RECAP_PROTOCOL=ours.toml\n")
    first = recap_json("recalibrate", file, "-o", "first.toml")
    monkeypatch.setenv("RECAP_PROTOCOL", "first.toml")
    second = recap_json("recalibrate", file, "-o", "second.toml")
    assert (second["previous"], second["calibration"], second["changed"]) == (*[first["calibration"]] * 2, 0)
    assert second["version"] != first["version"]
    assert load(tmp_path / "second.toml").minutes.accept == 3
    assert (tmp_path / "second.toml").read_text().startswith("# Ours\n")


def test_refusals_leave_no_file_and_overwrite_none(refusal, ward_file, tmp_path):
    patients = list(simulated_patients(1500))
    file = ward_file(patients)
    (tmp_path / "live.toml").write_text("in use")
    assert "already exists" in refusal("recalibrate", file, "-o", "live.toml")
    assert "already version" in refusal("recalibrate", file, "--version", built_in().version)
    assert "version" in refusal("recalibrate", file, "--version", "v" * 65)
    assert "how the outcome is coded" in refusal("recalibrate", file, "--event", "False", "--slope")
    assert "how the outcome is coded" in refusal("recalibrate", file, "--event", "False")
    assert "Too few events" in refusal("recalibrate", ward_file(patients[:50]))
    assert "row 2, 'spo2'" in refusal("recalibrate", ward_file([{**patients[0], "spo2": 0.95}, *patients]))
    assert [(each.name, each.read_text()) for each in tmp_path.glob("*.toml")] == [("live.toml", "in use")]
