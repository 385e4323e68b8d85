"""A small pattern language over words, matched in time linear in the length of the message.

a|b|$SET   one of these words, or any word of a named set; a final ? makes the step optional
ache*      the word with any regular ending: ache, aches, ached, aching
#  #1-4    any number; a number in this range
~3  *3     up to three words of the same phrase; up to three words of the same sentence
!a|b       the next word is none of these
<a|b       the word before the pattern is none of these
= ...      the pattern is the whole message, apart from pleasantries
^ ...      the pattern opens a clause
+ ...      no harmless meaning of its words explains the pattern away

A pattern starts with a word that is not optional.
Patterns are parted by a semicolon or a new line. A line that starts with // is a comment.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from sys import intern
from typing import NamedTuple

LARGEST_NUMBER = 1000
"""Every number from here up is the same word."""

Words = frozenset[str]

_NO_WORDS = Words()
_NUMBERS = [str(number) for number in range(LARGEST_NUMBER + 1)]
_DOUBLES_ITS_END = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_CHOICE = r"(?:\$\w+|#(?:\d+-\d+)?|[a-z\d]+\*?|[.,/%-])"
_CHOICES = rf"{_CHOICE}(?:\|{_CHOICE})*"
_PATTERN = re.compile(rf"(?:[=+^]\s+)?(?:<{_CHOICES}\s+)?{_CHOICES}(?:\s+(?:[~*]\d+|!{_CHOICES}|{_CHOICES}\??))*")


def is_well_formed(source: str) -> bool:
    return bool(_PATTERN.fullmatch(source))


def forms(word: str) -> set[str]:
    """The word or, if it ends in a star, its regular forms. Those such as "hurted" are typed too."""
    if not word.endswith("*"):
        return {word}
    word = word[:-1]
    stem = word + word[-1] if _DOUBLES_ITS_END.fullmatch(word) else word.removesuffix("e")
    plural = f"{word}es" if word.endswith(("s", "sh", "ch")) else f"{word}s"
    return {word, plural, f"{stem}ed", f"{word if word.endswith('ee') else stem}ing"}


@cache
def _shared(words: Words) -> Words:
    """One copy of each set, however many patterns and languages use it."""
    return words


class Kind(Enum):
    WORD = auto()
    OPTIONAL = auto()
    GAP = auto()
    NOT_NEXT = auto()


class Step(NamedTuple):
    kind: Kind
    words: Words
    """For a gap, the words that it cannot cross."""
    most: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Pattern:
    tag: str
    table: str
    name: str
    """The two halves of the tag."""
    source: str
    first: Words
    rest: tuple[Step, ...]
    needs: tuple[Words, ...]
    not_after: Words
    only_after: Words
    alone: bool
    sure: bool

    def matches(self, words: list[str], start: int) -> Iterable[tuple[int, ...]]:
        """For each way in which the pattern can end, where its own words are."""
        paths: dict[int, tuple[int, ...]] = {start + 1: (start,)}
        size = len(words)
        for kind, wanted, most in self.rest:
            onward = dict(paths) if kind is Kind.OPTIONAL or kind is Kind.GAP else {}
            for at, path in paths.items():
                if kind is Kind.GAP:
                    for crossed in range(at, min(at + most, size)):
                        if words[crossed] in wanted:
                            break
                        onward.setdefault(crossed + 1, path)
                elif kind is Kind.NOT_NEXT:
                    if at == size or words[at] not in wanted:
                        onward[at] = path
                elif at < size and words[at] in wanted:
                    onward[at + 1] = (*path, at)
            if not onward:
                return ()
            paths = onward
        return paths.values()


class Hit(NamedTuple):
    at: tuple[int, ...]
    pattern: Pattern

    @property
    def span(self) -> range:
        return range(self.at[0], self.at[-1] + 1)


class Phrasebook:
    """Patterns, filed so that a message is tried only against those whose words it has."""

    def __init__(self, sources: Iterable[tuple[str, str]], sets: Mapping[str, Words]) -> None:
        self._sets = sets
        self._choices = cache(self._expand)
        self._steps = cache(self._step)
        self.patterns = [self._parse(tag, source) for tag, source in sources]
        by_word: dict[str, list[Pattern]] = defaultdict(list)
        common = cache(lambda words: (len(words & sets["FILLER"]), len(words)))
        for pattern in self.patterns:
            for word in min(pattern.needs, key=common):
                by_word[word].append(pattern)
        # The words of a set mostly have the same patterns, so one copy serves them all.
        copies: dict[tuple[Pattern, ...], tuple[Pattern, ...]] = {}
        self._by_word = {word: copies.setdefault(tuple(found), tuple(found)) for word, found in by_word.items()}
        self._steps.cache_clear()
        self._choices.cache_clear()

    def find(self, words: list[str]) -> Iterator[Hit]:
        places = defaultdict(list)
        for at, word in enumerate(words):
            places[word].append(at)
        present = set(places)
        for pattern in dict.fromkeys(p for word in places for p in self._by_word.get(word, ())):
            if any(map(present.isdisjoint, pattern.needs)):
                continue
            for word in pattern.first & present:
                for start in places[word]:
                    before = words[start - 1]
                    if before not in pattern.not_after and (not pattern.only_after or before in pattern.only_after):
                        for path in pattern.matches(words, start):
                            yield Hit(path, pattern)

    def _parse(self, tag: str, source: str) -> Pattern:
        parts = source.split()
        mark = parts.pop(0) if parts[0] in ("=", "+", "^") else ""
        not_after = self._choices(parts.pop(0)[1:]) if parts[0].startswith("<") else _NO_WORDS
        first, *rest = steps = [self._steps(part) for part in parts]
        needs = tuple(step.words for step in steps if step.kind is Kind.WORD)
        only_after = self._sets["OPENING"] if mark == "^" else _NO_WORDS
        table, _, name = map(intern, tag.partition("."))
        alone, sure = mark == "=", mark == "+"
        return Pattern(tag, table, name, source, first.words, tuple(rest), needs, not_after, only_after, alone, sure)

    def _step(self, part: str) -> Step:
        if part[0] in "~*":
            return Step(Kind.GAP, self._choices("$PHRASE_END" if part[0] == "~" else "."), int(part[1:]))
        if part[0] == "!":
            return Step(Kind.NOT_NEXT, self._choices(part[1:]))
        return Step(Kind.OPTIONAL if part[-1] == "?" else Kind.WORD, self._choices(part.removesuffix("?")))

    def _expand(self, choices: str) -> Words:
        words: set[str] = set()
        for choice in choices.split("|"):
            if choice[0] == "$":
                words |= self._sets[choice[1:]]
            elif choice[0] == "#":
                low, high = map(int, choice[1:].split("-")) if choice[1:] else (0, LARGEST_NUMBER)
                words.update(_NUMBERS[low : high + 1])
            else:
                words.update(map(intern, forms(choice)))
        return _shared(Words(words))
