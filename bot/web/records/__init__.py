"""The pages on which records come in and go out: import, exports, handover, access requests and erasure."""

from datetime import datetime

from flask import Blueprint

from bot.services.errors import NotFound
from bot.web.console import errors, wording
from bot.web.console.clock import Clock
from bot.web.context import service
from bot.web.records import exports, handover, privacy, upload

blueprint = Blueprint("records", __name__)
blueprint.register_error_handler(NotFound, errors.not_found)
for part in (upload, exports, handover, privacy):
    blueprint.register_blueprint(part.blueprint)


@blueprint.context_processor
def for_templates() -> dict[str, object]:
    clock = Clock(service().clock(), service().context.zone)
    return {"clock": clock, "words": wording, "from_iso": datetime.fromisoformat}
