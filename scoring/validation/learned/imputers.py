"""Which imputer best restores values that were hidden from it, and what does each do to a model?"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from scoring.validation.candidates import Candidates
from scoring.validation.data import DataError, Flags, Floats, Progress, Variable, silently
from scoring.validation.estimate import Estimate
from scoring.validation.inclusion import Inclusion
from scoring.validation.learned.chains import as_matrix, by_average, by_equations, by_forest
from scoring.validation.learned.folds import Prediction, judge, logistic_risks, patient_folds

EQUATIONS = "chained equations"
BOOTSTRAPS = 1000
FEWEST_HIDDEN = 10
MOST_PATIENTS = 50_000
MOST_PREDICTORS = 40

# Completes every patient, having learned only from those marked as training.
Imputer = Callable[[Sequence[Variable], Flags, int], list[Variable]]


@dataclass(frozen=True)
class Error:
    """In the hidden cells of all numbers, or of all categories."""

    error: Estimate
    excess: Estimate | None
    """Over chained equations."""


@dataclass(frozen=True)
class Imputation:
    model: Prediction = field(metadata={"inline": True})
    numbers: Error | None
    """The root mean square error, in standard deviations."""
    categories: Error | None
    """The share that is wrong."""


@dataclass(frozen=True)
class Restored:
    name: str
    is_category: bool
    missing: int
    hidden: int
    errors: dict[str, float]
    """By imputer: the root mean square error in its own unit, or for a category the share that is wrong."""


@dataclass(frozen=True)
class ImputerComparison:
    inclusion: Inclusion = field(metadata={"inline": True})
    folds: int
    hidden_share: float
    imputers: list[Imputation]
    predictors: list[Restored]


def all_imputers() -> dict[str, Imputer]:
    from scoring.validation.learned.gain import by_gain

    return {"mean or commonest": by_average, EQUATIONS: by_equations, "random forest": by_forest, "GAIN": by_gain}


def compare_imputers(
    cohort: Candidates,
    imputers: Mapping[str, Imputer],
    hidden_share: float,
    folds: int,
    seed: int,
    progress: Progress = silently,
) -> ImputerComparison:
    """A patient's cells and risk come from the fold that held them out. No imputer sees the outcome."""
    truth, outcome = cohort.predictors, cohort.outcome
    _require_size(truth, hidden_share)
    shown = hide(truth, hidden_share, np.random.default_rng(seed))
    guesses = {name: np.zeros((len(truth), len(outcome))) for name in imputers}
    risks = {name: np.zeros(len(outcome)) for name in imputers}
    for train, test in progress(patient_folds(outcome, folds, seed), "Cross-validating"):
        training = np.isin(np.arange(len(outcome)), train)
        for name, imputer in imputers.items():
            filled = imputer(shown, training, seed)
            guesses[name][:, test] = [each.values[test] for each in filled]
            inputs = as_matrix(filled)
            risks[name][test] = logistic_risks(inputs[train], outcome[train], inputs[test], seed)

    hidden = np.array([real.known & ~seen.known for real, seen in zip(truth, shown, strict=True)])
    losses = {name: np.where(hidden, list(map(_losses, truth, guessed)), 0) for name, guessed in guesses.items()}
    numbers, categories = (_errors(truth, losses, hidden, is_category, seed) for is_category in (False, True))
    return ImputerComparison(
        cohort.inclusion,
        folds,
        hidden_share,
        [
            Imputation(each, numbers.get(each.name), categories.get(each.name))
            for each in judge(risks, EQUATIONS, outcome)
        ],
        [
            _restored(each, hidden[at], {name: loss[at] for name, loss in losses.items()})
            for at, each in enumerate(truth)
        ],
    )


def hide(predictors: Sequence[Variable], share: float, rng: np.random.Generator) -> list[Variable]:
    """Without this share of each one's recorded values, chosen at random."""
    shown = [replace(each, values=each.values.copy()) for each in predictors]
    for each in shown:
        recorded = np.flatnonzero(each.known)
        each.values[rng.choice(recorded, round(share * len(recorded)), replace=False)] = np.nan
    return shown


def _losses(truth: Variable, guesses: Floats) -> Floats:
    """1 for a wrong category, and for a number the square of its error in standard deviations."""
    if truth.categories:
        return np.asarray(guesses != truth.values, dtype=float)
    return np.asarray(((guesses - truth.values) / np.nanstd(truth.values)) ** 2)


def _restored(truth: Variable, hidden: Flags, losses: Mapping[str, Floats]) -> Restored:
    means = {name: loss[hidden].mean() for name, loss in losses.items()}
    errors = {
        name: float(mean if truth.categories else np.sqrt(mean) * np.nanstd(truth.values))
        for name, mean in means.items()
    }
    return Restored(truth.name, bool(truth.categories), int((~truth.known).sum()), int(hidden.sum()), errors)


def _errors(
    truth: Sequence[Variable], losses: Mapping[str, Floats], hidden: Flags, is_category: bool, seed: int
) -> dict[str, Error]:
    """The intervals resample patients, since one patient's cells are not independent."""
    chosen = np.array([bool(each.categories) == is_category for each in truth])
    if not chosen.any():
        return {}
    cells = hidden[chosen].sum(axis=0)
    totals = np.array([loss[chosen].sum(axis=0) for loss in losses.values()])[:, cells > 0]
    cells = cells[cells > 0]
    rng = np.random.default_rng(seed)
    samples = (rng.integers(len(cells), size=len(cells)) if each else slice(None) for each in range(BOOTSTRAPS + 1))
    means = np.array([totals[:, sample].sum(axis=1) / cells[sample].sum() for sample in samples])
    errors = dict(zip(losses, (means if is_category else np.sqrt(means)).T, strict=True))

    def estimate(values: Floats) -> Estimate:
        """The first is from the patients themselves."""
        return Estimate(float(values[0]), *np.quantile(values[1:], [0.025, 0.975]).tolist())

    return {
        name: Error(estimate(values), None if name == EQUATIONS else estimate(values - errors[EQUATIONS]))
        for name, values in errors.items()
    }


def _require_size(predictors: Sequence[Variable], hidden_share: float) -> None:
    if not 2 <= len(predictors) <= MOST_PREDICTORS:
        raise DataError(
            f"Each predictor is imputed from the others, so choose 2 to {MOST_PREDICTORS} with --predictors, "
            f"not {len(predictors)}."
        )
    if (patients := len(predictors[0].values)) > MOST_PATIENTS:
        raise DataError(f"There are {patients:,} patients; the limit is {MOST_PATIENTS:,}.")
    for each in predictors:
        if (hidden := round(hidden_share * each.known.sum())) < FEWEST_HIDDEN:
            raise DataError(
                f"Too few values: hiding {hidden_share:.0%} of '{each.name}' leaves {hidden} to judge by, and "
                f"{FEWEST_HIDDEN} are needed. Raise --hide, or leave it out."
            )
