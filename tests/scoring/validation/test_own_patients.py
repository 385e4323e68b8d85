"""The three commands with no file, on a ward whose patients really checked in."""

from datetime import timedelta

from pytest import approx

from bot.services.patients import stay
from scoring.protocol import load

ADMITTED = {1, 4, 7, 10, 13, 15, 17, 19, 21, 22, 23}
KNOWN, UNKNOWN = 24, 2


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

    model = recap_json("develop", "--predictors", "age", "--alpha", 1, "--curves", "none", "--time", "days")
    assert model["coefficients"][1]["estimate"] > 0
    assert model["time_to_event"]["patients"] == KNOWN

    recalibration = recap_json("recalibrate")
    assert load(tmp_path / recalibration["protocol"]).recap_o2.calibration.intercept > 3
    assert recalibration["judged"] == KNOWN + UNKNOWN
    assert {"before": "red", "after": "red", "patients": 1, "events": 0} in recalibration["moves"]
