"""Finds the numbers that could be readings, and what the sender says about each: what it is, and when."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from bot.conversation.reader.parsed_text import ParsedText

USUAL = {"spo2": (80, 100), "pulse": (35, 180), "temperature": (34, 43), "breathing_rate": (8, 45)}
USUAL_FAHRENHEIT = (93, 109)
TIMES = ("now", "earlier", "before_today", "old")
FURTHEST_AFTER_MARK, FURTHEST_BEFORE_MARK = 8, 2
WIDEST_RANGE, WIDEST_FALLING_RANGE = 10, 5


@dataclass(slots=True, eq=False)
class Number:
    """One number, or a range of them."""

    start: int
    end: int
    values: list[float]
    measure: str | None = None
    time: str | None = None
    labelled: bool = False
    in_words: bool = False
    """Its label is a word, and not only a unit such as "%"."""
    by_order: bool = False
    """Only its place in a pair says which measure it is."""
    undecided: bool = False
    """It is one of several that could be the oxygen."""
    either: bool = False
    """Its values are alternatives, as in "97 or 79"."""

    def is_usual_for(self, measure: str) -> bool:
        limits = [USUAL[measure], USUAL_FAHRENHEIT] if measure == "temperature" else [USUAL[measure]]
        return any(low <= self.values[0] <= high for low, high in limits)


class Mark(NamedTuple):
    """A label or a word of time, which belongs to the number on one side of it."""

    start: int
    end: int
    name: str


def find_numbers(message: ParsedText, withdrawn: set[int]) -> list[Number]:
    numbers = _with_ranges(message, withdrawn)
    if not numbers:
        return []
    units = {hit.at[0]: measure for measure in USUAL for hit in message.hits(f"unit.{measure}")}
    for number in numbers:
        number.measure = units.get(number.end)
    labels = _marks(message, "label", tuple(USUAL))
    for label, number in [*_in_turn(message, labels, numbers), *_attach(message, labels, numbers, _label_fit)]:
        if number.measure is None or ((number.measure, label.name) == ("spo2", "pulse") and number.values[0] > 100):
            number.measure = label.name
        number.in_words = True
    for number in numbers:
        number.labelled = number.measure is not None
    # A measure may be named twice: "pulse 72 bpm".
    named = {number.measure for number in numbers}
    message.understood.update(at for label in labels if label.name in named for at in range(label.start, label.end + 1))
    times = _marks(message, "time", TIMES)
    if len(times) == 1 and _could_go_either_way(message, times[0]):
        times = []
    dated = {hit.at[1] for hit in message.hits("number.dated")}
    for time, number in _attach(message, times, numbers, lambda *_: 1):
        number.time = "old" if number.start in dated else time.name
    return numbers


def _with_ranges(message: ParsedText, withdrawn: set[int]) -> list[Number]:
    other = message.words_of("number.other")
    message.understood |= other
    other |= withdrawn | message.words_of("number.limit")
    places = [at for at in message.values if at not in other]
    ranges = {hit.at[-1] for hit in message.hits("number.range")}
    alternatives = {hit.at[-1]: hit.at[0] for hit in message.hits("number.either")}
    dashes = {hit.at[-1] for hit in message.hits("number.dash")}
    numbers: list[Number] = []
    for at in places:
        value = message.values[at]
        either = bool(numbers) and alternatives.get(at) == numbers[-1].end
        if either or (numbers and at - numbers[-1].end <= 3):
            rise = value - numbers[-1].values[-1]
            # "92-95" is a range, but "96-72" is oxygen and pulse.
            if either or at in ranges or (at in dashes and -WIDEST_FALLING_RANGE <= rise <= WIDEST_RANGE):
                numbers[-1].either |= either
                numbers[-1].end = at
                numbers[-1].values.append(value)
                continue
        numbers.append(Number(at, at, [value]))
    return numbers


def _marks(message: ParsedText, table: str, names: tuple[str, ...]) -> list[Mark]:
    """Where phrases overlap the longest wins, and neighbours that say the same thing are one mark."""
    found = [Mark(hit.at[0], hit.at[-1], name) for name in names for hit in message.hits(f"{table}.{name}")]
    marks: list[Mark] = []
    for mark in sorted(found, key=lambda mark: (mark.start, -mark.end)):
        if marks and mark.name == marks[-1].name and mark.start == marks[-1].end + 1:
            marks[-1] = marks[-1]._replace(end=mark.end)
        elif not marks or mark.start > marks[-1].end:
            marks.append(mark)
    return marks


def _in_turn(message: ParsedText, labels: list[Mark], numbers: list[Number]) -> Iterator[tuple[Mark, Number]]:
    """ "Pulse and oxygen 72 96": the labels come together, and then the numbers in the same order."""
    if len(labels) == len(numbers) > 1 and labels[-1].end < numbers[0].start:
        yield from zip(labels, numbers, strict=True)


def _label_fit(label: Mark, number: Number) -> float:
    if number.measure:
        return 1 if number.measure == label.name else -1
    # In "96 pulse 72" the label goes with 72, which leaves a likely oxygen over; in "72 bpm 96" it does not.
    likelier_oxygen = label.name == "pulse" and number.is_usual_for("spo2")
    return (1 if number.is_usual_for(label.name) else 0.6) - 0.1 * likelier_oxygen


def _attach(
    message: ParsedText, marks: list[Mark], numbers: list[Number], fit: Callable[[Mark, Number], float]
) -> list[tuple[Mark, Number]]:
    """The best pairing of marks with their neighbours, whether people put them before or after."""
    items: list[Mark | Number] = [*marks, *numbers]
    items.sort(key=lambda item: item.start)
    # For each length of the list, the best score, and the pair that ends there if one does.
    scores = [0.0, 0.0]
    chosen: list[tuple[Mark, Number] | None] = [None, None]
    for left, right in pairwise(items):
        between = message.words[left.end + 1 : min(right.start, left.end + FURTHEST_AFTER_MARK + 2)]
        pair, score = None, 0.0
        if isinstance(left, Mark) and isinstance(right, Number) and len(between) <= FURTHEST_AFTER_MARK:
            pair, score = (left, right), 0.01
        elif isinstance(left, Number) and isinstance(right, Mark) and len(between) <= FURTHEST_BEFORE_MARK:
            pair = None if _only_leads(message, right) else (right, left)
        if pair:
            apart = sum(word in message.sets["CLAUSE_END"] for word in between)
            # "Pulse is about 100" is as close as "pulse 100".
            linked = isinstance(left, Mark) and not apart and message.sets["INTRODUCES"].issuperset(between)
            score += fit(*pair) * 0.2**apart - (0 if linked else 0.02 * len(between))
            if apart and isinstance(left, Number):
                score = 0
        better = scores[-2] + score > scores[-1]
        scores.append(scores[-2] + score if better else scores[-1])
        chosen.append(pair if better else None)
    attached, at = [], len(chosen) - 1
    while at > 1:
        if pair := chosen[at]:
            attached.append(pair)
        at -= 2 if pair else 1
    return attached


def _could_go_either_way(message: ParsedText, mark: Mark) -> bool:
    """In "96 this morning 89" nothing says which number is the present one, so the worse is taken."""
    return {mark.start - 1, mark.end + 1} <= message.values.keys() and not _only_leads(message, mark)


def _only_leads(message: ParsedText, mark: Mark) -> bool:
    starts_remark = (
        mark.name in USUAL and mark.name != "spo2" and message.words[mark.end + 1] in message.sets["REMARKS"]
    )
    edges = (message.words[mark.start], message.words[mark.end])
    denied = message.words[mark.start - 1] == "no"
    return starts_remark or denied or not message.sets["LEADS"].isdisjoint(edges)


def runs(message: ParsedText, numbers: list[Number]) -> list[list[Number]]:
    """Numbers that stand side by side, as in "96, 72"."""
    run_of, count = {}, 0
    for left, right in pairwise(numbers):
        count += not message.sets["BETWEEN_PAIR"].issuperset(message.words[left.end + 1 : right.start])
        run_of[right.start] = count
    return [list(run) for _, run in groupby(numbers, key=lambda number: run_of.get(number.start, 0))]
