"""A table's columns as the statistics take them. A cell that cannot be read stops the run, and is named."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from unicodedata import normalize

import numpy as np

from bot.exchange.scores.score_headings import column_names, columns_named, fields_named, without_place
from bot.exchange.scores.score_values import HOSPITAL_FIELDS
from bot.exchange.tables.cells import (
    Cell,
    CellError,
    cell_text,
    header_key,
    is_missing,
    parse_number,
    parse_sex,
    parse_yes_no,
    quoted,
)
from bot.exchange.tables.dates import DateOrder
from bot.exchange.tables.table import Row
from scoring.answers import SCALES
from scoring.inputs import MISSING_CODES, MISSING_COUNT_CODE, Measure
from scoring.validation.data import DataError, Flags, Floats, T, Variable

MOST_LISTED = 20
POINTS = (1, 2, 3)
FEWEST_TO_JUDGE_A_CODE = 20
FAR_RANGES = 2
# As in "8.2 mmol/L" and "70 kg", but not "60-70", "2a" or "4 West".
WITH_UNIT = re.compile(r"[+-]?\d[\d.,]*(?: ?(?:%|°[CF]|[^\s\d]*/[^\s\d]+)| [a-zµ][^\s\d]{0,4})")


@dataclass(frozen=True)
class Columns:
    name: str
    header: Sequence[str]
    rows: Sequence[Row]
    decimal_comma: bool = False
    placeholders: dict[str, int] = field(default_factory=dict)
    """How many numbers, in each column read so far, were taken as not measured."""
    date_order: DateOrder | None = None
    notes: list[str] = field(default_factory=list)
    """Sentences for the report, on who is not among these rows."""

    @cached_property
    def names(self) -> list[str]:
        return column_names(self.header)

    def has(self, name: str) -> bool:
        return bool(self._named(name))

    def heading(self, name: str) -> str:
        """The file's own spelling."""
        found = self._named(name)
        if not found:
            raise DataError(f"{self.name} has no column {name!r}. It has {_listed(self.names)}.")
        if len(found) > 1:
            raise DataError(
                f"{self.name} has {len(found)} columns headed {name!r}. Rename all but one, or in an option "
                f"call them {_listed(found)}."
            )
        return found[0]

    def read(self, name: str, parse: Callable[[Cell], T], advice: str = "") -> list[T]:
        heading = self.heading(name)
        position, cached = self.names.index(heading), lru_cache(maxsize=4096, typed=True)(parse)
        values = []
        for row in self.rows:
            try:
                values.append(cached(row.cells[position]))
            except CellError as error:
                raise DataError(f"{self.name}, row {row.number}, {heading!r}: {error}.{advice}") from error
        return values

    def number(self, name: str) -> Variable:
        heading, values = self.heading(name), np.array(self.read(name, self._number), dtype=float)
        if (unmeasured := _placeholders(without_place(heading), values) | _far_codes(values)).any():
            values[unmeasured] = np.nan
            self.placeholders[heading] = int(unmeasured.sum())
        return Variable(heading, values)

    def yes_no(self, name: str, advice: str = "") -> Floats:
        return np.array(self.read(name, parse_yes_no, advice), dtype=float)

    def is_value(self, name: str, value: str) -> Flags:
        words = self.read(name, _word)
        if _word(value) not in words:
            raise DataError(f"No patient's {name!r} is {value!r}. The column has {_listed(_distinct(words))}.")
        return np.asarray(np.array(words, dtype=object) == _word(value))

    def events(self, name: str, event: Sequence[str], non_event: Sequence[str]) -> Floats:
        """This one column as 1, 0, or NaN for unknown."""
        if not event:
            return self.yes_no(name, " Say which value is the event with --event.")
        words = self.read(name, _word)
        found = _distinct(words)
        events, others = {_word(each) for each in event}, {_word(each) for each in non_event}
        for value in (*event, *non_event):
            self.is_value(name, value)
        if events & others:
            raise DataError("A value cannot be both the event and not the event.")
        if not others and len(others := set(found) - events) > 1:
            raise DataError(
                f"{name!r} also has {_listed(sorted(others, key=str))}. Say with --non-event which of these "
                "mean that the event did not happen. The rest will count as unknown."
            )
        return np.array([1 if word in events else 0 if word in others else np.nan for word in words])

    def categories(self, name: str) -> Variable:
        """Whatever the capitals. The mildest answer on a scale comes first, or else the commonest."""
        texts = self.read(name, _text)
        for parse, spell in ((parse_yes_no, lambda yes: "yes" if yes else "no"), (parse_sex, str)):
            with suppress(CellError):
                spelt = {text: spell(parse(text)) for text in set(texts) if text}
                texts = [text and spelt[text] for text in texts]
        spellings: dict[str, str] = {}
        labels = [text and spellings.setdefault(text.casefold(), text) for text in texts]
        counts = Counter(label for label in labels if label)
        order = ["no", *SCALES.get(header_key(name), ["none"])]
        ranks = {answer: rank for rank, answer in enumerate(order)}
        found = sorted(counts, key=lambda each: (ranks.get(header_key(each), len(ranks)), -counts[each], each))
        positions = {label: position for position, label in enumerate(found)}
        values = np.array([positions[label] if label else np.nan for label in labels], dtype=float)
        return Variable(self.heading(name), values, tuple(found), ordered=header_key(name) in SCALES)

    def variable(self, name: str) -> Variable:
        """Numbers if most of its cells are, so that a typing slip is reported and not made a category."""
        numeric = [found for found in self.read(name, self._is_number) if found is not None]
        if 2 * sum(numeric) <= len(numeric):
            return self.categories(name)
        number = self.number(name)
        is_flag = set(np.unique(number.values[number.known])) == {0, 1} and number.name not in self.placeholders
        return self.categories(name) if is_flag else number

    def _named(self, name: str) -> list[str]:
        alike = (index for index, each in enumerate(self.header) if header_key(each) == header_key(name))
        return [self.names[index] for index in columns_named(name, self.header) or alike]

    def _number(self, cell: Cell) -> float | None:
        if isinstance(cell, str) and cell.endswith("%"):
            raise CellError(f"{quoted(cell)} has a percent sign: write a risk of 12% as 0.12")
        if isinstance(cell, str) and WITH_UNIT.fullmatch(cell):
            raise CellError(f"{quoted(cell)} is not a number: put its unit in the heading")
        return parse_number(cell, decimal_comma=self.decimal_comma)

    def _is_number(self, cell: Cell) -> bool | None:
        if is_missing(cell):
            return None
        return _as_number(text := cell_text(cell)) is not None or bool(WITH_UNIT.fullmatch(text))


