"""What every part of the protocol file has in common."""

import re
from datetime import time
from itertools import pairwise
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, field_validator


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _not_true_or_false(cls, value: object) -> object:
        """Pydantic would take them for 1 and 0."""
        if isinstance(value, bool):
            raise ValueError("cannot be true or false")
        return value

    def require_rising(self, *names: str) -> Self:
        present = [name for name in names if getattr(self, name) is not None]
        for lower, upper in pairwise(present):
            if getattr(self, lower) >= getattr(self, upper):
                raise ValueError(f"{lower} must be less than {upper}")
        return self


def _on_the_clock(value: object) -> object:
    """Pydantic would take 8 for eight seconds after midnight, and would refuse "8:00"."""
    if isinstance(value, int | float) or (isinstance(value, str) and not re.match(r"\d\d?:\d\d(?! ?[ap]m)", value)):
        raise ValueError("must be a time of day on the 24-hour clock, such as 08:00:00")
    return f"0{value}" if isinstance(value, str) and value[1] == ":" else value


TimeOfDay = Annotated[time, BeforeValidator(_on_the_clock)]
