"""`recap validate`: how well a score predicted what happened."""

from pathlib import Path

import click

from bot.cli.statistics.running import OUTPUT, Source, analysis, one_row_options, progress
from scoring.validation.plan import Plan

SUBGROUPS = ("age", "sex", "ethnicity")
DEFAULT_REPORT = Path("validation.html")


@click.command()
@analysis
@one_row_options
@click.option("--risk", metavar="COLUMN", help="A predicted probability, 0 to 1.")
@click.option("--marker", metavar="COLUMN", help="Points or a test result, higher for worse. No calibration.")
@click.option(
    "--model",
    type=click.Choice(["recap-o2", "recap-gp"]),
    help="Compute this model's risk, and use its bands, for the patients to whom it applies.",
)
@click.option("--compare", metavar="COLUMN", help="Another score, for DeLong's paired test.")
@click.option("--cut", "cuts", type=float, multiple=True, help="Where a band starts. Give one or two.")
@click.option("--by", multiple=True, metavar="COLUMN", help="Subgroups.  [default: age, sex, ethnicity]")
@click.option("--site", metavar="COLUMN", help="Sites to pool.  [default: site]")
@click.option("--imputations", type=click.IntRange(2, 100), default=Plan.imputations, show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**31), default=Plan.seed, show_default=True)
@click.option("--output", "-o", type=OUTPUT, help=f"The HTML report.  [default: {DEFAULT_REPORT}]")
def validate(
    source: Source,
    risk: str | None,
    marker: str | None,
    model: str | None,
    compare: str | None,
    cuts: tuple[float, ...],
    by: tuple[str, ...],
    site: str | None,
    imputations: int,
    seed: int,
    output: Path | None,
    as_json: bool,
) -> None:
    """Check a score against outcomes, in FILE (CSV or Excel) or among this service's own patients.

    With neither --risk nor --marker, checks the published RECAP model that applies to most of them.
    """
    from bot.cli.statistics.patients import describe, groupings, load_patients, sites_of, usual_model
    from bot.cli.statistics.results import show
    from bot.cli.statistics.scores import choose_score, other_columns
    from scoring.validation import validate as statistics
    from scoring.validation.report.document import Document
    from scoring.validation.report.validation import validation_sections

    if risk and marker:
        raise click.UsageError("Give --risk or --marker, not both. To compare two scores, use --compare.")
    if len(set(cuts)) > 2 or not all(abs(cut) < float("inf") if marker else 0 < cut < 1 for cut in cuts):
        raise click.UsageError("Give one or two --cut values; for a risk, each between 0 and 1.")
    model = model or (None if risk or marker else usual_model(source))
    columns = load_patients(source, risk, marker, compare, site, *(by or SUBGROUPS), model=model)
    score = choose_score(columns, risk or marker, model)
    outcomes = source.outcomes(columns)
    result = statistics.validate(
        score.variable,
        outcomes.values,
        is_risk=not marker,
        cuts=sorted(set(cuts)) or (() if marker else score.cuts),
        other=columns.number(compare) if compare else None,
        groupings=groupings(columns, by or filter(columns.has, SUBGROUPS)),
        site=sites_of(columns, site),
        recipe=score.recipe,
        other_columns=other_columns(columns, source.outcome, score.recipe.inputs if score.recipe else [score.variable]),
        deaths=outcomes.deaths_at_home,
        imputations=imputations,
        seed=seed,
        progress=progress,
    )
    sections = list(validation_sections(result, score.unscored))
    document = Document(f"Validation of {result.score}", describe(source, columns), sections)
    show(document, result, as_json, output or (None if as_json else DEFAULT_REPORT), summary_only=True)
