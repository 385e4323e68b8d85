"""Answers that staff enter a few at a time, correct or withdraw."""

import pytest

from bot.services.errors import Conflict, Refused
from bot.services.patients import care, hospital
from bot.services.patients.correct import WITHDRAWN, correct_check_in
from bot.services.records.cohort import first_check_ins
from bot.store import records
from scoring.answers import Answers, Breathlessness, Fatigue

WELL = {"danger": False, "breathlessness": Breathlessness.NONE, "fatigue": Fatigue.NONE}


def enter(person, **answers):
    number = care.enter_check_in(person.ward.service, person.ward.actor(), person.id, Answers(**answers))
    person.ward.settle()
    return number


def correct(person, number, changes, reason="A slip", **more):
    correct_check_in(person.ward.service, person.ward.actor(), person.id, number, changes, reason, **more)
    person.ward.settle()


def reasons(row):
    return "; ".join(reason["text"] for reason in row.reasons)


@pytest.fixture
def rung(ward):
    return ward.enrol(channel="telephone")


@pytest.fixture
def mary(ward):
    person = ward.admit()
    person.checks_in()
    return person


@pytest.mark.parametrize("answer", [{"pulse": 80}, {"temperature": 36.8}, {"breathing_rate": 14}, {"spo2": 97}])
def test_one_reading_is_added_to_todays_check_in(ward, mary, answer):
    seen = mary.received
    assert enter(mary, **answer) == 1
    assert mary.check_in.answers.items() >= answer.items() and "danger" in mary.check_in.answers
    assert (mary.row.level, mary.check_in.progress, mary.alerts(), mary.received) == ("green", "finished", [], seen)


def test_what_is_added_is_judged_with_the_rest(ward, mary):
    enter(mary, pulse=135)
    assert (mary.row.level, mary.check_in.number, mary.check_in.progress) == ("red", 1, "finished")
    assert "135" in ward.pages()[0]


def test_a_pulse_alone_on_a_new_day_is_not_a_missed_reading(ward):
    ann = ward.enrol(age=85, channel="telephone")
    enter(ann, pulse=80)
    assert (ann.row.level, ann.check_in.reasons, ann.alerts()) == (None, [], [])


def test_79_for_97_is_put_right_everywhere_and_stays_on_record(ward, rung):
    correct(rung, enter(rung, spo2=79, **WELL), {"spo2": 97}, "Typed 79 for 97")
    [alert] = rung.alerts()
    assert (rung.row.level, rung.check_in.level, rung.check_in.answers["spo2"]) == ("green", "green", 97)
    assert (alert.state, alert.level, alert.paging) == ("open", "amber", False) and "79" not in reasons(alert)
    assert ward.history()[-1].endswith("SpO2 79 to 97. Reason: Typed 79 for 97")
    assert ward.rows("assessments")[0].given["spo2"] == 79
    with ward.service.database.reading() as db:
        assert hospital.known(ward.service, db, records.patient(db, rung.id), ward.now)["spo2"].value == "97"
    ward.wait(minutes=30)
    assert len(ward.pages()) == 1
    ward.now = ward.now.replace(month=3)
    assert [row["spo2"] for row in first_check_ins(ward.service)] == [97]


def test_a_true_emergency_after_a_corrected_one_pages(ward, rung):
    correct(rung, enter(rung, spo2=79, **WELL), {"spo2": 97})
    enter(rung, spo2=90)
    assert len(ward.pages()) == 2 and "90%" in ward.pages()[-1]


def test_a_correction_for_the_worse_pages(ward, rung):
    correct(rung, enter(rung, spo2=97, **WELL), {"spo2": 79})
    assert rung.row.level == "emergency" and "79%" in ward.pages()[0]


def test_an_alert_goes_on_paging_for_what_was_no_mistake(ward, rung):
    correct(rung, enter(rung, spo2=79, pulse=140, **WELL), {"spo2": 97})
    [alert] = rung.alerts()
    assert (rung.row.level, alert.level, alert.paging) == ("red", "red", True)
    assert "140" in reasons(alert) and "79" not in reasons(alert)


