"""Whatever the release left half done is finished by today's code."""

import re
from datetime import timedelta

import pyotp

from tests.support.signing_in import signed_in
from tests.support.ward import CLINICIANS


def pages_about(ward, alert):
    """Who has been sent a page for it since the upgrade, in order."""
    names = {staff_id: name for name, staff_id in ward.staff.items()}
    sent = ward.rows("outbox", alert_id=alert.id, kind="page", status="delivered")
    since = {message.sid for message in ward.twilio.messages}
    return [names[row.staff_id] for row in sent if row.sid in since]


def test_a_check_in_is_finished_from_where_it_was(patient):
    grace = patient("Grace Midway")
    assert grace.awaiting == "breathlessness"
    grace.checks_in(oximeter="asked again")
    done = grace.check_in
    assert (done.number, done.progress, done.level, grace.row.level) == (2, "finished", "green", "green")
    assert (done.answers["spo2"], done.answers["pulse"], done.answers["breathlessness"]) == (97, 72, "none")


def test_questions_that_went_astray_are_taken_up_again(patient):
    for name in ("Colin Correcting", "Nora Unclear", "Abby Abandoned"):
        person = patient(name)
        person.checks_in(oximeter="99 71")
        assert (person.check_in.number, person.check_in.progress) == (1, "finished"), name
        assert person.check_in.answers["spo2"] == 99, name


def test_an_invited_patient_agrees_and_is_judged_by_the_operators_protocol(patient):
    ivy = patient("Ivy Invited")
    ivy.checks_in(oximeter="98 105")  # Green by the built-in protocol.
    assert (ivy.row.status, ivy.row.level, ivy.check_in.protocol_version) == ("active", "amber", "riverside-1")


def test_a_low_reading_is_repeated_and_a_pair_is_settled(ward, patient):
    lena, pat = patient("Lena Low"), patient("Pat Pair")
    lena.says("93")
    assert (lena.check_in.answers["spo2"], lena.check_in.answers["spo2_repeat"], lena.row.level) == (94, 93, "red")
    pat.says("89")
    assert (pat.check_in.answers["spo2"], pat.check_in.answers["pulse"], pat.row.level) == (89, 98, "emergency")
    assert [pages_about(ward, alert) for alert in lena.alerts() + pat.alerts()] == [["Dr Singh"], ["Dr Singh"]]


def test_the_page_climbs_the_rota_until_it_is_accepted_by_text(ward, patient):
    eric = patient("Eric Paged")
    (alert,) = eric.alerts()
    ward.wait(minutes=3)
    assert pages_about(ward, alert) == []
    ward.wait(minutes=1)
    assert pages_about(ward, alert) == ["Dr Okafor"]
    ward.text(CLINICIANS["Dr Okafor"], f"accept {alert.id}")
    assert [(row.state, row.owner_id) for row in eric.alerts()] == [("accepted", ward.staff["Dr Okafor"])]
    ward.wait(minutes=6)
    assert pages_about(ward, alert) == ["Dr Okafor"]


def test_every_deadline_still_passes(ward, patient):
    ward.text(CLINICIANS["Dr Singh"], f"accept {patient('Eric Paged').alerts()[0].id}")
    pat, lena = patient("Pat Pair"), patient("Lena Low")
    (unread,), (accepted,) = patient("Una Unread").alerts(), patient("Alan Accepted").alerts()
    ward.wait(minutes=12)
    assert (pages_about(ward, unread), pat.alerts()) == ([], [])
    ward.wait(minutes=2)
    assert pages_about(ward, unread) == pages_about(ward, pat.alerts()[0]) == ["Dr Singh"]
    for alert in (unread, *pat.alerts()):
        ward.text(CLINICIANS["Dr Singh"], f"accept {alert.id}")

    ward.wait(minutes=43)
    assert (pages_about(ward, accepted), lena.row.level) == ([], "amber")
    ward.wait(minutes=2)
    assert (pages_about(ward, accepted), lena.row.level) == (["Dr Singh"], "red")


def test_a_reviewed_red_score_does_not_page_again(ward, patient):
    ada = patient("Ada Reviewed")
    ada.checks_in(oximeter="95 80", breathlessness="3", fatigue="2")
    (alert,) = ada.alerts(closed_at=None)
    assert (ada.check_in.number, ada.row.level, alert.paging, pages_about(ward, alert)) == (2, "red", False, [])


def test_a_message_held_on_a_shared_phone_goes_to_whoever_is_named(patient):
    mary, john = patient("Mary Shared"), patient("John Shared")
    hers = mary.check_in
    john.says("John")
    assert (john.check_in.answers["spo2"], mary.check_in) == (96, hers)


def test_a_button_sent_by_the_release_is_answered_on_whatsapp_in_spanish(ward, patient):
    ines = patient("Inés WhatsApp")
    ines.says("No", ButtonText="No", ButtonPayload=f"{ines.id}.2.danger.no")
    assert (ines.check_in.number, ines.check_in.answers["danger"]) == (2, False)
    ines.says("me duele mucho el pecho")
    assert (ines.row.level, pages_about(ward, ines.alerts()[0])) == ("emergency", ["Dr Singh"])
    assert {message.channel for message in ward.twilio.received(ines.phone)} == {"whatsapp"}


