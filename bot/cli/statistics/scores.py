"""The score to validate: a column, or a RECAP model computed from its inputs."""

from dataclasses import dataclass, replace

import numpy as np

from bot.cli.protocol_file import protocol_path
from bot.exchange.cohorts.check_ins import read_cases
from bot.exchange.cohorts.columns import Columns
from scoring.protocol import load
from scoring.recap import Model
from scoring.validation.cases import section_name, what_is_lacking
from scoring.validation.data import DataError, Variable


@dataclass(frozen=True)
class Score:
    variable: Variable
    cuts: tuple[float, ...] = ()
    unscored: str = "no score"
    """What the patients who were left out lack."""


def choose_score(columns: Columns, column: str | None, model_name: str | None) -> Score:
    if column and not model_name:
        return Score(columns.number(column))
    protocol = load(protocol_path())
    try:
        model, cases = read_cases(columns, Model(model_name) if model_name else None)
    except DataError as error:
        if model_name:
            raise
        raise DataError(f"{error} To check a score that is already there, use --risk or --marker.") from error
    if column:
        given = columns.number(column)
        applies = [bool(case and case.model is model) for case in cases]
        variable = replace(given, values=np.where(applies, given.values, np.nan))
    else:
        risks = [case and case.published_risk(model, protocol) for case in cases]
        variable = Variable(model.upper(), np.array(risks, dtype=float))
    bands = getattr(protocol, section_name(model))
    return Score(variable, (bands.amber_from, bands.red_from), what_is_lacking(model))
