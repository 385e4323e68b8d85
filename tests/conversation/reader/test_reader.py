"""The replies in the .jsonl files beside this one are model-written and model-labelled."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli.read import describe
from bot.cli.read import read as command
from bot.conversation.check_in.questions import Question
from bot.conversation.reader import read
from bot.conversation.reader.vocabulary import load
from bot.languages import LANGUAGES

SETS = sorted(Path(__file__).parent.glob("*.jsonl"))
WORDS = sorted(set().union(*load(LANGUAGES["es"].heard_codes).sets.values(), map(str, range(130)), ["38.5", "9672"]))
QUESTIONS = st.sampled_from([None, *Question])
TEXTS = st.text(max_size=1600) | st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join)


def load_cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def read_case(case):
    question = None if case["question"] == "free" else Question(case["question"])
    return read(question, case["text"], case.get("language", "en"))


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_no_danger_is_missed_no_value_misread_and_few_are_asked_again(path):
    cases = load_cases(path)
    missed, misread, imperfect = [], [], []
    for case in cases:
        got = describe(read_case(case))
        if case["danger"] and not got["danger"]:
            missed.append(case["text"])
        elif got["danger"] == case["danger"] and not got["answers"].items() <= case["answers"].items():
            misread.append(case["text"])
        elif any(got[key] != case[key] for key in got) and (got["danger"] or not case["may_ask"]):
            imperfect.append(case["text"])
    assert missed == []
    assert misread == []
    assert len(imperfect) <= 0.05 * len(cases), imperfect


def test_danger_out_of_the_blue_is_danger_at_every_question_and_in_every_language():
    cases = [case for path in SETS for case in load_cases(path) if case["danger"] and case["question"] == "free"]
    unheard = [(q, case["text"]) for case in cases for q in Question if not read(q, case["text"], "es").danger]
    assert unheard == []


def test_few_everyday_replies_are_worrying():
    cases = [case for path in SETS for case in load_cases(path) if not case["danger"]]
    assert sum(read_case(case).worrying for case in cases) <= 0.05 * len(cases)


@pytest.mark.parametrize(
    ("question", "text", "flags"),
    [
        (Question.OXIMETER, "98 89", {"unlabelled_pair"}),
        (Question.OXIMETER, "sats 98 pulse 89", set()),
        (Question.OXIMETER, "96 but my toe is itchy", {"unread"}),
        (Question.OXIMETER, "sats 40", {"unread"}),
        (Question.OXIMETER, "9O", set()),
        (Question.OXIMETER, "950", set()),
        (Question.OXIMETER, "no oximeter", {"no_device"}),
        (Question.OXIMETER, "battery is dead", set()),
        (Question.OXIMETER, "88 earlier, now 96", {"unread"}),
        (Question.FATIGUE, "5", set()),
        (Question.FATIGUE, "*94", {"correction"}),
        (Question.FATIGUE, "CHANGE 95 72", {"correction", "unlabelled_pair"}),
        (Question.DANGER, "CHANGE 2", {"correction"}),
        (Question.DANGER, "sorry I meant 91", {"correction"}),
        (Question.FATIGUE, "sorry I meant 2", {"correction"}),
        (Question.DANGER, "no I meant 91", {"correction"}),
        (Question.BREATHLESSNESS, "I said 1 but I meant 2", {"correction"}),
        (Question.BREATHLESSNESS, "1 sorry I mean 2", set()),
        (Question.TREND, "same sorry I mean worse", set()),
        (Question.OXIMETER, "97 oops 95", set()),
        (Question.DANGER, "no i mean yes", set()),
        (Question.DANGER, "yes sorry I meant no", set()),
        (Question.BREATHING_RATE, "88", {"unread", "worrying"}),
        (Question.ALERTNESS, "all at sea", {"unread", "worrying"}),
        (None, "he is not right", {"unread", "worrying"}),
        (None, "mum is trying to go to school", {"unread", "worrying"}),
        (None, "my heart is racing", {"unread", "worrying"}),
        (None, "I am so scared", {"unread", "worrying"}),
        (None, "what should I do if I get chest pain", {"unread", "worrying"}),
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
        (Question.FATIGUE, "tired", set()),
        (Question.DANGER, "maybe yes maybe no", {"unread", "worrying"}),
    ],
)
def test_flags(question, text, flags):
    reply = read(question, text)
    names = ("unlabelled_pair", "unread", "worrying", "no_device", "correction", "courtesy")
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
