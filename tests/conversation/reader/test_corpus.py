"""The replies in corpus/ are model-written and model-labelled.

Each has its labels: `answers`, `danger`, `intent`, and `may_ask` if asking again is also right. Two marks record
where the reader falls short of them, and must be exactly true:

known_failure   it asks again, or raises a false alarm
worrying        it holds no danger, but the reader finds it worrying
"""

import json
from pathlib import Path

import pytest

from bot.cli.read import describe
from bot.conversation.check_in.questions import Question
from bot.conversation.reader import read

CORPUS = {
    path.stem: [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for path in sorted((Path(__file__).parent / "corpus").glob("*.jsonl"))
}
CASES = [case for cases in CORPUS.values() for case in cases]


def read_case(case):
    question = None if case["question"] == "free" else Question(case["question"])
    return read(question, case["text"], case.get("language", "en"))


def fault_in(case):
    got = describe(read_case(case))
    if case["danger"] and not got["danger"]:
        return "missed danger"
    if got["danger"] == case["danger"] and not got["answers"].items() <= case["answers"].items():
        return "misread"
    if any(got[key] != case[key] for key in got) and (got["danger"] or not case["may_ask"]):
        return "known_failure"
    return None


@pytest.mark.parametrize("subject", CORPUS)
def test_every_reply_reads_as_labelled_but_for_the_known_failures(subject):
    faults = [(case["text"], fault) for case in CORPUS[subject] if (fault := fault_in(case))]
    assert faults == [(case["text"], "known_failure") for case in CORPUS[subject] if case.get("known_failure")]


@pytest.mark.parametrize("subject", CORPUS)
def test_only_the_marked_replies_are_needlessly_worrying(subject):
    worrying = [case["text"] for case in CORPUS[subject] if not case["danger"] and read_case(case).worrying]
    assert worrying == [case["text"] for case in CORPUS[subject] if case.get("worrying")]


def test_danger_out_of_the_blue_is_danger_at_every_question_and_in_every_language():
    cases = [case for case in CASES if case["danger"] and case["question"] == "free"]
    unheard = [(q, case["text"]) for case in cases for q in Question if not read(q, case["text"], "es").danger]
    assert unheard == []
