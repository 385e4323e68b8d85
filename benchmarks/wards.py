"""Large wards, made quickly: a hundred patients live their days through the real service, then are copied in SQL.

They are on SQLite, or with `postgres=True` on the server at TEST_DATABASE_URL.
"""

import os
import random
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import Connection, Integer, Table, Text, cast, column, func, insert, select, table, true

from bot.services.service import Service
from bot.settings import Settings
from bot.store import tables
from tests.support.databases import migrated_database
from tests.support.ward import Person, Ward

ORIGINALS = 100
POSTGRES = os.environ.get("TEST_DATABASE_URL")
# No country has this code, and the fiction ranges are too small.
COPIES_PREFIX, FIRST_COPY = "+999", 100_000_000

# What patients send, and how often: mostly plain, some wordy or unreadable, a few ill.
REPLIES = {
    "consent": {"yes": 8, "Yes please": 2},
    "danger": {"no": 60, "No": 25, "none of those thanks": 8, "no just a cough": 4, "ok": 2, "yes": 0.5},
    "oximeter": {"97 72": 30, "98": 20, "96 80": 15, "99/64": 10, "sats 97 pulse 76": 10, "its 96 today": 6, "98 88": 3,
                 "94 90": 3, "9O": 2, "91": 1},
    "temperature": {"37.8": 5, "38,5": 3, "101.3": 1, "skip": 2},
    "breathing_rate": {"18": 6, "about 22": 2, "skip": 2},
    "exertion": {"97": 6, "98": 3, "skip": 2},
    "option": {"1": 80, "no": 6, "2": 12, "2 i think": 2},
}  # fmt: skip


@dataclass(frozen=True)
class SeededWard:
    service: Service
    environment: dict[str, str]
    scripts: list[tuple[str, list[str]]]
    """With `prompted`: each copied patient's number, and the replies that take them through today's check-in."""


@contextmanager
def seeded_ward(
    patients: int, days: int, *, prompted: bool = False, postgres: bool = False, days_ago: int = 0
) -> Iterator[SeededWard]:
    """Each patient has `days` check-ins behind them. With `prompted`, today's has been sent and awaits an answer."""
    rng = random.Random(patients)
    with (
        tempfile.TemporaryDirectory() as folder,
        migrated_database(Path(folder), POSTGRES if postgres else None) as url,
    ):
        today = datetime.now(UTC).replace(second=0, microsecond=0) - timedelta(days=days_ago, minutes=5)
        with closing(Ward(url, now=today - timedelta(days=days - (not prompted)))) as ward:
            people = _live(ward, min(patients, ORIGINALS), days, rng)
            if prompted:
                _next_day(ward)
            with ward.service.database.writing() as db:
                _copy(db, patients // len(people))
            replies = {person.id: _answer(person, rng) for person in people} if prompted else {}
            if prompted:
                ward.close_alerts()
            numbers = select(tables.patients.c.id, tables.phones.c.number).join(tables.phones)
            with ward.service.database.reading() as db:
                copies = db.execute(numbers.where(tables.patients.c.id > len(people))).all() if prompted else []
            scripts = [(number, replies[(id_ - 1) % len(people) + 1]) for id_, number in copies]
            with closing(Service(Settings(_env_file=None, **ward.settings))) as service:
                environment = os.environ | {name.upper(): str(value) for name, value in ward.settings.items()}
                yield SeededWard(service, environment, scripts)


def _live(ward: Ward, count: int, days: int, rng: random.Random) -> list[Person]:
    daily = {"timezone": "UTC", "prompt_times": [f"{ward.now:%H:%M}"], "day": 1}
    people = [
        ward.enrol(f"Patient{n} Example", age=rng.randint(20, 85), has_oximeter=rng.random() < 0.85, **daily)
        for n in range(count)
    ]
    for day in range(days):
        if day:
            _next_day(ward)
        for person in people:
            _answer(person, rng)
    return people


def _next_day(ward: Ward) -> None:
    ward.close_alerts()
    ward.now += timedelta(days=1)
    ward.settle()


def reply_to(question: str, rng: random.Random) -> str:
    choices = REPLIES.get(question, REPLIES["option"])
    return rng.choices(list(choices), list(choices.values()))[0]


def _answer(person: Person, rng: random.Random) -> list[str]:
    sent: list[str] = []
    while question := person.awaiting:
        sent.append(reply_to(question, rng))
        person.ward.twilio.text(person.phone, sent[-1], to=person.ward.settings["twilio_sms_from"])
    person.ward.settle()
    return sent


def _copy(db: Connection, times: int) -> None:
    if times < 2:
        return
    copies = table("copies", column("k", Integer))
    db.exec_driver_sql("CREATE TEMPORARY TABLE copies (k INTEGER)")
    db.execute(insert(copies), [{"k": k} for k in range(1, times)])
    step = {
        name: db.scalar(select(func.max(getattr(tables, f"{name}s").c.id))) or 0
        for name in ("phone", "patient", "alert")
    }
    staff_phones = select(tables.staff.c.phone_id)

    def copy(source: Table, kind: str | None = None) -> None:
        values = {c.name: c for c in source.c if c.name != "id"}
        if kind:
            values["id"] = source.c.id + copies.c.k * step[kind]
        for name in step:
            if f"{name}_id" in values:
                values[f"{name}_id"] = source.c[f"{name}_id"] + copies.c.k * step[name]
        if "number" in values and source is tables.phones:
            values["number"] = COPIES_PREFIX + cast(values["id"] + FIRST_COPY, Text)
        for unique in {"sid", "key"} & values.keys():
            values[unique] = source.c[unique] + "-" + cast(copies.c.k, Text)
        if "open_key" in values:
            is_open = func.substr(source.c.open_key, 1, 0, type_=Text)
            values["open_key"] = is_open + source.c.kind + ":patient:" + cast(values["patient_id"], Text)
        rows = select(*values.values()).select_from(source.join(copies, true()))
        if source is tables.phones or "phone_id" in source.c:
            rows = rows.where(source.c["id" if source is tables.phones else "phone_id"].not_in(staff_phones))
        db.execute(insert(source).from_select(list(values), rows))
        if kind and db.dialect.name == "postgresql":
            db.exec_driver_sql(f"SELECT setval('{source.name}_id_seq', (SELECT max(id) FROM {source.name}))")

    copy(tables.phones, "phone")
    copy(tables.patients, "patient")
    copy(tables.alerts, "alert")
    for source in (tables.check_ins, tables.assessments, tables.inbox, tables.outbox, tables.history):
        copy(source)
    if db.dialect.name == "postgresql":
        db.exec_driver_sql("ANALYZE")
