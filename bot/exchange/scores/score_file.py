"""Scoring a table, a row at a time. A bad row gets a note and no score, and the rest go on."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice

from bot.exchange.scores.score_columns import doubt, heading_key, match_columns
from bot.exchange.scores.score_layout import Layout
from bot.exchange.scores.score_values import Field, fields_of, put
from bot.exchange.tables.cells import Cell, cell_text, header_key, is_missing, quoted
from bot.exchange.tables.table import LOOK_AHEAD_ROWS, Row, Table
from bot.exchange.tables.writing import inert
from scoring.inputs import Choice, InputError, Value
from scoring.score import NotApplicableError, ScoreModel, Values


class ScoredTable:
    def __init__(self, model: ScoreModel, table: Table, layout: Layout) -> None:
        """Raises ColumnError. `warnings` is complete at once, and `counts` when `rows` has run out."""
        self.warnings: list[str] = []
        self.counts: Counter[str] = Counter()
        self._model, self._table, self._layout = model, table, layout
        self._first = list(islice(table.rows, LOOK_AHEAD_ROWS))
        columns = match_columns(table.header, fields_of(model.inputs), layout.headings, set(layout.constants))
        if respelt := [
            f"{table.header[index]!r} as {field.name}"
            for index, field in columns
            if field.name not in (heading_key(table.header[index]), *layout.headings)
        ]:
            self.warnings.append(f"reading {', '.join(respelt)}")
        self._columns = [(index, field, self._reader(index, field)) for index, field in columns]

        found = {field.input.name for _, field in columns} | set(layout.constants)
        assumed = {name: value for name, value in model.defaults.items() if name not in found}
        self._constants = {**assumed, **layout.constants}
        self.warnings += [f"no column for {name}, so it is {value}" for name, value in assumed.items()]
        if absent := [each.name for each in model.scored if each.name not in found | set(assumed)]:
            self.warnings.append(f"no column for {', '.join(absent)}. Name one with --column INPUT=HEADING")

    @property
    def header(self) -> list[str]:
        added = [*self._model.gives, "note"]
        kept = list(self._table.header)
        for index, heading in enumerate(kept):
            while header_key(heading) in added or (heading != kept[index] and heading in kept):
                heading = f"input_{heading}"
            kept[index] = heading
        return [*map(inert, kept), *added]

    def rows(self) -> Iterator[list[str]]:
        for row in chain(self._first, self._table.rows):
            yield [*map(inert, row.cells), *self._added(row)]

    def _added(self, row: Row) -> list[str]:
        fault = row.fault
        if not fault:
            try:
                score = self._model.score_checked(self._values(row.cells))
            except (InputError, NotApplicableError) as error:
                fault = str(error)
        if fault:
            self.counts["not scored"] += 1
            return [*("" for _ in self._model.gives), f"not scored: {fault}"]
        self.counts["scored" if score.lowest == score.highest else "given a range"] += 1
        points, risk, band = score.certain
        texts = {
            "points": "" if points is None else str(points),
            "risk": "" if risk is None else f"{risk:.6f}",
            "band": band or "",
        }
        return [*map(texts.__getitem__, self._model.gives), score.note]

    def _values(self, cells: list[Cell]) -> Values:
        values = dict(self._constants)
        faults: dict[str, str] = {}
        for index, field, read in self._columns:
            try:
                put(values, field, read(cells[index]))
            except InputError as error:
                faults |= error.faults
        if faults:
            raise InputError(faults)
        return values

    def _reader(self, index: int, field: Field) -> Callable[[Cell], Value]:
        codes, decimal_comma = self._layout.codes.get(field.name, {}), self._table.decimal_comma
        refusal = self._refusal(index, field)

        @lru_cache(maxsize=8192, typed=True)
        def read(cell: Cell) -> Value:
            if codes:
                if (text := cell_text(cell).casefold()) in codes:
                    return field.read(codes[text])
                # Once a file has its own numbers for the choices, ours no longer hold.
                if isinstance(field.input, Choice) and text.isdigit() and _renumbered(codes):
                    raise InputError({field.name: f"{quoted(cell)} is not one of {', '.join(codes)}"})
            value = field.read(cell, decimal_comma=decimal_comma)
            if refusal and value is not None:
                raise InputError({field.name: f"{cell_text(cell)} is doubtful, as {refusal}"})
            return value

        return read

    def _refusal(self, index: int, field: Field) -> str | None:
        if field.name in self._layout.trusted:
            return None
        codes = self._layout.codes.get(field.name, {})
        cells = [row.cells[index] for row in self._first if not row.fault]
        cells = [cell for cell in cells if cell_text(cell).casefold() not in codes]
        why, sure = doubt(field, cells, self._table.decimal_comma) or (None, False)
        if why:
            for_unit = f"Give its real unit with --column, or confirm it with --trust {field.name}"
            fix = "Say what the codes mean with --code" if isinstance(field.input, Choice) else for_unit
            self.warnings.append(f"{self._table.header[index]!r}: {why}. {fix}")
        return why if sure else None


def _renumbered(codes: Mapping[str, str]) -> bool:
    return any(code.isdigit() and not is_missing(meaning) for code, meaning in codes.items())
