"""The bases of the models that validate requests, serialise answers and make the OpenAPI description."""

from collections.abc import Sequence
from typing import Annotated, Any, Generic, TypeVar
from urllib.parse import urlencode

from flask import request
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from bot.store.sql import LARGEST_ID, Record
from bot.web.ids import Id

# Building a model waits for its first use, so a process that only answers Twilio never pays for it.
STRICT = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, defer_build=True)

# JSON has one kind of number, so 96.0 is as whole as 96.
WHOLE = BeforeValidator(lambda value: int(value) if isinstance(value, float) and value.is_integer() else value)

_TEXTS = BeforeValidator(lambda stored: [reason["text"] for reason in stored])
Reasons = Annotated[list[str], _TEXTS, Field(description="The most urgent first")]
Risk = Annotated[float, Field(ge=0, le=1), AfterValidator(lambda risk: round(risk, 6))]


class RequestBody(BaseModel):
    model_config = STRICT


class Versioned(RequestBody):
    version: Annotated[Id, WHOLE] | None = Field(
        None, description="The version that you last read. If it has changed, the answer is 409"
    )


class PageQuery(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    limit: int = Field(100, ge=1, le=500)
    after: int = Field(0, ge=0, le=LARGEST_ID, description="The last id of the page before")

    @property
    def reach(self) -> int:
        """How many rows to fetch: one more than the page shows whether another follows."""
        return self.limit + 1


class ResponseBody(BaseModel):
    model_config = ConfigDict(defer_build=True, from_attributes=True, json_schema_serialization_defaults_required=True)


Item = TypeVar("Item")


class Page(ResponseBody, Generic[Item]):
    items: list[Item]
    next: str | None = Field(None, description="The path of the next page, or null on the last")


def page_of(found: Sequence[Record], query: PageQuery, key: str = "id") -> tuple[Sequence[Record], str | None]:
    """The rows, and the path of the next page. Going by key never repeats or skips a row when others are added."""
    rows = found[: query.limit]
    if len(found) == len(rows):
        return rows, None
    onward: dict[str, Any] = request.args.to_dict(flat=False) | {"after": getattr(rows[-1], key)}
    return rows, f"{request.path}?{urlencode(onward, doseq=True)}"
