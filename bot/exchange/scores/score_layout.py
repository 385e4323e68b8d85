"""What the user tells us about their own file: its headings, its codes, and what holds for every row."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from bot.exchange.scores.score_columns import field_name, heading_key, units_for
from bot.exchange.scores.score_values import Field, fields_of
from bot.exchange.tables.cells import header_key
from scoring.inputs import InputError
from scoring.score import ScoreModel, Values


@dataclass(frozen=True, slots=True)
class Layout:
    headings: Mapping[str, str]
    """The file's own heading, by field name."""
    codes: Mapping[str, Mapping[str, str]]
    """What the file's own codes, in lower case, stand for, by field name."""
    constants: Values
    """Values for every row, by input name."""
    trusted: frozenset[str]
    """Fields whose unit is right, however unusual their values."""

    def wanted(self, model: ScoreModel) -> Callable[[str], bool]:
        fields, chosen = fields_of(model.inputs), set(map(heading_key, self.headings.values()))

        @lru_cache(maxsize=4096)
        def is_wanted(heading: str) -> bool:
            known = heading_key(heading) in chosen or field_name(heading, fields) in fields
            return known or bool(units_for(heading, fields))

        return is_wanted


def parse_layout(
    model: ScoreModel, constants: Values, columns: Iterable[str], codes: Iterable[str], trusted: Iterable[str]
) -> Layout:
    """From texts such as "pulse=Heart beats" and "sex:1=male,2=female". Raises InputError."""
    fields = fields_of(model.inputs)

    def field(name: str) -> Field:
        if header_key(name) not in fields:
            raise InputError({name: f"is not an input of {model.name}, which takes {', '.join(fields)}"})
        return fields[header_key(name)]

    headings = {}
    for text in columns:
        name, heading = _split(text, "=", "INPUT=HEADING")
        if field(name).name in headings:
            raise InputError({name: "is given twice"})
        headings[field(name).name] = heading

    meanings: dict[str, dict[str, str]] = {}
    for text in codes:
        name, pairs = _split(text, ":", "INPUT:CODE=VALUE,CODE=VALUE")
        for pair in pairs.split(","):
            code, meaning = _split(pair, "=", "CODE=VALUE")
            field(name).read(meaning)
            if meanings.setdefault(field(name).name, {}).setdefault(code.casefold(), meaning) != meaning:
                raise InputError({name: f"code {code!r} has two meanings"})
    return Layout(headings, meanings, constants, frozenset(field(name).name for name in trusted))


def _split(text: str, mark: str, form: str) -> tuple[str, str]:
    before, found, after = text.partition(mark)
    if not found:
        raise InputError({text: f"write it as {form}"})
    return before.strip(), after.strip()
