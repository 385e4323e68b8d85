"""The danger check, and a clinician's conversation, where Twilio, the rota or staff come into it."""

from datetime import timedelta

import pytest

from bot.channels.twilio.inbound import Inbound
from bot.services.alerts.accept import accept
from bot.services.errors import Conflict
from bot.services.messaging.receive import receive
from bot.services.patients import care, stay
from bot.services.patients.edit import edit
from bot.services.records.erasure import erase
from bot.services.service import OPERATOR
from bot.services.staff.staffing import add_shift
from bot.services.staff.tokens import create_token

NAMED, WORRYING = "what should I do if I get chest pain", "I am so scared"


@pytest.fixture
def mary(ward):
    patient = ward.admit()
    patient.checks_in()
    return patient


@pytest.mark.parametrize("text", [NAMED, WORRYING])
def test_a_check_that_is_not_delivered_pages_at_once(ward, mary, text):
    ward.twilio.fail(mary.phone, 30003, "callback")
    mary.says(text)
    assert "cannot ask in time" in ward.pages()[0]


@pytest.mark.parametrize("text", [NAMED, WORRYING])
def test_a_possible_danger_that_is_fetched_late_pages_at_once(ward, mary, text):
    ward.wait(minutes=1)
    receive(ward.service, Inbound("SM1", mary.phone, "sms", text, None, None, 0, None, ward.now))
    ward.settle()
    assert "cannot ask in time" in ward.pages()[0]


def test_a_possible_danger_past_the_reply_cap_pages_at_once(ward, mary):
    assert [mary.says("the cat is out") for _ in range(5)][-1] is None
    assert "Call 999 now" in mary.says(NAMED)
    assert "cannot ask in time" in ward.pages()[0]


def test_an_auto_reply_that_names_a_sign_is_not_answered_for_ever(ward, mary):
    assert [mary.says(NAMED) for _ in range(12)][-1] is None
    assert len(ward.pages()) == 1


@pytest.mark.parametrize(("kind", "pages"), [("audio/ogg", 1), ("video/mp4", 1), ("image/jpeg", 0)])
def test_a_voice_note_gets_the_check_and_a_photo_does_not(ward, mary, kind, pages):
    reply = mary.says("", NumMedia=1, MediaContentType0=kind)
    assert reply.endswith("Reply YES or NO.") == bool(pages)
    assert "The team will read your message by 11:00" in reply
    ward.wait(minutes=15)
    assert (len(ward.pages()), len(mary.alerts(kind="media"))) == (pages, 1)


def test_no_never_cancels_a_number(ward, mary):
    mary.says("the thing on my finger said 79 earlier, thats why I rang", "no")
    assert ward.pages() == []
    ward.wait(minutes=15)
    assert "Oxygen 79%" in ward.pages()[0]


def test_a_fresh_reading_explains_a_loose_number(ward, mary):
    mary.says("the thing on my finger said 79 earlier, thats why I rang", "no")
    assert "Your answers look fine" in mary.checks_in()
    ward.wait(minutes=30)
    assert (ward.pages(), len(mary.alerts(kind="unread"))) == ([], 1)


def test_answers_do_not_look_fine_while_a_number_is_unexplained(ward):
    mary = ward.admit()
    mary.says("no", "98 70", "mum is 93 and 101", "no")
    assert "look fine" not in mary.checks_in()
    assert mary.row.level is None


@pytest.mark.parametrize(
    "action",
    [(stay.pause,), (stay.discharge,), (edit, {"phone": "+447700900777"}), (care.send_message, "Hello")],
    ids=lambda action: action[0].__name__,
)
def test_nothing_that_staff_do_stops_the_clock(ward, mary, action):
    mary.says(NAMED)
    ward.wait(minutes=3)
    action[0](ward.service, ward.actor(), mary.id, *action[1:])
    ward.wait(minutes=2)
    assert "Possible emergency, not answering" in ward.pages()[0]


