"""Decides which numbers are which readings."""

from dataclasses import dataclass, field

from bot.conversation.check_in.questions import Question
from bot.conversation.reader.doubts import Doubts
from bot.conversation.reader.numbers import USUAL, Number, find_numbers, runs
from bot.conversation.reader.parsed_text import ParsedText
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
LOWEST_VOLUNTEERED_SPO2 = 70
LOWEST_MEANT_SPO2 = 20
"""Below the range of an oximeter, but too high to be half of a number."""
LOWEST_NORMAL_SPO2 = 95
RECENT = (None, "now", "earlier", "before_today")
LOWEST_SECOND_TRY = 85
CLOSEST_PULSE = 4
"""A number this near to a named oxygen, in another phrase, is a second try rather than a pulse."""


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
    if corrects and len(numbers) == 1 and _is_unnamed(numbers[0]):
        readings.unnamed = numbers[0].values[0]
    if readings.unnamed is None or _answers(asked, numbers[0]):
        _name_the_rest(asked, message, numbers, readings)
    _doubt_oxygens(asked, message, doubts, numbers, readings)
    _offer_choices(message, numbers, readings)
    # A correction may be of the reading at rest, though the steps are what we asked about.
    after_steps = question is Question.EXERTION and not first
    after_steps &= not (corrects and any(number.measure == "pulse" for number in numbers))
    for measure in USUAL:
        _take(measure, message, [n for n in numbers if n.measure == measure], readings, after_steps)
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
    return not number.measure and len(number.values) == 1 and not _is_temperature(number, None, bare=True)


def _answers(asked: str | None, number: Number) -> bool:
    """Whether a corrected number can be the open question's. "I meant 97" is not taken for Fahrenheit."""
    return asked == "spo2" or (asked is not None and number.values[0] < RANGES["spo2"][0]) or bool(number.values[0] % 1)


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
    for number in numbers:
        if number.start in doubts.long_ago and number.measure in (None, "spo2"):
            number.time = "old"
        if number.measure != "spo2":
            continue
        if asked == "spo2":
            unsure = not number.in_words and _is_inside_unknown_words(message, number)
        else:
            alone = number.in_words or len(numbers) > 1 or not message.leftover("FILLER")
            unsure = not alone or number.start in doubts.supposed
        if unsure:
            number.measure = None
            readings.doubtful = True


def _is_inside_unknown_words(message: ParsedText, number: Number) -> bool:
    """As in "is 70% alcohol enough", but not "89 feeling grotty"."""
    opens = message.words[number.start - 1] in message.sets["CLAUSE_END"]
    return not opens and _counts_something(message, number)


def _counts_something(message: ParsedText, number: Number) -> bool:
    after = number.end + 1 + (message.words[number.end + 1] == "%")
    word = message.words[after]
    return word.isalpha() and not message.knows(word) and after + 1 not in message.values


def _offer_choices(message: ParsedText, numbers: list[Number], readings: Readings) -> None:
    """Of two pairs, keeps the worse if they are two people's. If nothing tells them apart, we have to ask."""
    oxygens = [number for number in numbers if number.measure == "spo2" and number.time in (None, "now")]
    pulses = [number for number in numbers if number.measure == "pulse" and number.time in (None, "now")]
    if len(oxygens) == len(pulses) > 1:
        between = message.words[oxygens[0].end : oxygens[-1].start]
        in_turn = any(n.time or n.labelled for n in oxygens) or not message.sets["THEN"].isdisjoint(between)
        if message.hits("talk.about_other"):
            worse = min(zip(oxygens, pulses, strict=True), key=lambda pair: min(pair[0].values))[1]
            usual = [n for n in pulses if n is not worse and TOO_LOW["pulse"] < n.values[0] < TOO_HIGH["pulse"]]
            numbers[:] = [number for number in numbers if not any(number is other for other in usual)]
        elif not in_turn:
            _ask_which(oxygens, readings)
            numbers[:] = [number for number in numbers if number.measure != "pulse" or number.labelled]


def _ask_which(numbers: list[Number], readings: Readings) -> None:
    low, high = RANGES["spo2"]
    for number in numbers:
        number.measure = None
    values = [int(value) for number in numbers for value in number.values if low <= value <= high]
    readings.oxygen_choices = tuple(dict.fromkeys([*readings.oxygen_choices, *values]))
    readings.doubtful = True


