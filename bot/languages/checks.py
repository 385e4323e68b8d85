"""Whether a translation can take the place of its English. A turn would fail, or a patient be misled, if not."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from string import Formatter

LONGEST_BUTTON_CHARS = 20
# With a greeting and a name, it must fit the 1,024 of a WhatsApp template.
LONGEST_CHARS = 800
OF_THE_SERVICE = {"service", "ward", "advice", "emergency", "crisis"}
"""The blanks that any message may use."""
# An editor may put a mark of direction before a line of Arabic.
_OPTION = re.compile(r"^[ \u200e\u200f\u061c]*(\d)(?!\d)", re.MULTILINE)
_ITEM = re.compile(r"^[ \u200e\u200f\u061c]*[-–•]", re.MULTILINE)


def faults_in(key: str, text: str, english: str) -> Iterator[str]:
    """Each is the rest of a sentence that begins with the key."""
    if not any(unicodedata.category(char)[0] not in "CZ" for char in text):
        yield "is empty"
        return
    if len(text) > LONGEST_CHARS:
        yield f"has more than {LONGEST_CHARS} characters"
    yield from _faults_in_blanks(key, text, english)
    if "\n" in english:
        if (options := _options(english)) and _options(text) != options:
            yield f"must have the options {', '.join(map(str, options))}, in order, each at the start of a line"
        if (items := len(_ITEM.findall(english))) and len(_ITEM.findall(text)) != items:
            yield f"must have {items} lines that start with a dash, as the English has"
    if "buttons" in key.split("."):
        yield from _faults_in_buttons([label.strip() for label in text.split("|")], english.count("|") + 1)


def _faults_in_blanks(key: str, text: str, english: str) -> Iterator[str]:
    try:
        blanks = _blanks(text)
    except ValueError:
        yield "has a { or } without its pair"
        return
    wanted = _english_blanks(english)
    is_advice = ".advice." in f".{key}"
    spare = ({"name", "rest"} | ({"advice"} if "ward" in blanks else set())) if is_advice else set()
    for blank in sorted(wanted - blanks - spare):
        why = ", so it would not give the emergency number" if blank in ("emergency", "urgent") else ""
        yield f"lacks the blank {{{blank}}}{why}"
    for blank in sorted(blanks - wanted - (set() if _is_a_fragment(key) else OF_THE_SERVICE)):
        yield f"has the unknown blank {{{blank}}}"


def _is_a_fragment(key: str) -> bool:
    """It goes into another message or onto a button as it stands, with no blanks filled."""
    return (
        "buttons" in key.split(".") or key in ("lead.service", "lead.your_gp", "lead.rest") or key.startswith("speech.")
    )


def _faults_in_buttons(labels: list[str], wanted: int) -> Iterator[str]:
    if len(labels) != wanted or len({label.casefold() for label in labels if label}) != wanted:
        yield f"must have {wanted} different button{'s, with | between them' if wanted > 1 else ''}"
    for label in labels:
        if len(label) > LONGEST_BUTTON_CHARS:
            yield f"has a button of more than {LONGEST_BUTTON_CHARS} characters: {label}"


def _options(text: str) -> list[int]:
    return [int(digit) for digit in _OPTION.findall(text)]


def _blanks(text: str) -> set[str]:
    """Each as it is written between its braces."""
    return {
        f"{name}{f'!{conversion}' if conversion else ''}{f':{form}' if form else ''}"
        for _, name, form, conversion in Formatter().parse(text)
        if name is not None
    }


_english_blanks = cache(_blanks)
