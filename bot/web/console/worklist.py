"""The worklist: who needs somebody now."""

from flask import Blueprint, render_template, request, session

from bot.services.alerts import answer
from bot.services.operations.health import scheduler_is_running
from bot.services.patients.care import MAX_MESSAGE_CHARS
from bot.services.records.viewing import note_list
from bot.store import ward_list, worklist
from bot.store.worklist import View
from bot.web.access import Right, current_actor, needs
from bot.web.console import quotes
from bot.web.console.pagination import Pagination
from bot.web.context import service
from bot.web.forms import Form

blueprint = Blueprint("worklist", __name__)


class Filters(Form):
    view: View = View.ALL


@blueprint.get("/")
@needs(Right.READ)
def show() -> str:
    view, me = Filters.read_or_abort().view, current_actor().staff_id
    with service().database.reading() as db:
        counts = worklist.counts(db, me)
        pagination = Pagination.requested(counts[view])
        alerts = worklist.items(db, view, me, pagination.start, pagination.size)
        patients = ward_list.subjects(db, alerts)
        written = quotes.for_alerts(db, alerts, patients, service().context.protocol)
        census = ward_list.census(db)
    items = [(alert, [patient for patient in patients if worklist.concerns(alert, patient)]) for alert in alerts]
    now = service().clock()
    # A poll goes unaudited only if it refreshes a list that this session is on record as having opened.
    opened = f"{me} {view} {pagination.number}"
    polled = request.headers.get("X-Background") == "1"
    if not (polled and opened in session.get("worklists", ())):
        note_list(service(), current_actor(), "alert", [alert.id for alert in alerts])
        session["worklists"] = list(dict.fromkeys([opened, *session.get("worklists", ())]))[:8]
    return render_template(
        "console/worklist_live.html" if polled else "console/worklist.html",
        view=view,
        counts=counts,
        pagination=pagination,
        items=items,
        quotes=written,
        answerable={
            alert.id for alert, about in items if alert.id in written and not answer.refusal(alert, about, now)
        },
        max_message_chars=MAX_MESSAGE_CHARS,
        census=census,
        scheduler_is_running=scheduler_is_running(service()),
    )
