import csv
import io
from html import unescape

import pytest

from bot.conversation.calls import offline
from bot.conversation.check_in.questions import Question
from bot.conversation.reader import read
from bot.conversation.reader.own_options import Offered
from bot.services.operations import startup
from scoring.own_questions import OwnQuestion
from tests.support.calls import FIRST_CHECK_IN, enrol_by_voice, spoken
from tests.support.check_in_page import own_page
from tests.support.own_ward import EATING, LEG, next_day, protocol_file, reach
from tests.support.signing_in import signed_in

ASKED = "Are you eating and drinking? Send a number.\n1 Yes, as usual\n2 Less than usual\n3 No, hardly anything"


@pytest.fixture
def ward(make_ward, tmp_path):
    times = '[window]\ntimes = ["09:00", "15:00"]'
    ward = make_ward(recap_protocol=protocol_file(tmp_path, times, EATING, LEG))
    startup.adopt_protocol(ward.service)
    return ward


def own(person):
    return {answer["name"]: answer["text"] for answer in person.check_in.answers.get("own", ())}


def well(person, **replies):
    return person.checks_in(**{"own_2": "2"} | replies)


@pytest.mark.parametrize("channel", ["sms", "whatsapp"])
def test_each_option_gives_its_level_and_its_reason(ward, channel):
    people = [ward.admit(channel=channel) for _ in range(4)]
    assert ASKED in reach(people[0])
    replies = [well(person, own_1=key) for person, key in zip(people, "123", strict=False)]
    assert "{swollen, red} & <hot>" in reach(people[3], "own_2")
    assert "Call 999 now" in people[3].says("yes")
    assert [person.row.level for person in people] == ["green", "amber", "red", "emergency"]
    assert "look fine" in replies[0]
    [task] = people[1].alerts()
    assert (task.paging, task.in_round, task.reasons[0]["text"]) == (False, False, "Eating less")
    assert ["Hardly eating" in ward.pages()[0], "One swollen leg" in ward.pages()[1]] == [True, True]


def test_the_best_answer_lowers_no_level(ward):
    mary = ward.admit()
    well(mary, oximeter="98 135", own_1="1")
    assert mary.row.level == "red"


def test_an_option_is_read_from_its_number_or_its_words_and_never_guessed(ward):
    for typed, meant in {
        "two": "Less than usual",
        "2 less than usual": "Less than usual",
        "LESS THAN USUAL.": "Less than usual",
        "as usual": "Yes, as usual",
        "Yeah thanks": "Yes, as usual",
        "nope": "No, hardly anything",
        "1 or 2": "Less than usual",
        "yes but only sips": None,
        "not as usual": None,
        "4": None,
        "1 spoonful": None,
        "2 of them": None,
        "1 time": None,
        "number 2 thanks": "Less than usual",
        "I think it's 3": "No, hardly anything",
        "had 1 biscuit": None,
        "skip": None,
    }.items():
        mary = ward.admit()
        reach(mary)
        reply = mary.says(typed)
        assert own(mary).get("eating") == meant, typed
        assert (ASKED in reply) == (meant is None), typed
        assert meant is None or f'"{meant}".' in reply or "clinician" in reply, typed


def test_a_part_of_an_option_counts_unless_a_denial_reaches_it():
    question = OwnQuestion(name="a", ask="A?", options=["No cough, fever or pain", "Yellow, green or brown"])
    offered = tuple(Offered(answer, (answer.text,)) for answer in question.answers())
    found = {typed: read(Question.OWN_1, typed, "en", offered).answers.own for typed in ("green", "no cough", "fever")}
    assert {typed: [each.number for each in own] for typed, own in found.items()} == {
        "green": [2],
        "no cough": [1],
        "fever": [],
    }


def test_a_danger_or_a_reading_is_heard_in_place_of_the_answer(ward):
    mary, john = ward.admit(), ward.admit("John Smith")
    reach(mary), reach(john)
    assert "Call 999 now" in mary.says("1 but I have chest pain")
    john.says("oxygen 88")
    assert (mary.row.level, john.row.level) == ("emergency", "emergency")


