"""Routes whose signatures are their contract: `json`, `query` and the return type are pydantic models.

SpecTree hands each view its models, serialises the answer, and makes the OpenAPI description from them.
"""

from collections.abc import Callable
from copy import deepcopy
from functools import cache, wraps
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, TypeVar

from pydantic import BaseModel
from spectree import Response, SpecTree

from bot.web.api.gate import MAX_BYTES, Error, blueprint
from bot.web.api.shapes import PageQuery
from bot.web.api.strict import StrictPlugin

View = TypeVar("View", bound=Callable[..., BaseModel])

_TOKEN = {"name": "token", "data": {"type": "http", "scheme": "bearer", "description": "recap token create"}}
_spectree = SpecTree(
    backend=StrictPlugin,
    mode="strict",  # Describe only the routes that are added here.
    title="RECAP Monitor",
    version=version("recap-monitor"),
    security_schemes=[_TOKEN],
    security={"token": []},
    validation_error_model=Error,
    naming_strategy=lambda model: model.__name__,
    nested_naming_strategy=lambda _parent, child: child,
)
_media_types: dict[str, str] = {}


def route(
    method: str,
    rule: str,
    *,
    status: HTTPStatus = HTTPStatus.OK,
    media_type: str = "application/json",
    conflicts: bool = False,
) -> Callable[[View], View]:
    """The view's docstring describes the route in OpenAPI. `conflicts`: it can answer 409."""

    def add(view: View) -> View:
        name, types = view.__name__, view.__annotations__
        errors = {
            400: "json" in types and "The body is not JSON",
            401: "There is no token, or it is unknown or revoked",
            404: "<" in rule and "It does not exist",
            409: conflicts and "A duplicate, a stale `version`, or something that its state does not allow",
            413: "json" in types and f"The body is over {MAX_BYTES:,} bytes",
            422: "The request is invalid. `fields` gives the cause for each field at fault",
            503: "The database is not available",
        }
        answers = {f"HTTP_{code}": (Error, cause) for code, cause in errors.items() if cause}
        answers[f"HTTP_{status.value}"] = types["return"]
        tag = view.__module__.rpartition(".")[2].replace("_", "-")

        @_spectree.validate(resp=Response(**answers), tags=[tag], operation_id=name)
        @wraps(view)
        def respond(**arguments: object) -> tuple[BaseModel, int, dict[str, str]]:
            return view(**arguments), status.value, {"Content-Type": media_type}

        blueprint.add_url_rule(rule, name, respond, methods=[method], provide_automatic_options=False)
        _media_types[name] = media_type
        return view

    return add


@blueprint.get("/openapi.json", provide_automatic_options=False)
@cache
def openapi() -> dict[str, Any]:
    """SpecTree's description, with what it cannot know: our ids, our media types, and bodies that can be left out."""
    description: dict[str, Any] = deepcopy(_spectree.spec)
    schemas = description["components"]["schemas"]
    for query in ("PageQuery", *(each.__name__ for each in PageQuery.__subclasses__())):
        del schemas[query]  # Its fields are listed as parameters, so nothing refers to it.
    for methods in description["paths"].values():
        for operation in methods.values():
            for parameter in operation["parameters"]:
                parameter["schema"] = parameter["schema"] or {"type": "integer", "minimum": 1}
            success = min(operation["responses"])
            content = operation["responses"][success]["content"]
            content[_media_types[operation["operationId"]]] = content.pop("application/json")
            if body := operation.get("requestBody"):
                model = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
                body["required"] = "required" in schemas[model]
    return description
