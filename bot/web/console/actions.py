"""What a clinician can do for a patient. Each action is one form, in templates/console/actions.html."""

from collections.abc import Callable
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bot.conversation.state import ON_THE_WARD, Channel, Status
from bot.services.errors import Refused
from bot.services.patients import care, stay
from bot.services.records.viewing import view_patient
from bot.services.service import Actor, Service
from bot.store import records
from bot.store.sql import Record
from bot.web.access import Right, current_actor, needs
from bot.web.console import forms
from bot.web.console.forms import day, text, version
from bot.web.context import service
from scheduler.window import last_day, local_date
from scoring.answers import ANSWER_NAMES

blueprint = Blueprint("actions", __name__)


@dataclass(frozen=True, slots=True)
class Action:
    title: str
    done: str
    run: Callable[[Service, Actor, int], None]
    suits: Callable[[Record], bool]
    """Whether to offer it. The service has the last word."""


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
    "message": Action(
        "Send a message",
        "The message is on its way.",
        lambda svc, actor, id_: care.send_message(svc, actor, id_, text("text")),
        _can_text,
    ),
    "check-in": Action(
        "Enter a check-in",
        "Check-in saved.",
        lambda svc, actor, id_: care.enter_check_in(svc, actor, id_, forms.answers(ANSWER_NAMES)),
        _alive,
    ),
    "usual-spo2": Action(
        "Set a usual SpO2",
        "Usual SpO2 saved.",
        lambda svc, actor, id_: care.set_usual_spo2(
            svc, actor, id_, forms.whole_number("usual_spo2"), text("reason"), version()
        ),
        _status(*ON_THE_WARD),
    ),
    "lend-oximeter": Action(
        "Lend an oximeter",
        "Loan recorded.",
        lambda svc, actor, id_: care.lend_oximeter(svc, actor, id_, text("tag"), version()),
        lambda patient: patient.status in ON_THE_WARD and not _on_loan(patient),
    ),
    "return-oximeter": Action(
        "Record the oximeter's return",
        "Return recorded.",
        lambda svc, actor, id_: care.return_oximeter(svc, actor, id_, version()),
        _on_loan,
    ),
    "pause": Action(
        "Pause check-ins",
        "Check-ins paused.",
        lambda svc, actor, id_: stay.pause(svc, actor, id_, text("reason"), version()),
        _status(Status.ACTIVE),
    ),
    "resume": Action(
        "Resume monitoring",
        "Monitoring resumed.",
        lambda svc, actor, id_: stay.resume(svc, actor, id_, version()),
        _status(Status.PAUSED, Status.DISCHARGED, Status.ADMITTED, Status.DECLINED, Status.INVITED),
    ),
    "extend": Action(
        "Extend monitoring",
        "Monitoring extended.",
        lambda svc, actor, id_: stay.extend(svc, actor, id_, day("until"), version()),
        _status(*ON_THE_WARD, Status.DISCHARGED, Status.ADMITTED),
    ),
    "discharge": Action(
        "Discharge",
        "Discharged.",
        lambda svc, actor, id_: stay.discharge(svc, actor, id_, text("reason"), version()),
        _status(*ON_THE_WARD, Status.ADMITTED),
    ),
    "admission": Action(
        "Record an admission",
        "Admission recorded.",
        lambda svc, actor, id_: stay.record_admission(svc, actor, id_, day("admitted_on"), version()),
        lambda patient: patient.status != Status.ADMITTED,
    ),
    "no-admission": Action(
        "Record no admission",
        "Recorded.",
        lambda svc, actor, id_: stay.record_no_admission(svc, actor, id_, version()),
        _can_rule_out_admission,
    ),
    "death": Action(
        "Record a death",
        "Death recorded. No more messages will be sent.",
        lambda svc, actor, id_: stay.record_death(svc, actor, id_, day("died_on"), version()),
        _alive,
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
            action.run(service(), current_actor(), patient_id)
        except Refused as error:
            refusal = error
        else:
            flash(action.done)
            return redirect(url_for("console.patients.show", patient_id=patient_id), 303)
    patient = view_patient(service(), current_actor(), patient_id, name)
    with service().database.reading() as db:
        # Whatever the refusal, somebody else may have acted too, and the form is about to take their version.
        moved_on = refusal and text("version") != str(patient.version)
        page = render_template(
            "console/action.html",
            name=name,
            action=action,
            patient=patient,
            values=request.form if refusal else {"usual_spo2": patient.usual_spo2 or ""},
            faults=refusal and refusal.faults,
            changes=records.history(db, patient) if moved_on else [],
            max_message_chars=care.MAX_MESSAGE_CHARS,
        )
    return page, forms.status_of(refusal) if refusal else 200
