"""The validation report, for a clinical lead: the answer first, then the evidence."""

from collections.abc import Iterator, Sequence

from scoring.recap import Model
from scoring.validation.estimate import Estimate
from scoring.validation.performance import Group
from scoring.validation.report.charts import calibration_chart, decision_chart, roc_chart
from scoring.validation.report.document import Block, Caution, Section, Table, figure, p_value
from scoring.validation.report.missing import missing_section
from scoring.validation.report.shared import (
    MEASURE_NAMES,
    TREATMENT,
    band_tables,
    decile_table,
    group_table,
    site_blocks,
    subgroup_section,
    who_was_analysed,
)
from scoring.validation.sites import MEASURES
from scoring.validation.unknown_outcomes import LEFT_OUT, NONE_HAD_IT
from scoring.validation.validate import Comparison, Validation

NOTABLE_SHARE = 0.05
THRESHOLDS = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
IDEALS = {
    "auc": "1; chance is 0.5",
    "calibration_in_the_large": "0",
    "calibration_slope": "1",
    "calibration_intercept": "0",
    "brier": "0",
}


def validation_sections(result: Validation, unscored: str) -> Iterator[Section]:
    """The first is the summary."""
    is_risk = result.calibration_curve is not None
    measures = MEASURES if is_risk else ("auc",)
    yield Section("Summary", [*who_was_analysed(result.inclusion, unscored), *_imputed(result), *_summary(result)])
    yield Section("Ranking and calibration" if is_risk else "Ranking", list(_curves(result)))
    if result.banding:
        yield Section("Bands", band_tables(result.banding, ".1%" if is_risk else "g"))
    if is_risk:
        yield Section("Is it worth acting on?", list(_decisions(result)))
    yield from subgroup_section(result.subgroups, measures)
    if result.sites:
        yield Section("Sites", list(site_blocks(result.sites, result.pooled, measures)))
    yield from missing_section(result.missing)
    if result.unknown_outcomes:
        yield Section("Unknown outcomes", list(_unknown_outcomes(result, measures)))


def _imputed(result: Validation) -> Iterator[Block]:
    if missing := result.missing:
        lacking, names = missing.incomplete_patients, " or ".join(each.name for each in missing.values)
        share = lacking / result.inclusion.patients
        said = (
            f"{lacking:,} patients ({share:.0%}) had no {names}, so it was imputed. The figures are for everyone, "
            "with the complete cases beside them. Counts by risk are averages over the imputations."
        )
        yield Caution(said) if share > NOTABLE_SHARE else said
        if result.score == Model.O2.upper() and "spo2" in (each.name for each in missing.values):
            yield "Without an SpO2 the service uses RECAP-GP. For RECAP-O2 as it is used, read the complete cases."
    if result.too_missing:
        yield Caution(
            f"Over half of the patients had no {' or '.join(result.too_missing)}, which is too many to impute. "
            "They were left out, and may differ from the rest."
        )


def _overall(result: Validation, shift: Estimate) -> Iterator[Block]:
    counts = (
        f"It predicted {result.performance.expected_events:,.0f} events, and there were {result.inclusion.events:,}"
    )
    if_well = next((each.performance for each in result.unknown_outcomes if each.name == NONE_HAD_IT), None)
    if shift.low > 0 and if_well and (least := if_well.calibration_in_the_large) and least.low <= 0:
        yield f"{counts}. But the unknown outcomes could explain that, if those patients stayed well."
    elif shift.covers(0):
        yield f"{counts}: overall, its risks are about right, as far as these data can tell."
    else:
        yield f"{counts}: overall, its risks are too {'low' if shift.value > 0 else 'high'}."
    if shift.high < 0:
        yield Caution(TREATMENT)


def _summary(result: Validation) -> Iterator[Block]:
    found = result.performance
    yield (
        "Of two patients, one with the event and one without, the score ranks the right one higher "
        f"{found.auc.value:.0%} of the time."
    )
    if found.auc.high < 0.5:
        yield Caution("That is worse than chance. Check that a higher score means the event is more likely.")
    elif found.auc.covers(0.5):
        yield Caution("These data do not show that the score ranks patients better than chance.")
    if (shift := found.calibration_in_the_large) and (slope := found.calibration_slope):
        yield from _overall(result, shift)
        if not slope.covers(1) and slope.value > 0:
            spread = "too far apart" if slope.value < 1 else "too close together"
            yield f"Its low and high risks are {spread}."
    columns = {"Result": found}
    if complete := result.complete_cases:
        columns = {"Everyone": found} | ({"Complete cases": complete.performance} if complete.performance else {})
    yield Table(
        ["Measure", *columns, "Ideal"],
        [
            [MEASURE_NAMES[name], *(figure(getattr(each, name), ".3f") for each in columns.values()), ideal]
            for name, ideal in IDEALS.items()
            if getattr(found, name) is not None
        ],
    )
    if complete and complete.problem:
        yield f"The complete cases give no figures. {complete.problem}"
    if result.comparison:
        yield _comparison(result.score, result.comparison)


def _comparison(score: str, found: Comparison) -> str:
    return (
        f"In the {found.patients:,} patients with both, the AUC is {figure(found.auc, '.3f')} for {score} "
        f"and {figure(found.other_auc, '.3f')} for {found.other}. The difference is "
        f"{figure(found.test.difference, '.3f')}; DeLong's paired test gives Z {found.test.z:.2f}, "
        f"p {p_value(found.test.p)}."
    )


def _curves(result: Validation) -> Iterator[Block]:
    yield "The nearer the ROC curve comes to the top left corner, the better the score ranks patients."
    if result.calibration_curve:
        yield "Where the calibration curve is above the dotted line, patients fared worse than predicted."
    yield roc_chart(*result.roc_curve, result.banding, ".1%" if result.calibration_curve else "g")
    if result.calibration_curve:
        predicted, observed = result.calibration_curve
        yield calibration_chart(predicted, {"Smoothed": observed}, result.deciles)
        yield decile_table(result.deciles)


def _decisions(result: Validation) -> Iterator[Block]:
    yield (
        "Choose the risk at which you would act: at 10%, you accept nine false alarms to catch one event. "
        "Net benefit is the events caught per 100 patients, less the false alarms at that price. "
        "The score helps where it beats both acting on everyone and acting on nobody (0)."
    )
    yield decision_chart(result.decision_curve, result.inclusion.events / result.inclusion.patients)
    points = [point for point in result.decision_curve if point.threshold in THRESHOLDS]
    yield Table(
        ["Net benefit at", *(f"{point.threshold:.0%}" for point in points)],
        [
            ["Act on the score", *(figure(100 * point.model, ".1f") for point in points)],
            ["Act on everyone", *(figure(100 * point.treat_all, ".1f") for point in points)],
        ],
    )


def _unknown_outcomes(result: Validation, measures: Sequence[str]) -> Iterator[Block]:
    yield (
        "The figures above leave out the patients whose outcome is unknown. Imputing it assumes that they fared as "
        "similar patients did. The last two rows are the extremes."
    )
    inclusion = result.inclusion
    main = Group(LEFT_OUT, inclusion.patients, inclusion.events, result.performance)
    yield group_table("Unknown outcomes", [main, *result.unknown_outcomes], measures)
