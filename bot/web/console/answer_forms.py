"""The forms on which staff enter a patient's answers."""

import re
from functools import partial
from typing import Annotated, Any

from flask import request
from pydantic import BeforeValidator, create_model

from bot.web.forms import CHOICE, Form, text, whole_number
from scoring.answers import ANSWER_NAMES, RANGES, SCALES, Answers, DangerSign

OWN = "own."


def _measurement(name: str, typed: str) -> float:
    value = _decimal(typed) if name == "temperature" else whole_number(typed)
    low, high = RANGES[name]
    if value is None or not low <= value <= high:
        raise ValueError(f"must be from {low} to {high}")
    return value


def _decimal(typed: str) -> float:
    if not re.fullmatch(r"[0-9]+([.,][0-9]+)?", typed):
        raise ValueError("must be a number, such as 37.5")
    return float(typed.replace(",", "."))


_FIELDS: dict[str, Any] = {
    "danger": (Annotated[bool | None, BeforeValidator(lambda typed: typed != "no")], None),
    "signs": Annotated[list[DangerSign], CHOICE],
    **{name: (Annotated[scale | None, CHOICE], None) for name, scale in SCALES.items()},
    **{name: (Annotated[int | float | None, BeforeValidator(partial(_measurement, name))], None) for name in RANGES},
}
CheckIn = create_model("CheckIn", __base__=Form, **{name: _FIELDS[name] for name in ANSWER_NAMES})
NewCheckIn = create_model("NewCheckIn", __base__=CheckIn, no_repeat=(bool, False))
FirstAssessment = create_model(
    "FirstAssessment", __base__=Form, breathlessness=_FIELDS["breathlessness"], fever=_FIELDS["fever"]
)


def own_chosen() -> dict[str, str | None]:
    """The option ticked for each of the service's own questions that the form had, with None for "Not asked"."""
    fields = (field for field in request.form if field.startswith(OWN))
    return {field.removeprefix(OWN): text(field) or None for field in fields}


def answers(**given: Any) -> Answers:
    """From the fields of either form. Ticking any danger sign answers the danger question too."""
    if signs := tuple(dict.fromkeys(given.pop("signs", ()))):
        given |= {"signs": signs, "danger": True}
    return Answers(**given)
