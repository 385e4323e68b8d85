"""Ordinary events that cut across a conversation: staff actions, late replies, and a phone with two patients."""

from datetime import timedelta

import pytest

from bot.channels.twilio.inbound import Inbound
from bot.services.alerts.accept import accept
from bot.services.alerts.resolve import Resolution, close
from bot.services.messaging.receive import receive
from bot.services.patients import care, stay
from bot.services.patients.edit import edit
from bot.services.service import Actor
from scoring.answers import Answers, Breathlessness, Fatigue

WELL = Answers(danger=False, spo2=98, breathlessness=Breathlessness.NONE, fatigue=Fatigue.NONE)
DEVICE = Actor("token:1", "a device")


def do(ward, action, patient, *args):
    action(ward.service, ward.actor(), patient.id, *args)
    ward.settle()


def prompts(patient):
    return sum("time for your check-in" in text for text in patient.received)


def couple(ward):
    """Mary and John have both finished today's check-in."""
    mary = ward.admit()
    mary.checks_in()
    john = ward.admit("John Jones", phone=mary.phone)
    john.checks_in()
    return mary, john


@pytest.mark.parametrize("action", [(stay.pause,), (stay.discharge,), (care.enter_check_in, WELL)])
def test_yes_to_the_danger_list_is_heard_after_staff_withdraw_the_question(ward, action):
    patient = ward.admit()
    do(ward, action[0], patient, *action[1:])
    assert "Call 999 now" in patient.says("yes")
    assert "EMERGENCY" in ward.pages()[0]


def test_a_withdrawn_question_is_forgotten_in_time(ward):
    patient = ward.admit()
    do(ward, stay.discharge, patient)
    ward.wait(hours=5)
    assert "did not understand" in patient.says("yes")


@pytest.mark.parametrize(
    ("before", "late"), [(["1", "1", "1", "1"], "2"), (["2", "1", "1", "1", "1", "1"], "30")], ids=["alert", "breaths"]
)
def test_a_red_answer_after_midnight_still_pages(ward, before, late):
    patient = ward.admit()
    patient.says("no", "98 70", *before)
    ward.wait(hours=5)
    ward.close_alerts()
    ward.wait(hours=10)
    assert "contacting a clinician" in patient.says(late)
    assert patient.row.level == "red"


@pytest.mark.parametrize(("reading", "advice"), [("98 86", "Call 999 now"), ("94 70", "contacting a clinician")])
def test_a_reading_that_turns_urgent_after_a_pause_still_gets_advice(ward, reading, advice):
    patient = ward.admit()
    patient.says("no", reading)
    do(ward, stay.pause, patient)
    ward.wait(minutes=61)
    assert advice in patient.received[-1]
    assert patient.awaiting is None


def test_a_red_finding_reported_again_after_its_alert_was_closed_pages_again(ward):
    patient = ward.admit()
    patient.says("no", "97 135")
    ward.close_alerts()
    patient.says("1")
    assert len(ward.pages()) == 1
    ward.wait(hours=1)
    assert "contacting a clinician" in patient.says("pulse 160")
    assert "Pulse 160" in ward.pages()[-1]


def test_a_low_reading_from_another_system_asks_for_the_repeat(ward):
    patient = ward.admit()
    patient.checks_in()
    care.enter_check_in(ward.service, DEVICE, patient.id, Answers(spo2=94))
    ward.settle()
    assert "measure again" in patient.received[-1]
    patient.says("97")
    ward.wait(hours=2)
    assert ward.pages() == []


def test_an_opted_out_patient_does_not_stay_green_on_one_telephone_call(ward):
    patient = ward.admit()
    patient.says("STOP")
    do(ward, care.enter_check_in, patient, WELL)
    ward.close_alerts()
    ward.wait(days=3)
    assert patient.row.level is None


def test_start_sent_while_off_the_ward_counts_on_coming_back(ward):
    patient = ward.admit()
    patient.says("STOP")
    do(ward, stay.discharge, patient)
    patient.says("START")
    do(ward, stay.resume, patient)
    patient.says("check")
    patient.checks_in()
    assert (patient.row.out_of_touch, patient.row.level) == (None, "green")


