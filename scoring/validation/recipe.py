"""How a score comes from its inputs, so that a patient who lacks one can still be scored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scoring.validation.candidates import MOST_CATEGORIES, MOST_MISSING_SHARE
from scoring.validation.data import Flags, Floats, Variable
from scoring.validation.unknown_outcomes import as_variable

# As in `quickpred` of R's mice, with a limit on their number to keep a large file quick.
LEAST_CORRELATION = 0.1
MOST_AUXILIARIES = 8


@dataclass(frozen=True)
class Recipe:
    inputs: Sequence[Variable]
    """A score that was given is its own one input."""
    applies: Flags
    """The patients whom the score is for."""
    compute: Callable[[Floats], Floats] = lambda values: values[0]
    """Takes a row for each input."""

    def within_reach(self, counted: Flags) -> tuple[Flags, list[str]]:
        """Who can be scored, and the inputs that are not imputed because over half of the patients lack them."""
        patients, names = self.applies, []
        while sparse := [each for each in self.inputs if _mostly_missing(each, patients & counted)]:
            patients = patients & sparse[0].known
            names.append(sparse[0].name)
        return patients, names

    def recorded(self, name: str) -> Variable:
        """The score of each patient who has every input."""
        inputs = np.array([each.values for each in self.inputs])
        complete, values = ~np.isnan(inputs).any(axis=0), np.full(inputs.shape[1], np.nan)
        values[complete] = self.compute(inputs[:, complete])
        return Variable(name, values)

    def scores(self, recorded: Variable, completed: Sequence[Variable]) -> Variable:
        """A row for each copy. `completed` starts with the inputs."""
        inputs = np.stack([each.values for each in completed[: len(self.inputs)]], axis=1)
        values = np.tile(recorded.values, (len(inputs), 1))
        for row, copy in zip(values, inputs, strict=True):
            row[~recorded.known] = self.compute(copy[:, ~recorded.known])
        return Variable(recorded.name, values)


def auxiliaries(offered: Sequence[Variable], inputs: Sequence[Variable], outcomes: Floats) -> list[Variable]:
    """The other columns that say most about the missing inputs and outcomes, or about who lacks them."""
    gaps = [target for target in (*inputs, as_variable(outcomes)) if not target.known.all()]
    if not gaps:
        return []
    wanted = pd.DataFrame(
        np.column_stack([values for each in gaps for _, values in [*each.columns(), ("", each.known)]])
    )

    def strength(column: Variable) -> float:
        # One that is missing along with a target, such as its band, would only repeat the chain's first guess.
        if len(column.categories) > MOST_CATEGORIES or any(_mostly_missing(column, ~each.known) for each in gaps):
            return 0
        with np.errstate(divide="ignore", invalid="ignore"):  # A constant has no correlation.
            found = [wanted.corrwith(pd.Series(values)).abs().fillna(0).max() for _, values in column.columns()]
        return float(max(found, default=0))

    usable = [each for each in offered if not any(_mostly_missing(each, outcomes == side) for side in (0, 1))]
    ranked = sorted(((strength(each), each) for each in usable), key=lambda pair: -pair[0])
    return [column for found, column in ranked[:MOST_AUXILIARIES] if found >= LEAST_CORRELATION]


def _mostly_missing(column: Variable, patients: Flags) -> bool:
    return bool((patients & ~column.known).sum() > MOST_MISSING_SHARE * patients.sum())
