"""Decides which measure each number is, where no label says."""

from bot.conversation.reader.numbers import USUAL, Number, runs
from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.reply import HIGHEST_ALARMING_SPO2
from scoring.answers import RANGES

LOWEST_VOLUNTEERED_SPO2 = 70
LOWEST_NORMAL_SPO2 = 95
LOWEST_SECOND_TRY = 85
CLOSEST_PULSE = 4
"""A number this near to a named oxygen, in another phrase, is a second try rather than a pulse."""


def name_the_rest(asked: str | None, message: ParsedText, numbers: list[Number]) -> None:
    """Gives a measure to the unlabelled numbers that can have one."""
    bare = not message.leftover("BESIDE_NUMBER") and not message.hits("number.maybe_age")
    previous: Number | None = None
    counts = _without_asides(asked, message, numbers)
    numbers[:] = _unglued(message, counts) if asked == "spo2" else counts
    oxygen_is_named = any(number.measure == "spo2" and number.time in (None, "now") for number in numbers)
    for run in runs(message, numbers):
        time = next((number.time for number in run if number.time), None)
        for number in run:
            number.time = number.time or time
            if not number.measure and is_temperature(number, asked, bare):
                number.measure = "temperature"
        loose = [number for number in run if not number.measure]
        named = {number.measure for number in run}
        if not loose:
            pass
        elif previous and previous.measure and len(run) == 1 and _continues(previous, run[0], message):
            run[0].measure = previous.measure
        elif oxygen_is_named and "spo2" not in named and len(loose) == 1 and not loose[0].is_usual_for("spo2"):
            pass  # A label beats position, so this is something else.
        elif previous and asked == "spo2" and len(run) == 1 and _is_far_below(previous, run[0]):
            # "95 ticker 70" may be a pulse or a fall, so we ask.
            leave_open([previous, run[0]])
        elif asked == "spo2" or (asked != "temperature" and not named.isdisjoint(("spo2", "pulse"))):
            _as_oximeter(loose, named)
        elif asked and (len(loose) == 1 or all(number.is_usual_for(asked) for number in loose)):
            for number in loose:
                number.measure = asked
        elif bare and len(loose) <= 2 and _looks_like_oximeter(loose):
            _as_oximeter(loose, named)
        elif len(loose) == 2 and _looks_like_oximeter(loose) and loose[0].values[0] <= RANGES["spo2"][1]:
            # Among words that we do not know, the pair is not taken, but only its first could be the oxygen.
            numbers.remove(loose[1])
        elif bare and len(loose) > 2 and _looks_like_oximeter(loose[:2]):
            leave_open(loose)
        previous = run[-1]


def leave_open(numbers: list[Number]) -> None:
    """Any of these could be the oxygen, so we have to ask."""
    for number in numbers:
        number.measure, number.undecided = None, True


def _without_asides(asked: str | None, message: ParsedText, numbers: list[Number]) -> list[Number]:
    """Leaves out the 2 of "2nd try" or "took 2 nurofen", and the age in "I'm 52 and it reads 93"."""
    has_oxygen = any(n.is_usual_for("spo2") and n.measure != "pulse" and not n.time for n in numbers)
    has_reading = has_oxygen or any(n.labelled or n.values[0] % 1 for n in numbers)
    ages = {hit.at[-1] for hit in message.hits("number.maybe_age")} if has_reading else set()
    # "She is 91" could be her oxygen, unless another number is named as that, or we asked for something else.
    settled = asked == "temperature" or any(n.measure == "spo2" and n.time in (None, "now") for n in numbers)

    def is_aside(number: Number) -> bool:
        small = number.values[0] < 4 and message.words[number.start - 1].isalpha()
        age = number.start in ages and number.values[0] % 1 == 0 and (settled or not number.is_usual_for("spo2"))
        return message.words[number.end + 1] == "nth" or (
            not number.labelled and (small or age or _is_stray(message, number))
        )

    return [number for number in numbers if not is_aside(number)]


