"""`recap protocol`: start a protocol file, and see what it would change."""

from contextlib import closing
from pathlib import Path

import click

from bot import settings
from bot.cli.context import plain_errors
from bot.languages import check_wording
from bot.services.operations import startup
from bot.services.protocol import report
from bot.services.service import context_for
from bot.store import schema
from bot.store.database import Database
from scoring.protocol import EXAMPLES, load

MOST_LISTED = 30


@click.group()
def protocol() -> None:
    """Start a protocol file, and see what it would change. RECAP_PROTOCOL names the one that the service uses."""


@protocol.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--example", type=click.Choice(["acute-respiratory"]), help="Start from this. Not clinically reviewed.")
def new(file: Path, example: str | None) -> None:
    """Write FILE, a short protocol to edit."""
    if file.exists():
        raise click.ClickException(f"{file} exists. Edit it, or choose another name.")
    with plain_errors(), file.open("xb") as written:
        written.write((EXAMPLES / f"{example or 'starter'}.toml").read_bytes())
    click.echo(f"Wrote {file}. Edit it, then run `recap protocol check {file}`.")


@protocol.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--patients", type=click.IntRange(1), default=2000, show_default=True, help="How many of the latest to replay."
)
@click.option("--all", "lists_all", is_flag=True, help=f"List every check-in that would move, not {MOST_LISTED}.")
def check(file: Path, patients: int, lists_all: bool) -> None:
    """Say how FILE differs from the protocol in force, show a sample stay, and replay past check-ins under it.

    Nothing is changed or sent.
    """
    with plain_errors():
        ward = settings.load(settings.WardSettings)
        context = context_for(ward, load(file))
        check_wording()
        with closing(Database(ward.database_url)) as database:
            if schema.revision(database) is None:
                lines = report.without_a_database(context)
            else:
                startup.require_migrated(database)
                with database.reading() as db:
                    lines = report.against_the_ward(db, context, patients, None if lists_all else MOST_LISTED)
    click.echo("\n".join(lines))
    click.echo(f"\n{file} has no faults. To use it, set RECAP_PROTOCOL={file.resolve()} and restart the service.")
