"""The research file: the cohort, less whatever could pick a patient out."""

from collections import Counter
from typing import Any

from bot.exchange.tables.writing import Sheet
from bot.services.records.cohort import ANSWERS, first_check_ins
from bot.services.service import Service
from scoring.recap import OUTCOME_DAYS

OLDEST_AGE_SHOWN = 90
COLUMNS = (
    *("age", "sex", "ethnicity", "site", "hypertension", "spo2", *ANSWERS),
    *("model", "published_risk", "triage_risk", "level"),
    *("admitted", "died", "days_to_admission", "days_to_death", "days_followed", "died_at_home"),
)


def research_file(service: Service) -> Sheet:
    """Sorted by its own values, because the order of enrolment would link each row back to a patient."""
    rows = [_row(patient) for patient in first_check_ins(service)]
    site = COLUMNS.index("site")
    sizes = Counter(row[site] for row in rows if row[site])
    codes = {name: f"site {number}" for number, (name, _) in enumerate(sizes.most_common(), 1)}
    for row in rows:
        row[site] = codes.get(row[site])
    rows.sort(key=repr)
    return Sheet("research", COLUMNS, rows)


def _row(patient: dict[str, Any]) -> list[Any]:
    if patient["age"] > OLDEST_AGE_SHOWN:
        # A risk and its other inputs would give the age away.
        patient |= {"age": OLDEST_AGE_SHOWN, "published_risk": None, "triage_risk": None}
    if not patient["died"] and patient["days_followed"] < OUTCOME_DAYS - 1:
        patient["died"] = None
    patient["site"] = patient["site"] and patient["site"].casefold()
    return [patient[name] for name in COLUMNS]
