"""`recap doctor`."""

from collections.abc import Iterable
from contextlib import closing

import click

from bot import settings
from bot.cli.context import plain_errors
from bot.services.operations import startup
from bot.services.operations.doctor import examine, examine_without_settings, fallback
from bot.services.operations.doctor.findings import Finding, Verdict
from bot.services.operations.live_test.steps import LiveTest
from bot.services.service import Service
from scoring.protocol import ProtocolError

COLOURS = {Verdict.OK: "green", Verdict.WARNING: "yellow", Verdict.PROBLEM: "red"}
FALLBACK = """
Fallback TwiML, for Twilio to answer with while the service is down. Save each as a TwiML Bin in Twilio's console.
On each number's page, choose it under "Primary handler fails". Give a WhatsApp sender the first as its fallback URL.

For messages:
{messages}

For calls:
{calls}
"""


@click.command()
@click.option("--live", metavar="PHONE", help="Then text and ring your own phone, and check what you send back.")
@click.option(
    "--wait",
    type=click.IntRange(1, 900),
    default=120,
    show_default=True,
    metavar="SECONDS",
    help="How long --live waits for each delivery or answer.",
)
def doctor(live: str | None, wait: int) -> None:
    """Check the settings and connections, and say how to fix what is wrong. Fails on a problem, not on a warning.

    Without --live, it changes nothing and sends no message.
    """
    with plain_errors():
        try:
            service = Service(settings.load(settings.Settings))
        except (settings.SettingsError, ProtocolError, OSError) as error:
            problems = _show(examine_without_settings(error))
        else:
            with closing(service):
                problems = _show(examine(service))
                context = service.context
                calls = fallback.for_calls(context, service.settings)
                click.echo(FALLBACK.format(messages=fallback.for_messages(context), calls=calls))
                if live is not None:
                    problems += _try_live(service, live, wait)
    if problems:
        raise click.ClickException(f"{problems} {'problem' if problems == 1 else 'problems'} to fix.")


def _try_live(service: Service, phone: str, wait_s: int) -> int:
    startup.require_migrated(service.database)
    test = LiveTest(service, phone, wait_s)
    click.echo(f"Live test. Have the phone to hand: each step waits up to {wait_s} seconds.")
    try:
        problems = _show(test.run())
    finally:
        # However the test ends, Ctrl-C included.
        if test.may_be_opted_out:
            _show([Finding(Verdict.PROBLEM, "The phone may still be opted out of our texts.", test.how_to_opt_in)])
    return problems + test.may_be_opted_out


def _show(findings: Iterable[Finding | str]) -> int:
    """Returns how many are problems. Plain text is something for the operator to do."""
    problems = 0
    for finding in findings:
        if isinstance(finding, str):
            click.secho(f"{'now':<8} {finding}", bold=True)
            continue
        is_problem = finding.verdict is Verdict.PROBLEM
        problems += is_problem
        label = click.style(f"{finding.verdict:<8}", fg=COLOURS[finding.verdict])
        fix = f"\n{'':<8} Fix: {finding.fix}" if finding.fix else ""
        click.echo(f"{label} {finding.text}{fix}", err=is_problem)
    return problems
