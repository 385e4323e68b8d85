"""Downloading the service's records, and what the retention period is about to remove."""

from typing import Annotated

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from pydantic import BeforeValidator

from bot.exchange.tables.writing import Format
from bot.services.records import retention
from bot.services.records.export import Dataset, export
from bot.web.access import Right, current_actor, needs
from bot.web.context import service
from bot.web.forms import Form
from bot.web.records.download import download
from scheduler.window import local_date

blueprint = Blueprint("exports", __name__)


class Wanted(Form):
    file: Annotated[tuple[Dataset, Format], BeforeValidator(lambda name: name.split("."))]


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
    dataset, form = Wanted.read_or_abort("There is no such export.").file
    today = local_date(service().clock(), service().context.zone)
    return download(export(service(), current_actor(), dataset, form), f"recap-{dataset}-{today}", form)
