"""A number is taken only when the message can be read one way."""

import pytest

from bot.conversation.check_in.questions import Question
from bot.conversation.reader import read
from bot.conversation.reader.reply import Correction

OXIMETER = Question.OXIMETER


@pytest.mark.parametrize("question", [None, *Question])
@pytest.mark.parametrize(
    ("text", "withdrawn", "number"),
    [
        ("the 98 was a typo, I meant 89", (98,), 89),
        ("sorry I typed 79 but meant 97", (79,), 97),
        ("sorry I meant 72", (), 72),
        ("*94", (), 94),
        ("94*", (), 94),
        ("89 not 98", (98,), 89),
        ("not 98, 89", (98,), 89),
        ("it was 89 not 98", (98,), 89),
        ("98 should be 89", (98,), 89),
        ("the 79 should be 97", (79,), 97),
        ("79 should have been 97", (79,), 97),
        ("that should have said 89", (), 89),
        ("change 98 to 89", (98,), 89),
        ("please correct the 172 to 72", (172,), 72),
        ("I put 98 by mistake, it's 89", (98,), 89),
        ("98 was wrong its 89", (98,), 89),
        ("I said 98 but it's actually 89", (98,), 89),
        ("ignore the 79, it is 97", (79,), 97),
        ("89 instead of 98", (98,), 89),
        ("I meant 89 when I sent 98", (98,), 89),
        ("didnt mean 98, meant 89", (98,), 89),
        ("oops 89", (), 89),
        ("I meant to put 89", (), 89),
        ("sorry that should be 89", (), 89),
        ("not 98 89", (98,), 89),
        ("scrap that 89", (), 89),
        ("actually it's 89", (), 89),
        ("correction: 89", (), 89),
        ("wrong number sorry, 89", (), 89),
        ("the 98 was a typo", (98,), None),
        ("CHANGE", (), None),
    ],
)
def test_a_correction_with_no_label(question, text, withdrawn, number):
    reply = read(question, text)
    assert reply.correction == Correction(withdrawn, number)
    # Only a question about the oxygen says which measure it is.
    asked = question in (OXIMETER, Question.EXERTION)
    assert reply.answers.given() == ({question.answer: number} if asked and number else {})
    assert not (reply.unread or reply.unsettled or reply.worrying or reply.intent or reply.topic)


@pytest.mark.parametrize("question", [None, *Question])
@pytest.mark.parametrize(
    ("text", "answers", "correction"),
    [
        ("sorry pulse 72", {"pulse": 72}, Correction()),
        ("pulse was 72 not 172", {"pulse": 72}, Correction((172,))),
        ("CHANGE 95 72", {"spo2": 95, "pulse": 72}, Correction()),
        ("97 72 not 79 172", {"spo2": 97, "pulse": 72}, Correction((79, 172))),
        ("sorry I sent 79 72 but meant 97 72", {"spo2": 97, "pulse": 72}, Correction((79,))),
        ("my first oxygen was 96 not 98", {"spo2": 96}, Correction((98,), first=True)),
        ("sorry the resting oxygen should have been 93", {"spo2": 93}, Correction(first=True)),
        ("sorry temp is 38.5 not 37.5", {"temperature": 38.5}, Correction((37.5,))),
    ],
)
def test_a_correction_that_says_which_measure(question, text, answers, correction):
    reply = read(question, text)
    assert (reply.answers.given(), reply.correction, reply.unread) == (answers, correction, False)


def test_a_low_correction_that_is_not_taken_is_a_loose_oxygen():
    reply = read(None, "the resting one was 89 not 98")
    assert (reply.correction, reply.loose_oxygen) == (Correction((98,), 89, first=True), 89)


def test_a_correction_of_the_first_reading():
    assert read(None, "sorry the first one should be 96").correction == Correction((), 96, first=True)


def test_a_correction_in_spanish():
    assert read(None, "puse 98 pero quise decir 89", "es").correction == Correction((98,), 89)


@pytest.mark.parametrize(
    "text",
    ["sorry for the delay, 97 72", "sorry only just got up 97 72", "79 72 sorry 97 72", "I put it on and got 97 72"],
)
def test_an_apology_or_a_slip_put_right_at_once_corrects_nothing_earlier(text):
    reply = read(OXIMETER, text)
    assert (reply.answers.given(), reply.correction) == ({"spo2": 97, "pulse": 72}, None)


@pytest.mark.parametrize("text", ["oops I was in the shower when the postman knocked", "see you at the party *waves*"])
def test_everyday_talk_corrects_nothing(text):
    assert read(None, text).correction is None


