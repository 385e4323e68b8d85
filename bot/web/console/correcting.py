"""Correcting or withdrawing one check-in."""

from typing import Any

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Json
from werkzeug.datastructures import MultiDict

from bot.services.errors import Conflict, NotFound, Refused
from bot.services.patients.correct import WITHDRAWN, correct_check_in
from bot.services.records.viewing import view_patient
from bot.store import records
from bot.store.corrections import ANSWERS
from bot.web.access import Right, current_actor, needs
from bot.web.console import answer_forms, explaining
from bot.web.console.actions import form_page
from bot.web.console.patients import PATIENT
from bot.web.context import service
from bot.web.forms import Form, done, text
from scoring.answers import ANSWER_NAMES, Answers

blueprint = Blueprint("correcting", __name__)


class Shown(Form):
    answers_shown: Json[Answers]
    """As they were when the form was drawn. The patient's own replies do not change their version."""


@blueprint.route(f"{PATIENT}/check-ins/<id:number>", methods=["GET", "POST"])
@needs(Right.CARE)
def correct(patient_id: int, number: int) -> ResponseReturnValue:
    refusal, changes = None, dict[str, Any]()
    if request.method == "POST":
        seen, withdraws = Shown.read_or_abort().answers_shown, "withdraw" in request.form
        try:
            changes = {} if withdraws else _changes(seen)
            given = WITHDRAWN if withdraws else changes
            correct_check_in(service(), current_actor(), patient_id, number, given, text("reason"), seen=seen)
        except NotFound:
            raise
        except Refused as error:
            refusal = error
        else:
            said = "Check-in withdrawn." if withdraws else "Check-in corrected."
            return done(said, url_for("console.patients.show", patient_id=patient_id))
    patient = view_patient(service(), current_actor(), patient_id, "correction")
    with service().database.reading() as db:
        check_ins = [row for row in records.check_ins(db, patient) if row.number == number] or abort(404)
        replaced = explaining.replaced(check_ins, records.assessments(db, patient)).get(number, ())
    answers = ANSWERS.validate_python(check_ins[0].answers)
    values: MultiDict[str, str]
    if refusal and not isinstance(refusal, Conflict):
        values, answers = request.form, seen
    else:  # Their changes go on top of what is there now.
        values = _as_typed(answers, changes | {"reason": text("reason")})
    shown = {"check_in": check_ins[0], "replaced": replaced, "answers_shown": ANSWERS.dump_json(answers).decode()}
    return form_page("console/correct.html", patient, refusal, values=values, **shown)


def _changes(seen: Answers) -> dict[str, Any]:
    typed = dict(answer_forms.CheckIn.read())
    typed["signs"] = seen.signs if set(typed["signs"]) == set(seen.signs) else tuple(dict.fromkeys(typed["signs"]))
    was = {answer.name: answer.text for answer in seen.own}
    own = {name: option for name, option in answer_forms.own_chosen().items() if option != was.get(name)}
    return {name: typed[name] for name in ANSWER_NAMES if typed[name] != getattr(seen, name)} | {"own": own}


def _as_typed(answers: Answers, changes: dict[str, Any]) -> MultiDict[str, str]:
    own = {answer.name: answer.text for answer in answers.own} | changes.get("own", {})
    given = answers.given() | changes | {answer_forms.OWN + name: option for name, option in own.items()}
    typed = {name: value for name, value in given.items() if value is not None and name != "own"}
    if "danger" in typed:
        typed["danger"] = "yes" if typed["danger"] else "no"
    return MultiDict({name: list(value) if name == "signs" else str(value) for name, value in typed.items()})
