"""What every request under /api/v1 passes through: the token check on the way in, and errors as JSON on the way out."""

import logging
from http import HTTPMethod, HTTPStatus
from typing import NoReturn

from flask import Blueprint, Response, current_app, g, request
from pydantic import Field
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException, MethodNotAllowed, RequestEntityTooLarge
from werkzeug.routing import BaseConverter

from bot.services.errors import Conflict, NotFound, Refused
from bot.services.service import Actor
from bot.services.staff.tokens import token_holder
from bot.web.api.shapes import ResponseBody
from bot.web.context import service

PREFIX = "/api/v1"
MAX_BYTES = 64 * 1024
METHODS = [*(method.value for method in HTTPMethod), "QUERY"]

blueprint = Blueprint("api", __name__, url_prefix=PREFIX)
log = logging.getLogger(__name__)


class Error(ResponseBody):
    message: str
    fields: dict[str, str] = Field(description="The cause for each field at fault")


class RestConverter(BaseConverter):
    regex = "(?s:.*)"
    part_isolating = False
    weight = 1000


def actor() -> Actor:
    holder: Actor = g.api_actor
    return holder


@blueprint.before_request
def require_token() -> Response | None:
    request.max_content_length = MAX_BYTES + 1  # A chunked body is cut short here, so one more byte shows an excess.
    if request.path == f"{PREFIX}/openapi.json":
        return None
    sent = request.authorization
    g.api_actor = token_holder(service(), sent.token) if sent and sent.type == "bearer" and sent.token else None
    if g.api_actor:
        return None
    response = _error(HTTPStatus.UNAUTHORIZED, "Send `Authorization: Bearer TOKEN`, with a token that is not revoked.")
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


@blueprint.route("", methods=METHODS)
@blueprint.route("/<api_rest:rest>", methods=METHODS)
def unknown(rest: str = "") -> NoReturn:
    """Left to Flask, these would be answered in HTML, and before the token was checked."""
    routes = current_app.url_map.bind("")
    if allowed := [method for method in METHODS if routes.match(request.path, method)[0] != request.endpoint]:
        raise MethodNotAllowed(allowed, f"This route takes {', '.join(allowed)}.")
    raise NotFound(f"There is nothing here. {PREFIX}/openapi.json lists the routes.")


@blueprint.errorhandler(Refused)
def refused(refusal: Refused) -> Response:
    statuses = {NotFound: HTTPStatus.NOT_FOUND, Conflict: HTTPStatus.CONFLICT}
    fields = {field: cause for field, cause in refusal.faults.items() if field}
    return _error(statuses.get(type(refusal), HTTPStatus.UNPROCESSABLE_ENTITY), str(refusal), fields)


@blueprint.errorhandler(HTTPException)
def http_error(error: HTTPException) -> Response:
    too_large = isinstance(error, RequestEntityTooLarge)
    message = f"The body must be at most {MAX_BYTES:,} bytes." if too_large else error.description
    response = _error(error.code or HTTPStatus.INTERNAL_SERVER_ERROR, message or error.name)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


@blueprint.errorhandler(OperationalError)
def database_down(error: OperationalError) -> Response:
    log.error("The database failed during %s", request.endpoint, exc_info=error)
    return _error(HTTPStatus.SERVICE_UNAVAILABLE, "The database is not available. Try again shortly.")


def _error(status: int, message: str, fields: dict[str, str] | None = None) -> Response:
    return Response(Error(message=message, fields=fields or {}).model_dump_json(), status, mimetype="application/json")
