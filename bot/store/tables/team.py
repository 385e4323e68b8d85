"""Staff and their shifts."""

from sqlalchemy import Column, ForeignKey, Integer, Table, Text

from bot.store.tables.base import Moment, metadata

staff = Table(
    "staff",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("email", Text, nullable=False, unique=True),  # in lower case
    Column("phone_id", ForeignKey("phones.id"), index=True),
    Column("role", Text, nullable=False),
    Column("added_at", Moment, nullable=False),
    Column("removed_at", Moment),
    sqlite_autoincrement=True,
)

shifts = Table(
    "shifts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("staff_id", ForeignKey("staff.id"), nullable=False),
    Column("position", Integer, nullable=False),  # 1 is paged first
    Column("starts_at", Moment, nullable=False),
    Column("ends_at", Moment, nullable=False, index=True),
    sqlite_autoincrement=True,
)
