"""The rota page."""

from datetime import datetime
from typing import Annotated

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import Field, NaiveDatetime

from bot.services.errors import Refused
from bot.services.staff import rota, staffing
from bot.web.access.guard import Right, current_actor, needs
from bot.web.context import service
from bot.web.forms import EARLIEST, LATEST, Form, done
from bot.web.ids import Id
from scheduler.window import moment

LocalTime = Annotated[NaiveDatetime, Field(ge=EARLIEST, le=LATEST, description="must be a date and a time")]

blueprint = Blueprint("rota", __name__, url_prefix="/rota")


class Shift(Form):
    staff_id: Id = Field(description="is required")
    position: int = Field(description="is required")
    starts_at: LocalTime
    ends_at: LocalTime


@blueprint.get("")
@needs(Right.READ)
def page() -> ResponseReturnValue:
    return _page()


@blueprint.post("")
@needs(Right.CARE)
def add() -> ResponseReturnValue:
    try:
        shift = Shift.read()
        times = _in_utc(shift.starts_at), _in_utc(shift.ends_at)
        staffing.add_shift(service(), current_actor(), shift.staff_id, shift.position, *times)
    except Refused as refusal:
        return _page(faults=refusal.faults, values=request.form), 400
    return done("The shift has been added.", "/rota")


@blueprint.post("/<id:shift_id>/remove")
@needs(Right.CARE)
def remove(shift_id: int) -> ResponseReturnValue:
    staffing.remove_shift(service(), current_actor(), shift_id)
    return done("The shift has been removed.", "/rota")


def _in_utc(local: datetime) -> datetime:
    return moment(local.date(), local.time(), service().context.zone)


def _page(**form: object) -> str:
    context, current = service().context, rota.current(service())
    first_gap = next(stretch for stretch in current.stretches if stretch.shift is None)
    form.setdefault("values", {"starts_at": f"{first_gap.starts_at.astimezone(context.zone):%Y-%m-%dT%H:%M}"})
    step_minutes = context.protocol.minutes.accept
    return render_template("access/rota.html", rota=current, zone=context.zone, step_minutes=step_minutes, **form)
