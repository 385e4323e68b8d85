"""Who died, however a table says it. A column about death that cannot be read is refused, never passed over."""

import re
from collections.abc import Sequence

import numpy as np

from bot.exchange.cohorts import headings
from bot.exchange.cohorts.columns import Columns
from bot.exchange.cohorts.dates import holds_dates
from bot.exchange.tables.cells import Cell, cell_text, header_key, is_missing, parse_yes_no
from bot.exchange.tables.dates import is_date
from scoring.validation.data import DataError, Flags

DEAD = re.compile(r"(?:patient_)?(?:died|dead|death|deceased|rip|r_i_p|expired)(?:_(?:at|in|on)_\w+|_home)?")
ALIVE = re.compile(r"alive|living|survived")
TICKS = frozenset("x✓✔")
ADVICE = (
    " A death by day 28 counts as an event. Say how one is written, as in --death {!r}, or count admissions alone "
    "with --admission-only."
)


def death_columns(columns: Columns, outcome: str) -> list[str]:
    """The best evidence there is: columns that say whether, or else when, or else anything about a death."""
    names = [name for name in columns.names if name and name != columns.heading(outcome)]
    whether = [name for name in names if headings.says_whether_died(name) or headings.says_whether_alive(name)]
    # Our own, and any other that stops in time, overrules one that may run on.
    bounded = [name for name in whether if header_key(name) == "died_at_home"] or [
        name for name in whether if re.search(r"\d", name)
    ]
    names = list(filter(headings.could_hold_their_death, names))
    about = [name for name in names if headings.mentions_death(name)]
    return (
        bounded
        or whether + [name for name in names if name not in (*whether, *about) and _has_deaths(columns, name)]
        or [name for name in about if headings.says_when(name, headings.DEATH)]
        or about
    )


def who_died(columns: Columns, names: Sequence[str]) -> Flags:
    died = np.zeros(len(columns.rows), dtype=bool)
    for name in names:
        died |= _died(columns, name)
    return died


def as_stated(columns: Columns, stated: str) -> tuple[str, Flags]:
    """From --death, which is COLUMN or COLUMN=VALUE."""
    if columns.has(stated) or "=" not in stated:
        return columns.heading(stated), np.array(columns.read(stated, _is_death, _advice(stated)), dtype=bool)
    name, _, value = stated.rpartition("=")
    return columns.heading(name), columns.is_value(name, value)


def _died(columns: Columns, name: str) -> Flags:
    if headings.says_whether_died(name) or (headings.mentions_death(name) and holds_dates(columns, name)):
        return np.array(columns.read(name, _is_death, _advice(name)), dtype=bool)
    if headings.says_whether_alive(name) and not _has_deaths(columns, name):
        return np.array(columns.read(name, _is_not_alive, _advice(name)), dtype=bool)
    if not headings.mentions_death(name):
        return np.array(columns.read(name, _says_dead), dtype=bool)
    # A time that everyone has is the end of follow-up for those who lived.
    if headings.says_when(name, headings.DEATH) and not (times := columns.number(name)).known.all():
        return times.known
    raise DataError(f"{columns.name} has {name!r}, which does not say plainly who died by day 28.{_advice(name)}")


def _has_deaths(columns: Columns, name: str) -> bool:
    position = columns.names.index(name)
    return any(map(_says_dead, {row.cells[position] for row in columns.rows}))


def _says_dead(cell: Cell) -> bool:
    return isinstance(cell, str) and cell[:1].isalpha() and bool(DEAD.fullmatch(header_key(cell)))


def _says_alive(cell: Cell) -> bool:
    return bool(ALIVE.fullmatch(header_key(cell_text(cell))))


def _is_death(cell: Cell) -> bool:
    if is_missing(cell) or _says_alive(cell):
        return False
    return _says_dead(cell) or cell_text(cell).strip().casefold() in TICKS or is_date(cell) or bool(parse_yes_no(cell))


def _is_not_alive(cell: Cell) -> bool:
    return not _says_alive(cell) and parse_yes_no(cell) is False


def _advice(name: str) -> str:
    return ADVICE.format(f"{name}=VALUE")
