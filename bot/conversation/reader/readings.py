"""Takes the readings from a message, and keeps any other number that could be a low oxygen."""

from dataclasses import dataclass, field

from bot.conversation.check_in.questions import Question
from bot.conversation.reader.doubts import Doubts
from bot.conversation.reader.measures import (
    LOWEST_NORMAL_SPO2,
    LOWEST_VOLUNTEERED_SPO2,
    is_temperature,
    leave_open,
    name_the_rest,
)
from bot.conversation.reader.numbers import USUAL, Number, find_numbers
from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.patterns import LARGEST_NUMBER
from bot.conversation.reader.reply import HIGHEST_ALARMING_SPO2
from scoring.answers import RANGES

ASKED: dict[Question | None, str] = {
    Question.OXIMETER: "spo2",
    Question.EXERTION: "spo2",
    Question.TEMPERATURE: "temperature",
    Question.BREATHING_RATE: "breathing_rate",
}
# Of several values, the worse is below the first limit if any is, and otherwise the highest.
TOO_LOW = {"spo2": 100, "pulse": 50, "temperature": 35, "breathing_rate": 11}
TOO_HIGH = {"spo2": 100, "pulse": 131, "temperature": 39.1, "breathing_rate": 25}
LOWEST_MEANT_SPO2 = 20
"""Below the range of an oximeter, but too high to be half of a number."""
WIDEST_FLICKER = 5
"""Two oxygens further apart than this are not one unsteady reading."""
RECENT = (None, "now", "earlier", "before_today")


@dataclass(slots=True)
class Readings:
    values: dict[str, float] = field(default_factory=dict)
    unlabelled_pair: bool = False
    doubtful: bool = False
    """A number was set aside that a person should see."""
    alarming: bool = False
    """An oxygen was given that is too low to be recorded."""
    loose_oxygen: int | None = None
    oxygen_choices: tuple[int, ...] = ()
    unnamed: float | None = None
    """The only number of a correction, if nothing says which measure it is."""


def find_readings(
    question: Question | None, message: ParsedText, doubts: Doubts, withdrawn: set[int], *, corrects: bool, first: bool
) -> Readings:
    readings = Readings()
    if not message.values:
        return readings
    numbers = find_numbers(message, withdrawn)
    message.understood.update(message.values)
    for table in ("unit.spo2", "unit.pulse", "unit.temperature", "unit.breathing_rate", "number.about"):
        message.account_for(message.hits(table))
    asked = ASKED.get(question)
    if asked == "breathing_rate" and "bpm" in message.words and len(numbers) == 1:
        # Here "bpm" is breaths a minute, unless it is too high to be.
        numbers[0].measure = asked if numbers[0].is_usual_for(asked) else numbers[0].measure
    if corrects and len(numbers) == 1:
        # Whatever its tense, as in "that should be 89", this is the number that they now stand by.
        numbers[0].time = None
        readings.unnamed = numbers[0].values[0] if _is_unnamed(numbers[0]) else None
    if readings.unnamed is None or _answers(asked, numbers[0]):
        name_the_rest(asked, message, numbers)
        readings.doubtful = _has_strays(asked, numbers)
    _doubt_oxygens(asked, message, doubts, numbers, readings)
    _settle_two_pairs(message, numbers)
    leave_open([number for number in numbers if number.either and _is_either_oxygen(number)])
    readings.oxygen_choices = _choices(numbers)
    # Several choices are put to the sender. With fewer there is nothing to ask, so a person must look.
    readings.doubtful |= len(readings.oxygen_choices) < 2 and any(number.undecided for number in numbers)
    # A correction may be of the reading at rest, though the steps are what we asked about.
    after_steps = question is Question.EXERTION and not first
    after_steps &= not (corrects and any(number.measure == "pulse" for number in numbers))
    for measure in USUAL:
        _take(measure, message, [n for n in numbers if n.measure == measure], readings, after_steps)
    readings.unlabelled_pair = any(number.by_order for number in numbers)
    if readings.unlabelled_pair and "spo2" not in readings.values:
        readings.values.pop("pulse", None)
        readings.doubtful = True
    readings.unlabelled_pair &= not after_steps and {"spo2", "pulse"} <= readings.values.keys()
    readings.loose_oxygen = _loose_oxygen(asked, message, numbers, readings)
    if after_steps:
        readings.values.pop("pulse", None)
        if "spo2" in readings.values:
            readings.values["spo2_after_steps"] = readings.values.pop("spo2")
    return readings


def _is_unnamed(number: Number) -> bool:
    single = len(number.values) == 1 and number.values[0] < LARGEST_NUMBER
    return single and not number.measure and not is_temperature(number, None, bare=True)


