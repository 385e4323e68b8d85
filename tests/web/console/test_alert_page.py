import pytest

from tests.support.signing_in import signed_in
from tests.web.console.pages import fault, fields, words


@pytest.fixture
def mary(ward):
    mary = ward.admit()
    mary.checks_in(oximeter="98 135")
    return mary


def test_it_shows_who_why_and_how_to_ring_and_is_audited(ward, nurse, mary):
    page = nurse.get("/alerts/1")
    assert "Mary Jones 40, female, day 6 Pulse 135 SpO2 98%" in words(page)
    assert f'href="tel:{mary.phone}"' in page.text
    assert [row.patient_id for row in ward.rows("audit", action="alert.view", alert_id=1)] == [mary.id]


def test_their_background_comes_before_the_decision(ward, nurse):
    ward.admit(hypertension=True, risk_factors="COPD").checks_in(oximeter="98 135")
    assert "day 6 Hypertension; COPD Pulse 135" in words(nurse.get("/alerts/1"))


def test_the_second_to_accept_is_told_who_has_it(ward, nurse, mary):
    nurse.submit("/alerts/1/accept")
    late = signed_in(ward, name="Dr Singh").submit("/alerts/1/accept")
    assert late.status_code == 409
    assert "already with Dr Okafor" in words(late)


def test_nobody_closes_what_they_have_not_seen(nurse, mary):
    form = fields(nurse.get("/alerts/1")) | {"outcome": "advice_given", "note": "Rang, she is calmer"}
    mary.says("I have chest pain")

    refused = nurse.submit("/alerts/1/close", **form)
    assert refused.status_code == 409
    assert "Chest pain" in words(refused)
    assert mary.alerts()[0].state != "closed"

    assert nurse.submit("/alerts/1/close", **fields(refused)).status_code == 303
    assert mary.alerts()[0].outcome == "advice_given"
    assert "Rang, she is calmer" in words(nurse.get("/alerts/1"))


def test_a_note_is_given_back_if_a_colleague_closed_it_first(ward, nurse, mary):
    form = fields(nurse.get("/alerts/1"))
    ward.close_alerts()
    refused = nurse.submit("/alerts/1/close", **form | {"outcome": "other", "note": "A long note"})
    assert "Your note was not saved: A long note" in words(refused)


def test_closing_needs_an_outcome_and_a_version_and_no_answer_keeps_it_open(nurse, mary):
    form = fields(nurse.get("/alerts/1"))
    assert fault(nurse.submit("/alerts/1/close", **form), "outcome") == "Outcome is required"
    assert fault(nurse.submit("/alerts/1/close", **form | {"outcome": "other"}), "note") == "Note is required"
    assert nurse.submit("/alerts/1/close", outcome="advice_given").status_code == 400
    assert "stays open" in words(
        nurse.submit("/alerts/1/close", **form | {"outcome": "no_answer"}, follow_redirects=True)
    )
    assert mary.alerts()[0].state == "open"


def test_handing_over_pages_the_colleague_and_is_not_undone_by_a_stale_form(ward, nurse, mary):
    form = fields(nurse.get("/alerts/1")) | {"hand_over_note": "Off now"}
    assert fault(nurse.submit("/alerts/1/hand-over", **form), "staff_id")
    nurse.submit("/alerts/1/hand-over", **form | {"staff_id": ward.staff["Dr Singh"]})
    assert nurse.submit("/alerts/1/hand-over", **form | {"staff_id": ward.staff["Dr Okafor"]}).status_code == 409
    ward.settle()
    assert len(ward.pages("Dr Singh")) == 1
    assert "Handed over to Dr Singh. Off now" in words(nurse.get("/alerts/1"))


def test_a_hand_over_does_not_take_an_alert_from_a_colleague_who_has_just_accepted(ward, nurse, mary):
    form = fields(nurse.get("/alerts/1")) | {"staff_id": ward.staff["Dr Singh"], "hand_over_note": "Off now"}
    signed_in(ward, name="Dr Singh").submit("/alerts/1/accept")

    refused = nurse.submit("/alerts/1/hand-over", **form)
    assert refused.status_code == 409
    assert "A colleague has just accepted" in words(refused)
    assert (mary.alerts()[0].state, mary.alerts()[0].owner_id) == ("accepted", ward.staff["Dr Singh"])

    assert fields(refused)["hand_over_note"] == "Off now"
    assert nurse.submit("/alerts/1/hand-over", **fields(refused)).status_code == 303


def test_accepting_it_yourself_does_not_make_your_open_page_stale(ward, nurse, mary):
    form = fields(nurse.get("/alerts/1")) | {"staff_id": ward.staff["Dr Singh"]}
    nurse.submit("/alerts/1/accept")
    assert nurse.submit("/alerts/1/hand-over", **form).status_code == 303


def test_a_strangers_alert_shows_their_number_and_messages(ward, nurse):
    ward.text("+447700900999", "my dad has chest pain")
    said = words(nurse.get("/alerts/1"))
    assert "Unknown number 07700 900999" in said
    assert "my dad has chest pain" in said


def test_an_alert_about_a_shared_phone_is_shown_with_everyone_on_it(ward, nurse):
    mary = ward.admit()
    mary.checks_in()
    john = ward.admit("John Jones", phone=mary.phone)
    john.checks_in()
    ward.wait(hours=3)
    ward.text(mary.phone, "chest pain")
    [alert] = ward.rows("alerts", kind="clinical", patient_id=None)

    for path in ("/", f"/alerts/{alert.id}"):
        assert "The phone of Mary Jones and John Jones" in words(nurse.get(path))
    for person in (mary, john):
        assert f"Alert {alert.id}: Chest pain" in words(nurse.get(f"/patients/{person.id}"))


def test_each_role_is_offered_only_what_it_can_do(ward, mary):
    reader, admin = signed_in(ward, "read-only"), signed_in(ward, "admin")
    for path in ("/", "/alerts/1", "/patients/1"):
        page = reader.get(path).text
        assert page.count('method="post"') == 1, "only the form that signs out"
        assert "/patients/1/edit" not in page
        assert "/accept" not in admin.get(path).text
    assert reader.submit("/alerts/1/accept").status_code == 403
