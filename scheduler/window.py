"""The days of a stay, and the times of its prompts.

Each moment is worked out from a local date and a time zone, never by adding 24 hours, so local times hold
when the clocks change.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

# A prompt for late in the evening is still worth sending this long after its time, although the date has changed.
LATE_PROMPT = timedelta(hours=2)


def local_date(at: datetime, zone: ZoneInfo) -> date:
    return at.astimezone(zone).date()


def moment(day: date, at: time, zone: ZoneInfo) -> datetime:
    """A local time in UTC. One that happens twice is taken the first time; one that is skipped moves later."""
    return datetime.combine(day, at, zone).astimezone(UTC)


def end_of(day: date, zone: ZoneInfo) -> datetime:
    return moment(day + timedelta(days=1), time.min, zone)


def day_number(onset: date, now: datetime, zone: ZoneInfo) -> int:
    """The date of onset is day 1."""
    return (local_date(now, zone) - onset).days + 1


def last_day(onset: date, days: int) -> date:
    return onset + timedelta(days=days - 1)


@dataclass(frozen=True, slots=True)
class Slot:
    """One prompt time on one local date."""

    name: str
    at: datetime
    expires_at: datetime


def next_prompt(after: datetime, times: Sequence[time], zone: ZoneInfo) -> datetime:
    return next(at for _, _, at in _prompts_around(after, times, zone) if at > after)


def due_slot(now: datetime, times: Sequence[time], zone: ZoneInfo) -> Slot | None:
    """The latest prompt that has come due, unless its day is over. Earlier ones are never caught up."""
    day, local_time, at = [prompt for prompt in _prompts_around(now, times, zone) if prompt[2] <= now][-1]
    expires_at = min(max(end_of(day, zone), at + LATE_PROMPT), next_prompt(now, times, zone))
    return Slot(f"{day}T{local_time:%H:%M}", at, expires_at) if now < expires_at else None


def last_prompt(now: datetime, times: Sequence[time], zone: ZoneInfo) -> datetime:
    return max(at for _, _, at in _prompts_around(now, times, zone) if at <= now)


def _prompts_around(at: datetime, times: Sequence[time], zone: ZoneInfo) -> Iterator[tuple[date, time, datetime]]:
    today = local_date(at, zone)
    for offset in range(-2, 3):
        day = today + timedelta(days=offset)
        for local_time in sorted(times):
            yield day, local_time, moment(day, local_time, zone)