def test_a_message_that_the_release_answered_is_not_taken_twice(ward, patient):
    grace = patient("Grace Midway")
    inbox, check_in = ward.rows("inbox"), grace.check_in
    last = ward.rows("inbox", patient_id=grace.id)[-1]
    assert grace.says(last.body, sid=last.sid) == ward.rows("outbox", patient_id=grace.id)[-1].body
    assert (ward.rows("inbox"), grace.check_in) == (inbox, check_in)


def test_the_queued_prompt_is_all_that_is_sent_at_first(ward, patient):
    quentin = patient("Quentin Queued")
    ward.wait(minutes=1)
    assert [message.to for message in ward.twilio.messages] == [quentin.phone]
    quentin.checks_in()
    assert (quentin.check_in.number, quentin.row.level) == (2, "green")


def test_next_morning_those_who_are_due_are_prompted_once_and_an_opt_out_holds_until_start(ward, patient):
    due = [patient(name) for name in ("Grace Midway", "Una Unread", "Ada Reviewed")]
    left_alone = [patient(name) for name in ("Oscar Stopped", "Paula Paused", "Derek Discharged", "Tess Telephone")]
    oscar, tess = left_alone[0], left_alone[-1]

    def next_morning(people):
        """How many messages each is sent around 09:00."""
        ward.now = ward.now.replace(hour=8, minute=59) + timedelta(days=1)
        ward.settle()
        ward.close_alerts()
        before = [len(person.received) for person in people]
        ward.wait(minutes=3)
        return [len(person.received) - count for person, count in zip(people, before, strict=True)]

    assert next_morning(due) == [1, 1, 1]
    assert [person.awaiting for person in due] == ["danger"] * 3
    assert [person.received for person in left_alone] == [[]] * 4
    assert len(tess.alerts(kind="call_due", closed_at=None)) == 1

    oscar.says("START")
    assert (next_morning([oscar]), oscar.awaiting) == ([1], "danger")


def test_new_rows_take_no_id_that_was_used_even_by_an_erased_patient(ward, facts):
    erased = facts["erased_ids"]
    person = ward.admit("Nina New")
    person.says("I have chest pain")
    assert person.id > erased["patients"]
    assert person.row.phone_id > erased["phones"]
    assert person.alerts()[0].id > erased["alerts"]


def test_the_token_works_and_the_revoked_one_does_not(ward, facts, patient):
    def api(path, token="token", **request):
        headers = {"Authorization": f"Bearer {facts[token]}"}
        return ward.client.open(f"/api/v1{path}", headers=headers, **request)

    assert api("/patients", "revoked_token").status_code == 401
    for table in ("patients", "alerts"):
        assert [item["id"] for item in api(f"/{table}").json["items"]] == [row.id for row in ward.rows(table)]
    for row in ward.rows("patients"):
        listed = api(f"/patients/{row.id}/check-ins").json["items"]
        assert [item["level"] for item in listed] == [each.level for each in ward.rows("check_ins", patient_id=row.id)]
    assert api("/fhir").status_code == 200

    tess, paula, alan = patient("Tess Telephone"), patient("Paula Paused"), patient("Alan Accepted")
    well = {"danger": False, "spo2": 98, "breathlessness": "none", "fatigue": "none"}
    api(f"/patients/{tess.id}/check-ins", method="POST", json=well)
    assert (tess.check_in.number, tess.row.level) == (2, "green")
    api(f"/patients/{paula.id}/resume", method="POST", json={"version": paula.row.version})
    assert paula.row.status == "active"
    api(f"/alerts/{alan.alerts()[0].id}/close", method="POST", json={"outcome": "advice_given"})
    assert alan.alerts()[0].state == "closed"


def test_a_clinician_signs_in_as_before_and_can_open_every_record(ward, facts, patient):
    browser = ward.app.test_client()
    assert browser.get("/ward").status_code != 200
    form = {
        "csrf_token": re.search(r'name="csrf_token" value="([^"]+)"', browser.get("/sign-in").text)[1],
        "email": facts["email"],
        "password": facts["password"],
        "code": pyotp.TOTP(facts["authenticator_key"]).now(),
    }
    browser.post("/sign-in", data=form)

    paths = ["/", "/ward", "/rota", "/figures", *(f"/alerts/{row.id}" for row in ward.rows("alerts"))]
    paths += [f"/patients/{row.id}{page}" for row in ward.rows("patients") for page in ("", "/transcript")]
    paths += [f"/patients/{row.id}/summary" for row in ward.rows("patients")]
    assert [path for path in paths if browser.get(path).status_code != 200] == []

    ada = patient("Ada Reviewed")
    assert "Comfortable at rest." in browser.get(f"/alerts/{ada.alerts()[0].id}").text
    for page in ("hospital", "summary"):
        assert "6.5" in browser.get(f"/patients/{ada.id}/{page}").text  # Her urea.
    assert "Chest pain." in browser.get(f"/patients/{patient('Eric Paged').id}/summary").text
    admin = signed_in(ward, name="Robin Reed")
    assert [admin.get(path).status_code for path in ("/staff", "/audit")] == [200, 200]
