import pytest
from fhirclient.models.bundle import Bundle

from tests.support.own_ward import EATING, LEG, protocol_file

WELL = {"danger": False, "spo2": 98, "breathlessness": "none", "fatigue": "none"}


@pytest.fixture
def ward(make_ward, tmp_path):
    return make_ward(recap_protocol=protocol_file(tmp_path, EATING, LEG))


def test_they_are_given_by_number_or_words_and_corrected(api):
    here = f"/patients/{api.enrol()['id']}/check-ins"
    check_in = api.post(here, 201, **WELL, own={"eating": 3, "leg": "no"})
    assert (check_in["level"], check_in["answers"]) == ("red", WELL)
    assert check_in["own"][0] == {
        "name": "eating",
        "question": "Are you eating and drinking?",
        "number": 3,
        "text": "No, hardly anything",
        "level": "red",
        "reason": "Hardly eating",
    }
    corrected = api.post(f"{here}/1/correct", own={"eating": None}, reason="Not asked")
    assert [each["name"] for each in corrected["own"]] == ["leg"]
    assert "Hardly eating" not in corrected["reasons"]
    assert api.get(here)["items"] == [corrected]


@pytest.mark.parametrize("own", [{"eating": 4}, {"eating": "Sometimes"}, {"sleep": 1}, {"eating": True}])
def test_an_answer_that_the_protocol_does_not_offer_is_refused_and_nothing_is_stored(api, own):
    here = f"/patients/{api.enrol()['id']}/check-ins"
    assert [field[:3] for field in api.post(here, 422, **WELL, own=own)["fields"]] == ["own"]
    assert api.get(here)["items"] == []


def test_fhir_has_them_and_claims_no_covid_for_another_illness(api):
    patient = api.enrol(diagnosis="other")
    assert patient["diagnosis"] == "other"
    api.post(f"/patients/{patient['id']}/check-ins", 201, **WELL, own={"eating": 2})
    bundle = api.get(f"/patients/{patient['id']}/fhir")
    Bundle(bundle, strict=True)
    found = {entry["resource"]["resourceType"]: entry["resource"] for entry in bundle["entry"]}
    assert found["QuestionnaireResponse"]["item"][-1] == {
        "linkId": "own_eating",
        "text": "Are you eating and drinking?",
        "answer": [{"valueString": "Less than usual"}],
    }
    assert found["RiskAssessment"].keys().isdisjoint({"prediction", "reasonCode"})
