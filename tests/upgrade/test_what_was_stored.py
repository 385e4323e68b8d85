"""An upgrade loses nothing. A migration that means to change a stored value must say here what it becomes."""

import json
from contextlib import suppress

import pytest
from sqlalchemy import NullPool, create_engine, inspect, make_url
from sqlalchemy.exc import DatabaseError

from bot.services.operations import startup
from bot.store.households import MEMORY, PHONE_MEMORY
from tests.conftest import POSTGRES
from tests.support.databases import new_database
from tests.upgrade import release

# Stored as lists, in no order.
SETS = {"heard", "raised", "skipped", "codes", "signs"}
# What SQLAlchemy's inspector does not report.
ONLY_IN_SQLITE = """
    SELECT name, sql FROM sqlite_master WHERE type IN ('index', 'trigger', 'view') AND sql NOT NULL
    UNION SELECT name, 'AUTOINCREMENT' FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"""
ONLY_IN_POSTGRESQL = """
    SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
    UNION SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'public'::regnamespace
    UNION SELECT concat_ws(' ', sequencename, data_type, increment_by) FROM pg_sequences"""


def schema(url):
    driver = "sqlite" if release.is_sqlite(url) else "postgresql+psycopg"
    with create_engine(make_url(url).set(drivername=driver), poolclass=NullPool).connect() as db:
        found = inspect(db)
        parts = {
            "columns": found.get_multi_columns(),
            "key": found.get_multi_pk_constraint(),
            "foreign keys": found.get_multi_foreign_keys(),
            "unique": found.get_multi_unique_constraints(),
            "checks": found.get_multi_check_constraints(),
        }
        rest = db.exec_driver_sql(ONLY_IN_SQLITE if release.is_sqlite(url) else ONLY_IN_POSTGRESQL).all()
    return {"rest": sorted(map(tuple, rest))} | {
        (table, part): sorted(map(repr, items)) if isinstance(items, list) else items
        for part, by_table in parts.items()
        for (_, table), items in by_table.items()
    }


def tables(url):
    """The names of each table's columns."""
    listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    if not release.is_sqlite(url):
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    with release.connect(url) as db:
        names = [name for (name,) in db.execute(listing).fetchall() if name != "alembic_version"]
        return {name: [column[0] for column in db.execute(f"SELECT * FROM {name}").description] for name in names}


def contents(url, columns_of):
    """Each table's rows, in the order of their first two columns, which hold its key."""
    found = {}
    with release.connect(url) as db:
        for table, columns in columns_of.items():
            listed = ", ".join(f'{table}."{column}"' for column in columns)
            rows = db.execute(f"SELECT {listed} FROM {table} ORDER BY 1, 2").fetchall()
            found[table] = [dict(zip(columns, map(decoded, row), strict=True)) for row in rows]
    return found


def decoded(value):
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError):
            return json.loads(value)
    return value


def values(stored, path=""):
    """Every value inside, under its path. New fields only add to these; a lost, renamed or changed one takes away."""
    if isinstance(stored, dict):
        return {at: each for key, part in stored.items() for at, each in values(part, f"{path}/{key}").items()}
    if isinstance(stored, list):
        if path.rpartition("/")[2] in SETS:
            return {path: sorted(stored)}
        return values({"length": len(stored)} | dict(enumerate(stored)), path)
    return {path: stored}


def lost(before, after):
    now = values(after)
    return {at: (was, now.get(at, "missing")) for at, was in values(before).items() if now.get(at, "missing") != was}


def test_every_row_and_value_is_still_there(released_url):
    columns = tables(released_url)
    before = contents(released_url, columns)
    assert [table for table, rows in before.items() if not rows] == []
    release.upgrade(released_url)
    assert lost(before, contents(released_url, columns)) == {}


def test_each_memory_is_read_as_the_release_read_it(ward, facts):
    """Loading ignores a field that it does not know, and defaults are not stored, so neither change would raise."""
    for table, adapter in {"patients": MEMORY, "phones": PHONE_MEMORY}.items():
        then = {key: memory for key, memory in facts.items() if key.startswith(f"{table}.")}
        now = {
            f"{table}.{row.id}": adapter.dump_python(adapter.validate_json(row.memory), mode="json")
            for row in ward.rows(table)
        }
        assert then and lost(then, now) == {}


def test_the_schema_is_that_of_a_new_database(database_url, tmp_path):
    with new_database(tmp_path, POSTGRES) as fresh:
        release.upgrade(fresh)
        assert schema(database_url) == schema(fresh)


def test_the_audit_still_cannot_be_changed(ward):
    for statement in ("UPDATE audit SET actor = 'nobody'", "DELETE FROM audit"):
        with pytest.raises(DatabaseError, match="append-only"), ward.service.database.writing() as db:
            db.exec_driver_sql(statement)


def test_each_protocol_is_still_accepted_under_its_version(ward, make_ward):
    """The service refuses to start if a version that it has used now stands for other values."""
    known, audited = ward.rows("protocols"), ward.rows("audit")
    startup.require_migrated(ward.service.database)
    startup.adopt_protocol(ward.service)
    assert (ward.rows("protocols"), ward.rows("audit")) == (known, audited)

    with_the_built_in = make_ward(now=ward.now, clinicians=0)
    startup.adopt_protocol(with_the_built_in.service)
