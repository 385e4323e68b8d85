"""The study cohort with every check-in of each patient, for the recurrent network."""

from collections import Counter
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from bot.services.records.cohort import ANSWERS, Cohort, cohort_row, why_left_out
from bot.services.records.findings import WardFindings, findings
from bot.services.records.readings import acted_on
from bot.services.service import Service
from bot.store import exports
from bot.store.sql import Record
from scheduler.window import day_number
from scoring.protocol import Protocol

ABOUT_PATIENT = ("age", "sex", "ethnicity", "hypertension", "admitted", "died_at_home")


def daily_cohort(service: Service) -> Cohort:
    """One row for each day of each check-in, from a patient's first scored one. The date of onset is day 1."""
    cohort, now, protocol = Cohort([], Counter()), service.clock(), service.context.protocol
    members: dict[int, tuple[Record, dict[str, Any]]] = {}
    with service.database.reading() as db:
        own = WardFindings(db, protocol)
        for first in exports.first_check_ins(db):
            if reason := why_left_out(first, now):
                cohort.left_out[reason] += 1
            else:
                members[first.id] = first, _about(cohort_row(first))
        for check_in in exports.stream(db, exports.CHECK_INS):
            if check_in.patient_id not in members:
                continue
            first, about = members[check_in.patient_id]
            if check_in.number < first.number:
                continue
            for day, answers in _by_day(db, first, own.check_in(check_in), protocol).items():
                readings = {name: acted_on(answers, name) for name in ("spo2", *ANSWERS)}
                if answers:
                    cohort.patients.append({"patient": first.id, "day": day, **about, **readings})
    return cohort


def _by_day(db: Connection, patient: Record, check_in: Record, protocol: Protocol) -> dict[int, dict[str, Any]]:
    """A check-in that ran past midnight is split, so that no day holds or loses an answer because of a later one.

    What was first given is wrong once staff have corrected it, so a corrected one counts whole, on its last day.
    """
    onset, zone = patient.onset_date, ZoneInfo(patient.timezone)
    last_day = day_number(onset, check_in.updated_at, zone)
    if check_in.corrected_at or day_number(onset, check_in.started_at, zone) == last_day:
        return {last_day: check_in.answers}
    days: dict[int, dict[str, Any]] = {}
    for assessment in findings(db, patient, protocol).assessments:
        if assessment.check_in == check_in.number:
            days.setdefault(day_number(onset, assessment.at, zone), {}).update(assessment.given)
    return days


def _about(patient: dict[str, Any]) -> dict[str, Any]:
    days = patient["days_to_admission" if patient["admitted"] else "days_to_death"]
    return {name: patient[name] for name in ABOUT_PATIENT} | {"outcome_day": None if days is None else days + 1}
