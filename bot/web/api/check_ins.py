"""A patient's check-ins."""

from datetime import datetime
from http import HTTPStatus
from typing import Annotated, Any

from flask import request
from pydantic import AliasPath, Field, create_model, field_validator

from bot.conversation.state import Progress, Source
from bot.services import idempotency
from bot.services.fields import MAX_NOTE_CHARS
from bot.services.patients import correct, submit
from bot.services.patients.own_answers import with_chosen
from bot.services.records import viewing
from bot.services.staff.tokens import Scope
from bot.store import listing
from bot.web.api.gate import actor
from bot.web.api.routing import route
from bot.web.api.shapes import WHOLE, Page, PageQuery, Reasons, RequestBody, ResponseBody, Risk, Versioned, page_of
from bot.web.context import service
from scoring.answers import RANGES, SCALES, Answers, DangerSign, Level
from scoring.own_questions import MOST_QUESTIONS
from scoring.recap import Model

_NUMBERS = {"temperature": float}
_KINDS: dict[str, Any] = {
    "danger": bool,
    **{name: Annotated[_NUMBERS.get(name, int), Field(ge=low, le=high), WHOLE] for name, (low, high) in RANGES.items()},
    **SCALES,
}
_FIELDS: dict[str, Any] = {
    "signs": (tuple[DangerSign, ...], Field((), max_length=len(DangerSign))),
    **{name: (kind | None, None) for name, kind in _KINDS.items()},
    "own": (
        dict[Annotated[str, Field(max_length=24)], int | Annotated[str, Field(max_length=60)] | None],
        Field(
            {},
            max_length=2 * MOST_QUESTIONS,
            description="By the name of each of the service's own questions, the option's number or its words",
        ),
    ),
}

NewCheckIn = create_model(
    "NewCheckIn",
    __base__=RequestBody,
    __doc__="At least one answer. Temperature is in Celsius. What is left out is unknown, never normal.",
    **_FIELDS,
)


class Withdrawal(Versioned):
    reason: str = Field(max_length=MAX_NOTE_CHARS, description="For the patient's history")


Correction = create_model(
    "Correction",
    __base__=Withdrawal,
    __doc__="The answers that were wrong, as they should be. Null takes one out, and what is left out stays as it is.",
    **_FIELDS,
)


class Withdrawn(ResponseBody):
    number: int
    level: Level | None = Field(description="The patient's, without that check-in")


class OwnAnswer(ResponseBody):
    """To one of the service's own questions, as it was worded then."""

    name: str
    question: str
    number: int
    text: str
    level: Level = Field(description="Green if this answer raises nothing")
    reason: str | None


class CheckIn(ResponseBody):
    number: int
    source: Source
    progress: Progress
    started_at: datetime
    updated_at: datetime
    corrected_at: datetime | None = Field(description="When staff or another system last corrected it")
    answers: dict[str, bool | int | float | str | list[str]] = Field(description="Those given, named as in NewCheckIn")
    own: list[OwnAnswer] = Field(validation_alias=AliasPath("answers", "own"), default=[])
    level: Level | None = Field(description="Null when the answers are too few to tell")
    model: Model | None
    published_risk: Risk | None = Field(description="The chance of admission within 28 days, by the model as printed")
    triage_risk: Risk | None = Field(description="The highest published risk over these answers and all milder ones")
    reasons: Reasons
    protocol_version: str

    @field_validator("answers", mode="before")
    @classmethod
    def _without_own(cls, answers: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in answers.items() if name != "own"}


class CheckIns(Page[CheckIn]):
    pass


@route("POST", "/patients/<id:patient_id>/check-ins", status=HTTPStatus.CREATED, conflicts=True)
def submit_check_in(patient_id: int, json: NewCheckIn) -> CheckIn:
    """Submit a check-in.

    It is judged, and pages a clinician, as the patient's own answers would. If it is newly red or an emergency, the
    patient is texted the advice, and a low SpO2 may bring them a text that asks for a repeat. Nothing is texted to a
    patient who is on the `telephone` channel or has opted out.

    Answers too few to be a whole check-in are added to today's, if there is one.

    Without an `Idempotency-Key`, the same answers for the same patient within 2 minutes are taken for a retry: nothing
    changes, and the answer is the check-in that they first went into.
    """
    keyed = idempotency.HEADER in request.headers  # A repeat of a key never gets this far.
    given = dict(json)
    given["own"] = with_chosen(service().context.protocol, given["own"])
    number = submit.submit_check_in(service(), actor(), patient_id, Answers(**given), known_new=keyed)
    return _stored(patient_id, number)


@route("POST", "/patients/<id:patient_id>/check-ins/<id:number>/correct", conflicts=True)
def correct_check_in(patient_id: int, number: int, json: Correction) -> CheckIn:
    """Correct a mistake in a check-in.

    It is judged again, and the patient's level and open alert follow: it may page, or stop paging. The old answers
    stay in the patient's history. The patient is texted no advice.
    """
    changes = {name: value for name, value in json if name in json.model_fields_set and name in _FIELDS}
    correct.correct_check_in(service(), actor(), patient_id, number, changes, json.reason, json.version)
    return _stored(patient_id, number)


@route("POST", "/patients/<id:patient_id>/check-ins/<id:number>/withdraw", conflicts=True)
def withdraw_check_in(patient_id: int, number: int, json: Withdrawal) -> Withdrawn:
    """Withdraw a whole check-in, such as one that was sent for the wrong patient.

    It is no longer listed, and its number is not used again. Otherwise this is as for a correction.
    """
    correct.correct_check_in(service(), actor(), patient_id, number, correct.WITHDRAWN, json.reason, json.version)
    with service().database.reading() as db:
        return Withdrawn(number=number, level=viewing.find_patient(db, patient_id).level)


def _stored(patient_id: int, number: int) -> CheckIn:
    with service().database.reading() as db:
        return CheckIn.model_validate(listing.check_ins(db, patient_id, after=number - 1, limit=1)[0])


@route("GET", "/patients/<id:patient_id>/check-ins", scopes=[Scope.READ])
def list_check_ins(patient_id: int, query: PageQuery) -> CheckIns:
    """List a patient's check-ins, oldest first."""
    viewing.view_patient(service(), actor(), patient_id, "check-ins")
    with service().database.reading() as db:
        rows, following = page_of(listing.check_ins(db, patient_id, query.after, query.reach), query, "number")
    return CheckIns(items=[CheckIn.model_validate(row) for row in rows], next=following)
