"""The recalibration report, for a clinical lead: the decision, what it would do to patients, then the figures."""

from collections.abc import Iterator, Sequence

from scoring.answers import Level
from scoring.validation.cases import what_is_lacking
from scoring.validation.data import PRECISE_FROM_EVENTS
from scoring.validation.recalibrate import LARGE_RAISE_TIMES, Decision, Reach, Recalibration
from scoring.validation.report.charts import recalibration_chart
from scoring.validation.report.document import Block, Caution, Section, Table, figure
from scoring.validation.report.shared import TREATMENT, decile_table, who_was_analysed

UNFINISHED = "unfinished"
MULTIPLIED_FROM_TIMES = 2
PAGED = (Level.RED, Level.EMERGENCY)
EVENT = (
    "An event is an admission to hospital within 28 days of the first symptom, or a death in that time unless the "
    "lines above say otherwise. "
    "Recalibrating changes the risks so that they predict as many events as there were."
)
DECISIONS = {
    Decision.RAISE: "Risks are too low for these patients. The new protocol raises them, and lowers none.",
    Decision.LOWER: "The new protocol lowers risks, as --allow-lower permits.",
    Decision.NO_NEED: "Keep the present protocol: these data show no need to change it.",
    Decision.OUTCOMES_UNKNOWN: (
        "Keep the present protocol: too many outcomes are unknown. If those patients stayed well, the recalibrated "
        "risks are too high. Record what happened to them by day 28, and run this again."
    ),
    Decision.LEFT_OUT_DIFFER: (
        "Keep the present protocol: the patients who were left out for a missing answer or reading fared differently "
        "from the rest, so the rest give a false picture. Fill in what is missing, and run this again."
    ),
    Decision.COHORT_UNCONFIRMED: (
        f"Keep the present protocol for now. There were over {LARGE_RAISE_TIMES} times as many events as predicted. A "
        "file looks like that when it lacks patients who stayed well, such as those still on the ward, and it cannot "
        "show who is absent. If it holds every patient, each followed to day 28, run this again with --whole-cohort."
    ),
    Decision.TOO_FEW_TO_LOWER: (
        "Keep the present protocol. Recalibrating would lower risks, which needs at least "
        f"{PRECISE_FROM_EVENTS} events as well as --allow-lower."
    ),
    Decision.LOWERING_NOT_ALLOWED: (
        "Keep the present protocol, unless you judge that its risks really are too high. Recalibrating would lower "
        "them, which needs --allow-lower."
    ),
}


def recalibration_sections(result: Recalibration, next_steps: Sequence[str]) -> Iterator[Section]:
    yield Section("Summary", [*_summary(result), *next_steps])
    yield Section("Who would be caught", list(_reach(result)))
    yield Section("Who would change level", list(_changes(result)))
    yield Section("Predicted and observed", list(_fit(result)))


def _summary(result: Recalibration) -> Iterator[Block]:
    if result.decision.changes_protocol or result.decision is Decision.COHORT_UNCONFIRMED:
        yield from map(Caution, _drastic(result))
    yield DECISIONS[result.decision]
    yield EVENT
    yield from who_was_analysed(result.inclusion, what_is_lacking(result.model))
    before, after = result.reach_before[0], result.reach_after[0]
    yield (
        f"The present protocol predicted {result.expected_events_before:,.0f} events, and there were "
        f"{result.inclusion.events:,}. If it were recalibrated, red would {_change(result, *PAGED)}. Red counts "
        "emergencies too, and pages a clinician."
    )
    yield (
        f"Of the patients who had the event, {before.events:,} were red at this check-in, and {after.events:,} would "
        f"be. Of those who did not, {before.others:,} were, and {after.others:,} would be."
    )
    if result.decision in (Decision.LOWER, Decision.TOO_FEW_TO_LOWER, Decision.LOWERING_NOT_ALLOWED):
        yield Caution(TREATMENT)


