"""Finds the parts of a message that are not plainly about now: questions, suppositions and other times."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.patterns import Hit

Scope = dict[int, Hit]
"""For each word that is cast into doubt, the phrase that does it."""


class Doubts:
    def __init__(self, message: ParsedText) -> None:
        self._message = message

    @cached_property
    def supposed(self) -> Scope:
        """Asked about, supposed or warned of: "can it cause chest pain", "if I faint"."""
        marked = (
            hit for hit in self._message.hits("doubt.asking_by_mark") if hit.at[-1] in self._message.question_marks
        )
        return {at: hit for hit in marked for at in hit.span} | self._onward("doubt.asking") | self.imagined

    @cached_property
    def imagined(self) -> Scope:
        """Supposed or warned of, as opposed to asked about."""
        return self._onward("doubt.supposing")

    @cached_property
    def maybe_denied(self) -> Scope:
        """Further along a list that starts with a denial: "no fever, chest pain"."""
        return self._onward("doubt.denied_list")

    @cached_property
    def long_ago(self) -> Scope:
        """Plainly over: "had a stroke in 2015"."""
        if self._message.hits("doubt.again"):
            return {}
        return self._spread("doubt.long_ago", self.clause, self._now | self._present_tense)

    @cached_property
    def other_time(self) -> Scope:
        """Perhaps over, or nothing new: "last night", "on and off for years"."""
        scope = self._up_to_long_ago()
        for tag in ("doubt.long_ago", "doubt.other_time"):
            scope |= self._spread(tag, self.sentence, self._now | self._present_tense)
        return (
            {}
            if self._message.hits("doubt.again")
            else scope | self._spread("doubt.other_time", self.clause, self._now)
        )

    @cached_property
    def past_tense(self) -> Scope:
        """From the start of its clause, and on along a list: "I had a cough, a fever and chest pain"."""
        hits = self._message.hits("doubt.past_tense")
        if not hits:
            return {}
        last = {self.clause[hit.at[0]]: hit for hit in hits}
        before = {at: last[n] for at, n in enumerate(self.clause) if n in last and at < last[n].at[0]}
        present = self._now | self._present_tense
        scope = before | self._onward("doubt.past_tense")
        return {at: hit for at, hit in scope.items() if self.clause[at] not in present}

    @cached_property
    def joking(self) -> Scope:
        return self._spread("doubt.joking", self.sentence, set())

    def covering(self, scope: Scope, hit: Hit) -> Hit | None:
        """The phrase that casts all of this one into doubt, if any does."""
        last = hit.at[-1] - (self._message.words[hit.at[-1]] in self._message.sets["CLAUSE_END"])
        return scope.get(last) if hit.at[0] in scope else None

    @cached_property
    def clause(self) -> list[int]:
        """Which clause each word is in."""
        return list(accumulate(word in self._message.sets["CLAUSE_END"] for word in self._message.words))

    @cached_property
    def sentence(self) -> list[int]:
        return list(accumulate(word in self._message.sets["SENTENCE_END"] for word in self._message.words))

    def _up_to_long_ago(self) -> Scope:
        """With no full stop, a later present tense is another thought: "had a fit as a baby is he at risk"."""
        scope: Scope = {}
        if hits := self._message.hits("doubt.long_ago"):
            present = self._message.words_of("doubt.present_tense") | self._message.words_of("doubt.participle")
            last = {self.clause[hit.at[0]]: hit for hit in hits}
            for number, hit in last.items():
                before = range(bisect_left(self.clause, number), hit.at[0])
                if number not in self._now and present.isdisjoint(before):
                    scope |= dict.fromkeys(before, hit)
        return scope

    def _onward(self, tag: str) -> Scope:
        """From each phrase to the end of its sentence or, as people leave out full stops, to the next statement."""
        scope: Scope = {}
        for hit in sorted(self._message.hits(tag), key=lambda hit: -hit.at[-1]):
            for at in self._reach(hit):
                if at > hit.at[-1] and at in scope:
                    break
                scope[at] = hit
        return scope

    def _reach(self, hit: Hit) -> Iterator[int]:
        yield from hit.span
        for at in range(hit.at[-1] + 1, len(self.sentence)):
            if at in self._statements or self.sentence[at] != self.sentence[hit.at[-1]]:
                return
            yield at

    def _spread(self, tag: str, part: list[int], present: set[int]) -> Scope:
        """Over each part that has such a phrase, but for its clauses that are about the present."""
        marked = {part[hit.at[0]]: hit for hit in self._message.hits(tag)}
        if not marked:
            return {}
        return {at: marked[n] for at, n in enumerate(part) if n in marked and self.clause[at] not in present}

    @cached_property
    def _statements(self) -> set[int]:
        return {hit.at[0] for hit in self._message.hits("doubt.statement")}

    @cached_property
    def _now(self) -> set[int]:
        # The "since" of "since 2015" is not one.
        dated = self._message.words_of("doubt.other_time")
        return {self.clause[hit.at[-1]] for hit in self._message.hits("doubt.now") if hit.at[0] not in dated}

    @cached_property
    def _present_tense(self) -> set[int]:
        """A participle is of the present unless it follows a past tense: "I was coughing and struggling"."""
        hits = self._message.hits("doubt.participle")
        past = self._onward("doubt.past_tense") if hits else {}
        present = self._message.hits("doubt.present_tense") + [hit for hit in hits if hit.at[-1] not in past]
        return {self.clause[hit.at[-1]] for hit in present}
