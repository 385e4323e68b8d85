"""The clinicians' console: the worklist, the ward, alerts, patients and figures."""

from flask import Blueprint, Flask

from bot.services.errors import NotFound
from bot.web.console import actions, alerts, enrolling, errors, figures, patients, ward, wording, worklist
from bot.web.console.clock import Clock
from bot.web.context import service


def init_app(app: Flask) -> None:
    console = Blueprint("console", __name__)
    console.context_processor(lambda: {"clock": Clock(service().clock(), service().context.zone), "words": wording})
    console.register_error_handler(NotFound, errors.not_found)
    for part in (worklist, ward, alerts, patients, enrolling, actions, figures):
        console.register_blueprint(part.blueprint)
    app.register_blueprint(console)
    errors.init_app(app)