@pytest.mark.parametrize("texts", [["chest pain"], ["sats 90"], ["sats 90", "96"], ["sats 97", "change"]])
def test_an_invitation_cut_short_by_a_reading_or_danger_is_not_forgotten(ward, texts):
    patient = ward.enrol()
    patient.says(*texts)
    ward.close_alerts()
    ward.wait(hours=6, minutes=1)
    assert patient.alerts(kind="no_consent")


def test_start_invites_everyone_on_the_phone_who_has_yet_to_agree(ward):
    mary = ward.enrol()
    mary.says("STOP")
    john = ward.enrol("John Jones", phone=mary.phone)
    mary.says("START")
    mary.checks_in()
    ward.close_alerts()
    ward.wait(hours=2)
    assert "Are you John" in john.received[-1]


def test_wrong_number_straight_after_an_option_number_does_not_end_monitoring(ward):
    patient = ward.admit()
    assert "Are you short of breath?" in patient.says("no", "98 70", "2", "sorry wrong number")
    patient.says("1")
    assert (patient.row.status, patient.check_in.answers["breathlessness"]) == ("active", "none")


def test_wrong_number_after_a_check_in_on_a_shared_phone_is_asked_about_first(ward):
    mary, john = couple(ward)
    assert "Wrong person?" in john.says("wrong number")
    assert (mary.row.status, john.row.status) == ("active", "active")
    john.says("wrong number")
    assert (mary.row.status, john.row.status) == ("declined", "declined")


def test_change_between_check_ins_on_a_shared_phone_asks_who(ward):
    _, john = couple(ward)
    assert "Who is this about?" in john.says("change")
    assert "About John: Let's put that right" in john.says("John")


def test_naming_the_patient_of_one_message_does_not_pin_an_older_alert_on_them(ward):
    mary, _ = couple(ward)
    mary.says("he is confused")
    ward.wait(minutes=61)
    mary.says("sats 98", "Mary")
    assert [alert.patient_id for alert in ward.rows("alerts", kind="clinical")] == [None]


def test_danger_that_was_dealt_with_does_not_page_again_because_nobody_said_who(ward):
    mary, _ = couple(ward)
    mary.says("he is confused")
    ward.close_alerts()
    ward.wait(minutes=61)
    assert len(ward.pages()) == 1


def test_a_low_reading_that_nobody_claims_gets_advice_when_it_pages(ward):
    mary, _ = couple(ward)
    mary.says("sats 94")
    ward.wait(minutes=61)
    assert "no repeat reading" in ward.pages()[0]
    assert "contacting a clinician" in mary.received[-1]


def test_a_question_hidden_by_who_is_put_again_before_a_number_can_answer_it(ward):
    mary, _ = couple(ward)
    mary.says("Mary: check", "no", "98 70")
    assert "Who is this about?" in mary.says("temp 37.2")
    ward.wait(minutes=61)
    assert "Are you short of breath?" in mary.received[-1]


def test_a_patient_extended_overnight_is_not_told_that_it_has_ended(ward):
    patient = ward.admit(day=28)
    patient.checks_in(fatigue="2")
    ward.close_alerts()
    ward.wait(hours=21)
    do(ward, stay.extend, patient, ward.now.date() + timedelta(days=3))
    ward.wait(hours=3)
    assert not any("ended" in text for text in patient.received)
    assert prompts(patient) == 1


def test_a_patient_extended_after_their_hour_is_still_asked_that_day(ward):
    patient = ward.admit(day=28)
    patient.checks_in(fatigue="2")
    ward.close_alerts()
    ward.wait(hours=24)
    do(ward, stay.extend, patient, ward.now.date() + timedelta(days=3))
    assert prompts(patient) == 1
    patient.checks_in()
    do(ward, stay.pause, patient)
    do(ward, stay.resume, patient)
    assert prompts(patient) == 1


def test_moving_the_hour_to_one_that_has_passed_does_not_lose_the_day(ward):
    patient = ward.admit(prompt_times=["18:00"])
    patient.checks_in()
    ward.wait(hours=8)
    patient.checks_in()
    ward.wait(hours=18)
    do(ward, edit, patient, {"prompt_times": ["09:00"]})
    assert prompts(patient) == 2


