"""The three commands with no file, on a ward whose patients really checked in."""

import csv
import io
from dataclasses import replace
from datetime import timedelta

import pytest
from pytest import approx

from bot.cli import context
from bot.cli.statistics.patients import load as load_patients
from bot.cli.statistics.running import Source
from bot.services.patients import care, stay
from bot.services.patients.edit import edit
from bot.services.records.cohort import LeftOut, first_check_ins, study_cohort
from bot.services.service import Service
from scoring.answers import Answers, Breathlessness, Fever
from scoring.protocol import load

ADMITTED = {1, 4, 7, 10, 13, 15, 17, 19, 21, 22, 23}
KNOWN, UNKNOWN = 24, 2
NO_READING = Answers(danger=False, breathlessness=Breathlessness.NONE, fever=Fever.NONE)


@pytest.fixture(autouse=True)
def on_the_wards_clock(ward, monkeypatch):
    monkeypatch.setattr(context, "Service", lambda settings: Service(settings, clock=lambda: ward.now))


def test_an_empty_service_says_so(environment, refusal):
    assert "no check-ins yet" in refusal("validate")


def test_the_commands_use_first_check_ins_and_recorded_outcomes(ward, environment, recap_json, tmp_path):
    people = []
    for number in range(KNOWN + UNKNOWN):
        person = ward.admit(age=25 + 2 * number, day=27)
        # The youngest is red for a fall after steps, which the cohort's columns do not show.
        person.checks_in(**({"exertion": "95"} if number == 0 else {}))
        people.append(person)
    risks = [person.check_in.published_risk for person in people[:KNOWN]]
    for number in ADMITTED:
        stay.record_admission(ward.service, ward.actor(), people[number].id, ward.now.date())
    ward.now += timedelta(days=3)
    for number in set(range(KNOWN)) - ADMITTED:
        stay.record_no_admission(ward.service, ward.actor(), people[number].id)

    validation = recap_json("validate")
    assert (validation["patients"], validation["events"], validation["unknown_outcome"]) == (24, 11, 2)
    assert validation["expected_events"] == approx(sum(risks))

    options = "--predictors age --alpha 1 --curves none --time days --bootstraps 20"
    model = recap_json("develop", *options.split())
    assert model["coefficients"][1]["estimate"] > 0
    assert model["time_to_event"]["patients"] == KNOWN

    recalibration = recap_json("recalibrate")
    assert load(tmp_path / recalibration["protocol"]).recap_o2.calibration.intercept > 3
    assert recalibration["judged"] == KNOWN + UNKNOWN
    assert {"before": "red", "after": "red", "patients": 1, "events": 0} in recalibration["moves"]


def assessed(ward, **details):
    """By staff, with no reading, before their own first check-in."""
    person = ward.enrol(**details)
    care.enter_check_in(ward.service, ward.actor(), person.id, NO_READING)
    return person


def record_outcomes(ward, people, day):
    for number, person in enumerate(people):
        if number in ADMITTED:
            stay.record_admission(ward.service, ward.actor(), person.id, day)
        else:
            stay.record_no_admission(ward.service, ward.actor(), person.id)


def test_a_first_assessment_with_no_reading_leaves_them_in_both_cohorts(ward, environment, recap_json):
    people, day = [assessed(ward, age=25 + 2 * number, day=27) for number in range(KNOWN)], ward.now.date()
    for person in people:
        person.says("yes")
        person.checks_in()
    ward.now += timedelta(days=3)
    record_outcomes(ward, people, day)

    for options, model in (((), "RECAP-O2"), (("--model", "recap-gp"), "RECAP-GP")):
        validation = recap_json("validate", *options)
        assert (validation["score"], validation["patients"]) == (model, KNOWN)
    assert recap_json("recalibrate", "--model", "recap-o2")["judged"] == KNOWN


def test_another_illness_is_left_out_even_if_it_was_once_scored(ward, environment, recap):
    people = [ward.admit(diagnosis=diagnosis) for diagnosis in ("covid", "covid", "other")]
    for person in people:
        person.checks_in()
    edit(ward.service, ward.actor(), people[1].id, {"diagnosis": "other"})
    ward.now += timedelta(days=28)
    cohort = study_cohort(ward.service)
    assert (len(cohort.patients), cohort.left_out) == (1, {LeftOut.OTHER_DIAGNOSIS: 2})
    assert len(recap("export", "research").stdout.splitlines()) == 2


