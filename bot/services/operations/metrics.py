"""Figures for Prometheus. They come from the database, so it does not matter which process is asked."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import ColumnElement, Connection, func, select

from bot.conversation.events import AlertKind
from bot.conversation.state import Status
from bot.services.messaging import missed_messages
from bot.services.operations import health, heartbeats
from bot.services.operations.health import Problem
from bot.services.service import Service
from bot.store.alerts import AlertState
from bot.store.outbox import Delivery, Lane
from bot.store.tables import alerts, inbox, outbox, patients

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
LATEST_MESSAGES = 1000


def exposition(service: Service) -> bytes:
    return generate_latest(_Figures(service))


@dataclass
class _Figures(Collector):
    service: Service

    def collect(self) -> Iterator[Metric]:
        problems, now = health.problems(self.service), self.service.clock()
        yield GaugeMetricFamily("recap_ready", "1 while /readyz passes.", int(not problems))
        present = {problem.name.lower(): int(problem in problems) for problem in Problem}
        yield _gauge("problem", "1 for each reason that /readyz fails.", "problem", present)
        if Problem.DATABASE in problems:
            return
        with self.service.database.reading() as db:
            ages = {duty: age.total_seconds() for duty, age in heartbeats.ages(db, now).items()}
            yield _gauge("heartbeat_age_seconds", "Since each of the worker's duties was last done.", "duty", ages)
            lag_s = missed_messages.lag(self.service, db, now).total_seconds()
            yield GaugeMetricFamily("recap_poll_lag_seconds", "Age of our place in Twilio's list.", lag_s)
            yield from _ward(db, now)
            yield from _messages(db, now)


def _ward(db: Connection, now: datetime) -> Iterator[Metric]:
    yield _gauge("patients", "Patients, by status.", "status", _counts(db, patients.c.status, Status))
    for state in (AlertState.OPEN, AlertState.ACCEPTED):
        counts = _counts(db, alerts.c.kind, AlertKind, alerts.c.due_at.is_not(None), alerts.c.state == state)
        yield _gauge(f"alerts_{state}", f"Alerts that are {state}, by kind.", "kind", counts)
    yield GaugeMetricFamily("recap_alerts_stuck", "Alerts whose pages are not going.", health.stuck_alerts(db, now))


def _messages(db: Connection, now: datetime) -> Iterator[Metric]:
    due = outbox.c.send_at <= now
    yield _gauge("messages_due", "Messages that are due to go.", "lane", _counts(db, outbox.c.lane, Lane, due))
    oldest = db.execute(select(outbox.c.lane, func.min(outbox.c.send_at)).where(due).group_by(outbox.c.lane))
    waits = dict.fromkeys(map(str, Lane), 0.0) | {lane: (now - at).total_seconds() for lane, at in oldest}
    yield _gauge("longest_wait_seconds", "How long the oldest of them has been due.", "lane", waits)
    latest = select(outbox.c.status).order_by(outbox.c.id.desc()).limit(LATEST_MESSAGES).subquery()
    statuses = _counts(db, latest.c.status, Delivery)
    yield _gauge("latest_messages", f"The last {LATEST_MESSAGES} messages out, by status.", "status", statuses)
    # Counting the rows would read them all.
    for name, table in (("in", inbox), ("out", outbox)):
        highest = db.scalar(select(func.max(table.c.id))) or 0
        yield CounterMetricFamily(f"recap_messages_{name}", f"The number of the latest message {name}.", highest)


def _counts(
    db: Connection, column: ColumnElement[str], values: Iterable[str], *conditions: ColumnElement[bool]
) -> dict[str, float]:
    """With a zero for each value that has no rows, so that no series comes and goes."""
    counted = db.execute(select(column, func.count()).where(*conditions).group_by(column))
    return dict.fromkeys(map(str, values), 0.0) | dict(counted.all())


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    gauge = GaugeMetricFamily(f"recap_{name}", meaning, labels=[label])
    for labelled, value in values.items():
        gauge.add_metric([labelled], value)
    return gauge
