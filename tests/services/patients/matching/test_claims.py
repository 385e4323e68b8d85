"""Files that say that somebody has died or wants no contact."""

import io
from pathlib import Path

import pytest

from bot.services.alerts import resolve
from bot.services.errors import Conflict
from bot.services.patients import stay
from bot.services.patients.edit import edit
from bot.services.patients.matching import deciding
from bot.services.service import OPERATOR
from bot.store import tables
from tests.support.signing_in import signed_in
from tests.web.console import pages

HEADER = "Name,Phone,DOB,Sex,NHS,Status,Date of death,Notes,Diabetes"
PHONE, OTHER_PHONE, NHS = "+447700900201", "+447700900555", "9990000018"


def row(name="Zoe Marr", phone=PHONE, born="03/04/1950", sex="F", nhs="", status="", died="", notes="", diabetes=""):
    return ",".join([name, phone, born, sex, nhs, status, died, notes, diabetes])


@pytest.fixture
def send(ward, recap):
    def send(*rows, options=()):
        Path("list.csv").write_text("\n".join([HEADER, *rows]))
        result = recap("import", "list.csv", *options)
        ward.settle()
        return result

    return send


def tasks(ward):
    return [(alert.kind, alert.patient_id) for alert in ward.rows("alerts", closed_at=None)]


def close_all(ward):
    for alert in ward.rows("alerts", closed_at=None):
        resolve.close(ward.service, ward.actor(), alert.id, resolve.Resolution.NO_ACTION_NEEDED)


LIKE_ZOE = [
    {},
    {"name": "Zoë Marr"},
    {"name": "Zoey Marr", "sex": ""},
    {"born": "04/03/1950"},
    {"name": "Zoey Marr", "born": "04/25/1950"},
    {"nhs": "9990000019"},
    {"name": "", "phone": "", "born": "", "sex": "", "nhs": NHS},
]


def test_a_ruled_out_row_stops_its_near_duplicate(ward, send):
    for like in LIKE_ZOE:
        result = send(row(nhs=NHS), row(status="died", **like), options=["--skip-bad-rows"])
        assert "Row 2, 'Status': row 3 seems to be the same person, and says that they have died" in result.stderr, like
    assert (ward.rows("patients"), ward.rows("held_referrals")) == ([], [])


def test_a_discharge_or_a_relatives_death_stops_nobody(ward, send):
    rows = row(), row(status="discharged"), row("Tom Marr", sex="M", status="died")
    assert [send(*rows).exit_code for _ in range(2)] == [0, 0]
    assert (len(ward.rows("patients")), tasks(ward)) == (1, [])


def test_a_namesake_on_another_phone_is_held_and_enrolled_only_by_someone_who_saw_why(ward, send):
    rows = row(phone=OTHER_PHONE, status="opted out"), row()
    assert send(*rows).exit_code == 3
    with pytest.raises(Conflict, match="they have opted out"):
        deciding.enrol_anyway(ward.service, ward.actor(), 1)
    deciding.enrol_anyway(ward.service, ward.actor(), 1, [], ["OPTED_OUT"])
    assert (send(*rows).exit_code, tasks(ward)) == (0, [])


def test_a_death_on_the_ward_holds_their_texts_and_is_raised_once(ward, send):
    send(row())
    ward.text(PHONE, "yes")
    dead, before = row(died="09/01/2027"), [ward.rows(name) for name in tables.metadata.tables]
    dry = send(dead, options=["--dry-run"]).stderr
    assert "it says that they have died, and this is patient 1 (Zoe Marr, born 3 Apr 1950)" in dry
    assert "not yet been told" in send(dead, row("Al Li", "1")).stderr
    assert [ward.rows(name) for name in tables.metadata.tables] == before

    assert "for staff to check: 1" in send(dead).stdout and tasks(ward) == [("death", 1)]
    assert "10:00: yes" not in pages.words(signed_in(ward).get("/"))  # It is not what raised the alert.
    texts = len(ward.received(PHONE))
    ward.wait(hours=26)
    assert len(ward.received(PHONE)) == texts and "says of this patient that they have died" in ward.pages()[0]
    close_all(ward)
    assert "told before" in send(dead).stderr and tasks(ward) == []
    send(row(died="12/01/2027"))
    assert tasks(ward) == [("death", 1)]


