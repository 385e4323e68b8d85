"""One page of a long list."""

from dataclasses import dataclass
from math import ceil
from typing import Self
from urllib.parse import urlencode

from flask import request

PAGE_SIZE = 50


@dataclass(frozen=True, slots=True)
class Pagination:
    total: int
    number: int
    size: int

    @classmethod
    def requested(cls, total: int, size: int = PAGE_SIZE) -> Self:
        """A page past the end gives the last, as a list can shrink while somebody reads it."""
        return cls(total, max(1, min(request.args.get("page", 1, type=int), ceil(total / size))), size)

    @property
    def start(self) -> int:
        return (self.number - 1) * self.size

    @property
    def end(self) -> int:
        return min(self.start + self.size, self.total)

    def link(self, step: int) -> str:
        return "?" + urlencode({**request.args, "page": self.number + step})
