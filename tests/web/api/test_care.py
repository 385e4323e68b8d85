"""Check-ins, the stay and its outcome."""

import pytest

from bot.web.api.check_ins import NewCheckIn
from scoring.answers import ANSWER_NAMES

WELL = {"danger": False, "spo2": 98, "breathlessness": "none", "fatigue": "none"}


@pytest.fixture
def mary(ward):
    person = ward.admit()
    person.path = f"/patients/{person.id}"
    return person


def test_every_answer_can_be_submitted():
    assert NewCheckIn.model_fields.keys() == {*ANSWER_NAMES, "own"}


@pytest.mark.parametrize("answers", [{"spo2": 88}, {"signs": ["chest_pain"]}, {"danger": True}])
def test_a_submitted_emergency_pages(api, ward, mary, answers):
    check_in = api.post(f"{mary.path}/check-ins", 201, **answers)
    ward.settle()

    assert (check_in["level"], check_in["answers"]) == ("emergency", answers)
    assert ward.pages()
    assert api.get(mary.path)["check_in"] == check_in


def test_only_a_whole_check_in_is_green(api, mary):
    assert api.post(f"{mary.path}/check-ins", 201, spo2=98.0, fatigue=None)["level"] is None
    assert api.post(f"{mary.path}/check-ins", 201, **WELL, temperature=37)["level"] == "green"

    first = api.get(f"{mary.path}/check-ins?limit=1")
    second = api.get(first["next"])
    assert [check_in["level"] for check_in in first["items"] + second["items"]] == [None, "green"]
    assert second["next"] is None


BAD_ANSWERS = {
    "spo2": [49, 101, True, "97", 96.5, 10**30, [97]],
    "danger": [1, 0, "no"],
    "temperature": [101.3, True, float("nan"), float("inf")],
    "breathlessness": [1, "None", "bad"],
    "signs": ["chest_pain", ["toothache"], [None]],
    "sats": [88, None],
    "answers": [{"spo2": 88}],
}


def test_a_bad_answer_is_named_and_nothing_is_stored(api, ward, mary):
    for name, value in [(name, value) for name, values in BAD_ANSWERS.items() for value in values]:
        assert list(api.post(f"{mary.path}/check-ins", 422, **WELL | {name: value})["fields"]) == [name]
    assert not ward.rows("check_ins")


def test_no_answer_and_a_doubled_one_are_refused(api, mary):
    api.post(f"{mary.path}/check-ins", 422, spo2=None)
    error = api.send("POST", f"{mary.path}/check-ins", 422, data='{"spo2": 85, "spo2": 98}')
    assert list(error["fields"]) == ["spo2"]


def test_a_pause_stops_the_prompts_until_they_are_resumed(api, ward, mary):
    mary.checks_in()
    assert api.post(f"{mary.path}/pause", reason="Away")["status"] == "paused"
    api.post(f"{mary.path}/pause", 409)
    sent = len(mary.received)
    ward.wait(days=1)
    assert len(mary.received) == sent

    assert api.send("POST", f"{mary.path}/resume", 200)["status"] == "active"
    ward.wait(hours=23)
    assert api.get(mary.path)["awaiting"] == "danger"


def test_extending(api, mary):
    assert api.post(f"{mary.path}/extend", until="2027-02-10")["last_day"] == "2027-02-10"
    for until in ("2027-02-09", "9999-12-31", "0001-01-01"):
        assert list(api.post(f"{mary.path}/extend", 422, until=until)["fields"]) == ["until"]


def test_discharge_leaves_an_alert_open_and_happens_once(api, mary):
    mary.says("yes")
    api.post(f"{mary.path}/discharge", 409, version=9)
    assert api.post(f"{mary.path}/discharge", version=1)["status"] == "discharged"
    api.post(f"{mary.path}/discharge", 409)
    assert [alert["state"] for alert in api.get(f"/alerts?patient_id={mary.id}")["items"]] == ["open"]


def test_admission_then_death(api, mary):
    patient = api.post(f"{mary.path}/outcome", outcome="admitted", date="2027-01-10")
    assert (patient["status"], patient["admitted"], patient["admitted_on"]) == ("admitted", True, "2027-01-10")
    patient = api.post(f"{mary.path}/outcome", outcome="died", date="2027-01-11")
    assert (patient["status"], patient["died_on"]) == ("died", "2027-01-11")
    api.post(f"{mary.path}/check-ins", 409, spo2=97)


def test_no_admission_is_known_only_after_day_28(api, ward, mary):
    assert list(api.post(f"{mary.path}/outcome", 422, outcome="not_admitted")["fields"]) == ["outcome"]
    api.post(f"{mary.path}/discharge")
    ward.wait(days=23)
    assert api.post(f"{mary.path}/outcome", outcome="not_admitted")["admitted"] is False


@pytest.mark.parametrize(
    ("outcome", "date"),
    [("admitted", None), ("died", "2027-01-12"), ("admitted", "2027-01-05"), ("not_admitted", "2027-01-10")],
)
def test_a_wrong_date_for_an_outcome_is_named(api, mary, outcome, date):
    assert list(api.post(f"{mary.path}/outcome", 422, outcome=outcome, date=date)["fields"]) == ["date"]
    assert mary.row.status == "active"


def test_a_whole_check_in_ends_our_questions_and_a_partial_one_joins_them(api, ward, mary):
    sent = mary.received
    api.post(f"{mary.path}/check-ins", 201, spo2=98)
    assert api.get(mary.path)["awaiting"] == "danger"
    assert api.post(f"{mary.path}/check-ins", 201, **WELL)["source"] == "staff"
    ward.settle()
    assert (mary.received, api.get(mary.path)["awaiting"]) == (sent, None)


def test_the_patient_is_advised_of_a_submitted_emergency(api, ward, mary):
    api.post(f"{mary.path}/check-ins", 201, **WELL | {"spo2": 88})
    ward.settle()
    assert "call 999" in mary.received[-1]
    assert "Call 999 now" in mary.says("87")


def test_a_repeat_joins_the_check_in_that_waits_for_it(api, mary):
    first = api.post(f"{mary.path}/check-ins", 201, **WELL | {"spo2": 94})
    second = api.post(f"{mary.path}/check-ins", 201, spo2=93)
    assert (first["level"], second["level"]) == ("amber", "red")
    assert (second["number"], second["answers"]["spo2_repeat"]) == (first["number"], 93)
