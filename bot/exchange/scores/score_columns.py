"""Which column of a file holds which input, and whether it looks like what it is said to hold."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import median

from bot.exchange.scores.score_values import Field
from bot.exchange.tables.cells import Cell, CellError, cell_text, header_key, parse_number
from scoring.inputs import Choice, Measure

ENOUGH_TO_JUDGE = 20
# Usual spellings of a heading's first words, and of its unit.
NAMES = {
    "gender": "sex",
    "o2_saturation|oxygen_saturation|sats|spo2_at_room_air|spo2_on_room_air": "spo2",
    "heart_rate|hr|pulse_rate": "pulse",
    "respiratory_rate|respiration_rate|resp_rate|rr": "breathing_rate",
    "systolic_blood_pressure|systolic_pressure|systolic_bp|sbp": "systolic",
    "temp": "temperature",
    "acvpu|avpu": "alert",
    "glasgow_coma_scale|glasgow_coma_score": "gcs",
    "number_of_comorbidities": "comorbidities",
    "diabetes_mellitus": "diabetes",
    "dyspnea|shortness_of_breath": "dyspnoea",
    "esrd": "end_stage_renal_disease",
    "c_reactive_protein": "crp",
    "blood_urea_nitrogen": "bun",
    "hemoglobin|hb|hgb": "haemoglobin",
    "ddimer": "d_dimer",
    "(lymphocyte|neutrophil|platelet)s?(?:_count)?": r"\1s",
}
UNITS = {
    "(?:x_?)?10_?e?9_l|(?:x_?)?(?:10_?e?3|1e3)_(?:ul|mm3)": "_1e9_l",
    "(?:cells_|per_)?(?<!1e3_)(?:ul|mm3)": "_per_ul",
    "pct": "_percent",
    "iu_l": "_u_l",
    "fahrenheit": "_f",
}
# Units that an input's name leaves unsaid.
IMPLIED = re.compile(
    r"(age)_(?:years|yrs)|(spo2)_percent|(pulse|breathing_rate)_(?:bpm|(?:beats_|breaths_)?per_min(?:ute)?)"
    r"|(systolic)_mmhg|(temperature)_(?:c|celsius)"
)
UNIT_IN_NAME = re.compile(r"_(?:1e9_l|per_ul|percent|(?:[mnu]?g|mmol|u)_[dm]?l)$")


class ColumnError(ValueError):
    """The file's columns cannot be matched to the model's inputs."""


def heading_key(heading: str) -> str:
    """Like `header_key`, but keeping the units that are written as signs."""
    return header_key(heading.replace("%", " percent ").replace("/min", " per min")).replace("μ", "u")


def field_name(heading: str, fields: Mapping[str, Field]) -> str:
    """The name that a heading spells, which may or may not be one of `fields`."""
    key = heading_key(heading)
    if key in fields or not key[:1].isalpha():
        return key
    if key == "breathlessness":
        return "dyspnoea"
    for spellings, name in NAMES.items():
        key = re.sub(rf"^(?:{spellings})(?=_|$)", name, key)
    for spellings, unit in UNITS.items():
        key = re.sub(rf"_(?:{spellings})$", unit, key)
    return implied[implied.lastindex or 0] if (implied := IMPLIED.fullmatch(key)) else key


def units_for(heading: str, fields: Mapping[str, Field]) -> list[Field]:
    """The fields that a heading such as "Urea" could be, if only it gave its unit."""
    stem = field_name(heading, fields)
    return [field for name, field in fields.items() if name != stem == UNIT_IN_NAME.sub("", name)]


def match_columns(
    header: Sequence[str], fields: Mapping[str, Field], chosen: Mapping[str, str], settled: set[str]
) -> list[tuple[int, Field]]:
    """Each column that holds an input. `chosen` gives headings by field name; `settled` inputs need none."""
    keys = [heading_key(heading) for heading in header]
    columns = []
    for name, heading in chosen.items():
        if heading_key(heading) not in keys:
            raise ColumnError(f"no column is headed {heading!r}")
        columns.append((keys.index(heading_key(heading)), fields[name]))

    taken = {index for index, _ in columns}
    free = [index for index in range(len(header)) if index not in taken]
    # Our own name for an input wins over another spelling of it.
    for names in (keys, [field_name(heading, fields) for heading in header]):
        found = {field.input.name for _, field in columns}
        spelt = ((index, fields[names[index]]) for index in free if names[index] in fields)
        columns += [(index, field) for index, field in spelt if field.input.name not in found]

    for _, field in columns:
        if field.input.name in settled:
            raise ColumnError(f"{field.input.name} is both a column and an option")
    found = settled | {field.input.name for _, field in columns}
    for heading in (header[index] for index in free):
        if names := [field.name for field in units_for(heading, fields) if field.input.name not in found]:
            raise ColumnError(
                f"column {heading!r} does not give its unit. Head it {' or '.join(names)}, "
                f'or say which it is, as in --column "{names[0]}={heading}"'
            )
    return columns


def doubt(field: Field, cells: Sequence[Cell], decimal_comma: bool) -> tuple[str, bool] | None:
    """Why a column seems mislabelled, and whether that is sure enough to refuse even its plausible values."""
    if isinstance(field.input, Choice):
        codes = [cell_text(cell) for cell in cells]
        many = len(codes) >= ENOUGH_TO_JUDGE and codes.count("2") >= 3
        if "yes" in field.input.options and many and "0" not in codes:
            return "the column is coded 1 and 2, and either could mean yes", True
        return None
    return _wrong_unit(field, field.input, cells, decimal_comma)


def _wrong_unit(field: Field, measure: Measure, cells: Sequence[Cell], decimal_comma: bool) -> tuple[str, bool] | None:
    unit, values = field.unit or measure.units[0], []
    for cell in cells:
        with suppress(CellError):
            if (number := parse_number(cell, decimal_comma=decimal_comma)) is not None:
                values.append(unit.to_standard(number))
    if len(values) < ENOUGH_TO_JUDGE or measure.usual.low <= (middle := median(values)) <= measure.usual.high:
        return None
    impossible = sum(not measure.low <= value <= measure.high for value in values)
    why = f"the column's median of {unit.from_standard(middle):g} suggests a unit other than {unit.symbol}"
    return why, impossible >= max(3, len(values) / 100)
