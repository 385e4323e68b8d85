from contextlib import closing

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from bot.store.database import Database
from bot.store.tables import metadata


def test_the_migrations_match_the_models(database_url):
    with closing(Database(database_url)) as database, database.reading() as db:
        context = MigrationContext.configure(db, opts={"compare_server_default": True})
        assert compare_metadata(context, metadata) == []


def test_the_migrations_build_what_alembic_does_not_compare(database_url, empty_database_url):
    """Partial indexes' conditions, checks, primary keys and, on SQLite, ids that are never reused."""
    with closing(Database(empty_database_url)) as models, closing(Database(database_url)) as migrated:
        metadata.create_all(models.engine)
        built = described(migrated)
        assert built == described(models)
    assert any("IS NOT NULL" in index for index in built["outbox"]["indexes"])


def described(database):
    with database.reading() as db:
        found = inspect(db)
        if database.path:
            indexes = "SELECT tbl_name, sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL"
            counted = "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"
        else:
            indexes = "SELECT tablename, indexdef FROM pg_indexes"
            counted = "SELECT table_name FROM information_schema.columns WHERE starts_with(column_default, 'nextval')"
        indexes, counted = db.exec_driver_sql(indexes).all(), db.exec_driver_sql(counted).scalars().all()
        return {
            name: {
                "indexes": sorted(sql for table, sql in indexes if table == name),
                "checks": found.get_check_constraints(name),
                "key": found.get_pk_constraint(name),
                "counted": name in counted,
            }
            for name in metadata.tables
        }
