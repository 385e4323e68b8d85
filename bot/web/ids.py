"""The id of a row, in an address and in a field. Neither lets through one that would overflow in the database."""

from typing import Annotated

from pydantic import Field
from werkzeug.routing import BaseConverter

from bot.store.sql import LARGEST_ID

# One fewer than LARGEST_ID has, so that the pattern alone decides. If `to_python` refused a number, Werkzeug would
# not try the next route, and the API would answer before it had checked the token.
MOST_DIGITS = len(str(LARGEST_ID)) - 1

Id = Annotated[int, Field(ge=1, le=LARGEST_ID)]


class IdConverter(BaseConverter):
    """`<id:patient_id>` in a route."""

    regex = f"[1-9][0-9]{{0,{MOST_DIGITS - 1}}}"

    def to_python(self, value: str) -> int:
        return int(value)
