"""The imputers, and their comparison on hidden cells."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from scoring.validation.candidates import candidates
from scoring.validation.data import DataError
from scoring.validation.learned.chains import by_average, by_equations, by_forest
from scoring.validation.learned.imputers import EQUATIONS, all_imputers, compare_imputers, hide
from tests.support.learned import needs_jax, related_columns, with_gaps

TRUTH, OUTCOMES = related_columns()
SHOWN = with_gaps(TRUTH)
TRAINING = np.arange(len(OUTCOMES)) < 400


def errors(filled):
    """In the gaps: the root mean square error of each number, and the share of the category that is wrong."""
    *numbers, grade = (
        (new.values - real.values)[~old.known] for new, real, old in zip(filled, TRUTH, SHOWN, strict=True)
    )
    return [np.sqrt(np.mean(each**2)) for each in numbers], np.mean(grade != 0)


def test_chained_equations_agree_with_mice():
    """R 4.5, mice 3.19, with SHOWN as `x`. The mean, or commonest, of the copies of:

    mice(x, m = 200, maxit = 10, method = c(rep("norm", 4), "polyreg"), ignore = 1:500 > 400, seed = 1)
    """
    numbers, grade = errors(by_equations(SHOWN, TRAINING, 1))
    assert numbers == approx([0.4922, 5.0627, 1.0254, 1.1933], rel=0.03)
    assert grade == approx(0.18, abs=0.05)


def test_the_forest_agrees_with_missforest():
    """R 4.5, missForest 1.6.1, with SHOWN as `x`. The mean error over seeds 1 to 10 of missForest(x)$ximp."""
    numbers, grade = errors(by_forest(SHOWN, np.ones_like(TRAINING), 1))
    assert numbers == approx([0.4674, 4.8781, 1.0268, 0.6079], rel=0.1)
    assert grade == approx(0.2, abs=0.05)


@needs_jax
@pytest.mark.parametrize("name", ["mean or commonest", EQUATIONS, "random forest", "GAIN"])
def test_an_imputer_learns_nothing_from_the_patients_held_out(name):
    imputer, changed = all_imputers()[name], np.arange(len(OUTCOMES)) >= 450
    wild = [
        replace(each, values=np.where(changed, each.values * (0 if each.categories else 50), each.values))
        for each in SHOWN
    ]
    for given, before, after in zip(SHOWN, imputer(SHOWN, TRAINING, 1), imputer(wild, TRAINING, 1), strict=True):
        assert before.known.all()
        assert np.array_equal(before.values[given.known], given.values[given.known])
        assert after.values[~changed] == approx(before.values[~changed], rel=1e-9)


def test_only_recorded_values_are_hidden():
    for before, after in zip(SHOWN, hide(SHOWN, 0.1, np.random.default_rng(1)), strict=True):
        assert (before.known.sum(), after.known.sum(), (after.known & ~before.known).sum()) == (400, 360, 0)


def test_each_patient_is_judged_in_the_fold_that_held_them_out():
    held_out = []

    def right_only_when_held_out(shown, training, seed):
        assert [each.known.sum() for each in shown] == [400] * 5
        held_out.append(~training)
        return [
            replace(each, values=each.values + training * ~seen.known) for each, seen in zip(TRUTH, shown, strict=True)
        ]

    def always_one_out(shown, training, seed):
        return [replace(each, values=each.values + 1) for each in TRUTH]

    imputers = {"oracle": right_only_when_held_out, EQUATIONS: always_one_out}
    result = compare_imputers(candidates(TRUTH, OUTCOMES), imputers, 0.2, 3, 1)
    assert (np.sum(held_out, axis=0) == 1).all()
    assert [each.errors for each in result.predictors] == [approx({"oracle": 0, EQUATIONS: 1})] * 5
    in_deviations = np.sqrt(np.mean([1 / each.values.var() for each in TRUTH[:4]]))
    oracle = result.imputers[0]
    assert (oracle.numbers.excess.value, oracle.categories.excess.value) == approx((-in_deviations, -1))


def test_on_shuffled_outcomes_no_imputer_makes_a_model_beat_chance():
    cohort = candidates(SHOWN, np.random.default_rng(1).permutation(OUTCOMES))
    result = compare_imputers(cohort, {"mean": by_average, EQUATIONS: by_equations}, 0.1, 3, 1)
    assert [each.model.auc.low <= 0.5 for each in result.imputers] == [True, True]


@pytest.mark.parametrize(("columns", "share", "cause"), [(1, 0.1, "choose 2 to 40"), (5, 0.01, "leaves 5 to judge by")])
def test_too_little_to_compare_is_refused(columns, share, cause):
    with pytest.raises(DataError, match=cause):
        compare_imputers(candidates(TRUTH[:columns], OUTCOMES), {}, share, 3, 1)
