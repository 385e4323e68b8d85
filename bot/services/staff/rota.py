"""The rota as it stands: who would be paged now, the shifts to come, and the gaps between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.services.service import Service
from bot.store import team
from bot.store.sql import Record
from scheduler.ladder import Rung, rung
from scheduler.rota import gaps


@dataclass(frozen=True, slots=True)
class Stretch:
    starts_at: datetime
    ends_at: datetime | None
    shift: Record | None = None
    """None for a gap."""


@dataclass(frozen=True, slots=True)
class Rota:
    now: datetime
    clinicians: Mapping[int, str]
    covered_now: bool
    ladder: Sequence[Rung]
    """For an alert raised now, up to the first time that everyone is paged."""
    stretches: Sequence[Stretch]


def current(service: Service) -> Rota:
    now = service.clock()
    with service.database.reading() as db:
        clinicians = {person.id: person.name for person in team.clinicians(db)}
        on_call, shifts = team.on_call(db, now), team.shifts_from(db, now)
    ladder: list[Rung] = []
    while not (ladder and ladder[-1].last_resort):
        ladder.append(rung(len(ladder), on_call, list(clinicians)))
    stretches = [Stretch(shift.starts_at, shift.ends_at, shift) for shift in shifts]
    stretches += [Stretch(*gap) for gap in gaps(((shift.starts_at, shift.ends_at) for shift in shifts), now)]
    return Rota(now, clinicians, bool(on_call), ladder, sorted(stretches, key=lambda stretch: stretch.starts_at))
