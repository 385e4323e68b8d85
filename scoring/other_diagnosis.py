"""The rule that stands in for RECAP when the illness is not COVID-19. It is local, and has not been validated.

In an older patient it is the score that turns breathlessness or tiredness red, so without it they would be missed.
"""

from collections.abc import Iterator, Set

from scoring.answers import Answers, Breathlessness, Fatigue, Level, Profile
from scoring.protocol import Protocol
from scoring.rules import Reason

NEWLY_BREATHLESS, NEWLY_TIRED, STILL_TIRED = "newly_breathless", "newly_tired", "still_tired"
_FROM = {"breathlessness": Breathlessness.SMALL_EFFORT, "fatigue": Fatigue.TOO_TIRED}


def symptoms_after(had: frozenset[str], answers: Answers) -> frozenset[str]:
    """Which of the two they have, by their latest answer about each. `had` is as it was before these answers."""
    return frozenset(
        scale
        for scale, least in _FROM.items()
        if (answers.rank(scale) >= least.rank if getattr(answers, scale) else scale in had)
    )


def reasons(profile: Profile, answers: Answers, had: Set[str], protocol: Protocol) -> Iterator[Reason]:
    age = protocol.other_diagnosis.red_from_age
    if profile.age < age:
        return
    if answers.breathlessness is Breathlessness.SMALL_EFFORT and "breathlessness" not in had:
        yield Reason(NEWLY_BREATHLESS, Level.RED, f"Newly breathless, aged {age} or over")
    if answers.fatigue is Fatigue.TOO_TIRED and "fatigue" not in had:
        yield Reason(NEWLY_TIRED, Level.RED, f"Newly too tired for usual things, aged {age} or over")
    elif answers.fatigue is Fatigue.TOO_TIRED:
        yield Reason(STILL_TIRED, Level.AMBER, f"Still too tired for usual things, aged {age} or over")
