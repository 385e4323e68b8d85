"""Each row of a table as a check-in, read as `recap score` reads it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.exchange.cohorts.columns import Columns
from bot.exchange.scores.score_headings import field_name, without_place
from bot.exchange.scores.score_values import Field, fields_of
from bot.exchange.tables.cells import Cell, CellError, header_key, is_missing, parse_yes_no, quoted
from scoring import findings as f
from scoring.answers import ADULT_AGE, RANGES, SCALES, Answers, Level, Profile, Sex
from scoring.inputs import Between, InputError, Placeholder
from scoring.protocol import Protocol
from scoring.recap import Model, band
from scoring.validation.cases import Case, section_name
from scoring.validation.data import DataError
from scoring.validation.published import NEEDS

FIELDS = fields_of(
    [
        *(f.AGE, f.SEX, f.HYPERTENSION, f.SPO2, f.PULSE, f.TEMPERATURE, f.BREATHING_RATE),
        *(f.BREATHLESSNESS, f.FATIGUE, f.FEVER),
    ]
)


def read_inputs(columns: Columns, model: Model | None) -> tuple[Model, dict[str, list[Any]]]:
    """Each answer's values, None where missing. The model defaults to the one that applies to most."""
    found = _inputs(columns)
    readings = sum(each is not None for each in found.get("spo2", ()))
    model = model or (Model.O2 if 2 * readings >= len(columns.rows) else Model.GP)
    if absent := [name for name in NEEDS[model] if name not in found]:
        raise DataError(f"{columns.name} has no column for {', '.join(absent)}, which {model.upper()} needs.")
    return model, found


def read_cases(columns: Columns, model: Model | None) -> tuple[Model, list[Case | None]]:
    """None for a patient with no age, or under 18."""
    model, found = read_inputs(columns, model)
    return model, [_case({name: values[row] for name, values in found.items()}) for row in range(len(columns.rows))]


def with_recorded_levels(cases: list[Case | None], columns: Columns, protocol: Protocol) -> list[Case | None]:
    """A level above the score's own band came from a safety rule, which no recalibration can lower."""

    def held(case: Case, level: Level | None, risk: float) -> Case:
        score_band = band(risk, getattr(protocol, section_name(case.model)))
        return replace(case, held_at=level) if level and level.rank > score_band.rank else case

    levels = columns.read("level", lambda cell: Level(str(cell)) if cell else None)
    recorded = zip(cases, levels, columns.number("triage_risk").values, strict=True)
    return [case and held(case, level, risk) for case, level, risk in recorded]


def _inputs(columns: Columns) -> dict[str, list[Any]]:
    spelt: dict[str, list[tuple[str, Field]]] = {}
    for heading, name in zip(columns.header, columns.names, strict=True):
        if field := FIELDS.get(field_name(heading, FIELDS)):
            spelt.setdefault(field.input.name, []).append((name, field))
    found = {}
    for name, sources in spelt.items():
        # Our own name for an input wins over another spelling of it.
        own = [source for source in sources if header_key(without_place(source[0])) in FIELDS]
        found[name] = _merged(columns, name, own or sources)
    for name in SCALES.keys() - FIELDS.keys():
        if columns.has(name):
            found[name] = columns.read(name, _on_scale(name))
    if columns.has("danger"):
        found["danger"] = columns.read("danger", parse_yes_no)
    return found


def _merged(columns: Columns, name: str, sources: list[tuple[str, Field]]) -> list[Any]:
    """One input, from columns that must agree wherever more than one is filled in."""
    merged: list[Any] = [None] * len(columns.rows)
    for heading, field in sources:
        values = columns.read(heading, _exact(field.name, columns.decimal_comma))
        if count := sum(isinstance(value, Placeholder) for value in values):
            columns.placeholders[heading] = count
        for place, value in enumerate(values):
            if value is None or isinstance(value, Placeholder):
                continue
            if merged[place] not in (None, value):
                headings = " and ".join(repr(each) for each, _ in sources)
                raise DataError(
                    f"{columns.name}, row {columns.rows[place].number}: {headings} disagree about {name}. "
                    "Rename the column that is not to be used."
                )
            merged[place] = value
    return merged


def _exact(name: str, decimal_comma: bool) -> Callable[[Cell], Any]:
    def read(cell: Cell) -> Any:
        try:
            value = FIELDS[name].read(cell, decimal_comma=decimal_comma)
        except InputError as error:
            raise CellError(error.faults[name]) from error
        if isinstance(value, Between):
            raise CellError(f"{quoted(cell)} is a range, and the model needs one number")
        limits = RANGES.get(FIELDS[name].input.name)
        if limits and isinstance(value, int | float) and not limits[0] <= value <= limits[1]:
            raise CellError(f"{quoted(cell)} is outside {limits[0]} to {limits[1]}")
        return value

    return read


def _on_scale(name: str) -> Callable[[Cell], Any]:
    def read(cell: Cell) -> Any:
        try:
            return None if is_missing(cell) else SCALES[name](header_key(str(cell)))
        except ValueError as error:
            raise CellError(f"{quoted(cell)} is not one of {', '.join(SCALES[name])}") from error

    return read


def _case(values: dict[str, Any]) -> Case | None:
    age, sex, hypertension = (values.pop(name, None) for name in ("age", "sex", "hypertension"))
    if age is None or age < ADULT_AGE:
        return None
    profile = Profile(age, sex or Sex.OTHER, hypertension)
    return Case(profile, Answers(**{"danger": False, **values}))
