"""How often an older ward pages its clinicians, and whether every deterioration is paged.

Invented patients answer the real service through the Twilio stand-in. These assumptions were fixed before the first
run. They are plausible guesses, fitted to no data, and the result is only as good as they are.

Patients
- Age is normal, with mean 74 and SD 9. 30% have no oximeter. The chance of hypertension is age - 20, in per cent.
- They join on day 2 to 7 of the illness and stay to day 28. Symptoms fade, so days up to 14 are also given alone.
- 8% of prompts are ignored, and half of the reminders that follow. Answers are honest, and never mistyped.
- True SpO2 is normal, with mean 98 less 0.04 for each year over 40 and SD 1, held within 95 to 99. A reading errs by
  SD 0.8 for the day and 0.6 for the reading. 40 steps lower it by 0.5.
- Pulse is 76 (SD 9 between people, 4 between days) and 10 more with fever. Breathing is 16 (SD 2), and 2 more if
  breathless. A fever is 38.2 C (SD 0.4).
- Without deteriorating, 50% are too tired for their usual things and 20% breathless (a quarter of them on small effort)
  until day 5 to 14; 40% are feverish until day 3 to 7, and 40% ache until day 3 to 8. Each shows on 80% of those days.

Deterioration, in the second ward only
- From day 6 to 12, SpO2 falls by 1.5 to 3 a day to about 87-90, and stays there for two days. Each point lost adds 3 to
  the pulse and 1 to the breathing. From 3 points down the patient is too tired.
- 80% feel it: breathless on walking at 2 points down, on small effort at 4 and at rest at 8. The rest never do.
- It counts as paged if a page about that patient is delivered between its first day and its last day at the worst.

The clinician
- Accepts a page in 2 minutes and a worklist item in 15 waking minutes, and closes either 13 minutes later.
- Does the round at 12:00 and 19:00, and marks a red rule as expected for 3 days if the patient stays at home.
- When paged about a patient whose true SpO2 is 92 or less, admits them.

A worklist item is a task that never paged. The baseline counts one page for each red or emergency check-in.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import select

from benchmarks.table import Row
from bot.demo.simulation.homes import Homes
from bot.demo.simulation.new_world import new_world
from bot.demo.simulation.pages import Page, delivered_pages
from bot.demo.simulation.patient import SimulatedPatient, invent_patient
from bot.demo.simulation.team import Habits, Team
from bot.demo.simulation.world import World
from bot.store.tables import alerts, check_ins
from scoring.answers import Level
from scoring.recap import OUTCOME_DAYS

START = datetime(2027, 1, 11, 10, 0, tzinfo=UTC)
AIM_PER_100_DAYS = 5
LONGEST_DECLINE_ENDS_AFTER_DAYS = 21

Patients = dict[int, SimulatedPatient]


def run(scale: int) -> Iterator[Row]:
    with _ward(15 * scale, OUTCOME_DAYS, declines=False) as (world, patients):
        yield from _load(world, patients)
    with _ward(10 * scale, LONGEST_DECLINE_ENDS_AFTER_DAYS, declines=True) as (world, patients):
        yield from _deteriorations(delivered_pages(world), patients)


@contextmanager
def _ward(size: int, days: int, *, declines: bool) -> Iterator[tuple[World, Patients]]:
    chance = Random(int(declines))
    with TemporaryDirectory() as folder, closing(new_world(Path(folder), START)) as world:
        homes = Homes(world)
        Team(world, homes, Habits()).add("Dr Okafor", "+447700900010")
        for number in range(size):
            age = min(round(chance.gauss(74, 9)), 100)
            homes.enrol(invent_patient(chance, f"+447700900{100 + number}", age, START.date(), declines=declines))
        world.advance(START + timedelta(days=days))
        yield world, homes.patients


def _load(world: World, patients: Patients) -> Iterator[Row]:
    pages = delivered_pages(world)
    with world.service.database.reading() as db:
        urgent = check_ins.c.level.in_([Level.RED, Level.EMERGENCY])
        reds = db.execute(select(check_ins.c.patient_id, check_ins.c.started_at).where(urgent)).all()
        items = db.execute(
            select(alerts.c.patient_id, alerts.c.opened_at).where(~alerts.c.paging, ~alerts.c.in_round)
        ).all()
    paged = [(page.patient_id, page.at) for page in pages if page.patient_id]
    for last_day in (OUTCOME_DAYS, 14):
        patient_days = sum(last_day - patient.day(START) + 1 for patient in patients.values())
        # What comes as the window closes belongs to its last day.
        page_rate, red_rate, item_rate = (
            100 * sum(min(patients[id_].day(at), OUTCOME_DAYS) <= last_day for id_, at in events) / patient_days
            for events in (paged, reds, items)
        )
        size = f"{len(patients)} patients to day {last_day}, {patient_days:,} patient-days"
        yield Row(
            "Pages per 100 patient-days, nobody deteriorating",
            size,
            f"{page_rate:.1f}",
            f"{red_rate:.1f} if every red paged",
            f"under {AIM_PER_100_DAYS}",
            page_rate < AIM_PER_100_DAYS,
        )
        yield Row("Worklist items per 100 patient-days", size, f"{item_rate:.1f}")
    reasons = Counter(_reason(page) for page in pages).most_common()
    yield Row("What those pages were for", f"{len(pages)} pages", "; ".join(f"{n} {why}" for why, n in reasons))


def _reason(page: Page) -> str:
    """The first that the page gives, less its figures."""
    first = re.split(r"; |\. Reply", page.text.partition(": ")[2])[0]
    return re.sub(r"(?<!O)\d[\d.]*%?", "N", first)


def _deteriorations(pages: list[Page], patients: Patients) -> Iterator[Row]:
    in_time, missed = 0, Counter[str]()
    for patient in patients.values():
        course, decline = patient.course, patient.course.decline
        assert decline is not None
        its_days = range(decline.first_day, decline.last_day + 1)
        days_paged = [
            day for page in pages if page.patient_id == patient.id and (day := patient.day(page.at)) in its_days
        ]
        in_time += any(not course.needs_hospital(day - 1) for day in days_paged)
        if not days_paged:
            breathless = "breathless" if decline.feels_breathless else "never breathless"
            missed[f"{'with an' if patient.has_oximeter else 'with no'} oximeter and {breathless}"] += 1
    size, total = f"{len(patients)} deteriorating patients", len(patients)
    result = "; ".join([f"{total - missed.total()} of {total}", *(f"missed {n} {who}" for who, n in missed.items())])
    yield Row("Deteriorations paged", size, result, target="all", met=not missed)
    yield Row("Paged by the day that true SpO2 reached 92", size, f"{in_time} of {total}")
