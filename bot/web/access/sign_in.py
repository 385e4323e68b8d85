"""Signing in and out, and setting up an account. Only these pages are open to someone who has not signed in."""

import re
from typing import TYPE_CHECKING

import segno
from flask import Blueprint, current_app, flash, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bot.services.errors import NotFound, Refused
from bot.services.staff import accounts, passwords, sessions
from bot.services.staff.sessions import SignedIn
from bot.web.access.guard import Right, current_staff, form_is_ours, needs, remember, staff_or_none
from bot.web.access.source import mark_as_known, source_of
from bot.web.context import service
from bot.web.forms import Form, done
from bot.web.ids import IdConverter

if TYPE_CHECKING:
    from bot.services.staff.throttle import Throttle

MAX_BYTES = 16 * 1024
STALE = "This page was out of date, or your browser is blocking cookies. Try again."
WRONG = "The email address, password or code is wrong. A code works only once, so wait for the next one."
THROTTLED = "Too many tries. Wait 5 minutes. You can still accept an alert by texting ACCEPT and its number."
# One slash, then no second one, no backslash and no white space: browsers read those as leading to another site.
_OUR_PATH = re.compile(r"/(?!/)[!-\[\]-~]*")

blueprint = Blueprint("sign_in", __name__)


class Credentials(Form):
    keep_spaces = True  # They may be part of the password.

    email: str
    password: str
    code: str


@blueprint.before_request
def limit_size() -> None:
    request.max_content_length = MAX_BYTES


@blueprint.get("/sign-in")
def page() -> ResponseReturnValue:
    return redirect(_destination()) if staff_or_none() else _page({}, 200)


@blueprint.post("/sign-in")
def sign_in() -> ResponseReturnValue:
    if not form_is_ours():
        return _page({"": STALE}, 400)
    try:
        typed = Credentials.read()
    except Refused as refusal:
        return _page(refusal.faults, 400)
    email = accounts.as_stored(typed.email)
    throttle, source = _throttle(), source_of(email)
    if not throttle.allows(email, source):
        return _page({"": THROTTLED}, 429)
    staff = accounts.sign_in(service(), email, typed.password, typed.code)
    if staff is None:
        throttle.failed(email, source)
        return _page({"": WRONG}, 400)
    throttle.succeeded(email, source)
    return _admit(staff)


@blueprint.post("/sign-out")
@needs(Right.READ)
def sign_out() -> ResponseReturnValue:
    sessions.end(service(), current_staff())
    session.clear()
    return done("You have signed out.", "/sign-in")


@blueprint.route("/set-up/<token>", methods=["GET", "POST"])
def set_up(token: str) -> ResponseReturnValue:
    """Opening the link does not use it up, since mail scanners open links too."""
    invited, faults = accounts.invitation(service(), token), {}
    if request.method == "POST":
        try:
            if not form_is_ours():
                raise Refused(STALE)
            typed = (request.form.get(name, "") for name in ("password", "again", "code"))
            response = _admit(accounts.set_up(service(), token, *typed))
        except Refused as refusal:
            faults = refusal.faults
        else:
            flash("Your account is ready. Next time, sign in with your password and a new code from the app.")
            return response
    uri = invited.totp.provisioning_uri(invited.email, issuer_name="RECAP Monitor")
    html = render_template(
        "access/set_up.html",
        invited=invited,
        uri=uri,
        qr_code=segno.make(uri).svg_data_uri(light="#fff", omitsize=True),
        min_chars=passwords.MIN_CHARS,
        faults=faults,
        values={},
    )
    return html, 400 if faults else 200


@blueprint.errorhandler(NotFound)
def dead_link(refusal: NotFound) -> ResponseReturnValue:
    return render_template("access/dead_link.html", cause=str(refusal)), 404


def _page(faults: dict[str, str], status: int) -> ResponseReturnValue:
    alert = re.fullmatch(f"/alerts/({IdConverter.regex})", _destination())
    values = {"email": request.form.get("email", "")}
    return render_template("access/sign_in.html", faults=faults, values=values, alert_id=alert and alert[1]), status


def _admit(staff: SignedIn) -> Response:
    remember(staff)
    response = redirect(_destination(), 303)
    mark_as_known(response, staff.email)
    return response


def _destination() -> str:
    path = request.args.get("next", "")
    return path if _OUR_PATH.fullmatch(path) else "/"


def _throttle() -> "Throttle":
    from bot.services.staff.throttle import Throttle  # Slow to import, and a process may only ever serve webhooks.

    made = current_app.extensions
    found: Throttle = made.get("throttle") or made.setdefault("throttle", Throttle(service().settings.redis_url))
    return found
