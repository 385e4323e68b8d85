"""Reading the small forms on the staff, rota and audit pages."""

from collections.abc import Mapping
from datetime import datetime
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from bot.services.errors import Refused

# Outside these a year is a slip of the finger.
EARLIEST, LATEST = datetime(2020, 1, 1), datetime(2100, 1, 1)  # noqa: DTZ001
M = TypeVar("M", bound=BaseModel)


def read(model: type[M], typed: Mapping[str, str]) -> M:
    """A field left blank is absent. The fault for a field is its description."""
    try:
        return model.model_validate({name: value.strip() for name, value in typed.items() if value.strip()})
    except ValidationError as error:
        names = (str(fault["loc"][0]) for fault in error.errors())
        raise Refused({name: str(model.model_fields[name].description) for name in names}) from None
