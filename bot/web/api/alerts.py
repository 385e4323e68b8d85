"""Alerts, and the clinicians who can own them."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from bot.conversation.events import AlertKind, Attention
from bot.services.alerts import accept, expecting, resolve
from bot.services.alerts.resolve import Resolution
from bot.services.errors import NotFound, Refused
from bot.services.fields import MAX_NOTE_CHARS
from bot.services.records import viewing
from bot.services.staff.tokens import Scope
from bot.store import listing, records, team
from bot.store.alerts import AlertState, attention
from bot.store.sql import Record
from bot.web.api.gate import actor
from bot.web.api.routing import route
from bot.web.api.shapes import WHOLE, Page, PageQuery, Reasons, RequestBody, ResponseBody, Versioned, page_of
from bot.web.context import service
from bot.web.ids import Id
from scoring.answers import Level


class AlertFilters(PageQuery):
    patient_id: Id | None = Field(None, description="Also finds the alerts about their phone that name no patient")
    state: list[AlertState] = Field([])
    kind: list[AlertKind] = Field([])
    level: list[Level] = Field([])
    attention: list[Attention] = Field([])


class Acceptance(RequestBody):
    clinician: Annotated[Id, WHOLE] | str | None = Field(
        None, description="Their id or email. Not needed if there is only one"
    )


class Closure(Versioned):
    outcome: Resolution = Field(
        description="`no_answer` is recorded, and leaves the alert open. An `admission` task refuses `sent_to_hospital`"
    )
    note: str = Field("", max_length=MAX_NOTE_CHARS, description="Required with `other`")
    expected_days: Annotated[int, WHOLE] | None = Field(
        None, description="1 to 3. Marks the alert's red rules as expected. Needs `spoke_to` and `version`"
    )
    spoke_to: expecting.SpokeTo | None = Field(None, description="Whom the clinician spoke to")


class Alert(ResponseBody):
    id: int
    version: int = Field(description="Rises whenever there is something new for a clinician to read")
    patient_id: int | None = Field(description="Null for an alert about a phone, or about the service itself")
    kind: AlertKind
    level: Level | None
    state: AlertState
    reasons: Reasons
    attention: Attention = Field(description="`page`: act now. `task`: on the worklist. `round`: to be looked over")
    paging: bool = Field(description="False while it is only on the worklist, or in the round")
    owner_id: int | None
    owner: str | None = Field(description="The clinician's name")
    opened_at: datetime
    due_at: datetime | None = Field(description="When the next page goes out")
    first_paged_at: datetime | None
    accepted_at: datetime | None
    closed_at: datetime | None
    outcome: str | None


class Alerts(Page[Alert]):
    pass


class Clinician(ResponseBody):
    id: int
    name: str
    email: str
    on_call: bool = Field(description="On the rota now. When nobody is, every clinician is paged")


class Clinicians(ResponseBody):
    items: list[Clinician]


def _alert(row: Record) -> Alert:
    return Alert.model_validate(row._asdict() | {"attention": attention(row)})


def _read(alert_id: int) -> Alert:
    with service().database.reading() as db:
        row = records.alert(db, alert_id)
    if row is None:
        raise NotFound(f"There is no alert {alert_id}.")
    return _alert(row)


@route("GET", "/alerts", scopes=[Scope.READ])
def list_alerts(query: AlertFilters) -> Alerts:
    """List alerts, oldest first.

    Closed ones and the lines of the round are included. Repeat a filter to match any of several values.
    """
    filters = query.model_dump(exclude={"after", "limit"})
    with service().database.reading() as db:
        rows, following = page_of(listing.alerts(db, query.after, query.reach, **filters), query)
    viewing.note_list(service(), actor(), "alert", [row.id for row in rows], query.patient_id)
    return Alerts(items=[_alert(row) for row in rows], next=following)


@route("GET", "/alerts/<id:alert_id>", scopes=[Scope.READ])
def get_alert(alert_id: int) -> Alert:
    """Read one alert."""
    alert = _read(alert_id)
    viewing.note_alert_view(service(), actor(), alert_id, [alert.patient_id])
    return alert


@route("POST", "/alerts/<id:alert_id>/accept", conflicts=True)
def accept_alert(alert_id: int, json: Acceptance) -> Alert:
    """Accept an alert for a clinician.

    This stops the pages, so send it only when that person has taken the alert on.
    """
    _read(alert_id)
    with service().database.reading() as db:
        everyone = team.clinicians(db)
    named = str(json.clinician).strip().lower()
    matches = [row for row in everyone if json.clinician is None or named in (str(row.id), row.email)]
    if len(matches) != 1:
        raise Refused({"clinician": "must be the id or email of a clinician"})
    accept.accept(service(), actor(), alert_id, matches[0].id)
    return _read(alert_id)


@route("POST", "/alerts/<id:alert_id>/close", conflicts=True)
def close_alert(alert_id: int, json: Closure) -> Alert:
    """Close an alert, saying what was done.

    Send `version`, so that a reading which arrived after you looked is not closed unseen.
    If it is closed already the answer is 409, and your outcome and note are added to its history.
    """
    expectation = expecting.requested(json.expected_days, json.spoke_to, json.outcome, json.version)
    resolve.close(service(), actor(), alert_id, json.outcome, json.note, json.version, expectation=expectation)
    return _read(alert_id)


@route("GET", "/clinicians", scopes=[Scope.READ])
def list_clinicians() -> Clinicians:
    """List everyone who can accept an alert."""
    with service().database.reading() as db:
        on_call = team.on_call(db, service().clock())
        return Clinicians(items=[Clinician(**row._asdict(), on_call=row.id in on_call) for row in team.clinicians(db)])
