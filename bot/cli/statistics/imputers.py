"""`recap imputers`: the learned imputers beside chained equations."""

from dataclasses import replace
from pathlib import Path

import click

from bot.cli.statistics.learned import learned_analysis
from bot.cli.statistics.running import Source, one_row_options, progress


@click.command(context_settings={"show_default": True})
@learned_analysis
@one_row_options
@click.option("--hide", type=click.FloatRange(0.01, 0.5), default=0.1, help="The share of recorded values to hide.")
def imputers(
    source: Source,
    predictors: tuple[str, ...],
    without: tuple[str, ...],
    categorical: tuple[str, ...],
    hide: float,
    folds: int,
    seed: int,
    output: Path | None,
    as_json: bool,
) -> None:
    """Compare a random forest and GAIN with chained equations, on FILE or this service's own patients."""
    from threadpoolctl import threadpool_limits

    from bot.cli.statistics.patients import choose_predictors, describe, load_patients
    from bot.cli.statistics.results import show
    from scoring.validation.candidates import candidates
    from scoring.validation.giveaways import strongest
    from scoring.validation.learned.imputers import all_imputers, compare_imputers
    from scoring.validation.learned.report import imputer_sections
    from scoring.validation.report.document import Document

    columns = load_patients(source, *predictors, *without)
    excluded = [*source.not_predictors, *without]
    chosen, left_out = choose_predictors(columns, source, predictors, excluded, categorical)
    outcomes = source.outcomes(columns)
    cohort = candidates(chosen, outcomes.values, outcomes.deaths_at_home)
    left_out |= {each.name: "over half of it is missing" for each in cohort.too_missing}
    left_out |= dict.fromkeys(cohort.constant, "it hardly varies")
    # Categories stay as recorded: `candidates` merges them by the outcome, which would leak into the folds.
    cohort = replace(cohort, predictors=[each.among(cohort.kept) for each in chosen if each.name not in left_out])
    with threadpool_limits(1):
        result = compare_imputers(cohort, all_imputers(), hide, folds, seed, progress)
    sections = list(imputer_sections(result, left_out, cohort.giveaways, strongest(cohort.predictors, cohort.outcome)))
    document = Document("Ways to fill in missing values", describe(source, columns), sections)
    show(document, result, as_json, output, not_predictors=left_out, giveaways=cohort.giveaways)