def _placeholders(heading: str, values: Floats) -> Flags:
    """Where a column headed as a score's input, with or without its unit, holds a number that means missing."""
    fields = fields_named(heading, HOSPITAL_FIELDS)
    units = [(each.input, each.unit) for each in fields if isinstance(each.input, Measure) and each.unit]
    numbers = np.unique(values[~np.isnan(values)]).tolist() if units else []
    codes = [number for number in numbers if all(measure.is_placeholder(number, unit) for measure, unit in units)]
    found = np.isin(values, codes)
    if not codes or not (results := values[~found & ~np.isnan(values)]).size:
        return found
    # Under such a heading there may be a flag, or NEWS2's points for the pulse, where 0 is a real answer.
    middle = float(np.median(results))
    measured = any(measure.low <= unit.to_standard(middle) <= measure.high for measure, unit in units)
    return found if measured and not np.isin(results, POINTS).all() else found & (values != 0)


def _far_codes(values: Floats) -> Flags:
    """Whatever the heading: a code such as 999 that lies far from the rest, or is below 0 where nothing else is."""
    coded = np.isin(values, [*MISSING_CODES, MISSING_COUNT_CODE])
    rest = values[~coded & ~np.isnan(values)]
    if len(rest) < FEWEST_TO_JUDGE_A_CODE or (low := rest.min()) == (high := rest.max()):
        return np.zeros(len(values), dtype=bool)
    far = np.maximum(low - values, values - high) > FAR_RANGES * (high - low)
    # A scale can run -1, 0, 1.
    return np.asarray(coded & (far | ((values < 0) & (low >= 0) & (low - values > 1))))


def _as_number(text: str) -> float | None:
    try:
        return parse_number(text.replace(",", ".", 1) if text.count(",") == 1 and "." not in text else text)
    except CellError:
        return None


def _text(cell: Cell) -> str | None:
    return None if is_missing(cell) else " ".join(normalize("NFKC", cell_text(cell)).split())


def _word(cell: Cell) -> str | None:
    """One spelling for a value: Poor and POOR, or 2 and 2.0."""
    text = _text(cell)
    return text and (text.casefold() if (number := _as_number(text)) is None else cell_text(number))


def _distinct(words: Sequence[str | None]) -> list[str | None]:
    return sorted(set(words) - {None}, key=str)


def _listed(values: Sequence[str | None]) -> str:
    shown = ", ".join(quoted(value) for value in values[:MOST_LISTED] if value)
    return (shown or "nothing") + (" and more" if len(values) > MOST_LISTED else "")
