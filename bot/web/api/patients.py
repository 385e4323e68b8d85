"""Enrolling, reading and correcting patients."""

from collections.abc import Sequence
from datetime import date, datetime
from http import HTTPStatus
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, create_model

from bot.conversation.check_in.questions import Question
from bot.conversation.state import Channel, OutOfTouch, Status
from bot.services.fields import phone_number
from bot.services.patients.details import Day, Details, Line, NhsNumber, PromptTimes, SecondConsent, Zone
from bot.services.patients.edit import edit
from bot.services.patients.enrol import enrol
from bot.services.patients.matching.verdicts import NotEnrolled
from bot.services.records import viewing
from bot.services.staff.tokens import Scope
from bot.store import listing, records
from bot.store.sql import Record
from bot.web.api.check_ins import CheckIn
from bot.web.api.gate import actor, holder
from bot.web.api.routing import route
from bot.web.api.shapes import STRICT, Page, PageQuery, ResponseBody, Versioned, page_of
from bot.web.context import service
from scheduler.window import day_number
from scoring.answers import Diagnosis, Level, Sex


class NewPatient(Details):
    model_config = STRICT


def _optional(kind: Any) -> Any:
    """It can be left out, but is null only if `kind` allows that."""
    return kind, Field(default_factory=lambda: None)


_EDITABLE = {name: field.rebuild_annotation() for name, field in Details.model_fields.items()}
_NEVER_UNKNOWN = {"timezone": Zone, "onset_date": Day, "prompt_times": PromptTimes}
PatientChanges = create_model(
    "PatientChanges",
    __base__=Versioned,
    __doc__="The fields to change. Null clears a field that can be unknown.",
    **{name: _optional(kind) for name, kind in (_EDITABLE | _NEVER_UNKNOWN).items()},
)


def _e164(text: str) -> str:
    return phone_number(text, service().settings.recap_region)


class PatientFilters(PageQuery):
    status: list[Status] = Field([])
    level: list[Level] = Field([])
    site: Line | None = None
    phone: Annotated[Line, AfterValidator(_e164)] | None = None
    nhs_number: NhsNumber | None = None


class Patient(ResponseBody):
    id: int
    version: int = Field(description="Counts the changes made by staff and through the API")
    status: Status
    day: int = Field(description="Today's day of the illness. The date of onset is day 1")
    level: Level | None = Field(description="Null when it is not known, which is never the same as green")
    last_level: Level | None = Field(description="The last level that was known")
    out_of_touch: OutOfTouch | None
    opted_out: bool = Field(description="Whether their phone has opted out of our texts")
    awaiting: Question | Literal["check"] | None = Field(
        description="The open question. `own_1` is the first of the service's own, and so on. `check` while we wait "
        "to hear whether a possible danger is real"
    )
    check_in: CheckIn | None = Field(description="The latest")
    name: str
    phone: str
    channel: Channel
    language: str
    timezone: str
    prompt_times: list[str]
    date_of_birth: date
    sex: Sex
    nhs_number: str | None
    ethnicity: str | None
    site: str | None
    address: str | None
    next_of_kin: str | None
    second_name: str | None
    second_phone: str | None
    second_consent: SecondConsent | None
    diagnosis: Diagnosis
    hypertension: bool | None
    pregnant: bool
    home_oxygen: bool
    shielding: bool | None
    risk_factors: str | None
    has_oximeter: bool | None
    usual_spo2: int | None
    not_for_admission: bool
    own_advice: str | None = Field(description="What a clinician wrote, to be sent in place of the emergency number")
    usually_confused: bool
    unconfirmed: list[Literal["not_for_admission", "usual_spo2", "usually_confused"]] = Field(
        description="The fields that have no effect yet, because no clinician has confirmed them in the console"
    )
    cannot_walk: bool
    fluid_limit: bool
    preferred_name: str | None
    interpreter: bool
    gp: str | None
    plan: str | None
    onset_date: date
    last_day: date
    enrolled_at: datetime
    next_prompt_at: datetime | None
    left_at: datetime | None
    admitted: bool | None = Field(description="Within 28 days of onset. Null until somebody knows")
    admitted_on: date | None
    died_on: date | None


class Patients(Page[Patient]):
    pass


def _described(rows: Sequence[Record]) -> list[Patient]:
    now = service().clock()
    with service().database.reading() as db:
        latest = listing.latest_check_ins(db, [row.id for row in rows])
    return [
        Patient(
            **row._asdict() | {"prompt_times": row.prompt_times.split(",")},
            day=day_number(row.onset_date, now, ZoneInfo(row.timezone)),
            awaiting=records.awaiting(row),
            check_in=CheckIn.model_validate(latest[row.id]) if row.id in latest else None,
        )
        for row in rows
    ]


def as_changed(patient_id: int) -> Patient:
    """The answer to a change, which has had its own line in the audit."""
    with service().database.reading() as db:
        row = viewing.find_patient(db, patient_id)
    return _described([row])[0]


@route("POST", "/patients", status=HTTPStatus.CREATED, conflicts=True, scopes=[Scope.REFER], creates="patient_id")
def enrol_patient(json: NewPatient) -> Patient:
    """Enrol a patient.

    They are then sent an invitation, and are asked nothing about their health until they agree.
    A likely match for somebody whom we know is held for staff to decide: the answer is 409, and the cause in `fields`
    begins with `held:`.
    """
    try:
        patient = as_changed(enrol(service(), actor(), dict(json)))
    except NotEnrolled as refusal:
        if not holder().may([Scope.READ]):
            refusal.leave_out_names()
        raise
    if patient.awaiting == "check" and not holder().may([Scope.READ]):
        # That is news of a possible danger to someone else who uses the phone.
        patient.awaiting = Question.CONSENT if patient.status is Status.INVITED else None
    return patient


@route("GET", "/patients", scopes=[Scope.READ])
def list_patients(query: PatientFilters) -> Patients:
    """List patients, in the order in which they were enrolled.

    Those who have left the ward are included. Repeat `status` or `level` to match any of several.
    """
    filters = query.model_dump(exclude={"after", "limit"})
    with service().database.reading() as db:
        rows, following = page_of(listing.patients(db, query.after, query.reach, **filters), query)
    viewing.note_list(service(), actor(), "patient", [row.id for row in rows])
    return Patients(items=_described(rows), next=following)


@route("GET", "/patients/<id:patient_id>", scopes=[Scope.READ])
def get_patient(patient_id: int) -> Patient:
    """Read one patient, with their latest check-in."""
    return _described([viewing.view_patient(service(), actor(), patient_id)])[0]


@route("PATCH", "/patients/<id:patient_id>", conflicts=True)
def update_patient(patient_id: int, json: PatientChanges) -> Patient:
    """Correct a patient's details.

    A new phone number is sent the invitation again.
    """
    given: Versioned = json
    changes = {name: getattr(given, name) for name in given.model_fields_set - {"version"}}
    edit(service(), actor(), patient_id, changes, given.version)
    # An edit that changes nothing leaves no line in the audit, so this counts as a read.
    return get_patient(patient_id)
