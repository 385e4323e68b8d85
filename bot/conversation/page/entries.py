"""Reading a form. Whatever is plain is taken, whatever else is wrong with it.

A box that holds more than a number is read as a text would be.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bot.conversation.check_in.questions import ASKED_BY, MEASUREMENTS, OXYGEN, Question
from bot.conversation.reader import read
from bot.conversation.reader.reply import Intent, Reply
from bot.languages import ENGLISH, LANGUAGES
from scoring.answers import RANGES, SCALES, Answers, by_name
from scoring.own_questions import OwnQuestion

YES_OR_NO = {"yes": True, "no": False}
MOST_CHARS = 100
# What the reader knows each number by.
LABELS = dict.fromkeys(OXYGEN, "oxygen") | {name: name.replace("_", " ") for name in RANGES.keys() - set(OXYGEN)}

_DECIMAL_POINTS = str.maketrans(dict.fromkeys("٫،。", "."))
_PLAIN = re.compile(r"[0-9]+(?:[.,][0-9]+)? ?[%٪]?")


@dataclass(frozen=True, slots=True)
class Entries:
    answers: Answers
    consent: bool | None = None
    skipped: frozenset[Question] = frozenset()
    faulty: frozenset[str] = frozenset()
    """The fields whose value cannot be used."""
    doubtful: frozenset[str] = frozenset()
    """Those boxes among them that hold a number."""
    held_back: frozenset[str] = frozenset()
    """A pulse that may be the oxygen, typed in the wrong box."""
    words: tuple[Reply, ...] = ()
    """What else the boxes say."""
    as_typed: str = ""
    """The boxes, for staff to read, if any is more than a number that we have filed."""
    form: Mapping[str, str] = field(default_factory=dict)

    def with_own_answers(self, questions: Iterable[OwnQuestion]) -> "Entries":
        """An option is sent back in words, so one that the protocol has since moved is not taken for another."""
        chosen = filter(None, (own.answer(self.form.get(own_field(own.name), "")) for own in questions))
        return replace(self, answers=replace(self.answers, own=by_name(*self.answers.own, *chosen)))


def own_field(name: str) -> str:
    return f"own_{name}"


def skip_field(question: Question) -> str:
    return f"skip_{question}"


def read_form(form: Mapping[str, str], language: str) -> Entries:
    """Each field has the name of the answer that it fills."""
    typed = {name: text for name in ("danger", *SCALES, *RANGES) if (text := form.get(name, "").strip()[:MOST_CHARS])}
    boxes = {name: _in_ascii_digits(typed[name]) for name in RANGES if name in typed}
    values = {name: _option(name, text) for name, text in typed.items() if name not in boxes}
    skipped = {each for each in MEASUREMENTS if form.get(skip_field(each)) and not _has_entry(each, typed)}
    words = []
    for name, text in boxes.items():
        values[name], said = _box(name, text, language)
        words += [said] if said else []
        if name == "spo2" and "pulse" not in boxes and said and said.answers.pulse and values[name]:
            values["pulse"] = said.answers.pulse
        if said and said.intent is Intent.SKIP and values[name] is None:
            del values[name]
            skipped |= {ASKED_BY[name]} if name != "pulse" else set()
    faulty = frozenset(name for name, value in values.items() if value is None)
    doubtful = frozenset(name for name in faulty if any(map(str.isdigit, boxes.get(name, ""))))
    low, high = RANGES["spo2"]
    held_back = frozenset(["pulse"] if "spo2" in doubtful and low <= (values.get("pulse") or 0) <= high else [])
    values["signs"] = tuple(dict.fromkeys(sign for said in words for sign in said.answers.signs))
    answers = Answers(**{name: value for name, value in values.items() if name not in held_back})
    labelled = (f"{LANGUAGES[ENGLISH].wording[f'answer.{name}']}: {typed[name]}" for name in boxes)
    as_typed = "\n".join(labelled) if words or doubtful else ""
    consent = YES_OR_NO.get(form.get("consent", ""))
    return Entries(answers, consent, frozenset(skipped), faulty, doubtful, held_back, tuple(words), as_typed, form)


def _has_entry(question: Question, typed: Mapping[str, str]) -> bool:
    return question.answer in typed or (question is Question.OXIMETER and "spo2_repeat" in typed)


def _option(name: str, text: str) -> Any:
    if name == "danger":
        return YES_OR_NO.get(text)
    return next((option for option in SCALES[name] if option == text), None)


def _box(name: str, text: str, language: str) -> tuple[float | None, Reply | None]:
    """Its number, and what it says if it is not only a number."""
    labelled = read(ASKED_BY[name], f"{LABELS[name]} {text}", language)
    value = getattr(labelled.answers, "spo2" if name == "spo2_repeat" else name)
    if _PLAIN.fullmatch(text):
        return value, None
    return value, labelled if value else read(ASKED_BY[name], text, language)


def _in_ascii_digits(text: str) -> str:
    """And without the marks of direction that a right-to-left keyboard adds."""
    text = unicodedata.normalize("NFKC", text).translate(_DECIMAL_POINTS)
    return "".join(str(unicodedata.decimal(char, char)) for char in text if unicodedata.category(char) != "Cf")
