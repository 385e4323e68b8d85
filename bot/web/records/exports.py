"""Downloading the service's records, and what the retention period is about to remove."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from bot.exchange.tables.writing import Format
from bot.services.records import retention
from bot.services.records.export import Dataset, export
from bot.web.access import Right, current_actor, needs
from bot.web.context import service
from bot.web.records.download import download
from scheduler.window import local_date

blueprint = Blueprint("exports", __name__)


@blueprint.get("/exports")
@needs(Right.READ)
def page() -> ResponseReturnValue:
    days = service().settings.recap_retention_days
    forecast = retention.forecast(service(), days) if days else None
    return render_template("records/exports.html", forecast=forecast, notice_days=retention.NOTICE.days)


@blueprint.post("/exports")
@needs(Right.CARE)
def file() -> ResponseReturnValue:
    """Not a link, so that no other site can have a signed-in browser save the ward to its disk."""
    name, _, suffix = request.form.get("file", "").partition(".")
    try:
        dataset, form = Dataset(name), Format(suffix)
    except ValueError:
        abort(400, "There is no such export.")
    today = local_date(service().clock(), service().context.zone)
    return download(export(service(), current_actor(), dataset, form), f"recap-{dataset}-{today}", form)
