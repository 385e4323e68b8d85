import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli.read import read as command
from bot.conversation.check_in.questions import Question
from bot.conversation.reader import read
from bot.conversation.reader.vocabulary import load
from bot.languages import LANGUAGES

WORDS = sorted(set().union(*load(LANGUAGES["es"].heard_codes).sets.values(), map(str, range(130)), ["38.5", "9672"]))
QUESTIONS = st.sampled_from([None, *Question])
TEXTS = st.text(max_size=1600) | st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join)


@pytest.mark.parametrize(
    ("question", "text", "flags"),
    [
        (Question.OXIMETER, "98 89", {"unlabelled_pair"}),
        (Question.OXIMETER, "sats 98 pulse 89", set()),
        (Question.OXIMETER, "96 but my toe is itchy", {"unread"}),
        (Question.OXIMETER, "sats 40", {"unread", "worrying"}),
        (Question.OXIMETER, "9O", set()),
        (Question.OXIMETER, "950", set()),
        (Question.OXIMETER, "no oximeter", {"no_device"}),
        (Question.OXIMETER, "battery is dead", set()),
        (Question.OXIMETER, "88 earlier, now 96", {"loose_oxygen", "unread"}),
        (Question.FATIGUE, "5", {"unsettled"}),
        (Question.FATIGUE, "*94", {"correction", "loose_oxygen"}),
        (Question.FATIGUE, "CHANGE 95 72", {"correction", "unlabelled_pair"}),
        (Question.DANGER, "CHANGE 2", {"correction"}),
        (Question.DANGER, "sorry I meant 91", {"correction", "loose_oxygen"}),
        (Question.FATIGUE, "sorry I meant 2", {"correction"}),
        (Question.DANGER, "no I meant 91", {"correction", "loose_oxygen"}),
        (Question.BREATHLESSNESS, "I said 1 but I meant 2", {"correction"}),
        (Question.BREATHLESSNESS, "1 sorry I mean 2", set()),
        (Question.TREND, "same sorry I mean worse", set()),
        (Question.OXIMETER, "97 oops 95", set()),
        (Question.DANGER, "no i mean yes", set()),
        (Question.DANGER, "yes sorry I meant no", set()),
        (Question.BREATHING_RATE, "88", {"unread", "loose_oxygen"}),
        (Question.ALERTNESS, "all at sea", {"unread", "unsettled"}),
        (None, "he is not right", {"unread", "worrying"}),
        (None, "mum is trying to go to school", {"unread", "worrying"}),
        (None, "my heart is racing", {"unread", "worrying"}),
        (None, "I am so scared", {"unread", "worrying"}),
        (None, "what should I do if I get chest pain", {"unread", "possible_signs"}),
        (None, "my wife is doing the shopping", {"unread"}),
        (None, "CHANGE", {"correction"}),
        (None, "that was wrong", {"correction"}),
        (None, "can I take ibuprofen?", {"unread"}),
        (None, "I had chest pain years ago", {"unread"}),
        (None, "no chest pain", set()),
        (None, "feeling fine thanks", {"courtesy"}),
        (None, "👍", {"courtesy"}),
        (None, "yes", set()),
        (None, "short of breath", {"unread", "worrying"}),
        (Question.FATIGUE, "tired", {"unsettled"}),
        (Question.DANGER, "maybe yes maybe no", {"unread", "unsettled"}),
    ],
)
def test_flags(question, text, flags):
    reply = read(question, text)
    names = ("unlabelled_pair", "unread", "worrying", "no_device", "correction", "courtesy")
    names += ("unsettled", "loose_oxygen", "possible_signs")
    assert {name for name in names if getattr(reply, name)} == flags


@settings(derandomize=True, deadline=None, max_examples=400)
@given(QUESTIONS, TEXTS, st.sampled_from(list(LANGUAGES)))
def test_no_text_crashes_the_reader_or_hides_a_danger_sign_before_it(question, text, language):
    read(question, text, language)
    assert read(question, f"I cant breathe at all. {text}", language).danger


def test_danger_is_heard_at_the_end_of_an_overlong_text():
    assert read(None, "it has been a long day. " * 500 + "chest pain").danger


def test_the_command_prints_a_line_for_every_line():
    result = CliRunner().invoke(command, ["oximeter"], input=b"pulse 98 sats 89\r\n\n\xff\x00\n96")
    answers = [json.loads(line)["answers"] for line in result.stdout.splitlines()]
    assert answers == [{"spo2": 89, "pulse": 98}, {}, {}, {"spo2": 96}]


def test_the_command_says_whether_we_would_check():
    result = CliRunner().invoke(command, ["free"], input="could I die of this?")
    assert json.loads(result.stdout) == {"answers": {}, "danger": False, "check": True, "intent": None}


def test_the_command_explains_what_fired_and_what_set_a_sign_aside():
    result = CliRunner().invoke(command, ["free", "--explain"], input="who is this? im dying for a cuppa")
    shown = json.loads(result.stdout)
    assert (shown["danger"], shown["topic"]) == (False, "who_is_this")
    assert "topic.who_is_this" in {hit["tag"] for hit in shown["fired"]}
    sign = shown["signs"][0]
    assert (sign["tag"], sign["words"], sign["weight"]) == ("sign.dying", "im dying", "set_aside")
    assert (sign["why"]["tag"], sign["why"]["words"]) == ("context.harmless", "dying for a")
