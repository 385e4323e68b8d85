"""The ward that the demo opens on. Its history is made by running the real service through the past week."""

from datetime import date, time, timedelta
from functools import partial
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

from bot.conversation.state import Channel
from bot.demo.cast import Cast
from bot.demo.simulation.homes import Homes
from bot.demo.simulation.new_world import new_world
from bot.demo.simulation.patient import invent_patient
from bot.demo.simulation.settings import ALERT_FROM, CLINICIAN_PHONES
from bot.demo.simulation.team import Clinician, Habits, Team
from bot.services.service import OPERATOR
from bot.services.staff.shifts import add_shift
from bot.services.staff.staffing import add_staff
from bot.store.team import Role
from scheduler.window import moment
from scoring.protocol import built_in

ZONE = ZoneInfo("Europe/London")
OPENS_AT = time(10, 30)
# The ward has answered by the time that the day shift starts, which keeps the visitor's phone quiet.
DAY_SHIFT, NIGHT_SHIFT = time(10), time(22)
HISTORY_DAYS = 8
OTHER_PATIENTS = 31
# Just soon enough that no item causes a notice, and no alert stalls.
HABITS = Habits(take_item=timedelta(minutes=25), close=timedelta(minutes=55))


class SampleWard:
    def __init__(self, folder: Path, public_url: str, today: date) -> None:
        self._today = today
        self.opens_at = moment(today, OPENS_AT, ZONE)
        start = moment(today - timedelta(days=HISTORY_DAYS), time(12), ZONE)
        self.world = new_world(folder, start, public_url=public_url, receipts=True)
        # A patient's phone must stop ringing on time, or they answer a call that the service has given up.
        self.world.twilio.ring_on_only_from(ALERT_FROM)
        self.homes = Homes(self.world)
        self.team = Team(self.world, self.homes, HABITS)
        self.visitor = self.team.real_person = self.team.add("Dr Okafor", CLINICIAN_PHONES[0])
        second = self.team.add("Dr Singh", CLINICIAN_PHONES[1])
        self._nurse = self.team.add("Nurse Evans", CLINICIAN_PHONES[2])
        add_staff(self.world.service, OPERATOR, "Ada Moss", "moss@example.org", None, Role.ADMIN)
        # The nurse stays on by day, or each morning would hand the night's alerts to the visitor.
        self._write_rota(by_day=[self.visitor, second, self._nurse], by_night=[self._nurse, second])
        self.featured = Cast(self.world, self.homes, self._nurse.actor, today).write()
        self._invent_the_rest()

    def _write_rota(self, by_day: list[Clinician], by_night: list[Clinician]) -> None:
        for days in range(-HISTORY_DAYS, built_in().window.days):
            day = self._today + timedelta(days=days)
            morning, evening = moment(day, DAY_SHIFT, ZONE), moment(day, NIGHT_SHIFT, ZONE)
            next_morning = moment(day + timedelta(days=1), DAY_SHIFT, ZONE)
            for on_call, starts_at, ends_at in (by_day, morning, evening), (by_night, evening, next_morning):
                for position, clinician in enumerate(on_call, 1):
                    add_shift(self.world.service, OPERATOR, clinician.id, position, starts_at, ends_at)

    def _invent_the_rest(self) -> None:
        chance, names = Random(60), set[str]()
        while len(names) < OTHER_PATIENTS:
            joins = self._today - timedelta(days=chance.choice([1, 1, 1, 2, 2, 2, 3, 5]))
            patient = invent_patient(
                chance,
                f"+447700900{200 + len(names)}",
                min(max(round(chance.gauss(54, 16)), 19), 92),
                joins,
                declines=chance.random() < 0.1,
                has_oximeter=chance.random() < 0.85,
                channel=Channel.WHATSAPP if chance.random() < 0.2 else Channel.SMS,
                prompt_time=chance.choice([time(8), time(9), time(9)]),
            )
            if patient.name not in names:
                names.add(patient.name)
                self.world.at(moment(joins, time(14), ZONE), partial(self.homes.enrol, patient, self._nurse.actor))