def test_a_number_changed_after_discharge_must_agree_before_it_is_questioned(ward):
    patient = ward.admit()
    do(ward, stay.discharge, patient)
    do(ward, edit, patient, {"phone": "+447700900555"})
    do(ward, stay.resume, patient)
    assert (patient.row.status, patient.awaiting) == ("invited", "consent")


def test_a_request_for_help_accepted_at_night_and_left_pages_within_the_hour(ward):
    patient = ward.admit()
    patient.checks_in()
    ward.wait(hours=13)
    patient.says("call")
    accept(ward.service, ward.actor(), patient.alerts()[0].id, ward.staff["Dr Okafor"])
    ward.wait(minutes=61)
    assert len(ward.pages()) == 1


def test_an_overdue_item_accepted_in_the_evening_wakes_nobody(ward):
    patient = ward.admit()
    patient.checks_in()
    ward.wait(hours=9, minutes=30)
    patient.says("", NumMedia=1)
    ward.wait(minutes=61)
    accept(ward.service, ward.actor(), patient.alerts()[0].id, ward.staff["Dr Okafor"])
    ward.wait(hours=11)
    assert len(ward.pages()) == 1
    ward.wait(hours=1, minutes=1)
    assert "still open" in ward.pages()[1]


@pytest.mark.parametrize("outcome", [Resolution.ADVICE_GIVEN, Resolution.FALSE_ALARM])
def test_once_a_red_is_closed_the_rest_of_the_check_in_pages_only_if_it_is_worse(ward, outcome):
    patient = ward.admit(age=90)
    patient.says("no", "93 70", "93")
    close(ward.service, ward.actor(), patient.alerts()[0].id, outcome)
    paged = len(ward.pages())
    patient.says("1")
    assert len(ward.pages()) == paged
    patient.says("2")
    assert len(ward.pages()) == paged + 1


def test_a_second_thought_about_danger_that_missed_the_webhook_is_heard(ward):
    patient = ward.admit()
    sent_at = ward.now + timedelta(minutes=1)
    ward.wait(minutes=5)
    for sid, text in [("SM1", "no"), ("SM2", "yes")]:
        receive(ward.service, Inbound(sid, patient.phone, "sms", text, None, None, 0, None, sent_at))
    ward.settle()
    assert "Call 999 now" in patient.received[-1]


def test_someone_who_has_opted_out_is_not_promised_a_check_in(ward):
    patient = ward.admit(channel="whatsapp")
    patient.says("stop texting me")
    assert patient.says("pulse 135").endswith("If worse, 999.")


def test_a_reply_that_waits_to_be_sent_again_does_not_follow_a_death(ward):
    patient = ward.admit()
    patient.says("STOP")
    ward.twilio.fail(patient.phone, 30003, "callback", times=1)
    patient.says("START")
    do(ward, stay.record_death, patient, ward.now.date())
    received = patient.received
    ward.wait(hours=1)
    assert patient.received == received


def test_a_patient_discharged_before_the_morning_after_the_window_is_told(ward):
    patient = ward.admit(day=28)
    patient.checks_in(fatigue="2")
    ward.wait(hours=21)
    do(ward, stay.discharge, patient)
    ward.wait(hours=1)
    assert "Your check-ins have now ended" in patient.received[-1]


def test_a_telephone_patient_whom_nobody_has_reached_is_not_green(ward):
    patient = ward.enrol(channel="telephone")
    do(ward, care.enter_check_in, patient, WELL)
    assert patient.row.level == "green"
    ward.wait(days=1)
    assert patient.row.level is None


@pytest.mark.parametrize("text", ["not John", "it isn't John", "John is fine"])
def test_a_name_that_is_ruled_out_does_not_answer_who(ward, text):
    mary, john = couple(ward)
    assert "Who is this about?" in mary.says("sats 90", text)
    assert "About Mary: Your oxygen is 90" in mary.says("it's Mary")
    assert john.alerts() == []


def test_two_readings_given_one_name_are_read_by_a_person(ward):
    mary, _ = couple(ward)
    mary.says("sats 95", "John: sats 94")
    assert ward.rows("alerts", kind="unread")