def test_nobody_is_erased_while_their_check_is_open(ward, mary):
    mary.says(NAMED)
    with pytest.raises(Conflict, match="emergency"):
        erase(ward.service, OPERATOR, mary.id)


def test_no_prompt_cuts_across_the_check(ward, mary):
    ward.wait(hours=22, minutes=55)
    mary.says(WORRYING)
    ward.wait(minutes=10)
    assert "YES or NO" in mary.received[-1] and mary.awaiting is None
    mary.says("no")
    ward.wait(minutes=5)
    assert mary.awaiting == "danger"


def test_the_api_says_that_we_await_the_check(ward, mary):
    token = {"Authorization": f"Bearer {create_token(ward.service, OPERATOR, 'Surgery')}"}
    seen = []
    for text in (WORRYING, "no"):
        mary.says(text)
        seen.append(ward.client.get(f"/api/v1/patients/{mary.id}", headers=token).json["awaiting"])
    assert seen == ["check", None]


@pytest.mark.parametrize(
    ("settings", "number"),
    [({}, "116 123"), ({"recap_crisis_number": "0800 58 58 58"}, "0800 58 58 58"), ({"recap_region": "US"}, "111")],
)
def test_self_harm_gets_the_crisis_line(make_ward, settings, number):
    assert f"ring {number}." in make_ward(**settings).admit().says("I want to kill myself")


def test_who_is_this_gets_the_wards_own_number(make_ward):
    ward = make_ward(recap_ward_number="020 7946 0000", recap_service_name="Northside ward")
    reply = ward.enrol().says("who is this?")
    assert "This is Northside ward" in reply and "ring 020 7946 0000" in reply


@pytest.mark.parametrize(("on_call", "paged"), [("Dr Singh", "Dr Singh"), ("Dr Okafor", "Dr Okafor")])
def test_a_reply_goes_to_its_clinician_only_while_they_are_on_duty(ward, mary, on_call, paged):
    add_shift(ward.service, OPERATOR, ward.staff[on_call], 1, ward.now, ward.now + timedelta(hours=8))
    care.send_message(ward.service, ward.actor("Dr Singh"), mary.id, "Did the tablets come?")
    mary.says("yes")
    ward.wait(minutes=15)
    assert (len(ward.pages(paged)), len(ward.pages())) == (1, 1)


@pytest.mark.parametrize("has_died", [True, False])
def test_after_word_of_a_death_no_prompt_goes_until_staff_have_looked(ward, mary, has_died):
    ward.wait(hours=22, minutes=50)
    mary.says("Mum passed away this morning")
    accept(ward.service, ward.actor(), mary.alerts(kind="death")[0].id, ward.staff["Dr Okafor"])
    sent = mary.received
    ward.wait(minutes=40)
    assert (mary.received, mary.row.level) == (sent, None)

    if has_died:
        stay.record_death(ward.service, ward.actor(), mary.id, ward.now.date())
    ward.close_alerts()
    ward.wait(minutes=5)
    assert len(mary.received) - len(sent) == (0 if has_died else 1)


def test_nobody_on_a_shared_phone_waits_more_than_30_minutes_for_their_prompt(ward, mary):
    others = []
    for name in ("John", "Asha"):
        others.append(ward.admit(f"{name} Jones", phone=mary.phone))
        others[-1].checks_in()
    ward.wait(hours=23)
    for text in ("no", "97 70"):
        ward.wait(minutes=15)
        mary.says(f"Mary: {text}")
    assert [other.awaiting for other in others] == ["danger", "danger"]


def test_a_yes_for_one_patient_does_not_undo_anothers_refusal(ward):
    ann = ward.enrol("Ann Jones")
    bob = ward.enrol("Bob Jones", phone=ann.phone)
    ann.says("no")
    ward.wait(seconds=5)
    bob.says("yes")
    assert (ann.row.status, bob.row.status) == ("declined", "active")
