"""The alerts that a GP should hear of, each without any finding that came from a mistaken entry.

A closed alert keeps the reasons that it had, so each is traced to its check-in as that now stands.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.conversation.events import AlertKind
from bot.services.alerts.resolve import ALSO_RECORDED, Resolution
from bot.services.records.findings import SOMEONE_ELSES
from bot.store.alerts import reasons
from bot.store.letters import CARE_GIVEN, TOLD_US
from bot.store.sql import Record
from scoring.answers import Level, highest
from scoring.rules import Reason

POSSIBLE_EMERGENCY, NO_READING, TREND = "possible_emergency", "no_reading", "spo2_trend"
MAY_HAVE_DIED = Reason(AlertKind.DEATH, Level.AMBER, "We were told of a death, which may be the patient's")


@dataclass(frozen=True, slots=True)
class Event:
    at: datetime
    level: Level | None
    """Only findings have one."""
    reasons: list[Reason]
    was_mistaken: bool
    """All that it was raised for has since been corrected or withdrawn."""
    outcomes: list[str]
    """Empty while it is open. A colleague may have recorded a second."""

    @property
    def was_false_alarm(self) -> bool:
        return self.outcomes == [Resolution.FALSE_ALARM]

    @property
    def must_be_told(self) -> bool:
        """However many others there were."""
        is_grave = self.level is Level.EMERGENCY or any(reason.code in TOLD_US for reason in self.reasons)
        return is_grave or not self.outcomes or any(outcome in CARE_GIVEN for outcome in self.outcomes)


def clinical_events(
    alerts: Sequence[Record], check_ins: Sequence[Record], assessments: Sequence[Record], history: Sequence[Record]
) -> list[Event]:
    standing = {row.number: row for row in check_ins}
    changed = {row.check_in for row in assessments if not _still_stands(row, standing.get(row.check_in))}
    judged = [(row.at, row.check_in, reasons(row)) for row in assessments]

    def as_it_stands(reason: Reason, alert: Record) -> list[Reason] | None:
        """None if it is no finding, but a remark of ours such as that advice did not arrive."""
        if reason.code.startswith(POSSIBLE_EMERGENCY):
            return [reason]
        sources = [(at, n) for at, n, found in judged if reason in found and at <= (alert.closed_at or at)]
        if not sources or reason.code == NO_READING:
            return None
        numbers = [n for at, n in sources if at >= alert.opened_at] or [sources[-1][1]]
        # A trend also rests on earlier check-ins, any of which may have been the mistake.
        if not changed.issuperset(numbers) and reason.code != TREND:
            return [reason]
        now = [new for n in numbers if n in standing for new in reasons(standing[n]) if new.topic == reason.topic]
        return now[-1:]

    events = []
    for alert in alerts:
        outcomes = _outcomes(alert, history)
        if SOMEONE_ELSES in reasons(alert):
            events.append(Event(alert.opened_at, None, [SOMEONE_ELSES], False, outcomes))
        elif alert.kind == AlertKind.CLINICAL:
            traced = [found for reason in reasons(alert) if (found := as_it_stands(reason, alert)) is not None]
            found = sorted((reason for each in traced for reason in each), key=lambda reason: -reason.level.rank)
            was_mistaken = not found and (bool(traced) or any(r.code == "corrected" for r in reasons(alert)))
            if found or was_mistaken or any(outcome in CARE_GIVEN for outcome in outcomes):
                events.append(Event(alert.opened_at, highest(*(r.level for r in found)), found, was_mistaken, outcomes))
        elif alert.kind == AlertKind.DEATH:
            events.append(Event(alert.opened_at, None, [MAY_HAVE_DIED], False, outcomes))
        elif outcomes != [Resolution.FALSE_ALARM]:
            told = [reason for reason in reasons(alert) if reason.code in TOLD_US]
            events.append(Event(alert.opened_at, None, told, False, outcomes))
    return events


def _still_stands(assessment: Record, check_in: Record | None) -> bool:
    """False once staff have corrected or withdrawn its check-in, or the patient has changed one of its answers."""
    if check_in is None or check_in.corrected_at:
        return False
    answers = check_in.answers
    return all(
        all(each in answers.get(name, ()) for each in value)
        if isinstance(value, list)
        else value in (answers.get(name), answers.get(f"{name}_repeat"))
        for name, value in assessment.given.items()
    )


def _outcomes(alert: Record, history: Sequence[Record]) -> list[str]:
    lines = [line.text for line in history if line.alert_id == alert.id]
    also = [each for each in CARE_GIVEN if any(t.startswith(ALSO_RECORDED + Resolution(each).label) for t in lines)]
    return list(dict.fromkeys([alert.outcome, *also])) if alert.closed_at else []
