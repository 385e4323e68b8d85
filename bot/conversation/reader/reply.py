"""What the reader makes of one message."""

from dataclasses import dataclass, field
from enum import StrEnum

from scoring.answers import Answers, Level
from scoring.rules import danger_reasons


class Intent(StrEnum):
    STOP = "stop"
    START = "start"
    HELP = "help"
    SKIP = "skip"
    CHECK_IN = "check_in"
    WRONG_NUMBER = "wrong_number"
    REACTION = "reaction"


@dataclass(frozen=True, slots=True)
class Reply:
    answers: Answers = field(default_factory=Answers)
    """Answers to the open question, readings volunteered beside it, and any danger signs."""
    consent: bool | None = None
    intent: Intent | None = None
    correction: bool = False
    """The sender says that this replaces something sent earlier: "sorry I meant 91", "*94"."""
    unlabelled_pair: bool = False
    """Oxygen and pulse were told apart only by their order."""
    no_device: bool = False
    """With SKIP: they have no such device, as opposed to one that is not working today."""
    courtesy: bool = False
    """Only a greeting, thanks or acknowledgement, which nobody needs to read."""
    unread: bool = False
    """The message says something that we did not understand, so a person must read it."""
    worrying: bool = False
    """What we did not understand could be a danger sign put in other words, so it must be read soon."""

    @property
    def danger(self) -> bool:
        return any(reason.level is Level.EMERGENCY for reason in danger_reasons(self.answers))
