"""Throw-away databases."""

import shutil
from contextlib import closing, contextmanager
from uuid import uuid4

from sqlalchemy import NullPool, create_engine, make_url

from bot.store import schema
from bot.store.database import Database


@contextmanager
def new_database(folder, postgres_url, template=None):
    """The URL of a new database on that PostgreSQL server, or without one, of a SQLite file in `folder`."""
    name = f"recap_{uuid4().hex}"
    if not postgres_url:
        if template:
            shutil.copy(make_url(template).database, folder / f"{name}.db")
        yield f"sqlite:///{folder / name}.db"
        return
    server = make_url(postgres_url).set(drivername="postgresql+psycopg")
    engine = create_engine(server, isolation_level="AUTOCOMMIT", poolclass=NullPool)
    with engine.connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name}" + (f" TEMPLATE {make_url(template).database}" if template else ""))
    try:
        yield server.set(database=name).render_as_string(hide_password=False)
    finally:
        with engine.connect() as db:
            db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def migrated_database(folder, postgres_url):
    with new_database(folder, postgres_url) as url:
        with closing(Database(url)) as database:
            schema.upgrade(database)
        yield url
