"""`recap doctor`."""

import click

from bot.cli.context import plain_errors
from bot.services.operations.doctor import Verdict, examine

COLOURS = {Verdict.OK: "green", Verdict.WARNING: "yellow", Verdict.PROBLEM: "red"}


@click.command()
def doctor() -> None:
    """Check the settings and connections, and say how to fix what is wrong. Fails on a problem, not on a warning."""
    problems = 0
    with plain_errors():
        for finding in examine():
            is_problem = finding.verdict is Verdict.PROBLEM
            problems += is_problem
            label = click.style(f"{finding.verdict:<8}", fg=COLOURS[finding.verdict])
            fix = f"\n{'':<8} Fix: {finding.fix}" if finding.fix else ""
            click.echo(f"{label} {finding.text}{fix}", err=is_problem)
    if problems:
        raise click.ClickException(f"{problems} {'problem' if problems == 1 else 'problems'} to fix.")