def test_an_alert_keeps_what_another_check_in_found(ward, rung):
    enter(rung, spo2=90, spo2_repeat=90, **WELL)
    correct(rung, enter(rung, spo2=79, **WELL), WITHDRAWN)
    [alert] = rung.alerts()
    assert (rung.row.level, alert.level, alert.paging, alert.paged_spo2) == ("emergency", "emergency", True, 90)
    assert "90%" in reasons(alert) and "79" not in reasons(alert)


def test_withdrawing_goes_back_to_the_check_in_before(ward, mary):
    correct(mary, enter(mary, spo2=79, **WELL), WITHDRAWN, "Another patient's")
    assert (mary.row.level, mary.check_in.number, mary.alerts()[0].paging) == ("green", 1, False)
    assert "SpO2 79 taken out" in ward.history()[-1]
    ward.close_alerts()
    ward.wait(days=1)
    mary.checks_in()
    assert (mary.row.level, mary.check_in.number) == ("green", 3)


def test_withdrawing_todays_does_not_bring_back_yesterdays_green(ward, rung):
    enter(rung, spo2=98, **WELL)
    ward.wait(days=1)
    correct(rung, enter(rung, spo2=79, **WELL), WITHDRAWN)
    assert (rung.row.level, rung.row.last_level) == (None, "green")


def test_later_check_ins_follow_a_correction_of_an_earlier_one(ward, rung):
    first = enter(rung, spo2=99, **WELL)
    ward.wait(days=1)
    enter(rung, spo2=96, **WELL)
    assert "down from 99%" in reasons(rung.check_in)
    correct(rung, first, {"spo2": 96})
    assert (rung.row.level, rung.check_in.reasons) == ("green", [])


@pytest.mark.parametrize(("since", "level"), [({"spo2": 97, **WELL}, "green"), ({"pulse": 70}, "emergency")])
def test_an_earlier_emergency_pages_unless_they_have_been_seen_since(ward, rung, since, level):
    first = enter(rung, spo2=97, **WELL)
    ward.wait(days=1)
    enter(rung, **since)
    correct(rung, first, {"spo2": 79})
    assert (rung.row.level, rung.alerts(kind="clinical")[0].paging) == (level, level == "emergency")


def test_a_mistaken_red_score_excuses_no_later_one(ward):
    ann = ward.enrol(age=88, channel="telephone")
    ill = {"danger": False, "spo2": 95, "breathlessness": Breathlessness.SMALL_EFFORT, "fatigue": Fatigue.TOO_TIRED}
    number = enter(ann, **ill)
    ward.close_alerts()
    correct(ann, number, WITHDRAWN)
    enter(ann, **ill)
    assert len(ward.pages()) == 2


def test_a_patient_is_not_left_being_asked_to_repeat_a_corrected_reading(ward):
    mary = ward.admit()
    mary.says("no", "89 70")
    correct(mary, 1, {"spo2": 98})
    assert (mary.awaiting, mary.row.level) == ("breathlessness", None)
    mary.checks_in()
    assert mary.row.level == "green"


def test_a_correction_needs_a_reason_a_change_and_the_present_answers(ward, rung):
    number = enter(rung, spo2=79)
    for changes, reason in [({"spo2": 97}, " "), ({"spo2": 79}, "A slip"), ({"spo2": None}, "A slip")]:
        with pytest.raises(Refused):
            correct(rung, number, changes, reason)
    with pytest.raises(Conflict):
        correct(rung, number, WITHDRAWN, seen=Answers(spo2=80))
    assert (rung.check_in.answers, rung.row.level) == ({"spo2": 79}, "emergency")


def test_correcting_one_answer_does_not_stand_down_a_page_for_another(ward):
    mary = ward.admit()
    mary.says("no", "sats 88", "sorry I meant 98")
    assert mary.check_in.answers["spo2"] == 98
    correct(mary, 1, {"pulse": 72})
    assert mary.alerts(kind="clinical")[0].paging and "88%" in reasons(mary.alerts(kind="clinical")[0])
