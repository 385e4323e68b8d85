"""`recap network`: a recurrent network on daily check-ins, beside logistic regression on the last values."""

from pathlib import Path

import click

from bot.cli.statistics.learned import learned_analysis
from bot.cli.statistics.running import Source, progress


@click.command(context_settings={"show_default": True})
@learned_analysis
@click.option("--landmark", type=click.IntRange(1, 60), default=7, help="Predict at the end of this day of illness.")
@click.option("--id", "patient", metavar="COLUMN", help="Whose check-in a row is. By default, found by its heading.")
@click.option("--day", default="day", metavar="COLUMN", help="The check-in's day of illness.")
@click.option("--outcome-day", default="outcome_day", metavar="COLUMN", help="The day of illness of the event.")
@click.option("--onset", metavar="COLUMN", help="The date of onset, if --day and --outcome-day hold dates.")
def network(
    source: Source,
    predictors: tuple[str, ...],
    without: tuple[str, ...],
    categorical: tuple[str, ...],
    landmark: int,
    patient: str | None,
    day: str,
    outcome_day: str,
    onset: str | None,
    folds: int,
    seed: int,
    output: Path | None,
    as_json: bool,
) -> None:
    """Test whether earlier check-ins add to the last one, in FILE (one row a check-in) or this service's patients."""
    from threadpoolctl import threadpool_limits

    from bot.cli.statistics.check_ins import describe_check_ins, load_check_ins, read_histories
    from bot.cli.statistics.results import show
    from bot.exchange.cohorts.day_28 import past_day_28
    from bot.exchange.cohorts.follow_up import Layout, id_heading, patient_ids, read_follow_up
    from scoring.validation.learned.network import compare_network
    from scoring.validation.learned.report import network_sections
    from scoring.validation.report.document import Document

    columns = load_check_ins(source, (patient, day, outcome_day, onset, *predictors, *without))
    patient = patient or id_heading(columns)
    if source.file:
        columns = past_day_28(
            columns, source.taken.date() if source.taken else None, onset, patient_ids(columns, patient)
        )
    layout = Layout(patient, day, source.outcome, outcome_day, onset)
    follow_up = read_follow_up(columns, layout, source.outcomes(columns))
    excluded = [name for name in (patient, day, *source.not_predictors, outcome_day, onset, *without) if name]
    cohort, left_out, suspect = read_histories(columns, source, follow_up, landmark, predictors, excluded, categorical)
    with threadpool_limits(1):
        result = compare_network(cohort, folds, seed, progress)
    document = Document(
        f"A recurrent network for {columns.heading(source.outcome)}",
        describe_check_ins(source, columns),
        list(network_sections(result, left_out, suspect)),
    )
    show(document, result, as_json, output, not_predictors=left_out, giveaways=suspect)
