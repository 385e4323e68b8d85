from datetime import timedelta

import pytest

from bot.exchange.referrals.referral_diagnosis import diagnosis_in
from bot.services.patients.correct import correct_check_in
from bot.services.patients.edit import edit
from scoring.answers import Fatigue
from tests.support.own_ward import next_day
from tests.support.signing_in import signed_in


def codes(person):
    return {reason["code"] for reason in person.check_in.reasons}


def test_another_illness_gets_the_safety_rules_and_no_risk(ward):
    covid, flu = ward.admit(age=90), ward.admit(age=90, diagnosis="other")
    for person in (covid, flu):
        person.checks_in(oximeter="95 70")
    assert (covid.row.level, covid.check_in.model) == ("amber", "recap-o2")
    assert (flu.row.level, flu.check_in.model, flu.check_in.triage_risk) == ("green", None, None)
    assert "Call 999 now" in flu.says("my lips are blue")


@pytest.mark.parametrize(
    ("age", "answers", "level"),
    [
        (65, {"breathlessness": "3"}, "red"),
        (65, {"fatigue": "2"}, "red"),
        (65, {"breathlessness": "2"}, "green"),
        (64, {"breathlessness": "3"}, "amber"),
        (64, {"fatigue": "2"}, "green"),
    ],
)
def test_new_breathlessness_or_tiredness_is_red_from_65(ward, age, answers, level):
    mary = ward.admit(age=age, diagnosis="other")
    mary.checks_in(**answers)
    assert (mary.row.level, len(ward.pages())) == (level, level == "red")


def test_it_pages_when_it_is_new_and_again_only_after_it_has_cleared(ward):
    mary, seen = ward.admit(age=80, diagnosis="other", has_oximeter=False), []
    for tired in "2212":
        mary.checks_in(fatigue=tired)
        seen.append((mary.row.level, [alert.paging for alert in mary.alerts(closed_at=None) if not alert.in_round]))
        ward.close_alerts()
        next_day(ward)
    assert seen == [("red", [True]), ("amber", []), ("green", []), ("red", [True])]


def test_a_check_in_that_does_not_ask_leaves_it_as_it_was(ward):
    mary = ward.admit(age=80, diagnosis="other")
    mary.checks_in(fatigue="2")
    ward.close_alerts()
    next_day(ward)
    mary.says("no")
    ward.now += timedelta(days=1)
    ward.settle()
    mary.checks_in(fatigue="2")
    assert mary.check_in.number == 3
    assert codes(mary) == {"still_tired"}


def test_correcting_yesterday_can_make_today_new(ward):
    mary = ward.admit(age=80, diagnosis="other")
    mary.checks_in(fatigue="2")
    ward.close_alerts()
    next_day(ward)
    mary.checks_in(fatigue="2")
    correct_check_in(ward.service, ward.actor(), mary.id, 1, {"fatigue": Fatigue.NONE}, "Misheard")
    assert (mary.row.level, codes(mary)) == ("red", {"newly_tired"})


def test_a_younger_patient_with_no_reading_who_is_newly_too_tired_is_still_a_task(ward):
    mary = ward.admit(age=40, diagnosis="other", has_oximeter=False)
    mary.checks_in(fatigue="2")
    assert [(alert.in_round, alert.reasons[0]["code"]) for alert in mary.alerts()] == [(False, "too_tired")]


def test_no_page_shows_a_risk_once_the_diagnosis_has_changed(ward):
    mary, nurse = ward.admit(), signed_in(ward)
    mary.checks_in()
    paths = [f"/patients/{mary.id}{path}" for path in ("", "/summary")]
    assert all("RECAP-O2" in nurse.get(path).text for path in paths)
    edit(ward.service, ward.actor(), mary.id, {"diagnosis": "other"})
    assert not any("RECAP-O2" in nurse.get(path).text for path in paths)
    assert "COVID-19 home monitoring" not in nurse.get(paths[1]).text + nurse.get(f"{paths[0]}/letter").text


def test_recap_gp_is_not_offered_as_a_guide(ward):
    details = {"name": "Ann Lee", "phone": "07700900321", "date_of_birth": "1940-01-01", "sex": "female"}
    form = details | {"diagnosis": "other", "breathlessness": "small_effort", "fever": "none"}
    nurse = signed_in(ward)
    assert "must be COVID-19 for RECAP-GP" in nurse.submit("/patients/new", assess="yes", **form).text
    nurse.submit("/patients/new", **form)
    assert [(row.diagnosis, row.level) for row in ward.rows("patients")] == [("other", "red")]


def test_a_referral_is_another_illness_only_if_it_plainly_says_so():
    for meant, cells in {
        "covid": ["", "COVID-19", "?covid", "Suspected Covid", "SARS-CoV-2 +ve", "covid or flu", "flu -ve, covid +"],
        "other": ["other", "Flu", "Influenza A", "RSV", "non-COVID pneumonia", "covid -ve, flu B", "hMPV"],
        None: ["COPD", "pneumonia", "covid negative", "flu negative", "had flu jab", "fluid overload", "long covid"],
    }.items():
        assert {cell: diagnosis_in(cell) for cell in cells} == dict.fromkeys(cells, meant)


def test_an_import_keeps_the_words_and_says_where_it_assumed(ward, recap, tmp_path):
    people = [("Ann Lee", "covid"), ("Bea Cole", "Flu A"), ("Cy Dunn", "COPD")]
    rows = [f"{name},0770090050{n},1950-01-0{n + 1},F,{said}" for n, (name, said) in enumerate(people)]
    (tmp_path / "in.csv").write_text("\n".join(["Name,Phone,DOB,Sex,Diagnosis", *rows]))
    assert "names no other virus. Write other if that is wrong. Rows: 4." in recap("import", "in.csv").output
    assert [(row.diagnosis, row.risk_factors) for row in ward.rows("patients")] == [
        ("covid", None),
        ("other", "Diagnosis: Flu A"),
        ("covid", "Diagnosis: COPD"),
    ]
