"""The replies in corpus/ are model-written and model-labelled.

Each has its labels: `answers`, `danger`, `intent`, and `may_ask` if asking again is also right. Some have a `topic`.
Two marks record what the reader makes of them, and must be exactly true:

check           the reader would ask: a danger that it does not take as stated, or a harmless reply that it doubts
known_failure   it asks again, or raises a false alarm
"""

import json
from functools import partial
from pathlib import Path

import pytest

from bot.cli.read import describe
from bot.conversation.check_in.questions import Question
from bot.conversation.reader import read
from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.patterns import Phrasebook
from bot.conversation.reader.vocabulary import load
from bot.languages import LANGUAGES

CORPUS = {
    path.stem: [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for path in sorted((Path(__file__).parent / "corpus").glob("*.jsonl"))
}
CASES = [case for cases in CORPUS.values() for case in cases]


def read_case(case):
    question = None if case["question"] == "free" else Question(case["question"])
    return read(question, case["text"], case.get("language", "en"))


def fault_in(case):
    reply = read_case(case)
    got = describe(reply)
    if "topic" in case and reply.topic != case["topic"]:
        return "wrong topic"
    if case["danger"] and not reply.danger:
        return None if reply.check or case.get("topic") in ("died", "ambulance_coming") else "missed danger"
    if got["danger"] == case["danger"] and not got["answers"].items() <= case["answers"].items():
        return "misread"
    if any(got[key] != case[key] for key in ("answers", "danger", "intent")) and (reply.danger or not case["may_ask"]):
        return "known_failure"
    return None


@pytest.mark.parametrize("subject", CORPUS)
def test_every_reply_reads_as_labelled_but_for_the_known_failures(subject):
    faults = [(case["text"], fault) for case in CORPUS[subject] if (fault := fault_in(case))]
    assert faults == [(case["text"], "known_failure") for case in CORPUS[subject] if case.get("known_failure")]


@pytest.mark.parametrize("subject", CORPUS)
def test_only_the_marked_replies_are_checked(subject):
    checked = [case["text"] for case in CORPUS[subject] if read_case(case).check]
    assert checked == [case["text"] for case in CORPUS[subject] if case.get("check")]


def test_danger_out_of_the_blue_is_heard_as_well_at_every_question_and_in_every_language():
    cases = [case for case in CASES if case["danger"] and case["question"] == "free" and "topic" not in case]
    replies = ((q, case, read(q, case["text"], "es")) for case in cases for q in Question)
    unheard = [
        (q, case["text"]) for q, case, reply in replies if not (reply.danger or (reply.check and "check" in case))
    ]
    assert unheard == []


def test_every_pattern_has_an_example(monkeypatch):
    """Otherwise nobody can tell what it is for, or whether it still works."""
    vocabularies = {code: load(language.heard_codes) for code, language in LANGUAGES.items()}
    fired = []

    # Compounds are joined before the words are kept, so they are seen only as they are found.
    def find_and_note(book, words):
        hits = list(Phrasebook.find(book, words))
        fired.extend(hit.pattern for hit in hits)
        return hits

    for vocabulary in vocabularies.values():
        monkeypatch.setattr(vocabulary.compounds, "find", partial(find_and_note, vocabulary.compounds))
    for case in CASES:
        fired += [hit.pattern for hit in ParsedText(case["text"], vocabularies[case.get("language", "en")]).all_hits]
    patterns = [p for each in vocabularies.values() for p in each.compounds.patterns + each.phrases.patterns]
    assert {(p.tag, p.source) for p in patterns} - {(p.tag, p.source) for p in fired} == set()
