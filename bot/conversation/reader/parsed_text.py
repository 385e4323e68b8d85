"""One message as words, with the phrases found in it and a tally of what has been understood."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from bot.conversation.reader.patterns import Hit
from bot.conversation.reader.spelling import is_near
from bot.conversation.reader.tags import TABLES, TAGS
from bot.conversation.reader.text import names_in, plain, split
from bot.conversation.reader.vocabulary import Vocabulary

LONGEST_LIST = 24
"""How many words a "no" can reach along a list."""


class ParsedText:
    def __init__(self, text: str, language: Vocabulary) -> None:
        self.text = plain(text)
        self.sets = language.sets
        self.knows = language.speller.knows
        self.words, self.values, self.repaired, self.question_marks = split(self.text, language)
        self.understood: set[int] = set()
        self.all_hits = [
            hit for hit in language.phrases.find(self.words) if not hit.pattern.alone or self._is_alone(hit)
        ]
        self._typed = text
        self._speller = language.speller
        self._hits: dict[str, list[Hit]] = defaultdict(list)
        self._tables: dict[str, list[Hit]] = defaultdict(list)
        for hit in self.all_hits:
            self._hits[hit.pattern.tag].append(hit)
            self._tables[hit.pattern.table].append(hit)

    def hits(self, tag: str) -> list[Hit]:
        if tag not in TAGS:
            raise KeyError(tag)
        return self._hits.get(tag, [])

    def in_table(self, table: str) -> list[Hit]:
        if table not in TABLES:
            raise KeyError(table)
        return self._tables.get(table, [])

    def places(self, tag: str) -> set[int]:
        return {at for hit in self.hits(tag) for at in hit.span}

    def words_of(self, tag: str) -> set[int]:
        """Like `places`, without whatever a phrase's gaps passed over."""
        return {at for hit in self.hits(tag) for at in hit.at}

    def take(self, tag: str) -> list[Hit]:
        """The phrases of this kind that are not denied. Denied or not, they count as understood."""
        hits = self.hits(tag)
        self.account_for(hits)
        return [hit for hit in hits if not self.denies(hit)]

    def account_for(self, hits: Iterable[Hit]) -> None:
        for hit in hits:
            self.understood.update(hit.at)

    def leftover(self, known: str) -> list[int]:
        """Where the words are that are neither understood nor in the named set."""
        words = self.sets[known]
        return [at for at, word in enumerate(self.words) if word not in words and at not in self.understood]

    def says_only(self, hits: list[Hit]) -> bool:
        """Whether there are such phrases, and nothing beside them that could change their meaning."""
        covered = {at for hit in hits for at in hit.span}
        return bool(hits) and all(at in covered or word in self.sets["PLAIN"] for at, word in enumerate(self.words))

    def substance_of(self, places: Iterable[int]) -> list[str]:
        """The words there that have a meaning of their own."""
        return [self.words[at] for at in places if self.words[at] not in self.sets["FILLER"]]

    def is_guessed(self, hit: Hit) -> bool:
        """Whether the phrase rests wholly on repairs to words that may be names or slang."""
        if not self.repaired:
            return False
        words = self.substance_of(hit.at)
        # Beside the other words of a phrase, one slip is no guess.
        return bool(words) and (self._guesses if len(hit.at) == 1 else self._wild_guesses).issuperset(words)

    def denies(self, hit: Hit) -> bool:
        """Whether the sender says that this is not so: "no chest pain", "lips are not blue"."""
        first, last = hit.at[0], hit.at[-1]
        if last + 1 in self._denials_after:
            return True
        if self.words[first] in self.sets["UNDENIABLE"]:
            return False
        # After a bare "no", a whole clause is a new statement: "no chest hurts".
        clause = any(self.words[at] in self.sets["FINITE_VERB"] for at in hit.span)
        # With a subject of its own, it is out of reach of any negative before it: "I do not lips are blue".
        own_subject = clause and self.words[first] not in self.sets["FINITE_VERB"]
        before = None if own_subject else self.negator_of(first, clause)
        # A "no" inside the phrase is plainly about the word after it: "phlegm is green no blood".
        negators = {before, self.negator_of(last, clause and self.words[last - 1] != "no")}
        return any(at is not None and at not in hit.at and at not in self._emphatic for at in negators)

    def negator_of(self, at: int, clause: bool = False) -> int | None:
        """Where the "no" or "not" is that governs this word."""
        words, sets = self.words, self.sets
        crossed: set[str] = set()
        for before in range(at - 1, max(at - LONGEST_LIST, 0), -1):
            word = words[before]
            if word in sets["NOT"] or (word in sets["NO"] and not clause):
                between = sets["AFTER_NOT" if word in sets["NOT"] else "AFTER_NO"]
                if crossed <= between:
                    return before
                return before if not clause and self._is_list(before + 1, at) else None
            # A list may start with a word that we do not know: "no distress or gasping".
            if word not in sets["IN_LIST"] and not (words[before + 1] in sets["OR"] and words[before - 1] == "no"):
                return None
            crossed.add(word)
        return None

    def _is_list(self, start: int, item: int) -> bool:
        """Only "or" carries a denial along a list: "no fever, chest pain" may well report chest pain."""
        words, sets = self.words, self.sets
        if words[start] == ",":
            return False
        for at in range(item - 1, start, -1):
            if words[at] in sets["OR"]:
                return True
            if words[at] == ",":
                break
        for word in words[item : item + LONGEST_LIST]:
            if word in sets["OR"] or word not in sets["IN_LIST"]:
                return word in sets["OR"]
        return False

    def _is_alone(self, hit: Hit) -> bool:
        return not self._substance or (hit.at[0] <= self._substance[0] and self._substance[-1] <= hit.at[-1])

    @cached_property
    def _guesses(self) -> set[str]:
        names = names_in(self._typed)
        return self._wild_guesses | self._repairs_of(
            old for old, new in self.repaired.items() if old in names or self._speller.is_short(old, new)
        )

    @cached_property
    def _wild_guesses(self) -> set[str]:
        return self._repairs_of(old for old, new in self.repaired.items() if not is_near(old, new))

    def _repairs_of(self, typed: Iterable[str]) -> set[str]:
        return {word for old in typed for word in self.repaired[old].split()} - set(self.text.split())

    @cached_property
    def _substance(self) -> list[int]:
        return [at for at, word in enumerate(self.words) if word not in self.sets["PLEASANTRY"]]

    @cached_property
    def _emphatic(self) -> set[int]:
        """Negatives that stress rather than deny: "never had pain like this"."""
        return {hit.at[0] for hit in self.hits("grammar.emphasis")}

    @cached_property
    def _denials_after(self) -> set[int]:
        """Where a form-filling denial starts: "chest pain - no"."""
        return {hit.at[0] for hit in self.hits("grammar.denial_after")}
