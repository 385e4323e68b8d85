"""Reads one message as a reply to a question. See docs/replies.md."""

from functools import lru_cache

from bot.conversation.check_in.questions import Question
from bot.conversation.reader.interpretation import Interpretation
from bot.conversation.reader.numbers import USUAL
from bot.conversation.reader.own_options import Offered
from bot.conversation.reader.reply import Reply
from bot.conversation.reader.spelling import dictionary
from bot.languages import ENGLISH, LANGUAGES

__all__ = ["lone_number", "read", "warm_up"]

LONGEST_REMEMBERED = 8
"""Most replies are a few characters long and the same as someone else's."""


def read(question: Question | None, text: str, language: str = ENGLISH, offered: tuple[Offered, ...] = ()) -> Reply:
    """What this text says, as a reply to the open question or, with None, out of the blue.

    `offered` are its options, if it is one of the service's own.
    """
    return (_remembered if len(text) <= LONGEST_REMEMBERED else _read)(question, text, language, offered)


def lone_number(text: str, language: str) -> int | None:
    """The only number in a text, if it is whole and nothing says what it measures: "135", "it's 80 now"."""
    message = Interpretation(Question.OXIMETER, text, language).message
    named = any(message.hits(f"{kind}.{name}") for kind in ("label", "unit") for name in USUAL)
    if named or len(message.values) != 1 or message.leftover("BESIDE_NUMBER"):
        return None
    (value,) = message.values.values()
    return None if value % 1 else int(value)


def warm_up() -> None:
    """Loads every vocabulary, dictionary and list of phrases now, so that no patient waits for them."""
    for code in {code for language in LANGUAGES.values() for code in language.heard_codes}:
        dictionary(code)
        read(Question.OXIMETER, "ninety six, noventa y seis", code)


def _read(question: Question | None, text: str, language: str, offered: tuple[Offered, ...]) -> Reply:
    return Interpretation(question, text, language, offered).reply


_remembered = lru_cache(maxsize=8192)(_read)