def _is_stray(message: ParsedText, number: Number) -> bool:
    """A good oxygen is not taken from the middle of words that we do not know: "had 96 emails"."""
    after = number.end + 1
    return (
        LOWEST_NORMAL_SPO2 <= number.values[0] <= RANGES["spo2"][1]
        and message.words[number.start - 1] not in message.sets["INTRODUCES"]
        and not message.words[number.start - 1].isdigit()
        and message.words[after].isalpha()
        and message.words[after] not in message.sets["FILLER"]
        and after not in message.understood
        and after + 1 not in message.values
    )


def glued_pair(digits: str) -> tuple[int, int] | None:
    """The oxygen and pulse of "9672"."""
    if digits.isdecimal() and len(digits) in (4, 5) and int(digits[:2]) >= 80 and 40 <= int(digits[2:]) <= 180:
        return int(digits[:2]), int(digits[2:])
    return None


def _unglued(message: ParsedText, numbers: list[Number]) -> list[Number]:
    """A glued pair is not split if it repeats another number, which may be one that the sender takes back."""
    if len(numbers) != 1 or numbers[0].measure:
        return numbers
    pair, at = glued_pair(f"{numbers[0].values[0]:g}"), numbers[0].start
    return (
        [Number(at, at, [value]) for value in pair]
        if pair and set(pair).isdisjoint(message.values.values())
        else numbers
    )


def is_temperature(number: Number, asked: str | None, bare: bool) -> bool:
    low, high = USUAL["temperature"]
    value = number.values[0]
    return low <= value <= high and value % 1 != 0 and (bare or asked is not None)


def _continues(previous: Number, number: Number, message: ParsedText) -> bool:
    """Whether this is the same measure again, as in "pulse was 80, now 120"."""
    assert previous.measure
    again = (
        number.time
        or previous.time
        or not message.sets["THEN"].isdisjoint(message.words[previous.end + 1 : number.start])
    )
    if previous.measure == "spo2":
        near = abs(previous.values[0] - number.values[0]) <= CLOSEST_PULSE
        return bool(again or near) and RANGES["spo2"][0] <= number.values[0] <= RANGES["spo2"][1]
    return bool(again) and previous.labelled and number.is_usual_for(previous.measure)


def _is_far_below(previous: Number, number: Number) -> bool:
    unnamed_oxygen = previous.measure == "spo2" and not previous.labelled and previous.values[0] > HIGHEST_ALARMING_SPO2
    return unnamed_oxygen and number.values[0] < LOWEST_SECOND_TRY


def _looks_like_oximeter(loose: list[Number]) -> bool:
    first, *second = (number.values[0] for number in loose)
    if not second:
        return LOWEST_VOLUNTEERED_SPO2 <= first <= 100
    if first > 100:
        # "120/80" is a blood pressure.
        return loose[1].start - loose[0].end == 1 and 85 <= second[0] <= 100
    return first >= LOWEST_VOLUNTEERED_SPO2 and RANGES["pulse"][0] <= second[0] <= RANGES["pulse"][1]


def _as_oximeter(loose: list[Number], named: set[str | None]) -> None:
    values = [number.values[0] for number in loose]
    if "spo2" in named:
        order = [] if "pulse" in named or len(loose) > 1 else ["pulse"]
    elif len(loose) == 1 or "pulse" in named:
        order = ["spo2"]
    elif len(loose) > 2 and sum(RANGES["spo2"][0] <= value for value in values) > 2:
        order = []
        leave_open(loose)
    else:
        order = ["pulse", "spo2"] if values[0] > 100 else ["spo2", "pulse"]
        order *= len(loose) // 2
        for number in loose:
            number.by_order = True
    for number, measure in zip(loose, order, strict=False):
        low, high = RANGES[measure]
        if measure != "pulse" or low <= number.values[0] <= high:
            number.measure = measure