def _answers(asked: str | None, number: Number) -> bool:
    """Whether a corrected number can be the open question's. "I meant 97" is not taken for Fahrenheit."""
    return asked == "spo2" or (asked is not None and number.values[0] < RANGES["spo2"][0]) or bool(number.values[0] % 1)


def _has_strays(asked: str | None, numbers: list[Number]) -> bool:
    """An option's number, or a slip on its own, is nothing to show a nurse."""
    stray = [number for number in numbers if not (number.measure or number.undecided) and number.values[0] > 9]
    return bool(stray) and (len(numbers) > 1 or (not asked and stray[0].values[0] >= 25))


def _take(measure: str, message: ParsedText, named: list[Number], readings: Readings, after_steps: bool) -> None:
    if not named:
        return
    for number in named:
        number.values = [_in_units(measure, value, number, message) for value in number.values]
    low, high = RANGES[measure]
    current = _current(named, after_steps)
    values = [value for number in current for value in number.values]
    if values and all(low <= value <= high for value in values):
        readings.values[measure] = _worst(measure, values)
    elif not values or any(number.labelled or _could_be_low_oxygen(measure, number) for number in current):
        readings.doubtful = True
    if measure == "spo2" and values:
        lowest = min(value for number in named for value in number.values)
        readings.doubtful |= lowest < min(*values, LOWEST_NORMAL_SPO2)
        readings.alarming = any(n.in_words and LOWEST_MEANT_SPO2 <= n.values[0] < low for n in current)


def _doubt_oxygens(
    asked: str | None, message: ParsedText, doubts: Doubts, numbers: list[Number], readings: Readings
) -> None:
    """Takes back an oxygen that is only a percentage in a sentence, or that is asked about and not reported."""
    only_readings = any(number.measure not in (None, "spo2") for number in numbers) or not message.leftover("FILLER")
    for number in numbers:
        if number.time == "earlier" and number.start in doubts.long_ago:
            number.time = "old"
        if number.measure != "spo2":
            continue
        if asked == "spo2":
            unsure = not number.in_words and (_is_inside_unknown_words(message, number) or _may_be_age(message, number))
        else:
            unsure = not (number.in_words or only_readings) or number.start in doubts.supposed
        if unsure:
            number.measure = None
            readings.doubtful = True


def _is_inside_unknown_words(message: ParsedText, number: Number) -> bool:
    """As in "is 70% alcohol enough", but not "89 feeling grotty"."""
    opens = message.words[number.start - 1] in message.sets["CLAUSE_END"]
    after = number.end + 1 + (message.words[number.end + 1] == "%")
    word = message.words[after]
    return not opens and word.isalpha() and not message.knows(word) and after + 1 not in message.values


def _may_be_age(message: ParsedText, number: Number) -> bool:
    """As in "sorry I'm slow, I'm 82", but not "I'm 93" alone."""
    ages = [hit.at[-1] for hit in message.hits("number.maybe_age")]
    return number.start in ages and len(message.values) == 1 and bool(message.leftover("BESIDE_NUMBER"))


def _settle_two_pairs(message: ParsedText, numbers: list[Number]) -> None:
    """Of two pairs, keeps the worse if they are two people's. If nothing tells them apart, we have to ask."""
    oxygens = [number for number in numbers if number.measure == "spo2" and number.time in (None, "now")]
    pulses = [number for number in numbers if number.measure == "pulse" and number.time in (None, "now")]
    if len(oxygens) == len(pulses) > 1:
        between = message.words[oxygens[0].end : oxygens[-1].start]
        in_turn = any(n.time or n.labelled for n in oxygens) or not message.sets["THEN"].isdisjoint(between)
        if message.hits("talk.about_other"):
            worse = min(zip(oxygens, pulses, strict=True), key=lambda pair: min(pair[0].values))[1]
            # The other person's pulse is kept only if it is itself alarming.
            usual = {n for n in pulses if n is not worse and TOO_LOW["pulse"] < n.values[0] < TOO_HIGH["pulse"]}
            numbers[:] = [number for number in numbers if number not in usual]
        elif not in_turn:
            leave_open(oxygens)
            numbers[:] = [number for number in numbers if number.measure != "pulse" or number.labelled]


def _is_either_oxygen(number: Number) -> bool:
    """As in "97 or 79". If both are alarming, we need not know which."""
    low, high = min(number.values), max(number.values)
    possible = RANGES["spo2"][0] <= low and HIGHEST_ALARMING_SPO2 < high <= RANGES["spo2"][1]
    present = number.measure == "spo2" and number.time in (None, "now")
    return present and possible and high - low > WIDEST_FLICKER


