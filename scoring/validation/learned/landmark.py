"""The patients still at home at the end of a landmark day, and what was known of them by then."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from scoring.validation.candidates import MOST_CATEGORIES, require_events_for
from scoring.validation.data import DataError, Flags, Floats, Indices, Variable
from scoring.validation.giveaways import gives_outcome_away, strongest
from scoring.validation.inclusion import Inclusion
from scoring.validation.repeats import share_outcomes

# Training stops by the loss on a fifth of a fold's patients, which needs events of its own.
FEWEST_EVENTS = 50
MOST_PATIENTS = 100_000
MOST_DAYS = 60
MOST_CELLS = 30_000_000
NO_CHECK_IN = "no check-in by then"


@dataclass(frozen=True)
class FollowUp:
    """Whose each check-in is and when, and what became of each patient."""

    patient: Indices
    """For each check-in, a position in `outcomes`."""
    day: Indices
    outcomes: Floats
    """1, 0, or NaN for unknown."""
    last_day: Floats
    """The day of the event, or else the last day of follow-up. NaN if not recorded."""
    died_at_home: Flags


@dataclass(frozen=True)
class AtHome:
    landmark: int
    inclusion: Inclusion = field(metadata={"inline": True})
    """Of those at home. The unscored had not yet checked in."""
    check_ins: int
    event_by_landmark: int
    follow_up_ended: int


@dataclass(frozen=True)
class Histories:
    values: Floats
    """Patients x days x columns, up to the landmark. NaN where nothing was recorded."""
    outcome: Flags
    predictors: list[str]
    unused: list[str]
    """Never recorded by the landmark, or the same for everyone."""
    at_home: AtHome
    categories: dict[str, tuple[str, ...]] = field(default_factory=dict)
    strongest: list[str] = field(default_factory=list)


def at_landmark(follow_up: FollowUp, landmark: int) -> tuple[Flags, AtHome]:
    """Which check-ins may be used, and who is left out."""
    event, known = follow_up.outcomes == 1, ~np.isnan(follow_up.outcomes)
    gone, in_time = follow_up.last_day <= landmark, follow_up.day <= landmark
    heard = np.bincount(follow_up.patient[in_time], minlength=len(event)) > 0
    kept = ~gone & known & heard
    rows = in_time & kept[follow_up.patient]
    patients, events, unknown, unheard = (
        int(group.sum()) for group in (kept, kept & event, ~gone & ~known, ~gone & known & ~heard)
    )
    inclusion = Inclusion(patients, events, unknown, unheard, int((kept & follow_up.died_at_home).sum()))
    at_home = AtHome(landmark, inclusion, int(rows.sum()), int((gone & event).sum()), int((gone & ~event).sum()))
    if min(events, patients - events) < FEWEST_EVENTS:
        raise DataError(
            f"Too few patients for a network: {events:,} of the {patients:,} at home after day {landmark} had the "
            f"event. At least {FEWEST_EVENTS} with it and {FEWEST_EVENTS} without are needed. {not_at_home(at_home)} "
            f"Left out: {unknown:,} with an unknown outcome and {unheard:,} with {NO_CHECK_IN}."
        )
    if patients > MOST_PATIENTS:
        raise DataError(f"{patients:,} patients are at home after day {landmark}; the limit is {MOST_PATIENTS:,}.")
    return rows, at_home


def not_at_home(at_home: AtHome) -> str:
    return (
        f"Not counted: {at_home.event_by_landmark:,} who had the event by then, and {at_home.follow_up_ended:,} "
        "whose follow-up had ended."
    )


def histories(follow_up: FollowUp, rows: Flags, at_home: AtHome, predictors: Sequence[Variable]) -> Histories:
    """`predictors` have a value for each of the `rows`. Several check-ins on one day are averaged."""
    patients, patient = np.unique(follow_up.patient[rows], return_inverse=True)
    outcome = follow_up.outcomes[patients] == 1
    usable = [each for each in predictors if len(np.unique(each.values[each.known])) > 1]
    if not usable:
        raise DataError(f"No predictor varies among the check-ins up to day {at_home.landmark}.")
    if many := next((each for each in usable if len(each.categories) > MOST_CATEGORIES), None):
        raise DataError(
            f"'{many.name}' has {len(many.categories):,} categories; the limit is {MOST_CATEGORIES}. "
            "If it is a name, a date or an identifier, leave it out with --without."
        )
    columns = [values for each in usable for _, values in each.columns()]
    require_events_for(len(columns), outcome)
    first_day = int(follow_up.day[rows].min())
    shape = (len(patients), at_home.landmark - first_day + 1, len(columns))
    _require_size(shape, first_day, at_home.landmark)

    cell = patient * shape[1] + follow_up.day[rows] - first_day
    values = np.stack([_means(cell, column, shape[0] * shape[1]) for column in columns], axis=1).reshape(shape)
    _refuse_copies(values, outcome)
    names = [each.name for each in usable]
    unused = [each.name for each in predictors if each.name not in names]
    categories = {each.name: each.categories for each in usable if each.categories}
    best = strongest(_last_values(follow_up, rows, usable), outcome)
    return Histories(values, outcome, names, unused, at_home, categories, best)


def giveaways(follow_up: FollowUp, rows: Flags, predictors: Sequence[Variable]) -> dict[str, str]:
    """Those that nearly give the outcome, by their last value or by being recorded at all, and how."""
    outcomes, found = follow_up.outcomes[np.unique(follow_up.patient[rows])], {}
    for each in _last_values(follow_up, rows, predictors):
        if how := gives_outcome_away(each, outcomes):
            found[each.name] = how
        elif gives_outcome_away(Variable(each.name, (~each.known).astype(float)), outcomes):
            found[each.name] = "whether it is recorded at all depends on the outcome"
    return found


def _last_values(follow_up: FollowUp, rows: Flags, predictors: Sequence[Variable]) -> list[Variable]:
    """One for each patient."""
    order = np.argsort(-follow_up.day[rows], kind="stable")
    patients, patient = np.unique(follow_up.patient[rows], return_inverse=True)
    found = []
    for each in predictors:
        latest_first = order[each.known[order]]
        recorded, places = np.unique(patient[latest_first], return_index=True)
        last = np.full(len(patients), np.nan)
        last[recorded] = each.values[latest_first[places]]
        found.append(replace(each, values=last))
    return found


def carried_forward(values: Floats) -> Floats:
    """Each day holds the latest value up to it."""
    days = np.arange(values.shape[1])[:, None]
    latest = np.maximum.accumulate(np.where(np.isnan(values), 0, days), axis=1)
    return np.take_along_axis(values, latest, axis=1)


def _means(cell: Indices, values: Floats, cells: int) -> Floats:
    known = ~np.isnan(values)
    counts = np.bincount(cell[known], minlength=cells)
    return np.bincount(cell[known], values[known], cells) / np.where(counts, counts, np.nan)


def _refuse_copies(values: Floats, outcome: Flags) -> None:
    """A patient copied under another id would be on both sides of a fold."""
    distinct, kinds = np.unique(np.nan_to_num(values, nan=np.inf), axis=0, return_inverse=True)
    if share_outcomes(kinds, outcome.astype(float)):
        raise DataError(
            f"{len(values):,} ids seem to be {len(distinct):,} patients: some have the same check-ins and outcome as "
            "others. Remove the copies."
        )


def _require_size(shape: tuple[int, int, int], first_day: int, landmark: int) -> None:
    patients, days, columns = shape
    if days == 1:
        raise DataError(f"Every check-in up to the landmark is on day {landmark}. Choose a later --landmark.")
    if days > MOST_DAYS:
        raise DataError(f"The check-ins run from day {first_day:,} to day {landmark:,}; the limit is {MOST_DAYS} days.")
    if patients * days * columns > MOST_CELLS:
        raise DataError(
            f"{patients:,} patients, {days} days and {columns} columns pass the limit of {MOST_CELLS:,} values. "
            "Use fewer --predictors."
        )
