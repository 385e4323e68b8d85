"""A RECAP model as printed, for a cohort in which some answers are missing."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from scoring.answers import ADULT_AGE, SCALES, Sex
from scoring.protocol import Protocol
from scoring.recap import Model, Risk, recap_gp, recap_o2
from scoring.validation.data import Floats, Variable
from scoring.validation.recipe import Recipe

# In the order in which each function takes them.
NEEDS = {
    Model.O2: ("age", "spo2", "breathlessness", "fatigue"),
    Model.GP: ("age", "sex", "hypertension", "breathlessness", "fever"),
}
FUNCTIONS: dict[Model, Callable[..., Risk]] = {Model.O2: recap_o2, Model.GP: recap_gp}
CHOICES: dict[str, list[Any]] = {
    "sex": list(Sex),
    "hypertension": [False, True],
    **{name: list(scale) for name, scale in SCALES.items()},
}


def published_recipe(model: Model, answers: Mapping[str, Sequence[Any]], protocol: Protocol) -> Recipe:
    """Both are for adults. RECAP-GP is for those with no SpO2, which is just one more missing value to RECAP-O2."""
    inputs = [_variable(name, answers[name]) for name in NEEDS[model]]
    applies = ~(inputs[0].values < ADULT_AGE)
    if model is Model.GP and "spo2" in answers:
        applies &= ~_variable("spo2", answers["spo2"]).known

    def compute(values: Floats) -> Floats:
        distinct, places = np.unique(values, axis=1, return_inverse=True)
        columns = (
            [CHOICES[name][int(each)] for each in row] if name in CHOICES else row
            for name, row in zip(NEEDS[model], distinct.tolist(), strict=True)
        )
        risks = [FUNCTIONS[model](*patient, protocol).probability for patient in zip(*columns, strict=True)]
        return np.array(risks)[places.ravel()]

    return Recipe(inputs, applies, compute)


def _variable(name: str, answers: Sequence[Any]) -> Variable:
    if name not in CHOICES:
        return Variable(name, np.array(answers, dtype=float))
    positions = [None if answer is None else CHOICES[name].index(answer) for answer in answers]
    labels = ("no", "yes") if name == "hypertension" else tuple(map(str, CHOICES[name]))
    return Variable(name, np.array(positions, dtype=float), labels)
