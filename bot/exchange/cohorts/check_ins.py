"""Each row of a table as a check-in, read as `recap score` reads it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.exchange.cohorts.columns import Columns
from bot.exchange.scores.score_columns import field_name
from bot.exchange.scores.score_values import fields_of
from bot.exchange.tables.cells import Cell, CellError, header_key, is_missing, parse_yes_no, quoted
from scoring import findings as f
from scoring.answers import ADULT_AGE, RANGES, SCALES, Answers, Level, Profile, Sex
from scoring.inputs import Between, InputError
from scoring.protocol import Protocol
from scoring.recap import Model, band
from scoring.validation.cases import Case, section_name
from scoring.validation.data import DataError

FIELDS = fields_of(
    [
        *(f.AGE, f.SEX, f.HYPERTENSION, f.SPO2, f.PULSE, f.TEMPERATURE, f.BREATHING_RATE),
        *(f.BREATHLESSNESS, f.FATIGUE, f.FEVER),
    ]
)
NEEDS = {
    Model.O2: ("age", "spo2", "breathlessness", "fatigue"),
    Model.GP: ("age", "sex", "hypertension", "breathlessness", "fever"),
}


def read_cases(columns: Columns, model: Model | None) -> tuple[Model, list[Case | None]]:
    """None for a patient with no age, or under 18. The model defaults to the one that applies to most."""
    found = _inputs(columns)
    cases = [_case({name: values[row] for name, values in found.items()}) for row in range(len(columns.rows))]
    model = model or max(Model, key=lambda each: sum(case.model is each for case in cases if case))
    if absent := [name for name in NEEDS[model] if name not in found]:
        raise DataError(f"{columns.name} has no column for {', '.join(absent)}, which {model.upper()} needs.")
    return model, cases


def with_recorded_levels(cases: list[Case | None], columns: Columns, protocol: Protocol) -> list[Case | None]:
    """A level above the score's own band came from a safety rule, which no recalibration can lower."""

    def held(case: Case, level: Level | None, risk: float) -> Case:
        score_band = band(risk, getattr(protocol, section_name(case.model)))
        return replace(case, held_at=level) if level and level.rank > score_band.rank else case

    levels = columns.read("level", lambda cell: Level(str(cell)) if cell else None)
    recorded = zip(cases, levels, columns.number("triage_risk").values, strict=True)
    return [case and held(case, level, risk) for case, level, risk in recorded]


def _inputs(columns: Columns) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    # Our own name for an input wins over another spelling of it.
    for heading in sorted(columns.header, key=lambda heading: header_key(heading) not in FIELDS):
        name = field_name(heading, FIELDS)
        if name in FIELDS and FIELDS[name].input.name not in found:
            found[FIELDS[name].input.name] = columns.read(heading, _exact(name, columns.decimal_comma))
    for name in SCALES.keys() - FIELDS.keys():
        if columns.has(name):
            found[name] = columns.read(name, _on_scale(name))
    if columns.has("danger"):
        found["danger"] = columns.read("danger", parse_yes_no)
    return found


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
    return Case(profile, Answers(**{"danger": False, **values}), sex_known=sex is not None)
