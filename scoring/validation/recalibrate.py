"""Fitting a RECAP model's triage risk to local outcomes. The bands and the safety rules stay as they are."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import compress

import numpy as np
import tomlkit
from scipy.special import chdtri

from scoring.answers import Level, highest
from scoring.protocol import Calibration, Protocol
from scoring.recap import Model, triage_risk
from scoring.triage import assess
from scoring.validation.calibration import Decile, calibration_in_the_large, calibration_line, deciles, deviance, logits
from scoring.validation.cases import Case, section_name
from scoring.validation.data import PRECISE_FROM_EVENTS, DataError, Flags, Floats, Progress, require_variation, silently
from scoring.validation.discrimination import auc
from scoring.validation.estimate import Z_95, Estimate, proportion
from scoring.validation.inclusion import Inclusion, include
from scoring.validation.unknown_outcomes import NONE_HAD_IT, extremes, too_many_unknown

UNCALIBRATED = Calibration(intercept=0, slope=1)
PLACES = 4
NOTABLE_LOGIT_SHIFT = 0.2
# A ward that takes iller patients than RECAP's can well have two or three times the events, and must be able to raise.
LARGE_RAISE_TIMES = 4


class Decision(StrEnum):
    """Only the first two give a new protocol."""

    RAISE = "raise"
    LOWER = "lower"
    NO_NEED = "no_need"
    OUTCOMES_UNKNOWN = "outcomes_unknown"
    LEFT_OUT_DIFFER = "left_out_differ"
    COHORT_UNCONFIRMED = "cohort_unconfirmed"
    TOO_FEW_TO_LOWER = "too_few_to_lower"
    LOWERING_NOT_ALLOWED = "lowering_not_allowed"

    @property
    def changes_protocol(self) -> bool:
        return self in (Decision.RAISE, Decision.LOWER)


@dataclass(frozen=True)
class Reach:
    """Who is at a level or above it, safety rules included, among the patients with a known outcome."""

    level: Level
    events: int
    sensitivity: Estimate | None
    others: int
    specificity: Estimate | None


@dataclass(frozen=True)
class Move:
    """None is the level of a check-in with too few answers to be green."""

    before: Level | None
    after: Level | None
    patients: int
    events: int

    @property
    def lowered(self) -> bool:
        return highest(self.before, self.after) is not self.after


@dataclass(frozen=True)
class Recalibration:
    model: Model
    inclusion: Inclusion = field(metadata={"inline": True})
    intercept: Estimate
    slope: Estimate | None
    previous: Calibration
    calibration: Calibration
    expected_events_before: float
    expected_events_after: float
    judged: int
    """Everyone to whom the model applies, whether or not their outcome is known."""
    changed: int
    moves: list[Move]
    decision: Decision
    reach_before: list[Reach]
    reach_after: list[Reach]
    deciles_before: list[Decile]
    deciles_after: list[Decile]
    unknown_outcomes: dict[str, float]
    """The intercept under each assumption, if that analysis was called for."""


def recalibrate(
    cases: Sequence[Case | None],
    outcomes: Floats,
    model: Model,
    protocol: Protocol,
    *,
    with_slope: bool = False,
    allow_lower: bool = False,
    whole_cohort: bool = False,
    deaths: Flags | bool = False,
    progress: Progress = silently,
) -> Recalibration:
    """Always from the uncalibrated risk, so that a second recalibration replaces the first.

    `whole_cohort` says that nobody is absent for having stayed well, which the patients who are present cannot show.
    """
    complete = np.array([bool(case and case.is_complete_for(model)) for case in cases], dtype=bool)
    kept, outcome, inclusion = include(outcomes, complete, deaths)
    scored, known = [case for case in cases if case and case.is_complete_for(model)], kept[complete]

    def risks(under: Protocol) -> Floats:
        return np.array([triage_risk(case.profile, case.answers, under).probability for case in scored])

    risk = risks(with_calibration(protocol, model, UNCALIBRATED))[known]
    require_variation("triage risk", risk)
    intercept, slope = (
        calibration_line("triage risk", risk, outcome)
        if with_slope
        else (calibration_in_the_large(risk, outcome), None)
    )
    if (ranking := auc(risk, outcome)).value <= 0.5 or (slope and slope.low < 10**-PLACES):
        raise DataError(
            f"These data do not show that a higher risk means more admissions (AUC {ranking.value:.2f}, from "
            f"{ranking.low:.2f} to {ranking.high:.2f}), and recalibration cannot mend that. "
            "Check how the outcome is coded, or wait for more events."
        )
    calibration = Calibration(
        intercept=round(intercept.value, PLACES), slope=round(slope.value, PLACES) if slope else 1
    )
    proposed, section = with_calibration(protocol, model, calibration), getattr(protocol, section_name(model))
    present, before, after = section.calibration, risks(protocol), risks(proposed)
    assumed = extremes(outcomes[complete]) if too_many_unknown(outcomes[complete]) else {}
    shifts = {name: calibration_in_the_large(after, each).value for name, each in assumed.items()}

    gain = deviance(before[known], outcome) - deviance(after[known], outcome)
    is_covered = intercept.covers(present.intercept) and (slope.covers(present.slope) if slope else present.slope == 1)
    needed, dropped = calibration_in_the_large(before[known], outcome), ~complete & ~np.isnan(outcomes)
    dropped_risks = np.array(
        [
            triage_risk(case.profile, case.answers, protocol).probability if case else before.mean()
            for case in compress(cases, dropped)
        ]
    )
    if shifts and _could_mislead(shifts[NONE_HAD_IT], needed):
        decision = Decision.OUTCOMES_UNKNOWN
    elif is_covered or gain < chdtri(1 + with_slope, 0.05):
        decision = Decision.NO_NEED
    elif _left_out_differ(before[known], outcome, dropped_risks, outcomes[dropped] == 1, needed):
        decision = Decision.LEFT_OUT_DIFFER
    elif not whole_cohort and inclusion.events > LARGE_RAISE_TIMES * before[known].sum():
        decision = Decision.COHORT_UNCONFIRMED
    elif not _lowers(present, calibration, np.array([*before, section.amber_from, section.red_from])):
        decision = Decision.RAISE
    elif inclusion.events < PRECISE_FROM_EVENTS:
        decision = Decision.TOO_FEW_TO_LOWER
    else:
        decision = Decision.LOWER if allow_lower else Decision.LOWERING_NOT_ALLOWED

    judged = [(case, event) for case, event in zip(cases, outcomes, strict=True) if case and case.model is model]
    levels = [
        (_level(case, protocol), _level(case, proposed))
        for case, _ in progress(judged, "Judging each patient under both protocols")
    ]
    events = np.array([event for _, event in judged])
    moves = _moves(levels, events)
    return Recalibration(
        model,
        inclusion,
        intercept,
        slope,
        previous=present,
        calibration=calibration,
        expected_events_before=float(before[known].sum()),
        expected_events_after=float(after[known].sum()),
        judged=len(judged),
        changed=sum(move.patients for move in moves if move.before is not move.after),
        moves=moves,
        decision=decision,
        reach_before=_reach([old for old, _ in levels], events),
        reach_after=_reach([new for _, new in levels], events),
        deciles_before=deciles(before[known], outcome),
        deciles_after=deciles(after[known], outcome, by=before[known]),
        unknown_outcomes={name: calibration.intercept + shift for name, shift in shifts.items()},
    )


def with_calibration(protocol: Protocol, model: Model, calibration: Calibration) -> Protocol:
    name = section_name(model)
    section = getattr(protocol, name).model_copy(update={"calibration": calibration})
    return protocol.model_copy(update={name: section})


def next_version(protocol: Protocol, result: Recalibration, label: str) -> str:
    """The same protocol and calibration always give the same version, and no others do."""
    content = protocol.model_dump_json() + result.model + result.calibration.model_dump_json()
    digest = hashlib.sha256(content.encode()).hexdigest()[:8]
    return f"{protocol.version.partition('+')[0][:40]}+{label}.{digest}"


def rewritten(protocol_text: str, result: Recalibration, version: str) -> str:
    """The protocol file with its comments and every other value as they were."""
    document = tomlkit.parse(protocol_text)
    document["version"] = version
    model = document.setdefault(section_name(result.model), tomlkit.table())  # A short file may have neither.
    model.setdefault("calibration", tomlkit.inline_table()).update(result.calibration.model_dump())
    return tomlkit.dumps(document)


def _could_mislead(shift: float, needed: Estimate) -> bool:
    """An admission is usually heard of, and staying well often is not. That alone would raise every risk.

    `shift` is what the fit would move by with those left out, and `needed` is the change that the known ask for.
    """
    return abs(shift) > max(needed.high - needed.value, min(NOTABLE_LOGIT_SHIFT, abs(needed.value) / 2))


def _left_out_differ(risks: Floats, outcome: Flags, their_risks: Floats, theirs: Flags, needed: Estimate) -> bool:
    """Whether those with no complete risk err the other way, as they do when the outcome decided what was recorded.

    Their own risk is the other model's, or a floor. It need only show the direction.
    """
    excess, spread = theirs.sum() - their_risks.sum(), np.sqrt((their_risks * (1 - their_risks)).sum())
    if np.sign(needed.value) * excess >= -Z_95 * spread:
        return False
    together = calibration_in_the_large(np.r_[risks, their_risks], np.r_[outcome, theirs])
    return _could_mislead(together.value - needed.value, needed)


def _lowers(present: Calibration, proposed: Calibration, risks: Floats) -> bool:
    """Whether any of these present risks would fall. With a new slope some can, while the rest rise."""
    uncalibrated = (logits(risks) - present.intercept) / present.slope
    return bool((proposed.intercept + proposed.slope * uncalibrated < logits(risks)).any())


def _level(case: Case, protocol: Protocol) -> Level | None:
    return highest(assess(case.profile, case.answers, protocol, finished=True).level, case.held_at)


def _rank(level: Level | None) -> int:
    return level.rank if level else -1


def _moves(levels: Sequence[tuple[Level | None, Level | None]], outcomes: Floats) -> list[Move]:
    patients = Counter(levels)
    events = Counter(move for move, event in zip(levels, outcomes, strict=True) if event == 1)
    return [
        Move(*move, patients[move], events[move]) for move in sorted(patients, key=lambda move: [*map(_rank, move)])
    ]


def _reach(levels: Sequence[Level | None], outcomes: Floats) -> list[Reach]:
    ranks = np.array([*map(_rank, levels)])
    had_it, did_not = ranks[outcomes == 1], ranks[outcomes == 0]

    def at(level: Level) -> Reach:
        events, others = int((had_it >= level.rank).sum()), int((did_not >= level.rank).sum())
        spared = proportion(len(did_not) - others, len(did_not))
        return Reach(level, events, proportion(events, len(had_it)), others, spared)

    return [at(Level.RED), at(Level.AMBER)]
