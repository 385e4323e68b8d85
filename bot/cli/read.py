"""`recap read`: show how replies are read."""

import json
from dataclasses import asdict
from typing import Any

import click

from bot.conversation import reader
from bot.conversation.check_in.questions import BUILT_IN, Question
from bot.conversation.reader.explanation import explain
from bot.conversation.reader.interpretation import Interpretation
from bot.conversation.reader.plain.lexicon import lexicon
from bot.conversation.reader.reply import Reply
from bot.conversation.reader.vocabulary import load
from bot.languages import ENGLISH, LANGUAGES, LanguageError, check_folders


def describe(reply: Reply) -> dict[str, Any]:
    answers = reply.answers.given()
    answers.pop("signs", None)
    if reply.consent is not None:
        answers["consent"] = reply.consent
    return {"answers": answers, "danger": reply.danger, "check": reply.check, "intent": reply.intent}


def describe_in_full(interpretation: Interpretation) -> dict[str, Any]:
    return asdict(interpretation.reply) | describe(interpretation.reply) | explain(interpretation)


@click.command()
@click.argument("question", type=click.Choice([*map(str, BUILT_IN), "free"], case_sensitive=False))
@click.option("--language", type=click.Choice(list(LANGUAGES)), default=ENGLISH, show_default=True)
@click.option("--explain", "in_full", is_flag=True, help="Also print the patterns that fired or set a sign aside.")
def read(question: str, language: str, in_full: bool) -> None:
    """Read each line of standard input as a reply to QUESTION, and print one line of JSON for it.

    Use "free" for a message that arrives while no question is open.
    """
    try:
        check_folders()
        load(LANGUAGES[language].heard_codes)
        for code in LANGUAGES:
            lexicon(code)
    except LanguageError as error:
        raise click.ClickException(str(error)) from None
    asked = None if question == "free" else Question(question)
    for line in click.open_file("-", "rb"):
        text = line.decode(errors="replace")
        if in_full:
            click.echo(json.dumps(describe_in_full(Interpretation(asked, text, language))))
        else:
            click.echo(json.dumps(describe(reader.read(asked, text, language))))
