"""`recap backup` and `recap restore`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from bot.cli.context import open_database
from bot.services.operations import backup as backups
from bot.store import schema

AFTER_RESTORING = """\
If the service is running, restart it now. The worker then fetches from Twilio what patients have sent since the backup.
Whatever staff did since then is undone: repeat any enrolment, discharge, erasure, removal of staff or revoked token."""


@click.command()
@click.argument("name", metavar="[FILE]", type=click.Path(), default=".")
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
def backup(name: str, overwrite: bool) -> None:
    """Copy the SQLite database to FILE, and verify the copy. The service can keep running.

    If FILE is a folder, or is left out, the copy is named for the time.
    """
    file = Path(name)
    # Path drops a final slash, and a folder that is missing must not become a file of that name.
    if file.is_dir() or name.endswith("/"):
        file /= f"recap-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.db"
    with open_database() as database:
        backups.back_up(database, file, overwrite=overwrite)
    click.echo(f"Backed up to {file}")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put the backup FILE in place of the SQLite database, which is kept beside it under another name.

    If the service is running, its writes wait until this is done. Restart it afterwards.
    """
    with open_database() as database:
        kept = backups.restore(database, file, datetime.now(UTC))
        click.echo(f"Restored {file}.")
        if kept:
            click.echo(f"The database that was there is now {kept}. Delete it when you no longer need it.")
        if schema.revision(database) != schema.latest_revision():
            click.echo("The backup is from an earlier version. Run `recap db upgrade`.")
    click.echo(AFTER_RESTORING)