def _choices(numbers: list[Number]) -> tuple[int, ...]:
    """Once any number is in doubt, so is every oxygen that was named only by its place. A label settles it."""
    oxygens = [number for number in numbers if number.measure == "spo2"]
    if not any(number.undecided for number in numbers) or any(number.labelled for number in oxygens):
        return ()
    leave_open(oxygens)
    low, high = RANGES["spo2"]
    return tuple(
        dict.fromkeys(int(value) for n in numbers if n.undecided for value in n.values if low <= value <= high)
    )


def _loose_oxygen(asked: str | None, message: ParsedText, numbers: list[Number], readings: Readings) -> int | None:
    of_oxygen = asked == "spo2" or message.hits("label.spo2") or message.hits("number.oximeter")
    lowest = RANGES["spo2"][0] if of_oxygen else LOWEST_VOLUNTEERED_SPO2
    passed_over = _passed_over(numbers, readings)
    loose = [
        int(value)
        for number in numbers
        if (number.measure not in readings.values or number in passed_over) and number.time in RECENT
        if not (number.labelled and number.measure not in (None, "spo2"))
        if not _is_inside_unknown_words(message, number) or (of_oxygen and not number.labelled)
        for value in number.values
        if lowest <= value < LOWEST_NORMAL_SPO2
    ]
    digits = [int(value) for value in message.values.values()]
    if asked == "spo2" and len(digits) == 2 and max(digits) <= 9:  # A stray space, as in "9 0".
        loose += [value for value in [10 * digits[0] + digits[1]] if lowest <= value < LOWEST_NORMAL_SPO2]
    return min(loose, default=None)


def _passed_over(numbers: list[Number], readings: Readings) -> set[Number]:
    """What may be an oxygen that has since recovered. It is not the reading, but it is not explained either."""
    if "spo2" not in readings.values or len(numbers) == len(readings.values):
        return set()
    oxygens = [number for number in numbers if number.measure == "spo2"]
    # In "oxygen 96 pulse 80, it was 85 earlier", the last number could be of either.
    either = [
        number
        for number in numbers
        if number.measure == "pulse" and not (number.labelled or number.by_order) and number.start > oxygens[0].start
        if number.time != "now" and number.is_usual_for("spo2") and readings.values.get("pulse") not in number.values
    ]
    return {number for number in oxygens + either if min(number.values) < readings.values["spo2"]}


def _could_be_low_oxygen(measure: str, number: Number) -> bool:
    """Too many breaths to be breaths, or a bare 89 for a temperature. We ask again and tell a person."""
    unlikely = measure == "breathing_rate" or (measure == "temperature" and not number.labelled)
    return unlikely and LOWEST_VOLUNTEERED_SPO2 < number.values[0] < LOWEST_NORMAL_SPO2


def _in_units(measure: str, value: float, number: Number, message: ParsedText) -> float:
    if measure == "temperature":
        if 340 <= value <= 430:
            return value / 10
        celsius = not message.sets["CELSIUS"].isdisjoint(message.words[number.end + 1 : number.end + 3])
        could_be_oxygen = value < LOWEST_NORMAL_SPO2 and value % 1 == 0 and not number.labelled
        fahrenheit = value > RANGES[measure][1] and not celsius and not could_be_oxygen
        return round((value - 32) / 1.8 if fahrenheit else value, 1)
    if measure == "breathing_rate":
        seconds = [message.values[hit.at[-2]] for hit in message.hits("number.seconds")[:1]]
        seconds += [30] * bool(message.take("number.half_minute"))
        return round(value * 60 / seconds[0] if seconds else value)
    if measure == "spo2":
        before = message.words[number.start - 1]
        if message.words[number.end + 1] in message.sets["ROUGHLY"] and value % 10 == 0:
            # "High 80s" is a range, so it takes its worse end. "The 90s" is too wide to use.
            value += {"mid": 4, "high": 7, "upper": 7}.get(before, 0)
            return int(value) if value < 90 or before == "low" else 0
        value -= before in message.sets["UNDER"]
    return int(value)


def _current(numbers: list[Number], after_steps: bool) -> list[Number]:
    """The numbers that are about the present, or the latest that there are."""
    for times in (("now", None), ("earlier",), ("before_today",)):
        if chosen := [number for number in numbers if number.time in times]:
            now = [number for number in chosen if number.time == "now"]
            # Recovery after the steps must not hide how low the oxygen went.
            return now if now and not after_steps else chosen
    return []


def _worst(measure: str, values: list[float]) -> float:
    low, high = min(values), max(values)
    return low if low <= TOO_LOW[measure] and (high < TOO_HIGH[measure] or measure == "spo2") else high