def test_a_likely_match_on_the_ward_gets_the_task_too(ward, send):
    send(row(nhs=NHS))
    for like in LIKE_ZOE[1:5] + LIKE_ZOE[6:]:
        assert "this may be patient 1" in send(row(status="do not contact", **like)).stderr, like
        assert tasks(ward) == [("ruled_out", 1)]
        close_all(ward)


def test_a_patient_is_found_by_the_details_that_staff_corrected(ward, send):
    send(row())
    edit(ward.service, OPERATOR, 1, {"name": "Nancy Baker", "date_of_birth": "1955-12-25"})
    send(row(status="died"))
    assert tasks(ward) == [("death", 1)]


def test_what_we_act_on_already_is_said_and_makes_no_task(ward, send):
    send(row(), row("Al Li", OTHER_PHONE))
    for text in ("yes", "STOP"):
        ward.text(PHONE, text)
    stay.record_death(ward.service, OPERATOR, 2, ward.now.date())
    close_all(ward)
    told = send(row(status="opted out"), row("Al Li", OTHER_PHONE, status="died")).stderr
    assert "this is patient 1" in told and "who died on 11 Jan 2027" in told and tasks(ward) == []


def test_a_claim_on_a_held_referral_passes_to_the_patient_whom_it_turns_out_to_be(ward, send):
    send(row())
    send(row(phone=OTHER_PHONE))
    assert "may be held referral 1" in send(row("Zoe Baker", OTHER_PHONE, status="died")).stderr
    assert tasks(ward) == [("referral", None)]
    deciding.is_same(ward.service, ward.actor(), 1, 1)
    assert tasks(ward) == [("death", 1)]


def test_a_page_opened_before_the_file_came_cannot_enrol(ward, send):
    send(row(), row("Zoë Marr"))
    nurse = signed_in(ward)
    stale = pages.fields(nurse.get("/referrals/1")) | {"decision": "enrol"}
    file = io.BytesIO(f"{HEADER}\n{row('Zoë Marr', status='died')}".encode()), "list.csv"
    preview = nurse.post("/import", data=pages.fields(nurse.get("/import")) | {"file": file})
    assert "this is held referral 1" in pages.words(preview) and "Ask staff to check 2" in pages.words(preview)
    assert "for staff to check: 2" in pages.words(nurse.post("/import", data=pages.fields(preview)))

    refused = nurse.post("/referrals/1", data=stale)
    assert refused.status_code == 409 and "although a file says that they have died" in pages.words(refused)
    assert pages.send(nurse, "/referrals/1", decision="enrol").location == "/patients/2"
    assert "Enrolled although a referral file says" in " ".join(ward.history(patient_id=2))


@pytest.mark.parametrize(
    ("other", "heading"), [({"notes": "Usual sats 90. Not for admission"}, "Notes"), ({"diabetes": "Y"}, "Diabetes")]
)
def test_rows_that_disagree_are_told_so_in_the_files_own_headings(send, other, heading):
    assert (
        f"{heading!r}: rows 2 and 3 are one patient, but disagree on {heading!r}. " in send(row(), row(**other)).stderr
    )


def test_the_command_says_when_a_landline_gets_calls(ward, recap):
    def told(name, *options):
        return recap("enrol", "--name", name, "--dob", "1950-01-01", "--sex", "male", "--phone", *options).stderr

    assert "automated calls, because that number is a landline" in told("Al Li", "020 7946 0123")
    assert told("Tom Roy", "020 7946 0124", "--channel", "telephone") == told("Sam Day", PHONE) == ""


@pytest.mark.parametrize(("notes", "is_told"), [("", True), ("Do not contact", False), ("RIP", False)])
def test_a_discharge_sends_no_text_to_someone_whom_a_file_has_just_ruled_out(ward, send, notes, is_told):
    send(row())
    ward.text(PHONE, "yes")
    send(row(notes=notes))
    close_all(ward)
    stay.discharge(ward.service, ward.actor(), 1)
    ward.settle()
    assert ("have now ended" in ward.received(PHONE)[-1]) == is_told