def _drastic(result: Recalibration) -> Iterator[str]:
    green_before, green_after = _counts(result, Level.GREEN)
    if green_before and not green_after:
        yield f"Recalibrating would leave nobody green: green would {_change(result, Level.GREEN)}."
    red_before, red_after = _counts(result, *PAGED)
    if red_after >= MULTIPLIED_FROM_TIMES * max(red_before, 1):
        yield f"Recalibrating would multiply the pages: red would {_change(result, *PAGED)}."
    if result.inclusion.events < PRECISE_FROM_EVENTS:
        yield (
            f"This rests on only {result.inclusion.events:,} events in {result.inclusion.patients:,} patients. A sound "
            f"recalibration needs about {PRECISE_FROM_EVENTS} events, so the size of the change may be far out."
        )


def _counts(result: Recalibration, *levels: Level) -> tuple[int, int]:
    """The patients at these levels, before and after."""
    return (
        sum(move.patients for move in result.moves if move.before in levels),
        sum(move.patients for move in result.moves if move.after in levels),
    )


def _change(result: Recalibration, *levels: Level) -> str:
    before, after = _counts(result, *levels)
    how = "stay at" if before == after else f"{'rise' if after > before else 'fall'} from {before:,} to"
    return f"{how} {after:,} of {result.judged:,} patients"


def _reach(result: Recalibration) -> Iterator[Block]:
    yield (
        "Among patients with a known outcome, safety rules included. Red or above is what pages a clinician. "
        "Sensitivity is the share of events caught, and specificity the share of the other patients left alone."
    )

    def cells(reach: Reach) -> list[str]:
        return [
            f"{reach.events:,}",
            figure(reach.sensitivity, ".1%"),
            f"{reach.others:,}",
            figure(reach.specificity, ".1%"),
        ]

    for before, after in zip(result.reach_before, result.reach_after, strict=True):
        names = ["Events caught", "Sensitivity", "False alarms", "Specificity"]
        rows = list(zip(names, cells(before), cells(after), strict=True))
        yield Table([f"{before.level.capitalize()} or above", "Now", "Recalibrated"], rows)


def _changes(result: Recalibration) -> Iterator[Block]:
    yield f"{result.changed:,} of {result.judged:,} patients would change level, safety rules included."
    yield Table(
        ["Level now", "Would be", "Patients", "Had the event"],
        [
            [
                move.before or UNFINISHED,
                "the same" if move.before is move.after else move.after or UNFINISHED,
                f"{move.patients:,}",
                f"{move.events:,}",
            ]
            for move in result.moves
        ],
    )
    if lowered := [move for move in result.moves if move.lowered]:
        yield Caution(
            f"{sum(move.patients for move in lowered):,} patients would be at a lower level, and "
            f"{sum(move.events for move in lowered):,} of them had the event."
        )


def _fit(result: Recalibration) -> Iterator[Block]:
    old, slope = result.previous, result.slope
    yield Table(
        ["Triage risk", "Now", "Recalibrated"],
        [
            ["Intercept", figure(old.intercept, ".3f"), figure(result.intercept, ".3f")],
            ["Slope", figure(old.slope, ".3f"), figure(slope, ".3f") if slope else "1, not fitted"],
            ["Events predicted", f"{result.expected_events_before:,.0f}", f"{result.expected_events_after:,.0f}"],
        ],
    )
    if result.unknown_outcomes:
        ends = ", and ".join(f"{value:.2f} if {name}" for name, value in result.unknown_outcomes.items())
        yield f"With the patients whose outcome is unknown, the intercept would be {ends}."
    yield "Each point is a tenth of the patients. Above the dotted line, they fared worse than predicted."
    yield recalibration_chart(result.deciles_before, result.deciles_after)
    yield decile_table(
        result.deciles_before, {"Predicted now": result.deciles_before, "Recalibrated": result.deciles_after}
    )
