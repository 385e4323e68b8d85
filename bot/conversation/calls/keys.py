"""What keys mean. No answer is 0 or 2 alone where a number is asked for, so those are free for other uses."""

import re

from bot.conversation.check_in.questions import OWN, Question
from bot.conversation.reader import read
from bot.conversation.reader.reply import Reply
from scoring.answers import RANGES, SCALES, Answers
from scoring.own_questions import OwnQuestion

YES, NO, PERSON, REPEAT = "1", "2", "0", "*"
SKIP = NO

_WITH_A_POINT = re.compile(r"[0-9]{2,3}\*[0-9]")
_NUMBER = re.compile(r"[0-9]{1,4}")


def asks_for_a_person(keys: str) -> bool:
    """Where a number is asked for, nothing happens at the first press, so there may be several."""
    return set(keys) == {PERSON}


def asks_to_repeat(keys: str, measure: str | None) -> bool:
    """A star also rubs out a number that has gone wrong, but inside a temperature it is the point."""
    return REPEAT in keys and not (measure == "temperature" and _WITH_A_POINT.fullmatch(keys))


def number(keys: str) -> int | None:
    return int(keys) if _NUMBER.fullmatch(keys) else None


def reading(measure: str, keys: str) -> Answers | None:
    """None if it is impossible."""
    if measure == "temperature":
        return _temperature(keys)
    value, (low, high) = number(keys), RANGES[measure]
    return Answers(**{measure: value}) if value is not None and low <= value <= high else None  # type: ignore[arg-type]


def _temperature(keys: str) -> Answers | None:
    """As a text is read, so Fahrenheit too. 375 and 37*5 are both 37.5."""
    if _WITH_A_POINT.fullmatch(keys):
        meanings = [keys.replace(REPEAT, ".")]
    else:
        meanings = [keys, f"{keys[:-1]}.{keys[-1]}"] if _NUMBER.fullmatch(keys) else []
    found = (read(Question.TEMPERATURE, text).answers.temperature for text in meanings)
    return next((Answers(temperature=value) for value in found if value), None)


def answer(question: Question, keys: str, own: OwnQuestion | None = None) -> Reply | None:
    """To a question that takes one key. None for a wrong one. `own` is the service's own that it stands for."""
    if question in OWN:
        chosen = own and own.answer(number(keys) or 0)
        return Reply(Answers(own=(chosen,))) if chosen else None
    if question in SCALES:
        is_an_option = 1 <= (number(keys) or 0) <= len(SCALES[question])
        return read(question, keys) if is_an_option else None
    if keys not in (YES, NO):
        return None
    return Reply(consent=keys == YES) if question is Question.CONSENT else Reply(Answers(danger=keys == YES))
