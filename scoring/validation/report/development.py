"""The report of a model's derivation."""

from collections.abc import Iterator, Mapping
from dataclasses import astuple

from scoring.validation.develop import Development
from scoring.validation.report.charts import calibration_chart, roc_chart, shape_chart
from scoring.validation.report.document import NO_FIGURE, Block, Caution, Section, Table, figure, p_value
from scoring.validation.report.missing import missing_section
from scoring.validation.report.shared import (
    KNOWN_IN_TIME,
    MEASURE_NAMES,
    band_tables,
    decile_table,
    site_blocks,
    subgroup_section,
    too_good,
    who_was_analysed,
)
from scoring.validation.sites import MEASURES

MODEL_NAMES = {"final": "This one", "every_candidate": "Every candidate", "no_predictors": "No predictors"}


def development_sections(result: Development, not_predictors: Mapping[str, str]) -> Iterator[Section]:
    doubts = too_good(result.internal_validation.measures["auc"].corrected, result.strongest, result.huge_odds_ratios)
    yield Section(
        "Summary", [*doubts, *who_was_analysed(result.inclusion), *_summary(result), *_changes(result, not_predictors)]
    )
    baseline = Table(
        ["Characteristic", "Everyone", "With the event", "Without"], [astuple(row) for row in result.baseline]
    )
    yield Section("Patients", [baseline])
    yield from missing_section(result.missing)
    yield Section("Model", list(_model(result)))
    yield Section("Internal validation", list(_internal_validation(result)))
    if result.banding:
        aim = (
            f"Chosen for a sensitivity of at least {result.plan.sensitivity:.0%} at the lower cut-point and "
            f"a specificity of at least {result.plan.specificity:.0%} at the upper. "
            "These figures are not corrected for optimism."
        )
        yield Section(
            "Cut-points",
            [aim, roc_chart(*result.roc_curve, result.banding, ".2%"), *band_tables(result.banding, ".2%")],
        )
    yield from subgroup_section(result.subgroups, ("auc", "calibration_slope"))
    if found := result.across_sites:
        how = "Internal-external cross-validation: each site is predicted by a model selected and fitted on the others."
        yield Section("Would it hold at another site?", [how, *site_blocks(found.sites, found.pooled, MEASURES)])
    if result.unknown_outcomes:
        yield Section("Unknown outcomes", list(_unknown_outcomes(result)))


def _summary(result: Development) -> Iterator[Block]:
    needed = result.sample_size
    enough = (
        f"{needed.parameters} candidate parameters need at least {needed.patients:,} patients, by Riley's "
        f"criteria with a Cox-Snell R² of {needed.r_squared:.3f}."
    )
    yield enough if result.inclusion.patients >= needed.patients else Caution(f"{enough} Expect overfitting.")
    for name, how in result.giveaways.items():
        yield Caution(f"'{name}' nearly gives the outcome: {how}. Check that it was recorded before the outcome.")
    if len(result.coefficients) == 1:
        yield Caution("No predictor survived the elimination: the model gives everyone the same risk.")
    yield (
        f"The AUC is {figure(result.apparent_auc, '.3f')} on these patients, and "
        f"{result.internal_validation.measures['auc'].corrected:.3f} once corrected for optimism. "
        "Validate the model on other patients before anyone acts on it."
    )
    yield f"The candidates were {', '.join(result.candidates)}. {KNOWN_IN_TIME}"


def _changes(result: Development, not_predictors: Mapping[str, str]) -> Iterator[Block]:
    reasons = {
        **not_predictors,
        **dict.fromkeys(result.too_missing, "over half of its values are missing"),
        **{name: f"it is constant{', once merged' if name in result.merged else ''}" for name in result.constant},
    }
    if reasons:
        yield Table(["Not a candidate", "Because"], list(reasons.items()))
    if not_predictors:
        yield "To use a column that was left out, if it was known at the time of prediction, name it in --predictors."
    if result.straightened:
        yield "There are too few events for curves, so each number has a straight line."
    if result.merged:
        yield "A category in which everyone had the same outcome has no odds ratio, so these were merged."
        yield Table(["Predictor", "Merged"], [[name, each] for name, said in result.merged.items() for each in said])


def _model(result: Development) -> Iterator[Block]:
    yield "The logit of the risk is the intercept plus each coefficient times its term."
    curved = {name for shape in result.shapes for name in shape.terms}
    yield Table(
        ["Term", "Coefficient", "Odds ratio", "p"],
        [
            [
                each.name,
                figure(each.estimate, ".4g"),
                "see its plot" if each.name in curved else figure(each.ratio, ".3g") if row else NO_FIGURE,
                p_value(each.p),
            ]
            for row, each in enumerate(result.coefficients)
        ],
    )
    if result.references:
        pairs = "; ".join(f"{name}: {category}" for name, category in result.references.items())
        yield f"Reference categories: {pairs}."
    if result.eliminated:
        gone = ", ".join(f"{name} (p {p_value(p)})" for name, p in result.eliminated.items())
        yield f"Eliminated, in order: {gone}."
    yield from map(shape_chart, result.shapes)
    yield "A lower AIC is a better fit for the number of coefficients."
    yield Table(["Model", "AIC"], [[MODEL_NAMES[name], f"{value:,.1f}"] for name, value in result.aic.items()])


def _internal_validation(result: Development) -> Iterator[Block]:
    found = result.internal_validation
    yield f"The selection was repeated on {found.resamples} resamples, with seed {result.plan.seed}."
    if found.failed:
        yield Caution(f"{found.failed} more gave no fit and were left out, so the optimism is understated.")
    yield Table(
        ["Measure", "Apparent", "Optimism", "Corrected"],
        [
            [
                MEASURE_NAMES[name],
                *(figure(part, ".3f") for part in (each.apparent, each.optimism, each.corrected)),
            ]
            for name, each in found.measures.items()
        ],
    )
    if found.calibration_curve:
        predicted, apparent, corrected = found.calibration_curve
        yield calibration_chart(predicted, {"Corrected for optimism": corrected, "Apparent": apparent}, result.deciles)
        yield "The tenths are not corrected for optimism."
        yield decile_table(result.deciles)
    shares = [[name, f"{share:.0%}"] for name, share in found.selected_share.items()]
    yield Table(["Candidate", "Resamples that kept it"], shares)


def _unknown_outcomes(result: Development) -> Iterator[Block]:
    yield (
        "The model above leaves out the patients whose outcome is unknown. Here it is derived again with them. "
        "Imputing assumes that they fared as similar patients did. The last two rows are the extremes."
    )
    yield Table(
        ["Unknown outcomes", "Mean risk", "Mean change in a patient's risk", "AUC", "Terms kept"],
        [
            [
                each.name,
                f"{each.mean_risk:.1%}",
                f"{100 * each.mean_change_in_risk:.1f} points",
                figure(each.auc, ".3f"),
                ", ".join(each.terms),
            ]
            for each in result.unknown_outcomes
        ],
    )
