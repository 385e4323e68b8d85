"""The patients on the sample ward who have a story, and what happens to them before the demo opens."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import count
from typing import Any

from bot.conversation.state import Channel
from bot.demo import carer, files
from bot.demo.directory import DAUGHTER
from bot.demo.simulation.homes import Homes
from bot.demo.simulation.illness import Course, Decline
from bot.demo.simulation.patient import SimulatedPatient
from bot.demo.simulation.replies import Style
from bot.demo.simulation.settings import SMS_FROM, WHATSAPP_FROM
from bot.demo.simulation.world import World
from bot.services.patients import care, stay
from bot.services.service import Actor
from scheduler.window import moment
from scoring.answers import Sex
from scoring.protocol import built_in

HANDSET_UNREACHABLE = 30003
ILL_BEFORE_JOINING_DAYS = 2
CARE_PLAN = {
    "not_for_admission": True,
    "usually_confused": True,
    "cannot_walk": True,
    "gp": "Dr Rao, Exampleton Surgery",
    "plan": "The ReSPECT form is in her room. She wishes to stay at home.",
    "second_name": "Joan Whitlock",
    "second_phone": "+447700900799",
    "second_consent": "best_interests",
}
# Like the mobiles, it is in a range that is kept for fiction.
LANDLINE = "+441134960101"
CARE_HOME = {"phone": "+447700900150", "address": "The Laurels, Exampleton"}
RESIDENTS = {
    Sex.FEMALE: "Ada Finch, Betty Lowe, Cynthia Boyd, Elsie Tate, Hilda Rowe, Mabel Nash, Olive Kemp, Vera Holt",
    Sex.MALE: "Cyril Webb, George Amos, Leonard Pike, Percy Dunn",
}
LEFT_FOR_THE_VISITOR = 4


@dataclass(frozen=True, slots=True)
class Featured:
    by_sms: SimulatedPatient
    by_whatsapp: SimulatedPatient
    in_spanish: SimulatedPatient
    on_a_shared_phone: SimulatedPatient
    on_a_landline: SimulatedPatient
    in_a_care_home: SimulatedPatient
    in_arabic: SimulatedPatient
    with_files: SimulatedPatient
    with_a_daughter: SimulatedPatient


class Cast:
    def __init__(self, world: World, homes: Homes, nurse: Actor, today: date) -> None:
        self._world, self._homes, self._nurse, self._today = world, homes, nurse, today
        self._numbers = count(100)

    def write(self) -> Featured:
        self._getting_worse()
        self._out_of_touch()
        self._needing_something_else()
        harjit = self._join("Harjit Gill", 71, Sex.MALE, 4, Course(7, 97.5, tired_until=4), hypertension=True)
        self._join("Kamala Gill", 67, Sex.FEMALE, 3, Course(8, aching_until=5), phone=harjit.phone)
        spanish: dict[str, Any] = {"channel": Channel.WHATSAPP, "language": "es"}
        carmen = self._join("Carmen Ortega", 52, Sex.FEMALE, 4, Course(9, feverish_until=4), **spanish)
        margaret, joseph = self._mid_check_in()
        self._join("Dorothy Whitlock", 88, Sex.FEMALE, 2, Course(19, 98), details=CARE_PLAN)
        next_of_kin = {"next_of_kin": f"Daughter, {DAUGHTER.number}"}
        return Featured(
            by_sms=margaret,
            by_whatsapp=joseph,
            in_spanish=carmen,
            on_a_shared_phone=harjit,
            on_a_landline=self._being_rung(),
            in_a_care_home=self._care_home(),
            in_arabic=self._asked_in_arabic(),
            with_files=self._sending_files(),
            with_a_daughter=self._join("Joyce Palmer", 79, Sex.FEMALE, 2, Course(23, 98), details=next_of_kin),
        )

    def _being_rung(self) -> SimulatedPatient:
        """Her phone starts to ring as the demo opens."""
        by_voice: dict[str, Any] = {"channel": Channel.VOICE, "prompt_time": time(10, 30), "slips": 0}
        iris = self._join("Iris Bennett", 83, Sex.FEMALE, 2, Course(20, 98), phone=LANDLINE, **by_voice)
        self._hand_over(iris)
        return iris

    def _asked_in_arabic(self) -> SimulatedPatient:
        layla = self._join("Layla Haddad", 56, Sex.FEMALE, 2, Course(21), language="ar", prompt_time=time(10, 20))
        self._hand_over(layla)
        return layla

    def _sending_files(self) -> SimulatedPatient:
        grace = self._join("Grace Mwangi", 47, Sex.FEMALE, 2, Course(22), channel=Channel.WHATSAPP)
        self._texts(grace, self._at(0, 10, 24), "", files=[files.photo()])
        self._texts(grace, self._at(0, 10, 25), "", files=[files.voice_note()])
        return grace

    def _care_home(self) -> SimulatedPatient:
        """The carer is part of the way through this morning's round."""
        people = sorted((name, sex) for sex, names in RESIDENTS.items() for name in names.split(", "))
        home: dict[str, Any] = {"phone": CARE_HOME["phone"], "prompt_time": time(10), "silence": 1}
        onset = self._today - timedelta(days=1 + ILL_BEFORE_JOINING_DAYS)
        residents = [
            SimulatedPatient(name=name, age=80 + place, sex=sex, onset=onset, course=Course(30 + place, 98.5), **home)
            for place, (name, sex) in enumerate(people)
        ]

        def enrol() -> None:
            # In one go, so that they share a welcome.
            for resident in residents:
                self._homes.enrol(resident, self._nurse, **CARE_HOME)

        def do_round(of: list[SimulatedPatient]) -> None:
            if CARE_HOME["phone"] not in self._homes.held:
                carer.do_round(self._world, of)

        self._world.at(self._at(1, 14, 0), enrol)
        self._world.at(self._at(1, 14, 15), partial(do_round, residents))
        self._world.at(self._at(0, 10, 15), partial(do_round, residents[LEFT_FOR_THE_VISITOR:]))
        for days in range(1, built_in().window.days):
            self._world.at(self._at(-days, 10, 15), partial(do_round, residents))
        return residents[0]

    def _hand_over(self, patient: SimulatedPatient) -> None:
        """Today's check-in is left for the visitor."""
        self._world.at(self._at(0, 10, 0), partial(self._homes.held.add, patient.phone))

    def _mid_check_in(self) -> tuple[SimulatedPatient, SimulatedPatient]:
        late: dict[str, Any] = {"prompt_time": time(10, 15), "delays_minutes": (15,)}
        margaret = self._join("Margaret Ellis", 58, Sex.FEMALE, 6, Course(1, tired_until=5, feverish_until=4), **late)
        joseph = self._join("Joseph Adeyemi", 44, Sex.MALE, 4, Course(2), channel=Channel.WHATSAPP, **late)
        self._world.at(self._at(0, 10, 0), partial(self._homes.held.update, [margaret.phone, joseph.phone]))
        self._texts(margaret, self._at(0, 10, 28), "No")
        self._texts(joseph, self._at(0, 10, 27), "No")
        self._texts(joseph, self._at(0, 10, 28), "98 74")
        return margaret, joseph

    def _getting_worse(self) -> None:
        # The first two answer just before the day shift, so the night's clinician still has them in hand.
        late: dict[str, Any] = {"delays_minutes": (50,), "hypertension": True}
        self._join("Ronald Pryce", 76, Sex.MALE, 7, Course(3, 97.5, 78, 6, decline=Decline(9, 3.2, 3)), **late)
        self._join("Edith Marsh", 81, Sex.FEMALE, 8, Course(4, 97.5, 70, 5, decline=Decline(9, 1, 4)), **late)
        self._join("Alan Brooks", 69, Sex.MALE, 8, Course(5, 97, feverish_until=6, decline=Decline(6, 2, 4)))

    def _out_of_touch(self) -> None:
        world = self._world
        silent = self._join("Dennis Cole", 74, Sex.MALE, 5, Course(10, 97, tired_until=9), prompt_time=time(6, 15))
        world.at(self._at(0, 5, 0), partial(setattr, silent, "silence", 1))
        unreachable = self._join("Sandra Quinn", 63, Sex.FEMALE, 4, Course(11))
        world.at(self._at(0, 5, 0), partial(world.twilio.fail, unreachable.phone, HANDSET_UNREACHABLE, "callback"))
        self._texts(self._join("Kyle Barrett", 29, Sex.MALE, 3, Course(12)), self._at(0, 10, 8), "STOP")
        self._join("Moira Kerr", 66, Sex.FEMALE, 0, Course(13), silence=1)

    def _needing_something_else(self) -> None:
        world, service, nurse = self._world, self._world.service, self._nurse
        by_telephone: dict[str, Any] = {"channel": Channel.TELEPHONE, "prompt_time": time(10, 20)}
        self._join("Arthur Penrose", 84, Sex.MALE, 4, Course(14, 98), **by_telephone)
        self._join("Sofia Marin", 31, Sex.FEMALE, 3, Course(15), details={"pregnant": True})
        asks = self._join("Wendy Foster", 61, Sex.FEMALE, 4, Course(16, aching_until=8), style=Style.LABELLED)
        self._texts(asks, self._at(0, 10, 12), "Is it ok to take ibuprofen with my other tablets?")
        copd = self._join("Frank Dobson", 59, Sex.MALE, 5, Course(17, 93.5), details={"risk_factors": "COPD"})
        world.at(self._at(5, 14, 1), lambda: care.set_usual_spo2(service, nurse, copd.id, 93, "COPD clinic letter"))
        world.at(self._at(5, 14, 2), lambda: care.lend_oximeter(service, nurse, copd.id, "OX-014"))
        world.at(self._at(5, 14, 3), lambda: care.add_note(service, nurse, copd.id, "Lives alone. Daughter has a key."))
        better = self._join("Lucy Hart", 35, Sex.FEMALE, 8, Course(18, feverish_until=4))
        world.at(self._at(1, 15, 0), lambda: stay.discharge(service, nurse, better.id, "Well for a week"))

    def _join(
        self,
        name: str,
        age: int,
        sex: Sex,
        days_ago: int,
        course: Course,
        details: dict[str, Any] | None = None,
        **known: Any,
    ) -> SimulatedPatient:
        onset = self._today - timedelta(days=days_ago + ILL_BEFORE_JOINING_DAYS)
        number = next(self._numbers)
        phone = f"+447700900{number}"
        home = {"address": f"{number} Sample Street, Exampleton", "next_of_kin": f"Daughter, 07700 900{number + 600}"}
        usual = SimulatedPatient(name=name, phone=phone, age=age, sex=sex, onset=onset, course=course, silence=0)
        patient = replace(usual, **known)
        joins = self._at(days_ago, 14 if days_ago else 10, 0)
        self._world.at(joins, partial(self._homes.enrol, patient, self._nurse, **home | (details or {})))
        return patient

    def _texts(self, patient: SimulatedPatient, at: datetime, text: str, **more: Any) -> None:
        to = f"whatsapp:{WHATSAPP_FROM}" if patient.channel is Channel.WHATSAPP else SMS_FROM
        self._world.at(at, partial(self._world.twilio.text, patient.phone, text, to=to, **more))

    def _at(self, days_ago: int, hour: int, minute: int) -> datetime:
        return moment(self._today - timedelta(days=days_ago), time(hour, minute), self._world.service.context.zone)
