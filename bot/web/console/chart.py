"""Where the points and thresholds of a patient's chart go. Positions are percentages, so it fits any width."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.store.households import usual_spo2
from bot.store.sql import Record
from bot.web.console import wording
from scheduler.window import day_number
from scoring.answers import Diagnosis
from scoring.protocol import Protocol, RiskModel
from scoring.recap import Model

LOWEST_RISK = 0.001


@dataclass(frozen=True, slots=True)
class Point:
    x: float
    y: float
    value: str
    at: datetime


@dataclass(frozen=True, slots=True)
class Band:
    level: str
    label: str
    top: float
    bottom: float


@dataclass(frozen=True, slots=True)
class Panel:
    title: str
    points: list[Point]
    bands: list[Band]
    ticks: list[tuple[float, str]]


class Chart:
    def __init__(self, patient: Record, check_ins: Sequence[Record], protocol: Protocol, now: datetime) -> None:
        self._onset, self._zone = patient.onset_date, ZoneInfo(patient.timezone)
        days = [1, protocol.window.days, (patient.last_day - self._onset).days + 1]
        days += [day_number(self._onset, row.updated_at, self._zone) for row in check_ins]
        self._first, self._days = min(days), max(days) - min(days) + 1
        every = 7 * math.ceil(self._days / 56)
        self.days = [(self._x(day + 0.5), day) for day in (1, *range(every, max(days) + 1, every))]
        self.now = x if 0 <= (x := self._x_at(now)) <= 100 else None
        panels = [self._spo2(check_ins, protocol, usual_spo2(patient))]
        if patient.diagnosis == Diagnosis.COVID:
            panels.append(self._risk(check_ins, Model.O2, protocol.recap_o2))
            panels.append(self._risk(check_ins, Model.GP, protocol.recap_gp))
        self.panels = [panel for panel in panels if panel.points]

    def _x(self, day: float) -> float:
        return round(100 * (day - self._first) / self._days, 2)

    def _x_at(self, at: datetime) -> float:
        local = at.astimezone(self._zone)
        return self._x(day_number(self._onset, at, self._zone) + (local.hour + local.minute / 60) / 24)

    def _spo2(self, check_ins: Sequence[Record], protocol: Protocol, usual: int | None) -> Panel:
        readings = [
            (row.updated_at, min(resting))
            for row in check_ins
            if (resting := [row.answers[name] for name in ("spo2", "spo2_repeat") if name in row.answers])
        ]
        emergency, repeat = protocol.spo2.emergency_limit(usual), protocol.spo2.repeat_limit(usual)
        lowest = min([emergency - 3, *(spo2 - 1 for _, spo2 in readings)])
        y = _scale(lowest, 101)
        bands = [Band("emergency", f"Emergency: {emergency} or less", y(emergency + 0.5), 100)]
        if repeat > emergency:
            bands.append(Band("amber", f"Repeat: {repeat} or less", y(repeat + 0.5), y(emergency + 0.5)))
        return Panel(
            "Resting SpO2",
            [Point(self._x_at(at), y(spo2), f"{spo2}%", at) for at, spo2 in readings],
            bands,
            [(y(spo2), f"{spo2}%") for spo2 in range(100, lowest, -4 if lowest > 78 else -10)],
        )

    def _risk(self, check_ins: Sequence[Record], model: Model, limits: RiskModel) -> Panel:
        """On a log scale, or the two thresholds could not be told from the axis."""
        by_log = _scale(math.log(LOWEST_RISK / 1.5), math.log(1.5))

        def y(risk: float) -> float:
            return by_log(math.log(max(risk, LOWEST_RISK)))

        return Panel(
            f"{model.upper()} triage risk",
            [
                Point(self._x_at(row.updated_at), y(row.triage_risk), wording.percent(row.triage_risk), row.updated_at)
                for row in check_ins
                if row.model == model
            ],
            [
                Band("red", f"Red from {limits.red_from:.1%}", 0, y(limits.red_from)),
                Band("amber", f"Amber from {limits.amber_from:.1%}", y(limits.red_from), y(limits.amber_from)),
            ],
            [(y(risk), f"{risk * 100:g}%") for risk in (LOWEST_RISK, 0.01, 0.1, 1)],
        )


def _scale(bottom: float, top: float) -> Callable[[float], float]:
    return lambda value: round(100 * (top - value) / (top - bottom), 2)
