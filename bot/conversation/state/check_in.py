"""One check-in, and the doubts that it waits to settle."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from bot.conversation.check_in.questions import OWN, Question
from scoring.answers import Answers, Level
from scoring.own_questions import OwnQuestion
from scoring.triage import Assessment


class Progress(StrEnum):
    OPEN = "open"
    ABANDONED = "abandoned"
    FINISHED = "finished"


class Source(StrEnum):
    QUESTIONS = "questions"
    VOLUNTEERED = "volunteered"
    """From someone whom we may not question: before consent, after discharge, or opted out."""
    STAFF = "staff"
    SECOND_CONTACT = "second_contact"
    """Who said that they were with the patient. What they send from elsewhere is volunteered."""


@dataclass(frozen=True, slots=True)
class Pair:
    """Two unlabelled numbers, either of which could be the oxygen."""

    first: int
    second: int
    before: Answers
    settle_at: datetime


@dataclass(frozen=True, slots=True)
class Choice:
    """The things that one message could have meant. If its sender does not say which, we take the worst."""

    options: tuple[Answers, ...]
    replaces: bool
    """It was a correction."""
    settle_at: datetime


@dataclass(slots=True)
class CheckIn:
    number: int
    source: Source
    started_at: datetime
    updated_at: datetime
    full: bool
    level_before: Level | None = None
    best_recent_spo2: int | None = None
    progress: Progress = Progress.OPEN
    answers: Answers = field(default_factory=Answers)
    assessment: Assessment | None = None
    skipped: frozenset[Question] = frozenset()
    last_answered: Question | None = None
    spo2_missed: bool = False
    repeat_by: datetime | None = None
    repeat_overdue: bool = False
    pair: Pair | None = None
    choice: Choice | None = None
    raised: frozenset[str] = frozenset()
    """The reasons that this check-in has already put before staff."""
    follows_another: bool = False
    """It began within an hour of the last."""
    stages: frozenset[str] = frozenset()
    """The points that their answers have brought it to. A reply that reaches a new one is no part of a loop."""
    unannounced: bool = False
    """It began past the limit on replies, and none of its questions has been sent."""
    overtaken: bool = False
    """It cannot lower the level: a second contact has since reported a red or worse, or wrote unread words."""
    advice_held: bool = False
    """It ended while we were asking about a possible danger, so its closing advice has not been given."""
    had: frozenset[str] = frozenset()
    """The symptoms that are not new, for the rule in `scoring.other_diagnosis`."""
    own_questions: tuple[OwnQuestion, ...] = ()
    """As the protocol gave them when it began, so that it can be finished under another."""

    @property
    def own_by_place(self) -> dict[Question, OwnQuestion]:
        return dict(zip(OWN, self.own_questions, strict=False))

    def own_answered(self) -> list[Question]:
        return [place for place, own in self.own_by_place.items() if self.answers.own_answer(own.name)]

    def has_answered(self, question: Question) -> bool:
        return question in self.own_answered() if question in OWN else question.is_answered_by(self.answers)

    @property
    def is_emergency(self) -> bool:
        return self.assessment is not None and self.assessment.level is Level.EMERGENCY

    @property
    def awaits_a_reading(self) -> bool:
        """A repeat, or the settling of a doubt. Each has a deadline."""
        return bool(self.repeat_by or self.pair or self.choice)

    def changeable(self) -> list[str]:
        """The answers given, by name. A pulse is changed with its oxygen."""
        apart = {"signs", "own", "pulse"} if self.answers.spo2 else {"signs", "own"}
        return [*(name for name in self.answers.given() if name not in apart), *self.own_answered()]
