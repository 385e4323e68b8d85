"""Routes whose signatures are their contract: `body`, `query` and the return type are pydantic models."""

import json
import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeVar, get_origin

from flask import Response, request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from bot.services.errors import Refused, faults_of
from bot.services.patients.details import validation_context
from bot.web.api.gate import MAX_BYTES, blueprint
from bot.web.context import service

View = TypeVar("View", bound=Callable[..., BaseModel])
PATH_PARAMETER = re.compile(r"{(\w+)}")


@dataclass(frozen=True, slots=True)
class Operation:
    method: str
    path: str
    view: Callable[..., BaseModel]
    status: HTTPStatus
    media_type: str
    conflicts: bool
    body: type[BaseModel] | None
    query: type[BaseModel] | None
    answer: type[BaseModel]

    def respond(self, **arguments: object) -> Response:
        try:
            if self.query:
                arguments["query"] = _query(self.query)
            elif request.args:
                raise Refused(dict.fromkeys(request.args, "is not a parameter of this route"))
            if self.body:
                arguments["body"] = _body(self.body)
        except ValidationError as error:
            raise Refused(faults_of(error)) from None
        return Response(self.view(**arguments).model_dump_json(), self.status, mimetype=self.media_type)


OPERATIONS: list[Operation] = []


def route(
    method: str,
    path: str,
    *,
    status: HTTPStatus = HTTPStatus.OK,
    media_type: str = "application/json",
    conflicts: bool = False,
) -> Callable[[View], View]:
    """`path` is as OpenAPI writes it. The view's docstring describes it there. `conflicts`: it can answer 409."""

    def add(view: View) -> View:
        types = view.__annotations__
        models = (types.get("body"), types.get("query"), types["return"])
        operation = Operation(method, path, view, status, media_type, conflicts, *models)
        OPERATIONS.append(operation)
        rule = PATH_PARAMETER.sub(lambda name: f"<{'id:' * (types[name[1]] is int)}{name[1]}>", path)
        blueprint.add_url_rule(
            rule, view.__name__, operation.respond, methods=[method], provide_automatic_options=False
        )
        return view

    return add


def _query(model: type[BaseModel]) -> BaseModel:
    lists = {name for name, field in model.model_fields.items() if get_origin(field.annotation) is list}
    given = {name: each if name in lists or len(each) > 1 else each[0] for name, each in request.args.lists()}
    return model.model_validate(given)


def _body(model: type[BaseModel]) -> BaseModel:
    text = request.get_data()
    if len(text) > MAX_BYTES:
        raise RequestEntityTooLarge
    text = text.removeprefix(BOM_UTF8) or b"{}"
    try:
        body = model.model_validate_json(text, context=validation_context(service().settings, service().clock()))
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "json_invalid":
            raise BadRequest(fault["msg"]) from None
        raise
    json.loads(text, object_pairs_hook=_refuse_repeats, parse_int=str)
    return body


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    """The parser keeps only the last of two readings under one name, and it may be the better one."""
    if repeated := [name for name, times in Counter(name for name, _ in pairs).items() if times > 1]:
        raise Refused(dict.fromkeys(repeated, "is given more than once"))
