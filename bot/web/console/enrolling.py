"""Enrolling a patient, and correcting their details."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bot.languages import ENGLISH
from bot.languages.tags import name_of
from bot.services.errors import Refused
from bot.services.patients import edit, first_assessment
from bot.services.patients.details import Details, parse
from bot.services.patients.enrol import past_the_window
from bot.services.patients.matching.verdicts import Held
from bot.services.patients.reaching import surprises
from bot.services.records.viewing import find_patient, view_patient
from bot.store.sql import Record
from bot.web import forms
from bot.web.access import Right, current_actor, needs
from bot.web.console import answer_forms
from bot.web.console.actions import form_page
from bot.web.console.patients import PATIENT
from bot.web.context import service
from scoring.answers import Diagnosis
from scoring.recap import band

TIMES = ("prompt_times", "second_time", "third_time")
FIELDS = (*Details.model_fields, *TIMES[1:])
SAVED = "Details saved."

blueprint = Blueprint("enrolling", __name__)


@blueprint.route("/patients/new", methods=["GET", "POST"])
@needs(Right.CARE)
def enrol() -> ResponseReturnValue:
    if request.method != "POST":
        zone = service().context.zone.key
        usual = {"channel": "sms", "language": name_of(ENGLISH), "timezone": zone, "diagnosis": Diagnosis.COVID}
        usual |= zip(TIMES, (f"{at:%H:%M}" for at in service().context.protocol.window.times), strict=False)
        return render_template("console/enrol.html", values=usual)
    try:
        assessed = dict(answer_forms.FirstAssessment.read())
        given, answers = _details({name: forms.text(name) for name in FIELDS}), answer_forms.answers(**assessed)
        details = parse(given, service().settings, service().clock())
        if "assess" not in request.form:
            patient_id = first_assessment.enrol_assessed(service(), current_actor(), given, answers)
            told = _told("Enrolled.", patient_id, given["channel"])
            return forms.done(told, url_for("console.patients.show", patient_id=patient_id))
        if details.diagnosis is Diagnosis.OTHER:
            raise Refused({"diagnosis": "must be COVID-19 for RECAP-GP. You can enrol them without it"})
        if missing := {name: "is required for RECAP-GP" for name, value in assessed.items() if value is None}:
            raise Refused(missing)
    except Held as held:
        return redirect(url_for("console.referrals.decide", referral_id=held.referral_id), 303)
    except Refused as refusal:
        return render_template("console/enrol.html", faults=refusal.faults), forms.status_of(refusal)
    guide = first_assessment.judge(service(), details, answers)
    assert guide.triage_risk is not None
    level = guide.level or band(guide.triage_risk, service().context.protocol.recap_gp)
    emergency_number = service().context.emergency_number
    return render_template(
        "console/enrol.html", guide=guide, level=level, details=details, emergency_number=emergency_number
    )


@blueprint.route(f"{PATIENT}/edit", methods=["GET", "POST"])
@needs(Right.CARE)
def correct(patient_id: int) -> ResponseReturnValue:
    """Only the fields that this person changed are saved, so trying again never undoes what a colleague did."""
    changed: dict[str, str] = {}
    refusal = None
    if request.method == "POST":
        changed = {name: forms.text(name) for name in FIELDS if forms.text(name) != forms.text(f"was_{name}")}
        if changed.keys() & TIMES:
            changed |= {name: forms.text(name) for name in TIMES}
        if "second_phone" in changed:  # The choice beside the new number is meant for it.
            changed["second_consent"] = forms.text("second_consent")
        try:
            edit.edit(service(), current_actor(), patient_id, _details(changed), forms.Versioned.read().version)
        except Refused as error:
            refusal = error
        else:
            is_about_contact = changed.keys() & {"phone", "channel", "language"}
            told = _told(SAVED, patient_id, forms.text("channel")) if is_about_contact else SAVED
            return forms.done(told, url_for("console.patients.show", patient_id=patient_id))
    patient = view_patient(service(), current_actor(), patient_id, "edit")
    stored = _as_typed(patient)
    return form_page("console/edit.html", patient, refusal, stored=stored, values=stored | changed)


def _told(done: str, patient_id: int, asked_for: str) -> str:
    with service().database.reading() as db:
        patient = find_patient(db, patient_id)
    late = past_the_window(service(), patient) if done != SAVED else []
    return " ".join([done, *surprises(asked_for, patient.channel, patient.language, service().settings), *late])


def _details(typed: Mapping[str, str]) -> dict[str, Any]:
    given: dict[str, Any] = {name: value for name, value in typed.items() if name not in TIMES}
    if TIMES[0] in typed:
        given[TIMES[0]] = [typed[name] for name in TIMES if typed[name]] or None
    return given


def _as_typed(patient: Record) -> dict[str, str]:
    stored = edit.details_of(patient) | {"language": name_of(patient.language)}
    stored |= dict(zip_longest(TIMES, patient.prompt_times.split(",")))
    stored |= {name: stored[name] or None for name, field in Details.model_fields.items() if field.default is False}
    return {name: _text(value) for name, value in stored.items()}


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
