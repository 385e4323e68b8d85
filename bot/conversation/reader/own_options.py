"""Reads the answer to one of the service's own questions. We know only its options' words, so nothing is guessed."""

import re
from typing import NamedTuple

from bot.conversation.reader.choices import numbers_chosen
from bot.conversation.reader.parsed_text import ParsedText
from bot.languages.letters import words_in
from scoring.answers import OwnAnswer

_BETWEEN_PARTS = re.compile(r"[,;]| or ")
_DENIAL = re.compile(r"\b(no \w|not\b|never|hardly|without|cannot)|n['’]t\b", re.IGNORECASE)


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
        meant = max((offered[number - 1] for number in sorted(numbers)), key=lambda each: each.answer.level.rank)
        return meant.answer if _is_only_a_choice(meant, message) else None
    return _yes_or_no(offered, message)


def _sent_back(offered: tuple[Offered, ...], typed: str) -> OwnAnswer | None:
    """The whole of one option, or a part that no other has: "as usual" for "Yes, as usual"."""
    said, numbers = _words(typed), re.findall(r"\d+", typed)
    fitting = [each for each in offered if said and numbers in ([], [str(each.answer.number)])]
    whole = [each for each in fitting if said in map(_words, each.wordings)]
    return _only(whole or [each for each in fitting if said in map(_words, _parts(each.answer.text))])


def _words(text: str) -> tuple[str, ...]:
    return words_in(re.sub("['’]", "", text))


def _parts(english: str) -> list[str]:
    """Up to any denial. The "fever" of "No cough, fever or pain" means the opposite by itself."""
    parts = _BETWEEN_PARTS.split(english)
    return parts[: next((at + 1 for at, part in enumerate(parts) if _DENIAL.search(part)), None)]


def _is_only_a_choice(meant: Offered, message: ParsedText) -> bool:
    """Any other word may make the number a count: "1 spoonful", "2 of them"."""
    own = {word for text in meant.wordings for word in _words(text)}
    others = (at for at in message.leftover("BESIDE_OPTION") if at not in message.values)
    return all(message.words[at] in own for at in others)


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
