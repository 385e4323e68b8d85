"""The patients and predictors from which a model may be derived."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from scoring.validation.data import DataError, Flags, Floats, Variable
from scoring.validation.giveaways import gives_outcome_away
from scoring.validation.inclusion import Inclusion, include
from scoring.validation.merging import merge_categories

MOST_MISSING_SHARE = 0.5
MOST_CATEGORIES = 30
MOST_PARAMETERS = 150
FEWEST_EVENTS_PER_PARAMETER = 2


@dataclass(frozen=True)
class Candidates:
    predictors: list[Variable]
    too_missing: list[Variable]
    outcome: Flags
    kept: Flags
    """Which of the patients given have a known outcome."""
    inclusion: Inclusion
    everyone: list[Variable] = field(default_factory=list)
    """The same predictors, for those with an unknown outcome too."""
    merged: dict[str, list[str]] = field(default_factory=dict)
    constant: list[str] = field(default_factory=list)
    """Left out, as they have one value, or only one once merged."""
    giveaways: dict[str, str] = field(default_factory=dict)
    """Those among the predictors that nearly give the outcome, and how."""


def candidates(predictors: Sequence[Variable], outcomes: Floats, deaths: Flags | bool = False) -> Candidates:
    kept, outcome, inclusion = include(outcomes, deaths=deaths)
    found = Candidates([], [], outcome, kept, inclusion)
    for predictor in predictors:
        name, recorded = predictor.name, predictor.among(kept)
        if (~recorded.known).mean() > MOST_MISSING_SHARE:
            found.too_missing.append(recorded)
            continue
        if predictor.categories:
            _require_few_categories(recorded)
            predictor, mergers = merge_categories(predictor, outcomes)
            if mergers:
                found.merged[name] = mergers
        if np.nanmin(values := predictor.values[kept]) == np.nanmax(values):
            found.constant.append(name)
            continue
        found.everyone.append(predictor)
        found.predictors.append(predictor.among(kept))
        if how := gives_outcome_away(predictor, outcomes):
            found.giveaways[name] = how
    if not found.predictors:
        raise DataError(
            f"No predictor is left. Each must be recorded for {1 - MOST_MISSING_SHARE:.0%} of the patients or more, "
            "and have two values or categories that patients with and without the event share."
        )
    require_events_for(sum(len(predictor.columns()) for predictor in found.predictors), outcome)
    return found


def most_parameters(outcome: Flags) -> int:
    return int(min(outcome.sum(), (~outcome).sum())) // FEWEST_EVENTS_PER_PARAMETER


def require_events_for(parameters: int, outcome: Flags) -> None:
    if parameters > MOST_PARAMETERS:
        raise DataError(f"These predictors need {parameters} parameters; the limit is {MOST_PARAMETERS}.")
    if parameters > most_parameters(outcome):
        raise DataError(
            f"Too few events: {outcome.sum():,} in {len(outcome):,} patients cannot support {parameters} parameters, "
            f"only {most_parameters(outcome)}. Choose fewer with --predictors or --without."
        )


def _require_few_categories(predictor: Variable) -> None:
    if len(predictor.categories) > MOST_CATEGORIES:
        raise DataError(
            f"'{predictor.name}' has {len(predictor.categories):,} categories; the limit is "
            f"{MOST_CATEGORIES}. If it is a name, a date or an identifier, leave it out."
        )
