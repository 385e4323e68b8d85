"""The protocol in force, in words."""

from flask import Blueprint, render_template

from bot.services.protocol.in_words import described
from bot.web.access import Right, needs
from bot.web.context import service
from scoring.protocol import built_in
from scoring.rules import SYMPTOMS

blueprint = Blueprint("protocol", __name__)


@blueprint.get("/protocol")
@needs(Right.READ)
def show() -> str:
    protocol = service().context.protocol
    usual = {line for lines in described(built_in()).values() for line in lines}
    return render_template(
        "console/protocol.html", protocol=protocol, parts=described(protocol), usual=usual, symptoms=SYMPTOMS.values()
    )
