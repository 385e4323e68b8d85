"""One patient's stay in a page, for the hospital that receives them or for their GP."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from bot.conversation.events import AlertKind
from bot.services.patients import hospital
from bot.services.records.viewing import view_patient
from bot.services.service import Actor, Service
from bot.store import records
from bot.store.alerts import AlertState
from bot.store.sql import Record
from scheduler.window import WINDOW_DAYS, local_date
from scoring.answers import SCALES, Level, highest

MOST_ALERTS = 4
NORMAL = {"pulse": 80, "temperature": 37, "breathing_rate": 16}


@dataclass(frozen=True, slots=True)
class Day:
    number: int
    date: date
    check_ins: int
    level: Level | None
    worst: dict[str, Any]
    """The day's worst answer to each question, or None where there was none."""


@dataclass(frozen=True, slots=True)
class Summary:
    patient: Record
    latest: Record | None
    days: list[Day]
    """The last 28 of them, those with no check-in included."""
    earlier_days: int
    alerts: list[Record]
    """The open ones, and then the latest clinical ones."""
    alert_count: int
    assessment: Record | None


def summary(service: Service, actor: Actor, patient_id: int) -> Summary:
    patient = view_patient(service, actor, patient_id, "summary")
    with service.database.reading() as db:
        check_ins, assessments = records.check_ins(db, patient), hospital.saved(db, patient)
        # A shared phone's alert may be about someone else, and this page leaves the service.
        alerts = [alert for alert in records.alerts(db, patient) if alert.patient_id]
    today = local_date(service.clock(), ZoneInfo(patient.timezone))
    days = _days(patient, check_ins, today)
    worth_telling = [alert for alert in alerts if alert.kind == AlertKind.CLINICAL or alert.state != AlertState.CLOSED]
    return Summary(
        patient=patient,
        latest=check_ins[-1] if check_ins else None,
        days=days[-WINDOW_DAYS:],
        earlier_days=max(len(days) - WINDOW_DAYS, 0),
        alerts=sorted(worth_telling, key=lambda alert: (bool(alert.closed_at), -alert.id))[:MOST_ALERTS],
        alert_count=len(worth_telling),
        assessment=assessments[0] if assessments else None,
    )


def _days(patient: Record, check_ins: Sequence[Record], today: date) -> list[Day]:
    zone = ZoneInfo(patient.timezone)
    by_date = defaultdict(list)
    for check_in in check_ins:
        by_date[local_date(check_in.started_at, zone)].append(check_in)
    first = local_date(patient.enrolled_at, zone)
    last = min(local_date(patient.left_at, zone) if patient.left_at else today, patient.last_day)
    watched = {first + timedelta(days=n) for n in range((last - first).days + 1)}
    return [_day((day - patient.onset_date).days + 1, day, by_date[day]) for day in sorted(watched | by_date.keys())]


def _day(number: int, day: date, check_ins: Sequence[Record]) -> Day:
    def given(*names: str) -> list[Any]:
        return [each.answers[name] for each in check_ins for name in names if name in each.answers]

    worst = {
        "spo2": min(given("spo2", "spo2_repeat"), default=None),
        "spo2_after_steps": min(given("spo2_after_steps"), default=None),
        **{name: _worst(name, given(name)) for name in ("pulse", "temperature", "breathing_rate")},
        **{name: max(given(name), key=list(scale).index, default=None) for name, scale in SCALES.items()},
        "danger": max(map(bool, given("danger", "signs")), default=None),
    }
    level = highest(*(each.level and Level(each.level) for each in check_ins))
    return Day(number, day, len(check_ins), level, worst)


def _worst(name: str, readings: Sequence[float]) -> float | None:
    """The furthest from normal, so that a pulse of 38 is not hidden behind one of 80."""
    return max(readings, key=lambda reading: abs(reading - NORMAL[name]), default=None)
