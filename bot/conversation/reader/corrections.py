"""Reads whether a message puts an earlier one right, and which numbers it takes back."""

import re

from bot.conversation.check_in.questions import MEASUREMENTS, NUMBERED, Question
from bot.conversation.reader.measures import glued_pair
from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.vocabulary import Vocabulary
from scoring.answers import SCALES

LARGEST_OPTION = 9
STARRED_WORDS = 5
MOST_OTHER_WORDS = 2
"""With more, and no reading, an "oops" or an "I meant" is part of some other talk."""

_LONG_NUMBER = re.compile(r"(?<![\d.])\d{4,5}(?!\.?\d)")


def with_pairs_apart(text: str, language: Vocabulary) -> ParsedText:
    """Parses the text, with "9672" as "96 72" if it is in a correction, so that either half can be taken back."""
    message = ParsedText(text, language)
    if not message.values or (apart := _LONG_NUMBER.sub(_spaced, text)) == text:
        return message
    spaced = ParsedText(apart, language)
    if withdrawn := withdrawn_places(spaced):
        # "Not 96, 9672" contradicts itself, and gives no reading.
        return spaced if taken_back(spaced, withdrawn) else message
    return spaced if _is_starred(spaced) or spaced.hits("intent.correction") else message


def _spaced(number: re.Match[str]) -> str:
    pair = glued_pair(number[0])
    return f"{pair[0]} {pair[1]}" if pair else number[0]


def taken_back(message: ParsedText, withdrawn: set[int]) -> tuple[float, ...]:
    """The withdrawn numbers that are not given again. In "I sent 79 72 but meant 97 72" the pulse stands."""
    given = {value for at, value in message.values.items() if at not in withdrawn}
    return tuple(message.values[at] for at in sorted(withdrawn) if message.values[at] not in given)


def withdrawn_places(message: ParsedText) -> set[int]:
    """Where the numbers are that the sender says were wrong: "not 98", or the first in "97 sorry 91"."""
    if not message.values:
        return set()
    numbers = message.values.keys() - message.words_of("number.other")
    withdrawn = numbers & message.words_of("number.withdrawn")
    # "I sent 79" takes it back only beside another number, or a word for a mistake.
    quoted = numbers & message.words_of("number.quoted")
    if numbers - quoted - withdrawn or (message.hits("intent.correction") and not withdrawn):
        withdrawn |= quoted
    if replacing := message.hits("number.replaces"):
        last = max(hit.at[0] for hit in replacing)
        first_new = min(hit.at[-1] for hit in replacing if hit.at[0] == last)
        if first_new in numbers - withdrawn:
            # As many numbers are taken back as are then given.
            given = sum(at >= first_new for at in numbers - withdrawn)
            withdrawn.update(sorted(at for at in numbers if at < first_new)[-given:])
    return withdrawn


def is_correction(question: Question | None, message: ParsedText, withdrawn: set[int]) -> bool:
    """Whether this replaces an earlier message. "1 sorry I mean 2", to a question, corrects only itself."""
    starred = _is_starred(message)
    said = message.take("intent.correction")
    if not (starred or said or withdrawn):
        return False
    for tag in ("number.withdrawn", "number.quoted", "number.replaces", "number.first", "intent.sent_before"):
        message.account_for(message.hits(tag))
    has_reading = any(value > LARGEST_OPTION for value in message.values.values())
    if not has_reading and len(message.leftover("FILLER")) > MOST_OTHER_WORDS:
        return False
    if starred or not withdrawn.isdisjoint(message.words_of("number.withdrawn") | message.words_of("number.quoted")):
        return True
    if message.hits("intent.sent_before"):
        return True
    if withdrawn:
        an_option = max(message.values[at] for at in message.values.keys() - withdrawn or withdrawn) <= LARGEST_OPTION
        return question not in (NUMBERED if an_option else MEASUREMENTS)
    turn = min(hit.at[-1] for hit in said)
    yes_or_no = {at for at, word in enumerate(message.words) if word in message.sets["YES_OR_NO"]}
    numbers = message.values.keys() | (message.places("option.first") if question in NUMBERED else set())
    options = {at for option in SCALES.get(question or "", ()) for at in message.places(f"{question}.{option}")}
    return not any(
        min(answers) < turn <= max(answers) and len(answers) > 1
        for answers in (yes_or_no, numbers | options)
        if answers
    )


def _is_starred(message: ParsedText) -> bool:
    text = message.text.strip()
    return text.startswith("*") != text.endswith("*") and text.count("*") < 3 and len(text.split()) <= STARRED_WORDS
