"""Answers that staff or another system give to the service's own questions."""

from collections.abc import Mapping

from bot.services.errors import Refused
from scoring.answers import OwnAnswer
from scoring.protocol import Protocol

Chosen = Mapping[str, int | str | None]
"""By each question's name, an option's number or its words. None takes an answer out."""


def with_chosen(protocol: Protocol, chosen: Chosen, old: tuple[OwnAnswer, ...] = ()) -> tuple[OwnAnswer, ...]:
    """`old` with these put in. An answer that is on record may stay or go, whatever the protocol now asks."""
    questions, answers = {own.name: own for own in protocol.questions}, {answer.name: answer for answer in old}
    faults = {}
    for name, option in chosen.items():
        if option is None and (name in answers or name in questions):
            answers.pop(name, None)
        elif name in answers and option == answers[name].text:
            continue
        elif name not in questions:
            faults[f"own.{name}"] = f"is not a question of protocol {protocol.version}"
        elif option is not None and (answer := questions[name].answer(option)):
            answers[name] = answer
        else:
            listed = "; ".join(f"{each.number} {each.text}" for each in questions[name].answers())
            faults[f"own.{name}"] = f"must be one of: {listed}"
    if faults:
        raise Refused(faults)
    return tuple(answers.values())
