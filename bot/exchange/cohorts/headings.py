"""What a heading says of a column's part in a study: who the patient is, or what happened to them afterwards.

Most words count only if the rest of the heading fits, so that "SpO2 on admission" and "smoking status" stay predictors.
"""

import re

from bot.exchange.tables.cells import header_key

ADMISSION = "admit|admitted|admission|hospitali[sz](?:ed|ation)|convey(?:ed|ance)"
DEATH = "died|dead|deaths?|deceased|mortality|rip|dod|expired|fatal(?:ity)?"
ALIVE = "alive|survived|survivor"
# As in "Admitted to hospital within 28 days (Y/N)".
ASIDES = "was|is|patient|to|in|at|by|within|hospital|home|d|days?|y|n|yes|no|flag|covid|all|cause"
AFTERWARDS = (
    f"{ADMISSION}|{DEATH}|readmi(?:tted|ssion)|discharged?|outcome|event|status|censor(?:ed|ing)?|alive|surviv(?:al|ed)"
    "|recover(?:y|ed)|icu|itu|hdu|intensive|ventilat(?:ed|ion)|intubat(?:ed|ion)|los|stay|nights?|days?|time|duration"
    "|follow(?:ed|up)?|fu|(?:[a-z]|fu|os|pfs|surv)time|tte"
    "|monitor(?:ed|ing)|period|calls|contacts|visits|destination"
)
# Any one of these is enough: an extreme over the stay, or care that was given.
LATER = (
    "worst|peak|nadir|trough|lowest|highest|max(?:imum|imal)?|minimum|latest|final|subsequent|later|during|eventual"
    "|given|administered|started|commenced|prescribed|received|required|needed|called|escalat(?:ed|ion)|ambulance"
    "|transferred|readmi(?:tted|ssions?)|discharged?|ventilat(?:ed|ion)|intubat(?:ed|ion)|cpap|niv|hfno|ecmo"
    "|dex(?:amethasone)?|remdesivir|tocilizumab|baricitinib|paxlovid|molnupiravir|sotrovimab"
)
# "Min" is also minutes, as in "breaths/min", and "last" is also in "last year".
LATER_PHRASE = re.compile(
    r"^(?:min|last)_|(?:spo2|sats?|saturations?|bp|pressure)_(?:min|last)$"
    r"|(?:^|_)(?:day_?(?:[2-9]|[1-9]\d)|d(?:[5-9]|[1-9]\d)|(?:week|wk)_?[1-9]|at_\d+_?(?:d|days|weeks?))(?:_|$)"
)
# Any one of these puts it back before the prediction.
EARLIER = (
    "previous(?:ly)?|prior|past|before|pre|history|baseline|initial|first|usual|regular|recent(?:ly)?|since|ever|years?"
    "|triage|presentation|referral|enrol+ment|arrival|home|symptoms?|vaccin[a-z]*|booster|consent|flow|expiratory"
    "|education(?:al)?|qualification|name|pregnancy|exercise|exertion|walk(?:ing)?"
)
NOT_THEIR_DEATH = (
    "family|fh|fhx|history|mother|father|parents?|sibling|spouse|partner|kin|carer"
    "|risk|score|predicted|probability|space|air|co|consent"
)
LONGEST_HORIZON_DAYS = 30
WHEN = "date|dt|days?|time|dod"
MORE_ASIDES = (
    f"{ASIDES}|up|of|on|or|the|until|till|for|date|length|care|ward|total|number|final|end|hours|weeks|months"
    "|t|vw|virtual|bed|obs|observation|observed|under|spent|service|vital|cause|place"
)
PATIENT = (
    "patient|pat|pt|person|subject|subj|usubj|participant|case|record|study|nhs|chi|unique|anon|pseudo"
    "|(?:hosp|hospital|unit)(?=n)"
)
NUMBER = "id|identifier|uid|uuid|guid|mrn|pid|pseudonym|no|nr|num|number|ref|reference|code|key"
# The service's own judgement, which is made from the other columns.
JUDGEMENTS = frozenset({"model", "published_risk", "triage_risk", "level"})


