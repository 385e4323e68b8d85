"""For the tests of the network and the imputers."""

from importlib.util import find_spec
from random import Random

import numpy as np
import pytest

from scoring.validation.data import Variable

needs_jax = pytest.mark.skipif(not find_spec("jax"), reason="needs the learned extra: make .venv/has-learned")


def related_columns(count=500, seed=1):
    """Three numbers and a category that follow one hidden severity, a number that bends with it, and an outcome."""
    rng = Random(seed)
    severity = np.array([rng.gauss(0, 1) for _ in range(count)])
    noise = np.array([[rng.gauss(0, 0.4) for _ in range(count)] for _ in range(5)])
    predictors = [
        Variable("a", severity + noise[0]),
        Variable("b", 80 + 10 * (severity + noise[1])),
        Variable("c", 95 - 2 * (severity + noise[2])),
        Variable("bent", 2 * np.abs(severity) + noise[3]),
        Variable("grade", np.digitize(severity + noise[4], [-0.5, 0.5]).astype(float), ("low", "middle", "high")),
    ]
    return predictors, np.array([rng.random() < 1 / (1 + np.exp(1 - 1.5 * each)) for each in severity], dtype=float)


def with_gaps(predictors):
    """Every fifth value is missing, from a different start in each column."""
    rows = np.arange(len(predictors[0].values))
    return [
        Variable(each.name, np.where(rows % 5 == position, np.nan, each.values), each.categories)
        for position, each in enumerate(predictors)
    ]
