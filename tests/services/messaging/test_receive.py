"""Every patient is heard: past loops, opt-outs, photos, late messages and shared phones."""

from datetime import timedelta

import pytest

from bot.channels.twilio.inbound import Inbound
from bot.services.messaging.deadline_sweep import pass_deadlines
from bot.services.messaging.receive import receive
from bot.services.patients import stay


def test_an_auto_reply_is_soon_ignored_but_danger_from_it_is_not(ward):
    driver, other = ward.admit("Dan Driver"), ward.admit("Nora No", has_oximeter=False)
    replies = [driver.says("I am driving") for _ in range(50)]
    assert sum(reply is not None for reply in replies) == 4
    assert len(driver.alerts(kind="loop")) == 1
    assert "999" in driver.says("chest pain")
    assert "Chest pain" in ward.pages()[0]

    other.says("no", "no", "no")
    assert other.check_in.answers == {"danger": False, "breathlessness": "none", "fatigue": "none"}


@pytest.mark.parametrize("text", ["call me later", "check in", "change", "cant breathe"])
def test_no_repeated_text_keeps_us_talking_for_ever(ward, text):
    patient = ward.admit()
    patient.says("no")
    assert [patient.says(text) for _ in range(12)][-1] is None


def test_an_auto_reply_to_the_reminder_does_not_hide_the_silence(ward):
    patient = ward.admit()
    for _ in range(2):
        patient.says("I am driving")
        ward.close_alerts()
        ward.wait(hours=2)
    assert len(patient.alerts(kind="silence")) == 1


@pytest.mark.parametrize(("text", "level", "awaiting"), [("yes", "emergency", None), ("no", None, "danger")])
def test_a_reply_in_the_night_to_yesterdays_danger_list(ward, text, level, awaiting):
    patient = ward.admit()
    ward.wait(hours=4)
    ward.close_alerts()
    ward.wait(hours=12)
    patient.says(text)
    assert (patient.row.level, patient.awaiting) == (level, awaiting)


def test_text_between_check_ins_reaches_staff_and_is_told_whom_to_call(ward):
    patient = ward.admit()
    patient.checks_in()
    reply = patient.says("can I take ibuprofen?")
    assert "999" in reply and "111" in reply and "by 11:00 today" in reply
    assert patient.alerts(kind="unread")[0].due_at == ward.now + timedelta(hours=1)


def test_unread_text_that_may_be_urgent_pages_in_15_minutes_at_any_hour(ward):
    patient = ward.admit()
    patient.checks_in()
    ward.wait(hours=17)
    assert "999" in patient.says("my leg is swollen and hot")
    ward.wait(minutes=15)
    assert "may be urgent" in ward.pages()[0]


def test_text_beside_an_answer_reaches_staff_too(ward):
    patient = ward.admit()
    assert "Call 999" in patient.says("no", "97 70 but my toe itches")
    assert patient.check_in.answers["spo2"] == 97
    assert len(patient.alerts(kind="unread")) == 1


def test_a_low_reading_beside_an_opt_out_is_still_heard(ward):
    patient = ward.admit()
    assert "999" in patient.says("sats 85. please stop texting me")
    assert "Oxygen 85%" in ward.pages()[0]


@pytest.mark.parametrize("text", ["please stop texting me, my leg is swollen and hot", "mum is 93 and 101"])
def test_what_may_be_urgent_is_chased_beside_an_opt_out_or_as_loose_numbers(ward, text):
    patient = ward.admit()
    patient.checks_in()
    patient.says(text)
    ward.wait(minutes=15)
    assert "may be urgent" in ward.pages()[0]


def test_a_bare_89_is_not_taken_as_a_temperature(ward):
    patient = ward.admit()
    assert "Did you mean that the oxygen is 89?" in patient.says("no", "98 70", "1", "1", "2", "89")
    assert "temperature" not in patient.check_in.answers
    patient.says("no", "no", "98 70", "1", "1", "2", "94 F")
    assert patient.check_in.answers["temperature"] == 34.4


def test_a_request_for_help_pages_after_15_minutes_at_any_hour(ward):
    patient = ward.admit()
    patient.checks_in()
    ward.wait(hours=17)
    patient.says("HELP")
    ward.wait(minutes=15)
    assert "Asked for help" in ward.pages()[0]


def test_a_reaction_that_quotes_the_danger_list_is_ignored(ward):
    patient = ward.admit()
    assert patient.says(f"Liked “{patient.received[-1]}”") is None
    assert (patient.awaiting, patient.alerts()) == ("danger", [])


def test_a_photo_gets_a_request_to_type_and_staff_see_it(ward):
    patient = ward.admit()
    patient.says("no")
    assert "Please type it" in patient.says("", NumMedia=1)
    assert (patient.awaiting, len(patient.alerts(kind="media")), ward.rows("inbox")[-1].media) == ("oximeter", 1, 1)


@pytest.mark.parametrize("channel", ["sms", "whatsapp"])
@pytest.mark.parametrize("text", ["End", "please stop texting me"])
@pytest.mark.parametrize("advanced", [True, False])
def test_an_opt_out_stops_a_queued_reminder_and_all_else_until_start(make_ward, channel, text, advanced):
    ward = make_ward(advanced_opt_out=advanced)
    patient = ward.admit(channel=channel)
    ward.now += timedelta(hours=2)
    pass_deadlines(ward.service)
    patient.says(text)
    assert len(patient.alerts(kind="opt_out")) == 1
    before = len(patient.received)
    ward.close_alerts()
    ward.wait(days=2)
    assert not any("not heard" in message for message in patient.received)
    assert len(patient.received) == before

    assert "back on" in patient.says("START")
    ward.wait(hours=22)
    assert "time for your check-in" in patient.received[-1]
    assert "Opted back in to messages" in [row.text for row in ward.rows("history", patient_id=patient.id)]


