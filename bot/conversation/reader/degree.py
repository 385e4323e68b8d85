"""Finds the chest and breathing complaints that may be only the ordinary course of the illness."""

from functools import cached_property

from bot.conversation.reader.doubts import Doubts
from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.patterns import Hit

FURTHEST_QUALIFIER = 3
LISTED_COMPLAINTS = 2
"""With so many everyday complaints, a message is a list of symptoms."""
STORY_WORDS = 40
"""With so many words, it is the story of an illness."""


class Degree:
    def __init__(self, message: ParsedText, doubts: Doubts) -> None:
        self._message = message
        self._doubts = doubts

    def lessens(self, hit: Hit) -> Hit | str | None:
        """Why the sign may be mild: "slight chest pain", or "a cough, a headache and a tight chest"."""
        message, clause = self._message, self._doubts.clause
        if self._is_grave(hit):
            return None
        for slight in message.hits("doubt.slight"):
            at = slight.at[-1]
            near = hit.at[0] - FURTHEST_QUALIFIER <= at <= hit.at[-1] and clause[at] >= clause[hit.at[0]]
            if near and not message.denies(slight):
                return slight
        if self._is_an_account and any(message.words[at] in message.sets["MILDER"] for at in hit.at):
            return "a milder wording, in an account of the illness"
        return None

    def _is_grave(self, hit: Hit) -> bool:
        return self._doubts.sentence[hit.at[0]] in self._grave_sentences

    @cached_property
    def _grave_sentences(self) -> set[int]:
        message = self._message
        return {self._doubts.sentence[hit.at[0]] for hit in message.hits("doubt.grave") if not message.denies(hit)}

    @cached_property
    def _is_an_account(self) -> bool:
        message = self._message
        complaints = {message.words[hit.at[-1]] for hit in message.hits("doubt.complaint")}
        return len(complaints) >= LISTED_COMPLAINTS or sum(map(str.isalnum, message.words)) >= STORY_WORDS
