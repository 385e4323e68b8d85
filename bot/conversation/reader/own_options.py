"""Reads the answer to one of the service's own questions. We know only its options' words, so nothing is guessed."""

import re
from typing import NamedTuple

from bot.conversation.reader.choices import numbers_chosen
from bot.conversation.reader.parsed_text import ParsedText
from bot.languages.letters import words_in
from scoring.answers import OwnAnswer


class Offered(NamedTuple):
    answer: OwnAnswer
    wordings: tuple[str, ...]
    """In English, and then as the patient saw it."""


def chosen(offered: tuple[Offered, ...], typed: str, message: ParsedText, withdrawn: set[int]) -> OwnAnswer | None:
    """By its words, by its number, or by a yes or no. Of several numbers, the worst stands."""
    if found := _sent_back(offered, typed):
        message.understood.update(range(len(message.words)))
        return found
    if message.hits("option.query") or message.hits("answer.wavering"):
        return None
    if numbers := numbers_chosen(len(offered), message, withdrawn):
        if _could_be_a_quantity(offered, message):
            return None
        return max((offered[number - 1].answer for number in sorted(numbers)), key=lambda answer: answer.level.rank)
    return _yes_or_no(offered, message)


def _key(text: str) -> tuple[str, ...]:
    return (*re.findall(r"\d+", text), *words_in(text.replace("'", "").replace("’", "")))


def _sent_back(offered: tuple[Offered, ...], typed: str) -> OwnAnswer | None:
    """The whole of one option, or a part between its commas that no other has: "as usual" for "Yes, as usual"."""
    said = _key(typed)
    if not any(map(str.isalpha, typed)):
        return None
    whole = [
        each for each in offered for text in each.wordings if said in (_key(text), _key(f"{each.answer.number} {text}"))
    ]
    parts = [each for each in offered for text in each.wordings if said in map(_key, re.split("[,;،，]", text))]
    return _only(whole or parts)


def _could_be_a_quantity(offered: tuple[Offered, ...], message: ParsedText) -> bool:
    """With options such as "3 or more cups", the 2 of "2 cups" is not the number of a line."""
    counted = (each for each in offered if any(map(str.isdigit, each.answer.text)))
    return any(not set(words_in(each.answer.text)).isdisjoint(message.words) for each in counted)


def _yes_or_no(offered: tuple[Offered, ...], message: ParsedText) -> OwnAnswer | None:
    """Only with nothing beside it: "yes but only sips" is not "Yes, as usual"."""
    for word in ("yes", "no"):
        hits = message.hits(f"answer.{word}")
        if hits and message.says_only(hits + message.hits("talk.courtesy")):
            message.account_for(hits)
            return _only([each for each in offered if re.match(rf"{word}\s*($|[,.:;(-])", each.answer.text, re.I)])
    return None


def _only(fitting: list[Offered]) -> OwnAnswer | None:
    answers = {each.answer for each in fitting}
    return answers.pop() if len(answers) == 1 else None
