"""The study cohort with every check-in of each patient, for the recurrent network."""

from collections import Counter
from typing import Any
from zoneinfo import ZoneInfo

from bot.services.records.cohort import ANSWERS, Cohort, _row, why_left_out
from bot.services.records.findings import WardFindings
from bot.services.records.readings import acted_on
from bot.services.service import Service
from bot.store import exports
from scheduler.window import day_number

ABOUT_PATIENT = ("age", "sex", "ethnicity", "hypertension", "admitted", "died_at_home")


def daily_cohort(service: Service) -> Cohort:
    """One row a check-in, from each patient's first scored one. The date of onset is day 1.

    A check-in counts on the day of its last answer, so that no day holds what was said later.
    """
    cohort, now = Cohort([], Counter()), service.clock()
    members: dict[int, tuple[int, dict[str, Any]]] = {}
    with service.database.reading() as db:
        own = WardFindings(db, service.context.protocol)
        for first in exports.first_check_ins(db):
            if reason := why_left_out(first, now):
                cohort.left_out[reason] += 1
            else:
                members[first.id] = first.number, _about(_row(first))
        for row in exports.stream(db, exports.CHECK_INS):
            if row.patient_id not in members:
                continue
            first_number, about = members[row.patient_id]
            if row.number >= first_number and (answers := own.check_in(row).answers):
                day = day_number(row.onset_date, row.updated_at, ZoneInfo(row.timezone))
                readings = {name: acted_on(answers, name) for name in ("spo2", *ANSWERS)}
                cohort.patients.append({"patient": row.patient_id, "day": day, **about, **readings})
    return cohort


def _about(patient: dict[str, Any]) -> dict[str, Any]:
    days = patient["days_to_admission" if patient["admitted"] else "days_to_death"]
    return {name: patient[name] for name in ABOUT_PATIENT} | {"outcome_day": None if days is None else days + 1}
