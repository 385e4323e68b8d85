"""`recap recalibrate`: a protocol file fitted to local outcomes. It changes nothing until it is adopted."""

from dataclasses import replace
from pathlib import Path

import click

from bot.cli.statistics.running import OUTPUT, Source, analysis, one_row_options, progress
from scoring import protocol

DEFAULT_PROTOCOL = Path("protocol-recalibrated.toml")
DEFAULT_REPORT = Path("recalibration.html")
IS_IT_WHOLE = (
    "It is right only if the file holds every patient, each followed to day 28, and not only the closed cases."
)
ADOPTING = (
    "Nothing has changed yet. If you accept these changes, point "
    "RECAP_PROTOCOL at the file and restart the service, which records the change in its audit. Earlier "
    "assessments keep their version. The bands and the safety rules are as they were."
)


@click.command(context_settings={"show_default": True})
@analysis
@one_row_options
@click.option("--model", type=click.Choice(["recap-o2", "recap-gp"]), help="By default, the one that applies to most.")
@click.option("--slope", is_flag=True, help="Fit the slope as well as the intercept.")
@click.option("--allow-lower", is_flag=True, help="Let risks fall. Good care makes a right model look too high.")
@click.option("--whole-cohort", is_flag=True, help="FILE holds every patient, each followed to day 28.")
@click.option("--version", help="The new protocol's version. By default, one is made from its contents.")
@click.option("--output", "-o", type=OUTPUT, default=DEFAULT_PROTOCOL, help="Never overwritten.")
@click.option("--report", type=OUTPUT, help=f"The HTML report.  [default: {DEFAULT_REPORT}]")
def recalibrate(
    source: Source,
    model: str | None,
    slope: bool,
    allow_lower: bool,
    whole_cohort: bool,
    version: str | None,
    output: Path,
    report: Path | None,
    as_json: bool,
) -> None:
    """Fit a RECAP model to the outcomes in FILE (CSV or Excel), or to this service's own."""
    from bot.cli.protocol_file import protocol_path
    from bot.cli.statistics.patients import describe, load_patients, usual_model
    from bot.cli.statistics.results import show
    from bot.exchange.cohorts.check_ins import read_cases, with_recorded_levels
    from bot.exchange.cohorts.dates import today
    from scoring.recap import Model
    from scoring.validation import recalibrate as statistics
    from scoring.validation.report.document import Document
    from scoring.validation.report.recalibration import recalibration_sections

    path = protocol_path()
    current = protocol.load(path)
    if output.exists():
        raise click.ClickException(f"{output} already exists, and may be in use. Name another with --output.")
    report = report or (None if as_json else DEFAULT_REPORT)
    if report and report.resolve() in (output.resolve(), path.resolve()):
        raise click.ClickException(f"The report would overwrite the protocol {report}. Name another with --report.")
    if version == current.version:
        raise click.ClickException(f"The present protocol is already version {version!r}. Choose another.")
    source, model = replace(source, is_admission=True), model or usual_model(source)
    columns = load_patients(source, "age", "breathlessness", model=model)
    chosen, cases = read_cases(columns, Model(model) if model else None)
    if not source.file and not source.demo:
        cases = with_recorded_levels(cases, columns, current)
    outcomes = source.outcomes(columns)
    result = statistics.recalibrate(
        cases,
        outcomes.values,
        chosen,
        current,
        with_slope=slope,
        allow_lower=allow_lower,
        whole_cohort=whole_cohort or not source.file,
        deaths=outcomes.deaths_at_home,
        progress=progress,
    )
    if result.decision.changes_protocol:
        version = version or statistics.next_version(current, result, "simulated" if source.demo else "local")
        _write(output, statistics.rewritten(path.read_text(encoding="utf-8-sig"), result, version))
        advice = "It is fitted to simulated patients: never use it for real ones." if source.demo else ADOPTING
        is_whole = [IS_IT_WHOLE] if source.file and not whole_cohort else []
        written, next_steps = str(output), [f"{output} holds version {version}.", *is_whole, advice]
    else:
        written, version, next_steps = None, None, ["No protocol file was written."]
    sections = list(recalibration_sections(result, next_steps))
    origin = f"Written on {today()}. {describe(source, columns)}"
    document = Document(f"Recalibration of {chosen.upper()}", origin, sections)
    show(document, result, as_json, report, protocol=written, version=version, advice=next_steps[-1])


def _write(output: Path, text: str) -> None:
    """Only a file that the service would load is left behind."""
    with output.open("x", encoding="utf-8") as file:
        file.write(text)
    try:
        protocol.load(output)
    except protocol.ProtocolError:
        output.unlink()
        raise
