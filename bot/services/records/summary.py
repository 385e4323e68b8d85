"""One patient's stay in a page, for the hospital that receives them or for their GP."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from bot.conversation.events import AlertKind
from bot.conversation.state import DangerCheck
from bot.services.patients import hospital
from bot.services.records import readings
from bot.services.records.account import Account, account
from bot.services.records.viewing import view_patient
from bot.services.service import Actor, Service
from bot.store import records, worklist
from bot.store.corrections import own_answers
from bot.store.sql import Record
from scoring.answers import SCALES, Level, OwnAnswer, by_name, highest
from scoring.protocol import Protocol

# What fits on one page.
MOST_ALERTS, MOST_DAYS = 4, 28


@dataclass(frozen=True, slots=True)
class Day:
    number: int
    date: date
    check_ins: int
    level: Level | None
    worst: dict[str, Any]
    """The day's worst answer to each question, or None where there was none."""
    worst_own: tuple[OwnAnswer, ...]


@dataclass(frozen=True, slots=True)
class Summary:
    patient: Record
    account: Account
    danger_check: DangerCheck | None
    days: list[Day]
    """The last 28 of them, those with no check-in included."""
    earlier_days: int
    alerts: list[Record]
    """Every open one that their page shows, and then the latest closed clinical ones while there is room."""
    alert_count: int
    open_level: Level | None
    """That of the gravest open alert about their symptoms."""
    assessment: Record | None
    own_answers: dict[str, dict[str, list[int]]]
    """For each of the service's own questions, the days on which each answer was the worst."""


def summary(service: Service, actor: Actor, patient_id: int) -> Summary:
    patient = view_patient(service, actor, patient_id, "summary")
    with service.database.reading() as db:
        stay, assessments = account(db, patient, service.clock(), service.context.protocol), hospital.saved(db, patient)
        still_open = list(map(stay.findings.alert, worklist.about(db, [patient])[patient.id]))
        # One that never named a patient may have been about someone else, and this page leaves the service.
        theirs = [stay.findings.alert(alert) for alert in records.alerts(db, patient) if alert.patient_id]
    closed = [alert for alert in reversed(theirs) if alert.closed_at and alert.kind == AlertKind.CLINICAL]
    still_open.sort(key=lambda alert: alert.kind != AlertKind.CLINICAL)
    clinical = [alert for alert in still_open if alert.kind == AlertKind.CLINICAL and alert.patient_id and alert.level]
    days = _days(stay, service.context.protocol)
    return Summary(
        patient=patient,
        account=stay,
        danger_check=records.danger_check(patient.phone_memory, patient.id),
        days=days[-MOST_DAYS:],
        earlier_days=max(len(days) - MOST_DAYS, 0),
        alerts=still_open + closed[: max(MOST_ALERTS - len(still_open), 0)],
        alert_count=len(still_open) + len(closed),
        open_level=highest(*(Level(alert.level) for alert in clinical)),
        assessment=assessments[0] if assessments else None,
        own_answers=_own_answers(days[-MOST_DAYS:]),
    )


def _own_answers(days: Sequence[Day]) -> dict[str, dict[str, list[int]]]:
    found: dict[str, dict[str, list[int]]] = {}
    for day in days:
        for answer in day.worst_own:
            found.setdefault(answer.question, {}).setdefault(answer.text, []).append(day.number)
    return found


def _days(stay: Account, protocol: Protocol) -> list[Day]:
    patient, by_date = stay.patient, defaultdict(list)
    for check_in in stay.findings.check_ins:
        by_date[stay.day(check_in.started_at)].append(check_in)
    first, last = stay.day(patient.enrolled_at), min(stay.day(stay.spells[-1][1]), patient.last_day)
    watched = {first + timedelta(days=n) for n in range((last - first).days + 1)}
    dates = sorted(watched | by_date.keys())
    return [_day((day - patient.onset_date).days + 1, day, by_date[day], protocol) for day in dates]


def _day(number: int, day: date, check_ins: Sequence[Record], protocol: Protocol) -> Day:
    def given(*names: str) -> list[Any]:
        answers = (readings.acted_on(each.answers, name) for each in check_ins for name in names)
        return [answer for answer in answers if answer is not None]

    worst = {
        **{name: readings.worst(name, given(name), protocol) for name in readings.MEASURES},
        **{name: max(given(name), key=list(scale).index, default=None) for name, scale in SCALES.items()},
        "danger": max(map(bool, given("danger", "signs")), default=None),
    }
    level = highest(*(each.level and Level(each.level) for each in check_ins))
    own = (answer for each in check_ins for answer in own_answers(each.answers))
    return Day(number, day, len(check_ins), level, worst, by_name(*sorted(own, key=lambda answer: answer.level.rank)))
