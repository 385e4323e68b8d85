"""`recap db`."""

import click

from bot.cli.context import open_database
from bot.store import schema


@click.group()
def db() -> None:
    """Create or migrate the database."""


@db.command()
def upgrade() -> None:
    """Bring the database at DATABASE_URL up to date. Safe to run again."""
    with open_database() as database:
        if (schema.revision(database) or "") > schema.latest_revision():
            raise click.ClickException("The database belongs to a newer version of RECAP Monitor.")
        schema.upgrade(database)
        click.echo(f"The database is at revision {schema.revision(database)}.")
