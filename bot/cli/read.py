"""`recap read`: show how replies are read."""

import json
from typing import Any

import click

from bot.conversation import reader
from bot.conversation.check_in.questions import Question
from bot.conversation.reader.reply import Reply
from bot.languages import ENGLISH, LANGUAGES


def describe(reply: Reply) -> dict[str, Any]:
    answers = reply.answers.given()
    answers.pop("signs", None)
    if reply.consent is not None:
        answers["consent"] = reply.consent
    return {"answers": answers, "danger": reply.danger, "intent": reply.intent}


@click.command()
@click.argument("question", type=click.Choice([*map(str, Question), "free"], case_sensitive=False))
@click.option("--language", type=click.Choice(list(LANGUAGES)), default=ENGLISH, show_default=True)
def read(question: str, language: str) -> None:
    """Read each line of standard input as a reply to QUESTION, and print one line of JSON for it.

    Use "free" for a message that arrives while no question is open.
    """
    asked = None if question == "free" else Question(question)
    for line in click.open_file("-", "rb"):
        reply = reader.read(asked, line.decode(errors="replace"), language)
        click.echo(json.dumps(describe(reply)))
