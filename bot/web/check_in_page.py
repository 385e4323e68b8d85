"""The check-in page. It needs no sign-in, cookie or script, and whatever goes wrong it says whom to ring."""

import logging
from collections.abc import Mapping
from functools import cache, partial
from http import HTTPStatus
from typing import Any

from babel import Locale, UnknownLocaleError
from flask import Blueprint, Flask, Response, current_app, render_template, request
from werkzeug.exceptions import HTTPException

from bot.conversation.check_in.questions import OXYGEN
from bot.conversation.page import form, link, saving
from bot.conversation.page.entries import MOST_CHARS, Entries, read_form
from bot.conversation.page.saving import Notice
from bot.conversation.state import Patient, Status
from bot.languages import ENGLISH, LANGUAGES, language_for, to_staff
from bot.services.check_in_page import visiting
from bot.services.check_in_page.rate import Rate, Use
from bot.services.check_in_page.visiting import Visit
from bot.services.messaging import links
from bot.services.messaging.links import Token
from bot.web.context import service
from scoring.answers import RANGES

# The longest form comes to under 1 kB.
MAX_BYTES = 8 * 1024
OVERDUE = "recap.overdue"
"""In the environ: the first try at this request is stuck, so this one must answer without the database."""

log = logging.getLogger(__name__)
blueprint = Blueprint("check_in_page", __name__)


def init_app(app: Flask) -> None:
    app.extensions["check_in_rate"] = Rate(app.extensions["recap"].settings.redis_url)
    app.register_blueprint(blueprint)


@blueprint.route(f"{links.PATH}<path:address>", methods=["GET", "POST"])
def page(address: str) -> Response:
    """The address is the token, and for one patient's form, a slash and their id."""
    request.max_content_length = MAX_BYTES
    text, _, rest = address.partition("/")
    token = links.verified(service().settings, text)
    patient_id = int(rest) if rest.isascii() and rest.isdecimal() and len(rest) < 10 else 0
    entries = None
    if request.method == "POST":
        entries = read_form(request.form, _language()).with_own_answers(service().context.protocol.questions)
    if token is None:
        return _whom_to_ring("page.ended", HTTPStatus.NOT_FOUND, entries)
    is_urgent = bool(entries and saving.urgent_reasons(entries.answers, None, service().context))
    use = Use.DANGER if is_urgent else Use.SAVING if entries else Use.OPENING
    if not request.environ.get(OVERDUE):
        if not current_app.extensions["check_in_rate"].allows(*token, use):
            return _whom_to_ring("page.fault", HTTPStatus.TOO_MANY_REQUESTS, entries, may_retry=True)
        try:
            return _visit(token, patient_id, entries)
        except Exception:
            log.exception("The check-in page of phone %s failed", token.phone_id)
    if is_urgent:
        at = f"{service().clock():%d %b %H:%M} UTC"
        service().backup_pager.report_unstored(to_staff("check_in_page.unstored", id=patient_id, at=at))
    return _whom_to_ring("page.fault", HTTPStatus.SERVICE_UNAVAILABLE, entries, may_retry=True)


@blueprint.errorhandler(HTTPException)
def refused(error: HTTPException) -> Response:
    return _render("ring", _language({}), error.code or HTTPStatus.BAD_REQUEST, why="page.fault")


@blueprint.after_request
def keep_the_address_private(response: Response) -> Response:
    response.headers["Referrer-Policy"] = "no-referrer"
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        response.headers["Retry-After"] = "60"
    return response


