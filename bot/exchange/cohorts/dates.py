"""A table's dates as day numbers. Whether the day or the month comes first is asked only if it matters."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from bot.exchange.cohorts.columns import Columns
from bot.exchange.cohorts.headings import mentions_date
from bot.exchange.tables.cells import Cell, CellError, cell_text, is_missing
from bot.exchange.tables.dates import DateOrder, is_date, parse_date
from scoring.validation.data import DataError, Floats

Result = TypeVar("Result", bound=NDArray[Any])

EARLIEST_DATE = date(1990, 1, 1)
CELLS_LOOKED_AT = 20


def today() -> date:
    return datetime.now(UTC).date()


def holds_dates(columns: Columns, name: str) -> bool:
    """A spreadsheet's date is a plain number, which counts only under a heading that says so."""
    position = columns.names.index(name)
    filled = (row.cells[position] for row in columns.rows if not is_missing(row.cells[position]))
    cells = [cell for cell, _ in zip(filled, range(CELLS_LOOKED_AT), strict=False)]
    dates = [
        is_date(cell) and (mentions_date(name) or not cell_text(cell).replace(".", "", 1).isdecimal()) for cell in cells
    ]
    return 2 * sum(dates) > len(dates)


def read_dates(columns: Columns, name: str, order: DateOrder, *, strict: bool = True) -> Floats:
    """NaN where missing, and unless `strict` where it is no date."""
    parse = partial(parse_date, order=order, earliest=EARLIEST_DATE, latest=today())

    def ordinal(cell: Cell) -> int | None:
        try:
            day = parse(cell)
        except CellError:
            if strict:
                raise
            return None
        return day.toordinal() if day else None

    return np.array(columns.read(name, ordinal), dtype=float)


def in_either_order(columns: Columns, work_out: Callable[[DateOrder], Result]) -> Result:
    """What follows from the dates, in the order that the user gave or else in every order that can read them."""
    results, errors = [], []
    for order in [columns.date_order] if columns.date_order else DateOrder:
        try:
            results.append(work_out(order))
        except DataError as error:
            errors.append(str(error))
    if not results:
        raise DataError(" ".join(dict.fromkeys(errors)))
    if not np.array_equal(results[0], results[-1], equal_nan=True):
        raise DataError(f"The dates in {columns.name} could have the day or the month first. Give --date-order.")
    return results[0]


def date_columns(columns: Columns, is_wanted: Callable[[str], bool]) -> list[str]:
    return [name for name in columns.names if name and is_wanted(name) and holds_dates(columns, name)]
