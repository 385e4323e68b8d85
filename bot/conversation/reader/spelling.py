"""Repairs a misspelt word to one that the vocabulary knows, and leaves real words alone."""

import gzip
import re
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.conversation.reader.patterns import Words

SHORTEST, LONGEST = 4, 16
LONGEST_RUN = 48
"""Of words typed with no space between them."""
TWO_SLIPS_FROM = 7
SURE_FROM = 6
SHORTEST_SKELETON = 5
"""With fewer consonants, names match: Fenton and fainting."""
# The dictionary gives this count to words that it has never seen in use, which a slip is likelier than.
RARE_COUNT = 50

_REPEATS = re.compile(r"(.)\1+")
_LOOKALIKES = str.maketrans("01345", "oieas")
_VOWELS = re.compile("[aeiou]")
_SAME_SOUND = {
    spelling: sound
    for sound, spellings in {
        "f": "ph",
        "of": "ough augh",
        "it": "ight",
        "k": "ck c q",
        "s": "z",
        "se": "ce",
        "si": "ci",
        "shus": "scious cious tious",
        "shun": "tion sion",
        "n": "kn",
        "r": "wr",
        "w": "wh",
        "ch": "tch ch",
        "b": "v",
        "a": "ai ay",
        "e": "ea ie ei ee",
        "i": "y",
        "u": "oo ew ue",
        "ow": "ou",
        "er": "ur ir or",
        "in": "ing",
    }.items()
    for spelling in spellings.split()
}
_SPELLINGS = re.compile("|".join(sorted(_SAME_SOUND, key=len, reverse=True)))
_ENTRY = re.compile(r'"([^"]+)": ?(\d+)')


def _sound(word: str) -> str:
    return _REPEATS.sub(r"\1", _SPELLINGS.sub(lambda match: _SAME_SOUND[match[0]], word)).removesuffix("e")


def _skeleton(word: str) -> str:
    """The first sound and the consonants after it, which a poor speller usually gets right."""
    sound = _sound(word)
    return sound[:1] + _VOWELS.sub("", sound[1:])


def is_near(typed: str, repaired: str) -> bool:
    """Whether a repair mends one slip, lost spaces, a held key or a spelling by sound, and no more."""
    return " " in repaired or OSA.distance(typed, repaired) <= 1 or _sound(typed) == _sound(repaired)


@cache
def dictionary(code: str) -> Sequence[int]:
    """The sorted hashes of a language's real words, which take a tenth of the memory that the words would.

    Loaded only when a word first looks like a slip, to keep start-up quick.
    """
    # Through SpellChecker, or json, the words that we then drop would cost each process 30 MB for good.
    path = files("spellchecker") / "resources" / f"{code}.json.gz"
    with path.open("rb") as packed, gzip.open(packed, "rt", encoding="utf-8") as lines:
        entries = (entry for line in lines for entry in _ENTRY.finditer(line))
        return array("q", sorted(hash(anyascii(entry[1])) for entry in entries if int(entry[2]) > RARE_COUNT))


def is_real(word: str, code: str) -> bool:
    hashes = dictionary(code)
    return hashes[bisect_right(hashes, hash(word)) - 1] == hash(word)


class Speller:
    def __init__(
        self, codes: tuple[str, ...], spellings: dict[str, str], known: Words, urgent: Words, key: Words
    ) -> None:
        """`urgent` words are those of any danger sign, and `key` words the few that most signs turn on."""
        self._key = sorted(key)
        self._codes = codes
        self._spellings = spellings
        self._known = known.union(spellings)
        self._urgent = urgent
        # Of two words equally near, the one that could be a danger sign comes first and wins.
        targets = sorted(
            filter(str.isalpha, self._known), key=lambda word: (spellings.get(word, word) not in urgent, word)
        )
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in targets:
            self._by_initial[word[0]].append(word)
        self._by_sound = {_sound(word): word for word in reversed(targets)}
        self._by_consonants = {_VOWELS.sub("", word): word for word in reversed(targets) if word in known}
        self._by_skeleton = {_skeleton(word): word for word in sorted(urgent, reverse=True)}
        self._by_tail = {word[1:]: word for word in sorted(urgent) if len(word) >= SHORTEST}
        self._parts = {word for word in targets if len(word) > 2 or (word in known and len(word) > 1)} | {"i", "a"}
        self.repair = lru_cache(maxsize=20_000)(self._repair)

    def knows(self, word: str) -> bool:
        return word in self._known

    def is_short(self, typed: str, repaired: str) -> bool:
        """Whether the word is so short that it is as likely to be a name or slang as a slip."""
        return len(typed) < SURE_FROM and repaired not in self._key

    def repair_digits(self, word: str) -> str:
        """A word with digits in it: "2day", "bl00d"."""
        lettered = word.translate(_LOOKALIKES)
        return self._spellings.get(word, lettered if lettered in self._key else word)

    def _repair(self, word: str) -> str:
        if word in self._known:
            return self._spellings.get(word, word)
        guess = self._guess(word)
        if guess and not any(is_real(word, code) for code in self._codes):
            return " ".join(self._spellings.get(part, part) for part in guess.split())
        # Many who write English as a second language leave off the ending: "he is confuse".
        endings = (f"{word}d", f"{word}ed", f"{word.removesuffix('e')}ing") if len(word) > SHORTEST else ()
        return next((whole for whole in endings if whole in self._urgent), word)

    def _guess(self, word: str) -> str | None:
        if word.endswith("in") and f"{word}g" in self._known:
            return f"{word}g"
        if (squeezed := _REPEATS.sub(r"\1", word)) in self._known:
            return squeezed
        if not SHORTEST - 1 <= len(word) <= LONGEST_RUN:
            return None
        alike = self._by_sound.get(_sound(word)) or self._by_consonants.get(word)
        if len(word) < SHORTEST:
            return alike
        if len(word) > LONGEST:
            return alike or self._split(word)
        if near_key := process.extractOne(word, self._key, scorer=OSA.distance, score_cutoff=1):
            return alike if alike and self._spellings.get(alike, alike) in self._key else near_key[0]
        guesses = [alike, self._nearest(word, 1), self._by_tail.get(word[1:]), self._by_tail.get(word)]
        guesses += [other for other in (word[1:], word[1] + word[0] + word[2:]) if other in self._urgent]
        if not alike and len(skeleton := _skeleton(word)) >= SHORTEST_SKELETON:
            guesses.append(self._by_skeleton.get(skeleton))
        best = min(
            filter(None, guesses), key=lambda guess: self._spellings.get(guess, guess) not in self._urgent, default=None
        )
        return best or self._split(word) or (self._nearest(word, 2) if len(word) >= TWO_SLIPS_FROM else None)

    def _nearest(self, word: str, slips: int) -> str | None:
        best = process.extractOne(word, self._by_initial[word[0]], scorer=OSA.distance, score_cutoff=slips)
        return best[0] if best else None

    def _split(self, word: str) -> str | None:
        """The fewest known words that were typed with no space between them."""
        splits: dict[int, list[str]] = {0: []}
        for start in range(len(word)):
            if start in splits:
                for end in range(start + 1, min(start + LONGEST, len(word)) + 1):
                    if word[start:end] in self._parts and (
                        end not in splits or len(splits[end]) > len(splits[start]) + 1
                    ):
                        splits[end] = [*splits[start], word[start:end]]
        parts = splits.get(len(word))
        # Almost anything can be cut into words of two letters.
        return " ".join(parts) if parts and (len(parts) == 2 or len(word) >= 2.5 * len(parts)) else None
