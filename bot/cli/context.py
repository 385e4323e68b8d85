"""Opening the service or the database for a command, and turning its refusals into one-line errors."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

import click
from sqlalchemy.exc import DatabaseError

from bot import settings
from bot.languages import LanguageError
from bot.services.errors import Refused
from bot.services.operations import startup
from bot.services.service import Service
from bot.store.database import Database
from scoring.protocol import ProtocolError


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (settings.SettingsError, ProtocolError, LanguageError, Refused, OSError) as error:
        raise click.ClickException(str(error).replace("\n", "\nError: ")) from None
    except DatabaseError as error:
        raise click.ClickException(f"The database failed: {str(error.orig).splitlines()[0]}") from None


@contextmanager
def open_database() -> Iterator[Database]:
    """For a command that needs no setting but DATABASE_URL."""
    with plain_errors(), closing(Database(settings.load(settings.DatabaseSettings).database_url)) as database:
        try:
            yield database
        except sqlite3.Error as error:
            raise click.ClickException(f"The database failed: {error}") from None


@contextmanager
def open_service() -> Iterator[Service]:
    with plain_errors(), closing(Service(settings.load(settings.Settings))) as service:
        startup.require_migrated(service.database)
        yield service