def _visit(token: Token, patient_id: int, entries: Entries | None) -> Response:
    if entries:
        visit = visiting.save(service(), token, patient_id, request.form, entries)
    else:
        visit = visiting.look(service(), token)
    if visit is None:
        return _whom_to_ring("page.ended", HTTPStatus.NOT_FOUND, entries)
    home, listed = visit.home, link.listed(visit.home)
    if visit.outcome:
        patient = home.patient(patient_id)
    elif len(listed) == 1 and not patient_id:
        patient = listed[0]
    else:
        patient = next((each for each in listed if each.id == patient_id), None)
    if patient and request.values.get("lang") == ENGLISH:
        patient.language = ENGLISH
    shown: dict[str, Any] = _about(visit, token, patient, entries) if patient else {}
    if not visit.has_ended and (len(listed) > 1 or (listed and patient not in listed)):
        people = [(form.is_done(each, visit.now), home.name(each), each.id) for each in listed]
        shown["people"] = sorted(people, key=lambda person: (person[0], person[1].casefold()))
    base = f"{request.script_root}{links.PATH}{links.spelt(service().settings, token)}"
    return _render("page", (patient or home.speaker or listed[0]).language, HTTPStatus.OK, base=base, **shown)


def _about(visit: Visit, token: Token, patient: Patient, entries: Entries | None) -> dict[str, Any]:
    """What the page shows of one patient: any advice, then any questions."""
    context, outcome = service().context, visit.outcome
    setting = (visit.home, patient, visit.now, context)
    faulty, held_back = (entries.faulty, entries.held_back) if entries else (frozenset(), frozenset())
    is_unsaved = outcome is not None and outcome.notice is Notice.NOTHING
    wants_change = "change" in request.values and (outcome is None or is_unsaved)
    is_waiting = patient.memory.awaiting is not None or patient.status is Status.INVITED
    questions = form.to_change(*setting) if wants_change else None
    if questions is None and outcome is None:
        questions = form.opened(*setting)
    elif questions is None and (is_unsaved or is_waiting):
        questions = form.next_step(*setting)
    # A number that we could not use is asked for again, even if the check-in can do without it.
    if unasked := (faulty | held_back) - {
        name for each in (questions.questions if questions else ()) for name in each.fields
    }:
        questions = form.with_boxes(questions, unasked & RANGES.keys(), *setting)
    return {
        "patient_id": patient.id,
        "name": visit.home.name(patient),
        "outcome": outcome,
        "form": questions,
        "stamp": visiting.stamp(service(), token, patient.id),
        "typed": request.form
        if is_unsaved or patient.status is Status.INVITED
        else {n: request.form[n] for n in faulty | held_back},
        "faulty": faulty,
        "needs_consent": outcome is not None and patient.status is Status.INVITED,
        "if_it_is_low": saving.if_it_is_low(*setting) if faulty.intersection(OXYGEN) else [],
        "is_done": form.is_done(patient, visit.now),
        "can_change": not (visit.has_ended or wants_change) and form.can_change(*setting),
    }


def _whom_to_ring(why: str, status: int, entries: Entries | None, *, may_retry: bool = False) -> Response:
    """It is made from the request alone, so a link that has ended looks like one that never was."""
    language = _language()
    advice = saving.advice_for_anyone(entries.answers, language, service().context) if entries else ()
    kept = request.form if may_retry else {}
    return _render("ring", language, status, why=why, advice=advice, kept=kept, is_unsaved=entries is not None)


def _language(sent: Mapping[str, str] | None = None) -> str:
    """Where we do not know whose page it is: that of the form, or else the browser's."""
    code = (request.form if sent is None else sent).get("lang", "")
    return code if code in LANGUAGES else request.accept_languages.best_match([ENGLISH, *LANGUAGES], ENGLISH)


def _render(template: str, tag: str, status: int, **values: Any) -> Response:
    code = language_for(tag).code
    say = partial(form.on_the_page(service().context).words, code)
    values |= {"lang": code, "dir": direction(code), "say": say, "ranges": RANGES, "most_chars": MOST_CHARS}
    return Response(render_template(f"check_in_page/{template}.html", **values), status)


@cache
def direction(code: str) -> str:
    try:
        return Locale.parse(code, sep="-").text_direction
    except (UnknownLocaleError, ValueError):
        return "auto"
