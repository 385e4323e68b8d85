"""The score to validate: a column, or a RECAP model computed from its inputs."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from bot.cli.protocol_file import protocol_path
from bot.exchange.cohorts.check_ins import read_inputs
from bot.exchange.cohorts.columns import Columns
from bot.exchange.cohorts.headings import why_not_a_predictor
from scoring.protocol import load
from scoring.recap import Model
from scoring.validation.cases import section_name, what_is_lacking
from scoring.validation.data import DataError, Variable
from scoring.validation.published import published_recipe
from scoring.validation.recipe import Recipe


@dataclass(frozen=True)
class Score:
    variable: Variable
    recipe: Recipe | None = None
    cuts: tuple[float, ...] = ()
    unscored: str = "no score"
    """What the patients who were left out lack."""


def choose_score(columns: Columns, column: str | None, model_name: str | None) -> Score:
    if column and not model_name:
        return Score(columns.number(column))
    protocol = load(protocol_path())
    try:
        model, inputs = read_inputs(columns, Model(model_name) if model_name else None)
    except DataError as error:
        if model_name:
            raise
        raise DataError(f"{error} To check a score that is already there, use --risk or --marker.") from error
    recipe = published_recipe(model, inputs, protocol)
    if column:
        variable = columns.number(column)
        has_reading = np.array([each is not None for each in inputs.get("spo2", [None] * len(columns.rows))])
        recipe = Recipe([variable], recipe.applies & (has_reading | (model is Model.GP)))
    else:
        variable = recipe.recorded(model.upper())
    bands = getattr(protocol, section_name(model))
    return Score(variable, recipe, (bands.amber_from, bands.red_from), what_is_lacking(model))


def other_columns(columns: Columns, outcome: str, inputs: Sequence[Variable]) -> Iterator[Variable]:
    """Those that might help to impute. Nobody asked for them, so one that cannot be read is passed over."""
    used = {columns.heading(outcome), *(each.name for each in inputs)}
    unasked = replace(columns, placeholders={})
    for name in columns.names:
        if name and name not in used and not why_not_a_predictor(name):
            with suppress(DataError):
                yield unasked.variable(name)
