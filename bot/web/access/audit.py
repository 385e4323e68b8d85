"""The audit page: who saw and changed what."""

import re
from datetime import date, time
from typing import Annotated

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from bot.services.errors import Refused
from bot.services.records.viewing import note_audit_view
from bot.services.service import OPERATOR
from bot.services.staff.accounts import ANONYMOUS
from bot.store import audit
from bot.store.sql import Record
from bot.web.access.guard import Right, current_actor, needs
from bot.web.context import service
from bot.web.forms import EARLIEST, LATEST, Form
from bot.web.ids import Id
from scheduler.window import end_of, moment

PAGE_SIZE = 50
OTHERS = {OPERATOR.id: "The operator", "service": "The service", ANONYMOUS.id: "Someone not signed in"}
Day = Annotated[date, Field(ge=EARLIEST.date(), le=LATEST.date())]

blueprint = Blueprint("audit", __name__)


class Filters(Form):
    patient: Id | None = Field(None, description="must be the number in the address of the patient's page")
    person: str | None = Field(None, pattern=r"^[a-z0-9: ]+$", description="must be one of those listed")
    since: Day | None = Field(None, description="must be a date")
    until: Day | None = Field(None, description="must be a date")
    before: int | None = Field(None, ge=1, lt=2**63, description="is not an entry in the audit")


@blueprint.get("/audit")
@needs(Right.ADMIN)
def page() -> ResponseReturnValue:
    zone = service().context.zone
    with service().database.reading() as db:
        names = audit.names(db) | OTHERS
    try:
        wanted = Filters.read()
        if wanted.since and wanted.until and wanted.until < wanted.since:
            raise Refused({"until": "cannot be before the first date"})
    except Refused as refusal:
        return render_template("access/audit.html", names=names, values=request.args, faults=refusal.faults), 400
    with service().database.reading() as db:
        rows = audit.entries(
            db,
            PAGE_SIZE + 1,
            patient_id=wanted.patient,
            actor=wanted.person,
            since=moment(wanted.since, time.min, zone) if wanted.since else None,
            until=end_of(wanted.until, zone) if wanted.until else None,
            before_id=wanted.before,
        )
    note_audit_view(service(), current_actor())
    return render_template(
        "access/audit.html",
        names=names,
        values=request.args,
        entries=[(row, _detail(row, names)) for row in rows[:PAGE_SIZE]],
        older=rows[PAGE_SIZE - 1].id if len(rows) > PAGE_SIZE else None,
        filters=wanted.model_dump(exclude={"before"}),
        zone=zone,
    )


def _detail(entry: Record, names: dict[str, str]) -> str:
    detail: str = entry.detail or ""
    if entry.action.endswith(".list"):
        return f"Shown {entry.action.removesuffix('.list')}s: {detail.replace(' ', ', ')}"
    return re.sub(r"(staff|token):[0-9]+( ?)", lambda m: names.get(m[0].strip(), m[0]) + (m[2] and ": "), detail)
