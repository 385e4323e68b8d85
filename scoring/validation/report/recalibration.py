"""The recalibration report, for a clinical lead: the decision, then what it would do to patients, then the fit."""

from collections.abc import Iterator, Sequence

from scoring.validation.cases import what_is_lacking
from scoring.validation.data import PRECISE_FROM_EVENTS
from scoring.validation.recalibrate import Decision, Reach, Recalibration
from scoring.validation.report.charts import recalibration_chart
from scoring.validation.report.document import Block, Caution, Section, Table, figure
from scoring.validation.report.shared import TREATMENT, decile_table, who_was_analysed

UNFINISHED = "unfinished"
DECISIONS = {
    Decision.RAISE: "Risks are too low for these patients. The new protocol raises them, and lowers none.",
    Decision.LOWER: "The new protocol lowers risks, as --allow-lower permits.",
    Decision.NO_NEED: "Keep the present protocol: these data show no need to change it.",
    Decision.OUTCOMES_UNKNOWN: (
        "Keep the present protocol: too many outcomes are unknown. If those patients stayed well, the fit below is "
        "too high. Record what happened to them by day 28, and run this again."
    ),
    Decision.TOO_FEW_TO_LOWER: (
        f"Keep the present protocol. The fit would lower risks, which needs at least {PRECISE_FROM_EVENTS} events "
        "as well as --allow-lower."
    ),
    Decision.LOWERING_NOT_ALLOWED: (
        "Keep the present protocol, unless the clinical lead decides otherwise. The fit would lower risks, which "
        "needs --allow-lower."
    ),
}


def recalibration_sections(result: Recalibration, next_steps: Sequence[str]) -> Iterator[Section]:
    yield Section("Summary", [*_summary(result), *next_steps])
    yield Section("Who would be caught", list(_reach(result)))
    yield Section("Who would change level", list(_changes(result)))
    yield Section("Fit", list(_fit(result)))


def _summary(result: Recalibration) -> Iterator[Block]:
    yield DECISIONS[result.decision]
    yield from who_was_analysed(result.inclusion, what_is_lacking(result.model))
    before, after = result.reach_before[0], result.reach_after[0]
    yield (
        f"The present protocol predicted {result.expected_events_before:,.0f} events, and there were "
        f"{result.inclusion.events:,}. Of the patients who had the event, {before.events:,} were red or above at this "
        f"check-in, and with the fit {after.events:,} would be. Of those who did not, {before.others:,} were, and "
        f"{after.others:,} would be."
    )
    if result.decision in (Decision.LOWER, Decision.TOO_FEW_TO_LOWER, Decision.LOWERING_NOT_ALLOWED):
        yield Caution(TREATMENT)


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
        yield Table([f"{before.level.capitalize()} or above", "Now", "With the fit"], rows)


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
        ["Triage risk", "Now", "With the fit"],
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
        result.deciles_before, {"Predicted now": result.deciles_before, "With the fit": result.deciles_after}
    )