def says_whether_admitted(heading: str) -> bool:
    return _says_whether(heading, ADMISSION)


def says_whether_died(heading: str) -> bool:
    """And not over a longer time, as "death_90d" does. Thirty days is near enough."""
    return _says_whether(heading, DEATH) and _stops_in_time(heading)


def says_whether_alive(heading: str) -> bool:
    return _says_whether(heading, ALIVE) and _stops_in_time(heading) and "home" not in words_of(heading)


def mentions_death(heading: str) -> bool:
    return _has(heading, DEATH) and could_hold_their_death(heading)


def could_hold_their_death(heading: str) -> bool:
    """Not a relative's, nor a prediction, nor "expired air"."""
    return not _has(heading, NOT_THEIR_DEATH)


def says_when(heading: str, event: str) -> bool:
    """As "days to death", "admission date" and "died at" do."""
    is_a_time = _has(heading, WHEN) or words_of(heading)[-1:] in (["at"], ["on"])
    fits = _made_of(heading, event, f"{ASIDES}|{WHEN}|of|on|until|from|onset")
    return fits and is_a_time and not re.search(r"\d", heading)


def mentions_date(heading: str) -> bool:
    return _has(heading, "date|dt|dod|onset")


def is_onset(heading: str) -> bool:
    asides = "date|dt|of|on|first|covid|illness|symptoms?|sx|start(?:ed)?|began|since"
    return _made_of(heading, "onset(?:date)?|symptoms?|illness|unwell", asides)


def is_check_in_date(heading: str) -> bool:
    main = "date|datetime|timestamp|seen|check|checked|checkin|reading|assess(?:ed|ment)|visit|obs|observation|recorded"
    return _made_of(heading, f"{main}|contact|call|review|consultation|measured|submitted", "time|dt|of|on|at|in|and")


def is_follow_up(heading: str) -> bool:
    is_later = _has(heading, LATER) or bool(LATER_PHRASE.search(header_key(heading)))
    is_earlier = _has(heading, EARLIER) or bool(re.search("(?:on|at)_admission", header_key(heading)))
    return _made_of(heading, AFTERWARDS, MORE_ASIDES) or mentions_death(heading) or (is_later and not is_earlier)


def is_patient_id(heading: str) -> bool:
    """Not "site id" or "hospital", nor a name, which two patients can share."""
    return bool(re.fullmatch(f"(?:{PATIENT}|{NUMBER})+", "".join(words_of(heading))))


def why_not_a_predictor(heading: str) -> str | None:
    if is_follow_up(heading):
        return "its heading says that it was recorded during follow-up"
    if is_patient_id(heading) or _made_of(
        heading, "name|surname|forename|row|index|unnamed", f"{NUMBER}|first|last|patient"
    ):
        return "it identifies the patient or the row"
    return "it is the service's own judgement" if header_key(heading) in JUDGEMENTS else None


def words_of(heading: str) -> list[str]:
    """Without its numbers. "daysTo_ICU (28d)" gives days, to, icu and d."""
    return re.findall(r"[^\W\d_]+", header_key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)))


def _made_of(heading: str, main: str, asides: str) -> bool:
    words = words_of(heading)
    fits = all(re.fullmatch(f"{main}|{asides}", word) for word in words)
    return fits and any(re.fullmatch(main, word) for word in words)


def _has(heading: str, wanted: str) -> bool:
    return any(re.fullmatch(wanted, word) for word in words_of(heading))


def _says_whether(heading: str, event: str) -> bool:
    return _made_of(heading, event, ASIDES) and not says_when(heading, event)


def _stops_in_time(heading: str) -> bool:
    return all(int(number) <= LONGEST_HORIZON_DAYS for number in re.findall(r"\d+", heading))
