"""What staff do to a patient's stay, as the patient's phone sees it."""

from datetime import timedelta

import pytest

from bot.services.errors import Conflict, Refused
from bot.services.messaging.prompt import queue_prompts
from bot.services.patients import care, stay
from scoring.answers import Answers


@pytest.fixture
def mary(ward):
    person = ward.admit(day=6)
    person.checks_in()
    return person


def do(action, person, *arguments):
    action(person.ward.service, person.ward.actor(), person.id, *arguments)


def queue_tomorrows_prompt(ward):
    ward.now += timedelta(hours=23, minutes=1)
    queue_prompts(ward.service)
    assert ward.rows("outbox", kind="prompt", status="pending")


@pytest.mark.parametrize(
    "leave",
    [
        lambda mary: do(stay.record_death, mary, mary.ward.now.date()),
        lambda mary: do(stay.record_admission, mary, mary.ward.now.date()),
        lambda mary: do(stay.pause, mary),
    ],
    ids=["death", "admission", "pause"],
)
def test_a_prompt_already_queued_never_goes(ward, mary, leave):
    queue_tomorrows_prompt(ward)
    before = mary.received
    leave(mary)
    ward.wait(days=3)
    assert mary.received == before
    assert mary.alerts() == []


def test_after_a_death_no_reminder_retry_or_reply_names_them(ward, mary):
    ward.wait(days=1)
    mary.says("no", "93 80")
    care.send_message(ward.service, ward.actor(), mary.id, "Please ring us")
    before = mary.received
    do(stay.record_death, mary, ward.now.date())
    ward.close_alerts()
    ward.wait(days=30)
    assert mary.received == before
    reply = mary.says("I have chest pain")
    assert "999" in reply and "Mary" not in reply
    for action, *arguments in [(stay.resume,), (care.send_message, "Hello"), (care.enter_check_in, Answers(spo2=97))]:
        with pytest.raises(Conflict):
            do(action, mary, *arguments)


def test_after_a_death_a_shared_phone_serves_the_other_alone(ward, mary):
    john = ward.admit("John Jones", phone=mary.phone)
    john.checks_in()
    ward.wait(hours=23, minutes=5)
    asked, other = sorted((mary, john), key=lambda person: person.awaiting is None)
    assert (asked.awaiting, other.awaiting) == ("danger", None)
    seen = len(mary.received)
    do(stay.record_death, asked, ward.now.date())
    ward.wait(minutes=1)
    assert other.checks_in() and other.check_in.number == 2
    assert asked.row.known_as not in " ".join(mary.received[seen:])


def test_a_paused_patient_is_heard_and_prompted_again_on_resuming(ward, mary):
    do(stay.pause, mary)
    assert "999" in mary.says("chest pain")
    assert ward.pages()
    ward.close_alerts()
    do(stay.resume, mary)
    ward.wait(days=1)
    assert mary.awaiting == "danger"


def test_discharge_says_goodbye_once_in_place_of_the_prompt(ward, mary):
    queue_tomorrows_prompt(ward)
    seen = len(mary.received)
    do(stay.discharge, mary)
    ward.wait(days=3)
    [goodbye] = mary.received[seen:]
    assert "ended" in goodbye


def test_an_extension_prompts_past_day_28_and_then_ends(ward):
    mary = ward.admit(day=28)
    mary.checks_in()
    with pytest.raises(Refused):
        do(stay.extend, mary, ward.now.date() + timedelta(days=29))
    do(stay.extend, mary, ward.now.date() + timedelta(days=1))
    ward.wait(days=1)
    assert mary.checks_in()
    ward.wait(days=1)
    assert mary.row.status == "discharged"


def test_someone_home_from_hospital_is_watched_again_and_stays_an_admission(ward, mary):
    do(stay.record_admission, mary, ward.now.date())
    ward.wait(days=2)
    do(stay.resume, mary)
    ward.wait(hours=23)
    assert (mary.awaiting, mary.row.admitted, mary.row.left_at) == ("danger", True, None)


def test_resuming_someone_who_never_agreed_asks_for_consent_and_nothing_else(ward):
    mary = ward.enrol()
    do(stay.discharge, mary)
    do(stay.resume, mary)
    ward.settle()
    assert mary.row.status == "invited"
    assert len(mary.received) == 2 and "Reply YES" in mary.received[-1]


def test_a_usual_spo2_moves_the_limits(ward, mary):
    do(care.set_usual_spo2, mary, 91, "COPD")
    ward.wait(days=1)
    mary.checks_in(oximeter="91 70")
    assert mary.row.level != "emergency"
    mary.says("sats 86")
    assert mary.row.level == "emergency"


def test_a_lent_oximeter_is_asked_about_until_it_is_returned(ward):
    mary = ward.admit(has_oximeter=False)
    mary.checks_in()
    readings = []
    for change in (lambda: do(care.lend_oximeter, mary, "A1"), lambda: do(care.return_oximeter, mary)):
        change()
        ward.wait(days=1)
        mary.checks_in()
        readings.append(mary.check_in.answers.get("spo2"))
    assert readings == [98, None]