@pytest.mark.parametrize("by", ["call", "callback"])
def test_twilio_reporting_an_opt_out_counts_as_one(ward, by):
    patient = ward.admit()
    patient.checks_in()
    ward.twilio.fail(patient.phone, 21610, by=by)
    ward.wait(hours=24)
    assert [alert.kind for alert in patient.alerts()] == ["opt_out"]
    ward.close_alerts()
    ward.wait(days=2)
    assert [message.attempts for message in ward.rows("outbox", kind="prompt")] == [1, 0, 0]


def test_yes_is_an_answer_even_when_twilio_calls_it_start(ward):
    patient = ward.admit()
    assert "999" in patient.says("YES", OptOutType="START")
    assert patient.row.level == "emergency"


def test_a_discharged_patient_in_danger_is_advised_and_nothing_is_disclosed(ward):
    patient = ward.admit("Mary Jones")
    stay.discharge(ward.service, ward.actor(), patient.id)
    for days in (1, 60):
        ward.close_alerts()
        ward.wait(days=days)
        before = len(ward.pages())
        reply = patient.says("cant breathe")
        assert "999" in reply and "Mary" not in reply
        assert len(ward.pages()) == before + 1


def test_a_stranger_is_heard_in_any_language_that_we_have(ward):
    assert "999" in ward.text("+447700900555", "no puedo respirar")
    assert len(ward.pages()) == 1


def test_a_late_message_is_acted_on_but_not_filed_under_a_later_question(ward):
    patient = ward.admit()
    sent_at = ward.now
    ward.wait(minutes=1)
    patient.says("no", "97 70")

    def arrives_late(sid, text):
        assert receive(ward.service, Inbound(sid, patient.phone, "sms", text, None, None, 0, None, sent_at)) is None
        ward.settle()

    arrives_late("SM1", "no")
    assert "breathlessness" not in patient.check_in.answers
    assert "earlier question" in patient.received[-1]
    arrives_late("SM2", "sats 88")
    assert "Measure again now" in patient.received[-1]
    assert len(ward.pages()) == 1


def test_a_stop_that_reaches_us_after_a_later_start_does_not_undo_it(ward):
    patient = ward.admit()
    sent_at = ward.now
    ward.wait(minutes=1)
    patient.says("START")
    receive(ward.service, Inbound("SM1", patient.phone, "sms", "STOP", None, None, 0, None, sent_at))
    assert not ward.rows("phones", number=patient.phone)[0].opted_out


def test_wrong_number_straight_after_a_reading_is_asked_about(ward):
    patient = ward.admit()
    patient.says("no", "97 70", "wrong number", "95 70")
    assert (patient.row.status, patient.check_in.answers["spo2"]) == ("active", 95)
    assert [row.given.get("spo2") for row in ward.rows("assessments")] == [None, 97, 95]
    patient.says("wrong number", "wrong number")
    assert patient.row.status == "declined"


@pytest.fixture
def couple(ward):
    mary = ward.admit("Mary Jones")
    mary.checks_in()
    john = ward.admit("John Jones", phone=mary.phone, sex="male")
    john.checks_in()
    return mary, john


def test_a_shared_phone_has_one_check_in_at_a_time(ward, couple):
    mary, john = couple
    ward.wait(hours=23, minutes=1)
    assert (mary.awaiting, john.awaiting) == ("danger", None)
    mary.checks_in(oximeter="96 60")
    ward.wait(seconds=3)
    john.checks_in(oximeter="99 80")
    assert (mary.check_in.answers["spo2"], john.check_in.answers["spo2"]) == (96, 99)


def test_with_two_prompts_unanswered_we_ask_who(ward, couple):
    mary, john = couple
    ward.wait(hours=27, minutes=1)
    assert (mary.awaiting, john.awaiting) == ("danger", "danger")
    assert "Who is this about?" in mary.says("no")
    assert mary.says("2").startswith("About John")
    assert (mary.awaiting, john.awaiting) == ("danger", "oximeter")


def test_danger_between_two_patients_check_ins_pages_before_we_know_who(ward, couple):
    mary, john = couple
    reply = mary.says("he is confused")
    assert reply.index("999") < reply.index("Who is this about?")
    assert len(ward.pages()) == 1
    assert mary.row.level is john.row.level is None
    mary.says("it's john")
    assert (mary.row.level, john.row.level) == ("green", "emergency")
    assert (len(john.alerts()), len(ward.pages())) == (1, 1)


def test_a_reading_that_nobody_claims_still_reaches_a_clinician(ward, couple):
    mary, john = couple
    mary.says("sats 93")
    ward.wait(hours=1)
    assert "Oxygen 93%" in ward.pages()[0]
    assert mary.check_in.answers["spo2"] == john.check_in.answers["spo2"] == 98


def test_an_answer_that_names_the_other_patient_is_not_filed_under_the_first(ward, couple):
    mary, _ = couple
    ward.wait(hours=23, minutes=1)
    assert "Who is this about?" in mary.says("no", "95 for John")
    assert "spo2" not in mary.check_in.answers
