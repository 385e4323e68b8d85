"""What a heading says of a column's part in a study: who the patient is, or what happened to them afterwards.

A heading counts only if all of its words fit, so that "SpO2 on admission" and "smoking status" stay predictors.
"""

import re
from collections.abc import Sequence

from bot.exchange.tables.cells import header_key

ADMISSION = "admit|admitted|admission|hospitali[sz](?:ed|ation)"
DEATH = "died|dead|death|deceased|mortality"
# As in "Admitted to hospital within 28 days (Y/N)".
ASIDES = "was|is|patient|to|in|at|by|within|hospital|home|d|days?|y|n|yes|no|flag|covid|all|cause"
AFTERWARDS = (
    f"{ADMISSION}|{DEATH}|readmi(?:tted|ssion)|discharged?|outcome|event|status|censor(?:ed|ing)?|alive|surviv(?:al|ed)"
    "|recover(?:y|ed)|icu|itu|hdu|intensive|ventilat(?:ed|ion)|intubat(?:ed|ion)|los|stay|nights?|days?|time|duration"
    "|follow(?:ed|up)?|fu|futime|tte"
)
MORE_ASIDES = f"{ASIDES}|up|of|on|or|the|until|till|for|date|length|care|ward|total|number|final|end|hours|weeks|months"
PATIENT = (
    "patient|pat|pt|person|subject|subj|usubj|participant|case|record|study|nhs|chi|hospital(?=n)|unique|anon|pseudo"
)
NUMBER = "id|identifier|uid|uuid|guid|mrn|pid|pseudonym|no|nr|num|number|ref|reference|code|key"
# The service's own judgement, which is made from the other columns.
JUDGEMENTS = frozenset({"model", "published_risk", "triage_risk", "level"})


def death_heading(outcome: str, headings: Sequence[str]) -> str | None:
    """The column that says who died, if the outcome is admission. Our own, which stops at day 28, comes first."""
    if not _says_whether(outcome, ADMISSION):
        return None
    found = [heading for heading in headings if _says_whether(heading, DEATH)]
    return min(found, key=lambda heading: header_key(heading) != "died_at_home", default=None)


def is_follow_up(heading: str) -> bool:
    return _made_of(heading, AFTERWARDS, MORE_ASIDES)


def is_patient_id(heading: str) -> bool:
    """Not "site id" or "hospital", nor a name, which two patients can share."""
    return bool(re.fullmatch(f"(?:{PATIENT}|{NUMBER})+", "".join(_words(heading))))


def why_not_a_predictor(heading: str) -> str | None:
    if is_follow_up(heading):
        return "its heading says that it was recorded during follow-up"
    if is_patient_id(heading) or _made_of(
        heading, "name|surname|forename|row|index|unnamed", f"{NUMBER}|first|last|patient"
    ):
        return "it identifies the patient or the row"
    return "it is the service's own judgement" if header_key(heading) in JUDGEMENTS else None


def _words(heading: str) -> list[str]:
    """Without its numbers. "daysTo_ICU (28d)" gives days, to, icu and d."""
    return re.findall(r"[^\W\d_]+", header_key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)))


def _made_of(heading: str, main: str, asides: str) -> bool:
    words = _words(heading)
    fits = all(re.fullmatch(f"{main}|{asides}", word) for word in words)
    return fits and any(re.fullmatch(main, word) for word in words)


def _says_whether(heading: str, event: str) -> bool:
    """And not when, as "days to death" and "died at" do."""
    words = _words(heading)
    is_a_time = bool({"day", "days"} & set(words)) and not re.search(r"\d", heading)
    return _made_of(heading, event, ASIDES) and not is_a_time and words[-1] != "at"
