"""Signs that some rows of a table are the same patient, whatever its columns are called.

Rows can be alike by chance. But those of one patient also share an outcome, which chance seldom gives.
A column here is its cells' codes, from 0 and in sorted order, with -1 for a missing cell.
"""

from collections.abc import Sequence

import numpy as np
from scipy.stats import binom, norm, poisson

from scoring.validation.data import FEWEST_EVENTS, Floats, Indices

FEWEST_PATIENTS = 2 * FEWEST_EVENTS
MOST_ROWS_EACH_SHARE = 0.1
# Of the differences that chance would give between rows. Some are allowed, for slips in typing.
MOST_DIFFERING_SHARE = 0.1
BY_CHANCE = 0.01
# The chance that even one pair of rows is so alike, were the columns unrelated. It is tiny because they are related.
COINCIDENCE = 1e-8
MOST_OUT_OF_ORDER_SHARE = 0.1
FEWEST_COLUMNS = FEWEST_PAIRS = 5


def could_identify(column: Indices) -> bool:
    """It has too many values to be a category, and none of them is common."""
    counts = np.bincount(column[column >= 0])
    return len(counts) >= FEWEST_PATIENTS and bool(counts.max() <= MOST_ROWS_EACH_SHARE * len(column))


def fixes(column: Indices, trait: Indices) -> bool:
    """Whether rows with the same value share the trait, although rows with the next value do not, as with an id."""
    both = (column >= 0) & (trait >= 0)
    if both.sum() < FEWEST_PATIENTS:
        return False
    # Ties are shuffled, since the file may be sorted by the trait.
    order = np.lexsort((np.random.default_rng(0).random(both.sum()), column[both]))
    same, differs = np.diff(column[both][order]) == 0, np.diff(trait[both][order]) != 0
    chance = 1 - ((np.bincount(trait[both]) / both.sum()) ** 2).sum()
    expected = chance * same.sum()
    return bool(
        expected >= FEWEST_EVENTS
        and differs[same].sum() <= MOST_DIFFERING_SHARE * expected
        and differs[~same].sum() >= chance * (~same).sum() / 2
    )


def alike(columns: Sequence[Indices]) -> Indices:
    """A code for each row, shared by those that agree in all of these columns."""
    weights = np.random.default_rng(0).integers(2**62, size=len(columns))
    return np.unique(weights @ np.array(columns), return_inverse=True)[1]


def share_outcomes(rows: Indices, outcomes: Floats) -> bool:
    """Whether most sets of alike rows that hold the rarer outcome hold nothing else."""
    known = ~np.isnan(outcomes)
    rarer = outcomes[known] == (2 * outcomes[known].sum() <= known.sum())
    sizes, counts = np.bincount(rows[known]), np.bincount(rows[known], rarer)
    telling = (sizes > 1) & (counts > 0)
    return bool(binom.sf((counts == sizes)[telling].sum() - 1, telling.sum(), 0.5) < BY_CHANCE)


def beyond_coincidence(rows: Indices, columns: Sequence[Indices]) -> bool:
    """Whether some alike rows agree in so many rare values that even one such pair must be a copy."""
    chance = np.full(len(rows), float(len(rows)) ** 2)
    for column in columns:
        chance *= np.where(column < 0, 1, np.bincount(column + 1)[column + 1] / len(rows))
    return bool((chance[np.bincount(rows)[rows] > 1] < COINCIDENCE).any())


def outnumber_near_misses(rows: Indices, columns: Sequence[Indices]) -> bool:
    """Where rows are alike by chance, many more differ in just one column. Copies have no such company."""
    if len(columns) < FEWEST_COLUMNS or not any(map(could_identify, columns)) or (pairs := _pairs(rows)) < FEWEST_PAIRS:
        return False
    near = sum(_pairs(alike([*columns[:place], *columns[place + 1 :]])) - pairs for place in range(len(columns)))
    return near < pairs


def runs(column: Indices) -> Indices:
    """A code for each stretch of rows with one value."""
    return np.cumsum(np.r_[False, np.diff(column) != 0])


def follow_their_like(outcome: Indices, columns: Sequence[Indices]) -> bool:
    """Whether the rows with some outcome repeat the one above far more often than they would if shuffled.

    Sorting brings like rows together too, so they are shuffled only within the blocks that any sorting has made.
    """
    blocks, unsorted = np.zeros(len(outcome), dtype=np.intp), [outcome, *columns]
    rows = alike(unsorted)
    while (key := next((each for each in unsorted if _is_sorted(each, blocks)), None)) is not None:
        blocks, unsorted = runs(alike([blocks, key])), [each for each in unsorted if each is not key]
    repeated, kinds = np.r_[False, np.diff(rows) == 0], alike([blocks, rows])
    if any(_drifts(each[~repeated], blocks[~repeated]) for each in unsorted):
        return False  # It is sorted by something that it does not show, so the blocks are unknown.
    chance = (np.bincount(kinds)[kinds] - 1) / np.bincount(blocks)[blocks]
    observed, expected = np.bincount(outcome + 1, repeated), np.bincount(outcome + 1, chance)
    return bool(((observed > 2 * expected) & (poisson.sf(observed - 1, expected) < COINCIDENCE)).any())


def _drifts(column: Indices, blocks: Indices) -> bool:
    """Whether neighbours are nearer in value than others in their block."""
    spread = column - (np.bincount(blocks, column) / np.maximum(np.bincount(blocks), 1))[blocks]
    return bool(spread[1:] @ spread[:-1] > norm.isf(BY_CHANCE**2) * (spread @ spread) / np.sqrt(len(column)))


def _is_sorted(column: Indices, blocks: Indices) -> bool:
    """Within blocks it nearly always moves one way, or nearly never returns to a value, as in an order of its own."""
    steps, kinds = np.diff(column)[np.diff(blocks) == 0], alike([blocks, column])
    returns = runs(kinds).max() - kinds.max()
    return bool(min((steps > 0).sum(), (steps < 0).sum(), returns) <= MOST_OUT_OF_ORDER_SHARE * (steps != 0).sum())


def _pairs(rows: Indices) -> int:
    sizes = np.bincount(rows)
    return int((sizes * (sizes - 1) // 2).sum())