def test_a_reading_after_an_admission_predicts_nothing(ward):
    mary, day = assessed(ward), ward.now.date()
    ward.now += timedelta(days=2)
    mary.says("yes")
    mary.checks_in()
    ward.now += timedelta(days=28)
    assert [row["spo2"] for row in first_check_ins(ward.service, "recap-o2")] == [98]
    stay.record_admission(ward.service, ward.actor(), mary.id, day)
    assert [row["model"] for row in first_check_ins(ward.service, "recap-o2")] == ["recap-gp"]


def test_nobody_counts_until_their_day_28_has_passed_whatever_happened(ward, environment, recap, refusal):
    earlier, admitted, _ = assessed(ward, age=50, day=28), assessed(ward, day=27), assessed(ward, day=27)
    for person in (earlier, admitted):
        stay.record_admission(ward.service, ward.actor(), person.id, ward.now.date())
    for command in ("validate", "develop", "recalibrate"):
        assert "3 whose day 28 has not passed" in refusal(command)
    ward.now += timedelta(days=1)
    assert study_cohort(ward.service).left_out == {LeftOut.TOO_SOON: 2}
    assert [row["age"] for row in csv.DictReader(io.StringIO(recap("export", "research").stdout))] == ["50"]
    for command in ("validate", "develop", "recalibrate"):
        assert "1 of 1 patients had the event" in refusal(command)


def test_an_admission_before_the_first_check_in_was_not_predicted(ward):
    today = ward.now.date()
    back_home, same_day, silent = ward.enrol(), ward.enrol(), ward.enrol()
    for person in (same_day, silent):
        stay.record_admission(ward.service, ward.actor(), person.id, today)
    ward.now += timedelta(hours=1)
    stay.resume(ward.service, ward.actor(), same_day.id)
    for person in (back_home, same_day):
        care.enter_check_in(ward.service, ward.actor(), person.id, NO_READING)
    predicted = assessed(ward, age=77)
    stay.record_admission(ward.service, ward.actor(), back_home.id, today - timedelta(days=2))
    stay.record_admission(ward.service, ward.actor(), predicted.id, today)
    ward.now += timedelta(days=28)
    cohort = study_cohort(ward.service)
    assert [(row["age"], row["admitted"]) for row in cohort.patients] == [(77, True)]
    assert cohort.left_out == {LeftOut.EVENT_FIRST: 2, LeftOut.NO_CHECK_IN: 1}


def test_a_death_at_home_by_day_28_is_an_event_and_an_early_discharge_is_not_known_to_be_well(ward, environment):
    at_home, in_hospital, later, discharged = (assessed(ward, age=age) for age in (60, 61, 62, 63))
    stay.discharge(ward.service, ward.actor(), discharged.id)
    stay.record_admission(ward.service, ward.actor(), in_hospital.id, ward.now.date())
    for person in (at_home, in_hospital):
        stay.record_death(ward.service, ward.actor(), person.id, ward.now.date())
    ward.now += timedelta(days=28)
    stay.record_death(ward.service, ward.actor(), later.id, ward.now.date())
    for person in (at_home, later):
        stay.record_no_admission(ward.service, ward.actor(), person.id)
    columns = load_patients(source := Source(None, False, "admitted", (), ()))
    assert columns.yes_no("died_at_home").tolist() == [1, 0, 0, 0]
    assert source.outcomes(columns).values == approx([1, 1, 0, float("nan")], nan_ok=True)


def test_develop_runs_on_our_own_patients_and_says_what_it_merged(ward, environment, recap_json):
    today, people = ward.now.date(), []
    for number in range(KNOWN):
        people.append(person := ward.enrol(age=25 + 2 * number, day=27))
        breathless = Breathlessness.SMALL_EFFORT if number == 23 else list(Breathlessness)[number % 2]
        care.enter_check_in(ward.service, ward.actor(), person.id, replace(NO_READING, breathlessness=breathless))
    ward.now += timedelta(days=3)
    record_outcomes(ward, people, today)
    found = recap_json("develop", "--bootstraps", 20)
    assert found["merged"] == {"breathlessness": ["'small_effort', in which 1 of 1 had the event, joined 'walking'"]}
    assert found["constant"] == ["sex", "hypertension", "fever"]
