"""Hears danger signs. A sign is set aside only for a stated reason; in doubt, it stands.

Each net is wider than the last: the wording of a sign; a vital topic near a word of trouble; one of the most vital
topics described in words that we do not know; and then whatever is only worrying.
"""

from bisect import bisect_left
from functools import cached_property
from itertools import accumulate

from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.patterns import Hit
from scoring.answers import DangerSign

REACH, NEGATIVE_REACH = 7, 4
"""How many words from its topic a word of trouble can be. A negative reaches less far."""
CLAUSE_DISTANCE = 3
"""What a comma or an "and" adds to the distance."""

_TAGS = [(sign, f"sign.{sign}", f"topic.{sign}", f"trouble.{sign}") for sign in DangerSign]


class Listener:
    def __init__(self, message: ParsedText, answering: set[int]) -> None:
        """`answering` holds the words that choose a milder option of an open question about breathing."""
        self._message = message
        self._answering = answering
        self._denied: set[int] = set()
        worded = {sign for sign, tag, _, _ in _TAGS if message.hits(tag) and self._is_worded(message.hits(tag))}
        self.signs = tuple(
            sign
            for sign, _, topic, trouble in _TAGS
            if sign in worded
            or (message.hits(topic) and self._is_troubled(message.hits(topic), message.hits(trouble)))
            or any(map(self._is_unexplained, message.hits(f"vital.{sign}")))
        )

    def doubts_a_no(self) -> bool:
        """Whether a reassuring word is too little to go on, as something on the danger list is named beside it."""
        return any(map(self._is_open, self._message.hits("worry.listed")))

    def hears_distress(self) -> bool:
        """Distress can be put in the smallest of words: "he is not right"."""
        understood = self._message.understood
        return any(self._is_open(hit) and understood.isdisjoint(hit.at) for hit in self._message.hits("worry.distress"))

    def is_worrying(self) -> bool:
        message = self._message
        supposed = any(hit.at[-1] in self._supposed for _, tag, _, _ in _TAGS for hit in message.hits(tag))
        named = message.hits("worry.listed") + message.hits("worry.named") + message.hits("worry.distress")
        return supposed or any(map(self._is_open, named)) or self._reports_on_someone()

    def _is_worded(self, hits: list[Hit]) -> bool:
        message, heard = self._message, False
        for hit in hits:
            ends = (hit.at[0], hit.at[-1])
            if self._not_now.issuperset(ends) or not (hit.pattern.sure or self._harmless.isdisjoint(ends)):
                continue
            # The last word may start a new phrase that says all is well: "aching all over chest is fine".
            loose = len(hit.at) < len(hit.span) and message.words[hit.at[-1] - 1] not in message.sets["BINDS_NEXT"]
            if not (loose and hit.at[-1] in self._well):
                message.account_for([hit])
                if message.denies(hit):
                    self._denied.update(hit.span)
                else:
                    heard = True
        return heard

    def _is_troubled(self, topics: list[Hit], troubles: list[Hit]) -> bool:
        if not troubles:
            return False
        message = self._message
        excused = self._explained | self._supposed
        elsewhere = excused | message.words_of("context.elsewhere")
        places = sorted({hit.at[0] for hit in troubles if hit.at[0] not in elsewhere and not message.denies(hit)})
        for topic in topics:
            at = topic.at[-1]
            if at in excused:
                continue
            for trouble in places[bisect_left(places, at - REACH) : bisect_left(places, at + REACH + 1)]:
                negative = message.words[trouble] in message.sets["NEGATIVE"]
                near = 0 < abs(self._distance[at] - self._distance[trouble]) <= (NEGATIVE_REACH if negative else REACH)
                if near and (negative or not message.denies(topic)):
                    return True
        return False

    def _is_unexplained(self, topic: Hit) -> bool:
        at = topic.at[-1]
        return self._is_open(topic) and at not in self._supposed and self._clause[at] in self._strange_clauses

    def _is_open(self, hit: Hit) -> bool:
        return hit.at[-1] not in self._explained and not self._message.denies(hit)

    def _reports_on_someone(self) -> bool:
        """Whether words that we do not know are said of another person, in a sentence about nothing everyday."""
        message = self._message
        sentence = list(accumulate(word == "." for word in message.words))
        everyday = {sentence[at] for at, word in enumerate(message.words) if word in message.sets["EVERYDAY"]}
        about_them = {sentence[hit.at[0]] for hit in message.hits("worry.report")} - everyday
        return any(sentence[at] in about_them and at not in self._explained for at in message.leftover("FILLER"))

    @cached_property
    def _explained(self) -> set[int]:
        return self._harmless | self._long_ago | self._denied | self._answering | set().union(*self._well.values())

    @cached_property
    def _strange_clauses(self) -> set[int]:
        """Those that say something which we cannot place, and nothing which sounds mild."""
        message = self._message
        tags = ["context.elsewhere", *(f"vital.{sign}" for sign in DangerSign)]
        placed = self._explained.union(*map(message.words_of, tags))
        strange = {self._clause[at] for at in message.leftover("FILLER") if at not in placed}
        return strange - {self._clause[hit.at[-1]] for hit in message.hits("context.mild")}

    @cached_property
    def _harmless(self) -> set[int]:
        return self._message.words_of("context.harmless")

    @cached_property
    def _well(self) -> dict[int, range]:
        """The phrases that say all is well, by where they start."""
        message = self._message
        return {
            hit.at[0]: hit.span
            for hit in message.hits("context.well")
            # A bare "no" answers us in "no lips are fine", but denies in "no normal breathing".
            if message.negator_of(hit.at[0], clause=message.words[hit.at[0]] not in message.sets["WELL"]) is None
        }

    @cached_property
    def _distance(self) -> list[int]:
        """How far along the message each word is. Nothing reaches across the end of a sentence."""
        sets = self._message.sets
        return list(
            accumulate(
                REACH if word in sets["SENTENCE_END"] else CLAUSE_DISTANCE if word in sets["CLAUSE_END"] else 1
                for word in self._message.words
            )
        )

    @cached_property
    def _not_now(self) -> set[int]:
        return self._long_ago | self._supposed

    @cached_property
    def _long_ago(self) -> set[int]:
        past = self._message.hits("context.long_ago")
        if not past or self._message.hits("context.again"):
            return set()
        over = {self._clause[hit.at[-1]] for hit in past} - self._present
        return {at for at, clause in enumerate(self._clause) if clause in over}

    @cached_property
    def _supposed(self) -> set[int]:
        supposed = self._message.hits("context.supposing")
        if not supposed or self._message.hits("context.come_true"):
            return set()
        start = {
            self._clause[hit.at[-1]]: hit.at[0] for hit in supposed if self._clause[hit.at[-1]] not in self._present
        }
        return {at for at, clause in enumerate(self._clause) if at >= start.get(clause, at + 1)}

    @cached_property
    def _clause(self) -> list[int]:
        return list(accumulate(word in self._message.sets["CLAUSE_END"] for word in self._message.words))

    @cached_property
    def _present(self) -> set[int]:
        return {self._clause[hit.at[-1]] for hit in self._message.hits("context.present")}
