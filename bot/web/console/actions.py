"""What a clinician can do for a patient. Each action is one form, in templates/console/action.html."""

from collections.abc import Callable
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from bot.conversation.state import ON_THE_WARD, Channel, Status
from bot.services.errors import Refused
from bot.services.patients import care, stay
from bot.services.records.viewing import view_patient
from bot.services.service import Actor, Service
from bot.store import records
from bot.store.sql import Record
from bot.web.access import Right, current_actor, needs
from bot.web.console import answer_forms
from bot.web.context import service
from bot.web.forms import Day, Form, Versioned, WholeNumber, done, status_of, text
from scheduler.window import last_day, local_date

blueprint = Blueprint("actions", __name__)


class Text(Form):
    text: str = ""


class WithReason(Versioned):
    reason: str = ""


class UsualSpo2(WithReason):
    usual_spo2: WholeNumber = None


class Loan(Versioned):
    tag: str = ""


class Extension(Versioned):
    until: Day


class Admission(Versioned):
    on: Day = Field(alias="admitted_on")


class Death(Versioned):
    on: Day = Field(alias="died_on")


@dataclass(frozen=True, slots=True)
class Action:
    title: str
    done: str
    form: type[Form]
    run: Callable[..., None]
    """Takes the service, the actor and the patient's id, and then the form's fields by name."""
    suits: Callable[[Record], bool]
    """Whether to offer it. The service has the last word."""


def _enter_check_in(svc: Service, actor: Actor, patient_id: int, **given: object) -> None:
    care.enter_check_in(svc, actor, patient_id, answer_forms.answers(**given))


def _status(*statuses: Status) -> Callable[[Record], bool]:
    return lambda patient: patient.status in statuses


def _can_text(patient: Record) -> bool:
    unwanted = patient.status in (Status.DIED, Status.DECLINED)
    return not (unwanted or patient.opted_out or patient.channel == Channel.TELEPHONE)


def _on_loan(patient: Record) -> bool:
    return bool(patient.oximeter_lent_on and not patient.oximeter_returned_on)


def _can_rule_out_admission(patient: Record) -> bool:
    over = local_date(service().clock(), ZoneInfo(patient.timezone)) > last_day(patient.onset_date)
    return bool(patient.admitted_on or (patient.admitted is None and (over or patient.status == Status.DIED)))


_alive = _status(*set(Status) - {Status.DIED})

ACTIONS = {
    "message": Action("Send a message", "The message is on its way.", Text, care.send_message, _can_text),
    "check-in": Action("Enter a check-in", "Check-in saved.", answer_forms.CheckIn, _enter_check_in, _alive),
    "usual-spo2": Action(
        "Set a usual SpO2", "Usual SpO2 saved.", UsualSpo2, care.set_usual_spo2, _status(*ON_THE_WARD)
    ),
    "lend-oximeter": Action(
        "Lend an oximeter",
        "Loan recorded.",
        Loan,
        care.lend_oximeter,
        lambda patient: patient.status in ON_THE_WARD and not _on_loan(patient),
    ),
    "return-oximeter": Action(
        "Record the oximeter's return", "Return recorded.", Versioned, care.return_oximeter, _on_loan
    ),
    "pause": Action("Pause check-ins", "Check-ins paused.", WithReason, stay.pause, _status(Status.ACTIVE)),
    "resume": Action(
        "Resume monitoring",
        "Monitoring resumed.",
        Versioned,
        stay.resume,
        _status(Status.PAUSED, Status.DISCHARGED, Status.ADMITTED, Status.DECLINED, Status.INVITED),
    ),
    "extend": Action(
        "Extend monitoring",
        "Monitoring extended.",
        Extension,
        stay.extend,
        _status(*ON_THE_WARD, Status.DISCHARGED, Status.ADMITTED),
    ),
    "discharge": Action("Discharge", "Discharged.", WithReason, stay.discharge, _status(*ON_THE_WARD, Status.ADMITTED)),
    "admission": Action(
        "Record an admission",
        "Admission recorded.",
        Admission,
        stay.record_admission,
        lambda patient: patient.status != Status.ADMITTED,
    ),
    "no-admission": Action(
        "Record no admission", "Recorded.", Versioned, stay.record_no_admission, _can_rule_out_admission
    ),
    "death": Action(
        "Record a death", "Death recorded. No more messages will be sent.", Death, stay.record_death, _alive
    ),
}


def offered(patient: Record) -> dict[str, Action]:
    return {name: action for name, action in ACTIONS.items() if action.suits(patient)}


@blueprint.route(f"/patients/<id:patient_id>/<any({', '.join(map(repr, ACTIONS))}):name>", methods=["GET", "POST"])
@needs(Right.CARE)
def act(patient_id: int, name: str) -> ResponseReturnValue:
    action, refusal = ACTIONS[name], None
    if request.method == "POST":
        try:
            action.run(service(), current_actor(), patient_id, **dict(action.form.read()))
        except Refused as error:
            refusal = error
        else:
            return done(action.done, url_for("console.patients.show", patient_id=patient_id))
    patient = view_patient(service(), current_actor(), patient_id, name)
    values = request.form if refusal else {"usual_spo2": patient.usual_spo2 or ""}
    shown = {"name": name, "action": action, "max_message_chars": care.MAX_MESSAGE_CHARS}
    return form_page("console/action.html", patient, refusal, values=values, **shown)


def form_page(template: str, patient: Record, refusal: Refused | None, **shown: object) -> ResponseReturnValue:
    """A form that changes the patient. After a refusal it takes their new version, so it shows what changed."""
    moved_on = refusal and text("version") != str(patient.version)
    with service().database.reading() as db:
        changes = records.history(db, patient) if moved_on else []
    page = render_template(template, patient=patient, faults=refusal and refusal.faults, changes=changes, **shown)
    return page, status_of(refusal) if refusal else 200
