"""The clinicians' console: the worklist, the ward, alerts, patients and figures."""

from datetime import datetime
from types import ModuleType

from flask import Blueprint, Flask
from werkzeug import exceptions

from bot.services.errors import NotFound
from bot.web.console import (
    actions,
    alerts,
    attaching,
    care_plan,
    correcting,
    enrolling,
    errors,
    expecting,
    figures,
    files,
    handover,
    patients,
    protocol,
    referrals,
    ward,
    watch,
    wording,
    worklist,
)
from bot.web.console import round as the_round
from bot.web.console.clock import Clock
from bot.web.context import service


def init_app(app: Flask) -> None:
    for_the_ward = (worklist, the_round, ward, alerts, handover, figures, referrals, files, attaching, protocol)
    app.register_blueprint(pages("console", *for_the_ward, patients, enrolling, actions, correcting, care_plan))
    app.register_blueprint(expecting.blueprint)
    app.register_error_handler(exceptions.HTTPException, errors.explain)
    app.add_template_global(datetime.fromisoformat, "from_iso")
    app.add_template_global(watch.watch_on)
    app.add_template_filter(wording.language_name, "language_name")


def pages(name: str, *parts: ModuleType) -> Blueprint:
    """Joins the modules' blueprints. Their templates get `clock` and `words`, and a missing patient is a 404 page."""
    joined = Blueprint(name, __name__)
    joined.context_processor(lambda: {"clock": Clock(service().clock(), service().context.zone), "words": wording})
    joined.register_error_handler(NotFound, lambda _: errors.explain(exceptions.NotFound()))
    for part in parts:
        joined.register_blueprint(part.blueprint)
    return joined
