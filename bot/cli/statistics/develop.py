"""`recap develop`: a new model, by RECAP's statistical analysis plan."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bot.cli.statistics.running import OUTPUT, Source, analysis, one_row_options, progress
from scoring.validation.plan import Curves, Plan

SHARE = click.FloatRange(0, 1, min_open=True, max_open=True)
SUBGROUPS = ("age", "sex")


def _names(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name.strip() for value in values for name in value.split(",") if name.strip())


def names_option(flag: str, help_text: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(flag, multiple=True, callback=_names, metavar="A,B", help=help_text)


@click.command(context_settings={"show_default": True})
@analysis
@one_row_options
@names_option("--predictors", "The candidates. By default, every column from before the outcome.")
@names_option("--without", "Columns that are not candidates.")
@names_option("--categorical", "Columns whose numbers are codes for categories.")
@names_option("--keep", "Predictors that are never eliminated.")
@names_option("--interactions", "Pairs to test, as in age:pulse,age:sex.")
@click.option("--curves", type=click.Choice([each.value for each in Curves]), default=Plan.curves.value)
@click.option("--alpha", type=click.FloatRange(0, 1, min_open=True), default=Plan.alpha, help="1 keeps all.")
@click.option("--imputations", type=click.IntRange(2, 100), default=Plan.imputations)
@click.option("--bootstraps", type=click.IntRange(20, 10_000), default=Plan.bootstraps)
@click.option("--sensitivity", type=SHARE, default=Plan.sensitivity, help="For the amber cut-point.")
@click.option("--specificity", type=SHARE, default=Plan.specificity, help="For the red cut-point.")
@click.option("--r-squared", type=SHARE, help="The Cox-Snell R-squared expected, for the sample size.")
@click.option("--site", metavar="COLUMN", help="Sites to leave out in turn.  [default: site]")
@click.option("--time", metavar="COLUMN", help="Time to the event or the end of follow-up: adds a Cox model.")
@click.option("--competing", metavar="COLUMN", help="Yes if death came first: adds a Fine-Gray model.")
@click.option("--machine-learning", is_flag=True, help="Compare with a random forest and gradient boosting.")
@click.option("--points", type=click.Choice(["pescara", "coews"]), multiple=True, help="Derive a points score.")
@click.option("--seed", type=click.IntRange(0, 2**31), default=Plan.seed)
@click.option("--output", "-o", type=OUTPUT, help="Also write an HTML report.")
def develop(
    source: Source,
    predictors: tuple[str, ...],
    without: tuple[str, ...],
    categorical: tuple[str, ...],
    keep: tuple[str, ...],
    interactions: tuple[str, ...],
    curves: str,
    site: str | None,
    time: str | None,
    competing: str | None,
    machine_learning: bool,
    points: tuple[str, ...],
    output: Path | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Derive a risk model from FILE (CSV or Excel), or from this service's own patients."""
    from threadpoolctl import threadpool_limits

    from bot.cli.statistics.patients import choose_predictors, describe, groupings, load_patients, sites_of
    from bot.cli.statistics.results import show
    from scoring.validation import coews, learners, pescara, survival
    from scoring.validation import develop as statistics
    from scoring.validation.candidates import candidates
    from scoring.validation.report import alternatives
    from scoring.validation.report.development import development_sections
    from scoring.validation.report.document import Document

    if competing and not time:
        raise click.UsageError("--competing needs --time.")
    pairs = [pair.split(":") for pair in interactions]
    if any(len(pair) != 2 for pair in pairs):
        raise click.UsageError("Write each interaction as two columns with a colon between, as in age:pulse.")
    columns = load_patients(source, site, time, competing, *predictors, *without, *keep)
    plan = Plan(
        curves=Curves(curves),
        interactions=tuple((columns.heading(one), columns.heading(other)) for one, other in pairs),
        keep=tuple(map(columns.heading, keep)),
        **settings,
    )
    sites = sites_of(columns, site)
    excluded = [name for name in (*source.not_predictors, time, competing, *without) if name]
    wanted = [*keep, *(name for pair in pairs for name in pair)]
    chosen, left_out = choose_predictors(columns, source, predictors, excluded, categorical, wanted)
    if sites and sites.name in map(columns.heading, (*predictors, *wanted, *(() if site else without))):
        sites = None  # As a predictor, the site that was left out would have no coefficient.
    elif sites and sites.name in (each.name for each in chosen):
        chosen = [each for each in chosen if each.name != sites.name]
        left_out[sites.name] = "it is the site, and a model must hold at new ones"
    outcomes = source.outcomes(columns)
    at_home = outcomes.deaths_at_home
    cohort = candidates(chosen, outcomes.values, at_home)
    times = columns.number(time) if time else None
    deaths = columns.yes_no(competing) if competing else None

    # The matrices are small, so more threads only contend, with each other and with a running service.
    with threadpool_limits(1):
        result = statistics.develop(cohort, plan, groupings(columns, filter(columns.has, SUBGROUPS)), progress, sites)
        sections = list(development_sections(result, left_out))
        more: dict[str, Any] = {"not_predictors": left_out}
        if times:
            # Where death competes with admission, it cannot be the event as well.
            timed = replace(cohort, outcome=cohort.outcome & ~at_home[cohort.kept]) if competing else cohort
            more["time_to_event"] = survival.time_to_event(timed, times, deaths, plan, progress)
            sections.append(alternatives.time_to_event_section(more["time_to_event"]))
        if machine_learning:
            more["machine_learning"] = learners.compare_learners(cohort, result.plan, progress=progress)
            sections.append(alternatives.learners_section(more["machine_learning"]))
        if "pescara" in points:
            more["pescara"] = pescara.derive_pescara(cohort, plan, progress)
            sections.append(alternatives.pescara_section(more["pescara"]))
        if "coews" in points:
            more["coews"] = coews.derive_coews(cohort, plan.seed, progress=progress)
            sections.append(alternatives.coews_section(more["coews"]))
    document = Document(f"A model for {columns.heading(source.outcome)}", describe(source, columns), sections)
    show(document, result, as_json, output, **more)
