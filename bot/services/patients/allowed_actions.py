"""Which actions a patient's state allows. The services refuse the rest, and the console does not offer them."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.conversation.state import NOT_TEXTED, ON_THE_WARD, Status
from bot.services.errors import Conflict, Refused
from bot.store import records
from bot.store.sql import Record
from scheduler.window import local_date
from scoring.recap import outcome_day

STATUSES = {
    "usual_spo2": ON_THE_WARD,
    "lend_oximeter": ON_THE_WARD,
    "pause": {Status.ACTIVE},
    "resume": {Status.PAUSED, Status.DISCHARGED, Status.ADMITTED, Status.DECLINED, Status.INVITED},
    "extend": ON_THE_WARD | {Status.DISCHARGED, Status.ADMITTED},
    "discharge": ON_THE_WARD | {Status.ADMITTED},
}


def refusal(action: str, patient: Record, now: datetime) -> Refused | None:
    """Why this cannot be done now. `action` is as the audit names it."""
    match action:
        case "pause" if patient.status == Status.PAUSED and _resumes_by_itself(patient):
            return None
        case _ if action in STATUSES and patient.status not in STATUSES[action]:
            return Conflict(f"That cannot be done while the patient's status is {patient.status}.")
        case "check_in" if patient.status == Status.DIED:
            return Conflict("This patient has died.")
        case "message" if patient.status in (Status.DIED, Status.DECLINED) or patient.channel in NOT_TEXTED:
            return Conflict("We do not text this patient. Ring instead.")
        case "message" if patient.opted_out:
            return Conflict("This phone has opted out of our texts. Ring instead.")
        case "return_oximeter" if not has_oximeter_on_loan(patient):
            return Conflict("This patient has no oximeter on loan.")
        case "no_admission" if not _may_be_in_hospital(patient) and not outcome_is_final(patient, now):
            return Refused({"admitted": "cannot be known until day 28 has ended"})
    return None


def _resumes_by_itself(patient: Record) -> bool:
    sent = records.sent_to_hospital(patient)
    return sent is not None and sent.resume_at is not None


def _may_be_in_hospital(patient: Record) -> bool:
    """Now, or at some time in their stay."""
    return bool(patient.admitted_on or patient.status == Status.ADMITTED or records.sent_to_hospital(patient))


def no_admission_is_recorded(patient: Record) -> bool:
    return patient.admitted is False and not _may_be_in_hospital(patient)


def has_oximeter_on_loan(patient: Record) -> bool:
    return bool(patient.oximeter_lent_on and not patient.oximeter_returned_on)


def outcome_is_final(patient: Record, now: datetime) -> bool:
    return (
        local_date(now, ZoneInfo(patient.timezone)) > outcome_day(patient.onset_date) or patient.status == Status.DIED
    )
