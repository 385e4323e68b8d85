"""The parts that more than one report has."""

from collections.abc import Iterator, Mapping, Sequence

from scoring.validation.bands import Banding
from scoring.validation.calibration import Decile
from scoring.validation.data import PRECISE_FROM_EVENTS
from scoring.validation.giveaways import PLAUSIBLE_AUC, SUSPECT_MODEL_FROM_AUC
from scoring.validation.inclusion import Inclusion
from scoring.validation.performance import Group
from scoring.validation.report.charts import forest_chart
from scoring.validation.report.document import Block, Caution, Section, Table, figure
from scoring.validation.sites import Pooled
from scoring.validation.unknown_outcomes import MOST_UNKNOWN_SHARE

TREATMENT = (
    "Treatment looks like overestimation. If pages lead to care that prevents admissions, a right model seems to "
    "predict too many, and lowering its risks takes that care away. These data cannot tell the two apart."
)
KNOWN_IN_TIME = (
    "Check that each predictor was known at the time of the prediction. One that was recorded later flatters a model, "
    "and its heading may not show it."
)
MEASURE_NAMES = {
    "auc": "AUC",
    "calibration_slope": "Calibration slope",
    "calibration_in_the_large": "Calibration-in-the-large",
    "calibration_intercept": "Calibration intercept",
    "brier": "Brier score",
    "mcfadden_r_squared": "McFadden's R²",
}


def who_was_analysed(inclusion: Inclusion, unscored: str = "no score") -> Iterator[Block]:
    patients, events, unknown = inclusion.patients, inclusion.events, inclusion.unknown_outcome
    left_out = [f"{unknown:,} with an unknown outcome"]
    if inclusion.unscored:
        left_out.append(f"{inclusion.unscored:,} with {unscored}")
    deaths = (
        f"That includes {inclusion.deaths_at_home:,} who died without being admitted. "
        if inclusion.deaths_at_home
        else ""
    )
    yield (
        f"{patients:,} patients were analysed, of whom {events:,} ({events / patients:.1%}) had the event. {deaths}"
        f"Left out: {' and '.join(left_out)}."
    )
    if min(events, patients - events) < PRECISE_FROM_EVENTS:
        yield Caution(
            f"With fewer than {PRECISE_FROM_EVENTS} patients in one of the two outcomes, these figures are "
            "imprecise. Read the intervals, not the estimates."
        )
    if (share := unknown / (patients + unknown + inclusion.unscored)) > MOST_UNKNOWN_SHARE:
        yield Caution(
            f"The outcome is unknown for {share:.0%} of patients. If those who were lost fared differently, "
            "these figures are biased."
        )


def too_good(auc: float, strongest: Sequence[str], odds_ratios: Mapping[str, float] | None = None) -> Iterator[Caution]:
    """Opens the report of a model that may have seen the future."""
    signs = [f"'{name}' has an odds ratio of {ratio:.3g}." for name, ratio in (odds_ratios or {}).items()]
    if auc >= SUSPECT_MODEL_FROM_AUC:
        signs.insert(0, f"Its AUC is {auc:.3f}, where models for COVID-19 reach about {PLAUSIBLE_AUC}.")
    if signs:
        yield Caution(
            f"This model may be too good to be true. {' '.join(signs)} The strongest predictors are "
            f"{', '.join(map(repr, strongest))}. If any was recorded after the prediction, leave it out with --without."
        )


def band_tables(banding: Banding, form: str) -> list[Block]:
    """`form` is the format of a cut-point."""
    cuts = banding.cut_points
    spans = [f"under {cuts[0].at:{form}}", *(f"from {cut.at:{form}}" for cut in cuts)]
    return [
        Table(
            ["Band", "Patients", "Events", "Observed risk", "Likelihood ratio"],
            [
                [
                    f"{band.name}, {span}",
                    f"{band.patients:,}",
                    f"{band.events:,}",
                    figure(band.observed, ".1%"),
                    figure(band.likelihood_ratio),
                ]
                for band, span in zip(banding.bands, spans, strict=True)
            ],
        ),
        "A likelihood ratio over 2 or under 0.5 changes the odds enough to be useful.",
        Table(
            ["Acting on", *(cut.band + ("" if cut is cuts[-1] else " and above") for cut in cuts)],
            [
                [name.replace("_", " ").capitalize(), *(figure(getattr(cut, name), ".1%") for cut in cuts)]
                for name in (
                    "sensitivity",
                    "specificity",
                    "positive_predictive_value",
                    "negative_predictive_value",
                )
            ],
        ),
    ]


def decile_table(deciles: Sequence[Decile], predictions: Mapping[str, Sequence[Decile]] | None = None) -> Table:
    """`predictions` are for the same groups of patients."""
    predictions = predictions or {"Predicted risk": deciles}
    rows = [
        [
            str(place + 1),
            f"{each.patients:,}",
            f"{each.events:,}",
            *(figure(column[place].predicted, ".1%") for column in predictions.values()),
            figure(each.observed, ".1%"),
        ]
        for place, each in enumerate(deciles)
    ]
    return Table(["Tenth, by risk", "Patients", "Events", *predictions, "Observed risk"], rows)


def group_table(title: str, groups: Sequence[Group], measures: Sequence[str]) -> Table:
    rows = [
        [
            group.name,
            f"{group.patients:,}",
            f"{group.events:,}",
            *([group.problem] if group.problem else []),
            *(figure(getattr(group.performance, name)) for name in measures if group.performance),
        ]
        for group in groups
    ]
    return Table([title, "Patients", "Events", *(MEASURE_NAMES[name] for name in measures)], rows)


def subgroup_section(subgroups: Mapping[str, Sequence[Group]], measures: Sequence[str]) -> Iterator[Section]:
    if subgroups:
        advice = "Look for a group that the score serves worse. Small groups differ by chance."
        tables = (group_table(name, groups, measures) for name, groups in subgroups.items())
        yield Section("Subgroups", [advice, *tables])


def site_blocks(sites: Sequence[Group], pooled: Mapping[str, Pooled], measures: Sequence[str]) -> Iterator[Block]:
    yield group_table("Site", sites, measures)
    if not pooled:
        yield "Fewer than two sites have enough events, so nothing is pooled."
        return
    yield "Pooled with random effects. I² is the share of the variation between sites that is beyond chance."
    yield Table(
        ["Measure", "Sites", "Pooled", "I²"],
        [
            [MEASURE_NAMES[name], str(each.sites), figure(each.estimate), f"{each.i_squared:.0%}"]
            for name, each in pooled.items()
        ],
    )
    for name, each in pooled.items():
        estimates = [(site.name, getattr(site.performance, name)) for site in sites if site.performance]
        yield forest_chart(MEASURE_NAMES[name], estimates, each.estimate)
