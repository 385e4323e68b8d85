"""Dates as people type them and as spreadsheets store them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from enum import StrEnum

from bot.exchange.tables.cells import Cell, CellError, cell_text, is_missing, quoted

MONTH_FIRST_REGIONS = frozenset({"US", "AS", "GU", "MP", "PR", "VI", "FM", "MH", "PW", "PH"})
MONTH_NAMES = "january february march april may june july august september october november december"
MONTHS = {name[:size]: n for n, name in enumerate(MONTH_NAMES.split(), 1) for size in (3, 4, len(name))}
EXCEL_EPOCH = date(1899, 12, 30)

TIME_OF_DAY = re.compile(r"(?:,? (?:at )?|t)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[+-]\d\d:?\d\d)?$")
FILLER = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b|\bof\b")
# Five digits reach back to 1927. Fewer could as well be a year or an age.
SERIAL = re.compile(r"([1-9]\d{4})(?:[.,]\d+)?")
PACKED = re.compile(r"(\d{8})(?:\.0)?")


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"

    @classmethod
    def of_region(cls, region: str) -> "DateOrder":
        return cls.MONTH_FIRST if region in MONTH_FIRST_REGIONS else cls.DAY_FIRST

    @property
    def other(self) -> "DateOrder":
        return DateOrder.DAY_FIRST if self is DateOrder.MONTH_FIRST else DateOrder.MONTH_FIRST


class OtherOrder(CellError):
    """It is a date only if the day and the month change places."""


def parse_date(cell: Cell, order: DateOrder, earliest: date, latest: date) -> date | None:
    """`earliest` and `latest` serve only to settle the century of a two-digit year."""
    if isinstance(cell, date):
        return cell.date() if isinstance(cell, datetime) else cell
    if is_missing(cell):
        return None
    text = TIME_OF_DAY.sub("", " ".join(cell_text(cell).casefold().split()))
    if serial := SERIAL.fullmatch(text):
        return EXCEL_EPOCH + timedelta(days=int(serial[1]))
    parts = _parts(text)
    days = list(_readings(parts, order))
    if not days and any(_readings(parts, order.other)):
        raise OtherOrder(f"{quoted(cell)} is a {order.other} date")
    if not days:
        raise CellError(f"{quoted(cell)} is not a date. Write it like 25 Mar 1960")
    possible = [day for day in days if earliest <= day <= latest]
    if len(possible) > 1:
        raise CellError(f"{quoted(cell)} could be in {days[0].year} or {days[1].year}: write the year in four digits")
    return possible[0] if possible else min(days, key=lambda day: abs(day - latest))


def _parts(text: str) -> list[str]:
    if packed := PACKED.fullmatch(text):
        digits = packed[1]
        year_last = digits[4:6] in ("19", "20")  # Neither is a month.
        return [digits[:2], digits[2:4], digits[4:]] if year_last else [digits[:4], digits[4:6], digits[6:]]
    return re.findall(r"[0-9]+|[^\s0-9,./'’\\–-]+", FILLER.sub(" ", text))


def _readings(parts: list[str], order: DateOrder) -> Iterator[date]:
    """One date, or one in each century."""
    if len(parts) != 3:
        return
    if len(parts[0]) == 4 and parts[0].isdigit():
        year, month, day = parts
    elif parts[0] in MONTHS or (order is DateOrder.MONTH_FIRST and parts[1] not in MONTHS):
        month, day, year = parts
    else:
        day, month, year = parts
    for century in {2: (1900, 2000), 4: (0,)}.get(len(year), ()):
        with suppress(ValueError, OverflowError):
            yield date(century + int(year), MONTHS.get(month) or int(month), int(day))
