"""What a clinician can do for a patient. Each action is one form, in templates/console/action.html."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from bot.conversation.state import Status
from bot.services.errors import Conflict, Refused
from bot.services.patients import allowed_actions, care, own_answers, stay
from bot.services.patients.allowed_actions import has_oximeter_on_loan
from bot.services.patients.edit import in_words
from bot.services.records.letters import follow_up
from bot.services.records.viewing import view_patient
from bot.services.service import Actor, Service
from bot.store import records
from bot.store.sql import Record
from bot.web.access import Right, current_actor, needs
from bot.web.console import answer_forms
from bot.web.context import service
from bot.web.forms import Day, Form, Versioned, WholeNumber, done, status_of, text

blueprint = Blueprint("actions", __name__)


class Text(Form):
    text: str = ""


class WithReason(Versioned):
    reason: str = ""


class FollowUp(Versioned):
    gp_actions: str = ""
    follow_up: str = ""
    medicines: str = ""


class Discharge(WithReason, FollowUp):
    pass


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
    is_recorded: Callable[[Record], bool] = lambda _: False
    """What is on record already can be recorded again, but is not offered."""


def _enter_check_in(svc: Service, actor: Actor, patient_id: int, no_repeat: bool, **given: object) -> None:
    own = own_answers.with_chosen(svc.context.protocol, answer_forms.own_chosen())
    care.enter_check_in(svc, actor, patient_id, answer_forms.answers(**given, own=own), no_repeat=no_repeat)


ACTIONS = {
    "message": Action("Send a message", "The message is on its way.", Text, care.send_message),
    "check-in": Action("Enter a check-in", "Check-in saved.", answer_forms.NewCheckIn, _enter_check_in),
    "usual-spo2": Action("Set a usual SpO2", "Usual SpO2 saved.", UsualSpo2, care.set_usual_spo2),
    "lend-oximeter": Action("Lend an oximeter", "Loan recorded.", Loan, care.lend_oximeter, has_oximeter_on_loan),
    "return-oximeter": Action("Record the oximeter's return", "Return recorded.", Versioned, care.return_oximeter),
    "pause": Action("Pause check-ins", "Check-ins paused.", WithReason, stay.pause),
    "resume": Action("Resume monitoring", "Monitoring resumed.", Versioned, stay.resume),
    "extend": Action("Extend monitoring", "Monitoring extended.", Extension, stay.extend),
    "discharge": Action("Discharge", "Discharged.", Discharge, follow_up.discharge),
    "admission": Action(
        "Record an admission",
        "Admission recorded.",
        Admission,
        stay.record_admission,
        lambda patient: patient.status == Status.ADMITTED,
    ),
    "no-admission": Action(
        "Record no admission",
        "Recorded.",
        Versioned,
        stay.record_no_admission,
        allowed_actions.no_admission_is_recorded,
    ),
    "death": Action(
        "Record a death",
        "Death recorded. No more messages will be sent.",
        Death,
        stay.record_death,
        lambda patient: patient.status == Status.DIED,
    ),
}


def offered(patient: Record) -> dict[str, Action]:
    now = service().clock()
    allowed = (name for name in ACTIONS if not allowed_actions.refusal(name.replace("-", "_"), patient, now))
    return {name: ACTIONS[name] for name in allowed if not ACTIONS[name].is_recorded(patient)}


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


def form_page(template: str, patient: Record, refusal: Refused | None, **shown: Any) -> ResponseReturnValue:
    """A form that changes the patient. After a refusal it takes their new version, so it shows what changed."""
    moved_on = refusal and (isinstance(refusal, Conflict) or text("version") != str(patient.version))
    with service().database.reading() as db:
        changes = records.history(db, patient) if moved_on else []
    faults = refusal and _overwritten(shown.get("stored", {}), shown.get("values", {})) | refusal.faults
    page = render_template(template, patient=patient, faults=faults, changes=changes, **shown)
    return page, status_of(refusal) if refusal else 200


def _overwritten(stored: Mapping[str, str], typed: Mapping[str, str]) -> dict[str, str]:
    """The fields in which saving again would replace what a colleague has saved since the form was opened."""
    return {
        name: f"has just been changed to {in_words(theirs)} by somebody else. Saving again replaces that with yours"
        for name, theirs in stored.items()
        if theirs.split() not in (text(f"was_{name}").split(), typed[name].split())
    }
