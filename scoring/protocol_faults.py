"""Saying what is wrong with a protocol file: the key, and the cause."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from tomllib import TOMLDecodeError
from typing import Any

from pydantic import ValidationError

_CAUSES = {
    "missing": "is missing",
    "enum": "must be {expected}",
    "literal_error": "must be {expected}",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "string_type": "must be a text in quotes",
    "string_too_long": "must have at most {max_length} characters",
    "tuple_type": "must be a list in [square brackets]. Each question starts with [[questions]]",
    "value_error": "{error}",
}
# Each is looked for in the parser's own words and the line.
_HINTS = {
    "\xa0": "Type its spaces again, as one of them is a non-breaking space",
    r"[“”‘’]": 'Use "straight quotes"',
    r"[=\[,] *\d\d?:\d\d(?!:)|[=\[,] *\d:": 'Write a time as "09:00" or 09:00:00',
    "Unclosed array": "Put a comma after each item of the list, and ] after the last",
    "Cannot overwrite": "A key is given twice. Start each question with [[questions]]",
    r"{[^}]*$": "Keep each { ... } on one line",
    r"= *[A-Za-z]": "Put words in quotes",
}


def in_syntax(error: TOMLDecodeError, text: str) -> str:
    """With the line itself, which shows the key."""
    place = re.search(r"at line (\d+)", str(error))
    if place is None:
        return str(error)
    line = text.split("\n")[int(place[1]) - 1].strip()[:120]
    said = f"{error}: {line}"
    return said + next((f". {hint}" for sign, hint in _HINTS.items() if re.search(sign, said)), "")


def in_values(error: ValidationError, schema: dict[str, Any]) -> Iterator[str]:
    for fault in error.errors():
        if fault["type"] == "extra_forbidden":
            cause = _not_ours(str(fault["loc"][-1]), schema)
        elif fault["type"] in _CAUSES:
            cause = _CAUSES[fault["type"]].format(**fault.get("ctx", {}))
        else:
            cause = fault["msg"]
        yield f"{_key(fault['loc'])}: {cause}"


def _key(path: Sequence[int | str]) -> str:
    """People count from 1: questions[1].options[2].level."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")


def _not_ours(key: str, schema: dict[str, Any]) -> str:
    known = {name for part in (schema, *schema["$defs"].values()) for name in part.get("properties", ())}
    if key in known:
        return "does not belong under this heading"
    near = get_close_matches(key.lower(), known, n=1, cutoff=0.7)
    return "is not a key of the protocol" + (f". Did you mean {near[0]}?" if near else "")
