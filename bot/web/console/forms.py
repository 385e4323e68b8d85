"""Reading what was typed into a form. Each fault is raised under its field's name."""

import re
from collections.abc import Collection
from datetime import date
from enum import StrEnum
from typing import Any, TypeVar

from flask import abort, request

from bot.services.errors import Conflict, NotFound, Refused
from scoring.answers import RANGES, SCALES, Answers, DangerSign

E = TypeVar("E", bound=StrEnum)


def text(name: str) -> str:
    return request.form.get(name, "").strip()


def version() -> int:
    """Of the patient or alert, as it was when the form was drawn."""
    seen = request.form.get("version", type=int)
    return abort(400) if seen is None else seen


def day(name: str) -> date:
    try:
        return date.fromisoformat(text(name))
    except ValueError:
        raise Refused({name: "must be a real date, such as 2027-01-31" if text(name) else "is required"}) from None


def whole_number(name: str) -> int | None:
    typed = text(name).removesuffix("%").strip()
    if typed and not re.fullmatch(r"[0-9]{1,9}", typed):
        raise Refused({name: "must be a whole number"})
    return int(typed) if typed else None


def choice(name: str, options: type[E]) -> E | None:
    return _option(name, text(name), options) if text(name) else None


def _option(name: str, typed: str, options: type[E]) -> E:
    try:
        return options(typed)
    except ValueError:
        raise Refused({name: "must be one of the choices"}) from None


def answers(names: Collection[str]) -> Answers:
    given: dict[str, Any] = {}
    faults: dict[str, str] = {}
    for name in names:
        try:
            given[name] = _answer(name)
        except Refused as refusal:
            faults |= refusal.faults
    if faults:
        raise Refused(faults)
    if given.get("signs"):
        given["danger"] = True
    return Answers(**given)


def _answer(name: str) -> object:
    if name == "signs":
        return tuple(_option(name, sign, DangerSign) for sign in dict.fromkeys(request.form.getlist(name)))
    if not text(name):
        return None
    if name == "danger":
        return text(name) != "no"
    if name in SCALES:
        return choice(name, SCALES[name])
    value = _decimal(name) if name == "temperature" else whole_number(name)
    low, high = RANGES[name]
    if value is None or not low <= value <= high:
        raise Refused({name: f"must be from {low} to {high}"})
    return value


def _decimal(name: str) -> float:
    if not re.fullmatch(r"[0-9]+([.,][0-9]+)?", text(name)):
        raise Refused({name: "must be a number, such as 37.5"})
    return float(text(name).replace(",", "."))


def status_of(refusal: Refused) -> int:
    return 404 if isinstance(refusal, NotFound) else 409 if isinstance(refusal, Conflict) else 400


def argument(name: str, allowed: Collection[str], default: str) -> str:
    """From the address. An unknown one is refused, so that a mistyped filter never passes for a true list."""
    given = request.args.get(name) or default
    return given if given == default or given in allowed else abort(400)