def _loose_oxygen(asked: str | None, message: ParsedText, numbers: list[Number], readings: Readings) -> int | None:
    of_oxygen = asked == "spo2" or message.hits("label.spo2") or message.hits("number.oximeter")
    lowest = RANGES["spo2"][0] if of_oxygen else LOWEST_VOLUNTEERED_SPO2
    has_oxygen = "spo2" in readings.values
    loose = [
        int(value)
        for number in numbers
        if number.measure not in readings.values and number.time in ((None, "now") if has_oxygen else RECENT)
        if not (number.labelled and number.measure not in (None, "spo2"))
        if not _counts_something(message, number) or (of_oxygen and not number.labelled)
        for value in number.values
        if lowest <= value < LOWEST_NORMAL_SPO2
    ]
    return min(loose, default=None)


def _could_be_low_oxygen(measure: str, number: Number) -> bool:
    """Too many breaths to be breaths, or a bare 89 for a temperature. We ask again and tell a person."""
    unlikely = measure == "breathing_rate" or (measure == "temperature" and not number.labelled)
    return unlikely and LOWEST_VOLUNTEERED_SPO2 < number.values[0] < LOWEST_NORMAL_SPO2


def _name_the_rest(asked: str | None, message: ParsedText, numbers: list[Number], readings: Readings) -> None:
    """Gives a measure to the unlabelled numbers that can have one."""
    bare = not message.leftover("BESIDE_NUMBER") and not message.hits("number.maybe_age")
    previous: Number | None = None
    counts = _without_asides(asked, message, numbers)
    numbers[:] = _unglued(counts) if asked == "spo2" else counts
    oxygen_is_named = any(number.measure == "spo2" and number.time in (None, "now") for number in numbers)
    for run in runs(message, numbers):
        time = next((number.time for number in run if number.time), None)
        for number in run:
            number.time = number.time or time
            if not number.measure and _is_temperature(number, asked, bare):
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
            _ask_which([previous, run[0]], readings)
        elif asked == "spo2" or (asked != "temperature" and not named.isdisjoint(("spo2", "pulse"))):
            _as_oximeter(loose, named, readings)
        elif asked and (len(loose) == 1 or all(number.is_usual_for(asked) for number in loose)):
            for number in loose:
                number.measure = asked
        elif bare and len(loose) <= 2 and _looks_like_oximeter(loose):
            _as_oximeter(loose, named, readings)
        elif len(loose) == 2 and _looks_like_oximeter(loose) and loose[0].values[0] <= RANGES["spo2"][1]:
            # Among words that we do not know, the pair is not taken, but only its first could be the oxygen.
            numbers.remove(loose[1])
        elif bare and len(loose) > 2 and _looks_like_oximeter(loose[:2]):
            _ask_which(loose, readings)
        previous = run[-1]
    # An option's number, or a slip on its own, is nothing to show a nurse.
    stray = [number for number in numbers if not number.measure and number.values[0] > 9]
    readings.doubtful |= bool(stray) and (len(numbers) > 1 or (not asked and stray[0].values[0] >= 25))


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


def _unglued(numbers: list[Number]) -> list[Number]:
    """Splits "9672" into oxygen and pulse."""
    if len(numbers) == 1 and not numbers[0].measure:
        digits, at = f"{numbers[0].values[0]:g}", numbers[0].start
        if digits.isdigit() and len(digits) > 3 and int(digits[:2]) >= 80 and 40 <= int(digits[2:]) <= 180:
            numbers[:] = [Number(at, at, [int(digits[:2])]), Number(at, at, [int(digits[2:])])]
    return numbers


def _is_temperature(number: Number, asked: str | None, bare: bool) -> bool:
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


def _as_oximeter(loose: list[Number], named: set[str | None], readings: Readings) -> None:
    values = [number.values[0] for number in loose]
    if "spo2" in named:
        order = [] if "pulse" in named or len(loose) > 1 else ["pulse"]
    elif len(loose) == 1 or "pulse" in named:
        order = ["spo2"]
    elif len(loose) > 2 and sum(RANGES["spo2"][0] <= value for value in values) > 2:
        order = []
        _ask_which(loose, readings)
    else:
        order = ["pulse", "spo2"] if values[0] > 100 else ["spo2", "pulse"]
        order *= len(loose) // 2
        readings.unlabelled_pair = True
    for number, measure in zip(loose, order, strict=False):
        low, high = RANGES[measure]
        if measure != "pulse" or low <= number.values[0] <= high:
            number.measure = measure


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