def test_an_unreadable_answer_that_could_be_red_pages_if_no_proper_one_follows(ward):
    mary = ward.admit()
    reach(mary)
    mary.says("only the odd sip since tuesday")
    ward.wait(minutes=16)
    assert len(ward.pages()) == 1


def test_it_is_asked_in_the_patients_language_where_the_protocol_has_that(ward):
    maria = ward.admit(language="es")
    assert "2 Menos que siempre" in reach(maria)
    assert "Is one leg" in maria.says("menos que siempre")
    assert own(maria) == {"eating": "Less than usual"}


def test_a_daily_question_is_asked_again_that_day_only_while_its_answer_raises_the_level(ward):
    mary, john = ward.admit(), ward.admit("John Smith")
    well(mary), well(john, own_1="2")
    ward.wait(hours=5, minutes=1)
    well(mary), well(john, own_1="2")
    assert (own(mary), own(john)) == ({}, {"eating": "Less than usual", "leg": "No"})
    assert john.row.level == "amber"
    ward.close_alerts()
    next_day(ward)
    well(mary)
    assert own(mary) == {"eating": "Yes, as usual"}


def test_the_same_amber_answer_is_one_task_and_then_the_round(ward):
    mary = ward.admit()
    well(mary, own_1="2")
    ward.close_alerts()
    ward.wait(hours=5, minutes=1)
    well(mary, own_1="2")
    assert [alert.in_round for alert in mary.alerts(kind="clinical")] == [False, True]


def test_an_answer_can_be_changed(ward):
    mary = ward.admit()
    reach(mary)
    mary.says("2")
    assert ASKED in mary.says("CHANGE")
    mary.says("1")
    well(mary)
    assert (own(mary), mary.row.level) == ({"eating": "Yes, as usual", "leg": "No"}, "green")
    mary.says("CHANGE")
    menu = mary.says("CHANGE")
    [place] = [line[0] for line in menu.splitlines() if "Are you eating" in line]
    mary.says(place, "3")
    assert (own(mary), mary.row.level) == ({"eating": "No, hardly anything", "leg": "No"}, "red")


def test_a_red_answer_counts_after_its_question_has_lapsed(ward):
    mary = ward.admit(prompt_times=["09:00"])
    reach(mary)
    ward.step_to(ward.now.replace(hour=23, minute=59))
    ward.wait(minutes=30)
    assert mary.awaiting is None
    mary.says("3")
    assert mary.row.level == "red"


def test_on_a_shared_phone_it_is_filed_under_the_patient_who_was_asked(ward):
    mary = ward.admit()
    well(mary)
    john = ward.admit("John Jones", phone=mary.phone)
    assert "About John" in reach(john)
    john.says("3")
    assert (mary.row.level, john.row.level) == ("green", "red")


def test_on_a_call(ward):
    [mary] = enrol_by_voice(ward, "Mary", agreed=False)
    line = mary.picks_up()
    heard = spoken(line.keys("1", *FIRST_CHECK_IN[:-2]))
    assert "Are you eating and drinking? Yes, as usual, press 1. Less than usual, press 2." in heard
    assert "not one of the answers" in line.keys("7")
    assert "contacting a clinician" in line.keys("3")
    assert "Hang up and call 999" in spoken(line.keys("1"))
    assert "Is one leg" in line.keys("2")  # It was pressed by mistake.
    line.keys("2")
    assert own(mary) == {"eating": "No, hardly anything", "leg": "No"}


def test_on_a_call_while_the_database_is_down(ward):
    assert "call 999" in offline.answer("own_2", "1", "en", ward.service.context).text
    assert "Hang up" not in offline.answer("own_2", "2", "en", ward.service.context).text


