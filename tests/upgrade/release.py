"""What a release left behind, in the folder named for it: a dump of each database, and its protocol file."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
from click.testing import CliRunner
from sqlalchemy import make_url

from bot.cli import main

FOLDER = Path(__file__).parent / "0.1.0"
PROTOCOL = FOLDER / "protocol.toml"


def is_sqlite(url):
    return make_url(url).get_backend_name() == "sqlite"


def connect(url):
    """Straight to the database, so that nothing of today's tables comes between."""
    if is_sqlite(url):
        return closing(sqlite3.connect(make_url(url).database, isolation_level=None))
    return psycopg.connect(url.replace("+psycopg", "", 1), autocommit=True)


def _read(url, suffix):
    return (FOLDER / f"{make_url(url).get_backend_name()}.{suffix}").read_text(encoding="utf-8")


def load(url):
    with connect(url) as db:
        (db.executescript if is_sqlite(url) else db.execute)(_read(url, "sql"))


def facts(url):
    return json.loads(_read(url, "json"))


def upgrade(url):
    result = CliRunner().invoke(main, ["db", "upgrade"], env={"DATABASE_URL": url}, catch_exceptions=False)
    assert result.exit_code == 0, result.output
