"""`recap imputers`: the learned imputers beside chained equations."""

from pathlib import Path

import click

from bot.cli.statistics.learned import learned_analysis
from bot.cli.statistics.running import Source, progress


@click.command(context_settings={"show_default": True})
@learned_analysis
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

    from bot.cli.statistics.patients import describe, load, read_predictors
    from bot.cli.statistics.results import show
    from scoring.validation.candidates import candidates
    from scoring.validation.learned.imputers import all_imputers, compare_imputers
    from scoring.validation.learned.report import imputer_sections
    from scoring.validation.report.document import Document

    columns = load(source, *predictors, *without)
    cohort = candidates(
        read_predictors(columns, source, predictors, [source.outcome, *without], categorical),
        columns.outcomes(source.outcome, source.event, source.non_event),
    )
    with threadpool_limits(1):
        result = compare_imputers(cohort, all_imputers(), hide, folds, seed, progress)
    document = Document("Ways to fill in missing values", describe(source, columns), list(imputer_sections(result)))
    show(document, result, as_json, output)