@pytest.mark.parametrize(
    ("question", "text", "choices", "loose"),
    [
        (OXIMETER, "97 72 89", (97, 72, 89), 72),
        (None, "97 72 89", (97, 72, 89), 72),
        (OXIMETER, "green 96 yellow 72", (96, 72), 72),
        (OXIMETER, "96 72 89 110", (96, 72, 89), 72),
        (OXIMETER, "Ann 96 80, Bob 89 110", (96, 89), 89),
        (OXIMETER, "97 79 89 but later 98", (97, 79, 89, 98), 79),
        (Question.EXERTION, "96 98 95", (96, 98, 95), None),
    ],
)
def test_more_numbers_than_we_asked_for_are_offered_as_choices(question, text, choices, loose):
    reply = read(question, text)
    assert (reply.answers.given(), reply.oxygen_choices, reply.loose_oxygen) == ({}, choices, loose)


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("96 72", {"spo2": 96, "pulse": 72}),
        ("92-95", {"spo2": 92}),
        ("was 97 yesterday now 91", {"spo2": 91}),
        ("oxygen 97 pulse 72 bpm", {"spo2": 97, "pulse": 72}),
        ("96 72 37.5", {"spo2": 96, "pulse": 72, "temperature": 37.5}),
    ],
)
def test_plain_readings_stay_plain(text, answers):
    reply = read(OXIMETER, text)
    assert (reply.answers.given(), reply.oxygen_choices, reply.loose_oxygen) == (answers, (), None)
    assert not reply.unread


@pytest.mark.parametrize(
    ("question", "text", "loose"),
    [
        (None, "the thing on my finger said 79 earlier, thats why I rang", 79),
        (None, "the little gadget flashed 65", 65),
        (None, "it dipped to 88% on the landing", 88),
        (None, "is an oxygen of 90 dangerous?", 90),
        (None, "the gadget showed 94 this morning", 94),
        (None, "Ann 96 80, Bob 89 110", 89),
        (Question.BREATHING_RATE, "88", 88),
        (Question.TEMPERATURE, "89", 89),
        (None, "it was 88 last week", None),
        (None, "I am 82 years old", None),
        (None, "there were 80 guests", None),
        (None, "the nurse said ring if under 92", None),
        (OXIMETER, "is 70% alcohol gel enough?", None),
        (OXIMETER, "pulse 72", None),
    ],
)
def test_a_number_that_could_be_a_low_oxygen_is_never_lost(question, text, loose):
    reply = read(question, text)
    assert (reply.answers.spo2, reply.loose_oxygen) == (None, loose)
    assert reply.check is (loose is not None and loose <= 92)


@pytest.mark.parametrize("question", [None, OXIMETER])
@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("mine is 97 70 and his is 94 80", {"spo2": 94, "pulse": 80}),
        ("hers is 91 70, mine is 97 95", {"spo2": 91, "pulse": 70}),
        ("my husband's oxygen is 91", {"spo2": 91}),
        ("mum's 93 88", {"spo2": 93, "pulse": 88}),
    ],
)
def test_readings_about_someone_else(question, text, answers):
    reply = read(question, text)
    assert (reply.about_other, reply.answers.given()) == (True, answers)


@pytest.mark.parametrize("text", ["97 72", "mine is 97", "97 72, my daughter took it for me"])
def test_readings_about_the_writer(text):
    assert not read(OXIMETER, text).about_other


def test_talk_of_long_ago_beside_a_reading_does_not_hide_it():
    assert read(None, "sats 88 had pneumonia last year").answers.spo2 == 88


@pytest.mark.parametrize("question", [None, OXIMETER, Question.BREATHLESSNESS])
@pytest.mark.parametrize(
    ("text", "answers", "withdrawn"),
    [
        ("the 96 was wrong 9672", {}, (96,)),
        ("not 96, 9672", {}, (96,)),
        ("9672 not 72", {}, (72,)),
        ("ignore 9672", {}, (96, 72)),
        ("I typed 79 72 meant 9772", {"spo2": 97, "pulse": 72}, (79,)),
        ("sorry 9872 should be 8972", {"spo2": 89, "pulse": 72}, (98,)),
        ("*8972", {"spo2": 89, "pulse": 72}, ()),
    ],
)
def test_a_glued_pair_in_a_correction(question, text, answers, withdrawn):
    reply = read(question, text)
    assert (reply.answers.given(), reply.correction) == (answers, Correction(withdrawn))


@pytest.mark.parametrize(
    ("text", "loose"),
    [
        ("96 80 it was 85 ten minutes ago", 85),
        ("96 72 it was 88 in the night", 88),
        ("96 72 it was 88 last night", 88),
        ("88 earlier, now 96", 88),
        ("oxygen 96 pulse 80, it was 85 earlier", 85),
        ("pulse 72 was 88 earlier, oxygen 96", None),
        ("96 72 my pulse was 85 in the night", None),
        ("88 yesterday, 96 today", None),
        ("96 80 it was 88 two days ago", None),
    ],
)
def test_a_low_oxygen_earlier_today_is_kept_beside_a_good_one(text, loose):
    reply = read(OXIMETER, text)
    assert (reply.answers.spo2, reply.loose_oxygen, reply.check) == (96, loose, loose is not None)


@pytest.mark.parametrize("question", [None, OXIMETER])
@pytest.mark.parametrize(
    ("text", "oxygen", "choices"),
    [
        ("oxygen 97 or 79 not sure", None, (97, 79)),
        ("sats 89, or is it 98", None, (89, 98)),
        ("97 72 89", None, (97, 72, 89)),
        ("oxygen 95 or 96", 95, ()),
        ("oxygen 88 or 79", 79, ()),
    ],
)
def test_alternatives_that_matter_are_choices_and_leave_nothing_unread(question, text, oxygen, choices):
    reply = read(question, text)
    assert (reply.answers.spo2, reply.oxygen_choices, reply.unread) == (oxygen, choices, False)