def test_on_the_check_in_page(ward):
    mary = ward.admit()
    page = own_page(mary)
    assert "{swollen, red} &amp; &lt;hot&gt;" in page.html
    page = page.fill(own_eating="Less than usual")
    assert page.fields == {"own_leg"}
    page = page.save(own_leg="No")
    assert (mary.row.level, page.fields) == ("amber", set())
    page.follow("Change an answer").save(own_eating="No, hardly anything")
    assert (own(mary), len(ward.pages())) == ({"eating": "No, hardly anything", "leg": "No"}, 1)


def test_staff_enter_and_correct_them(ward):
    mary, nurse = ward.admit(), signed_in(ward)
    here = f"/patients/{mary.id}"
    assert 'name="own.eating"' in nurse.get(f"{here}/check-in").text
    usual = {"danger": "no", "spo2": "98", "breathlessness": "none", "fatigue": "none"}
    assert nurse.submit(f"{here}/check-in", **usual, **{"own.eating": "Sometimes"}).status_code == 400
    nurse.submit(f"{here}/check-in", **usual, **{"own.eating": "No, hardly anything", "own.leg": ""})
    assert mary.row.level == "red"
    shown = unescape(nurse.get(f"{here}/check-ins/{mary.check_in.number}").text)
    seen = shown.partition('name="answers_shown" value="')[2].partition('">')[0]
    changed = {"own.eating": "Yes, as usual", "answers_shown": seen, "reason": "Wrong button"}
    assert nurse.submit(f"{here}/check-ins/{mary.check_in.number}", **usual, **changed).status_code == 303
    assert (mary.row.level, own(mary)) == ("green", {"eating": "Yes, as usual"})
    assert any("“No, hardly anything” to “Yes, as usual”" in line for line in ward.history())


def test_staff_who_do_not_ask_it_do_not_lower_the_level_that_it_raised(ward):
    mary, nurse = ward.admit(), signed_in(ward)
    well(mary, own_1="3")
    usual, levels = {"danger": "no", "spo2": "98", "breathlessness": "none", "fatigue": "none"}, []
    for answer in ("", "Yes, as usual"):
        nurse.submit(f"/patients/{mary.id}/check-in", **usual, **{"own.eating": answer})
        levels.append(mary.row.level)
    assert levels == ["red", "green"]


def test_a_check_in_is_finished_under_the_questions_that_it_began_with(ward, make_ward, tmp_path):
    mary, john = ward.admit(), ward.admit("John Smith")
    reach(mary), reach(john)
    other = '[[questions]]\nname = "sleep"\nask = "Did you sleep?"\noptions = ["Yes", "A little", "No"]'
    later = make_ward(recap_protocol=protocol_file(tmp_path, other, version="ours-2"), clinicians=0, now=ward.now)
    mary.ward = john.ward = later
    assert "Is one leg" in mary.says("3")
    mary.says("no")
    own_page(john).save(own_eating="Less than usual", own_leg="No")
    assert (mary.check_in.progress, mary.row.level) == ("finished", "red")
    assert (john.check_in.progress, john.row.level) == ("finished", "amber")
    mary.says("CHECK")
    assert "Did you sleep?" in reach(mary)


def test_answers_to_a_question_that_has_been_removed_still_show(ward, make_ward):
    mary = ward.admit()
    well(mary, own_1="2")
    later = make_ward(clinicians=0, now=ward.now)
    startup.adopt_protocol(later.service)
    admin, nurse = signed_in(later, "admin"), signed_in(later)
    for path in ("", "/summary", "/letter", "/check-ins/1"):
        assert "Less than usual" in nurse.get(f"/patients/{mary.id}{path}").text, path
    assert "Less than usual</bdi>: day 6." in nurse.get(f"/patients/{mary.id}/summary").text
    assert "Are you eating and drinking? Less than usual" in admin.get(f"/patients/{mary.id}/record").text
    [row] = csv.DictReader(io.StringIO(nurse.submit("/exports", file="check-ins.csv").data.decode("utf-8-sig")))
    assert list(row.items())[-2:] == [("own_eating", "Less than usual"), ("own_leg", "No")]
