"""What a heading says of a column's part in a study: who the patient is, or what happened to them afterwards."""

import re
from collections.abc import Sequence

from bot.exchange.tables.cells import header_key

ADMISSION = frozenset({"admit", "admitted", "admission", "hospitalised", "hospitalized"}) | {
    *("hospitalisation", "hospitalization")
}
DEATH = frozenset({"died", "dead", "death", "deceased", "mortality"})
# Words that may come with those, as in "Admitted to hospital within 28 days (Y/N)".
ASIDES = frozenset(
    {"was", "is", "patient", "to", "in", "at", "by", "within", "hospital", "home", "d", "day", "days", "y", "n"}
    | {"yes", "no", "flag", "covid", "all", "cause"}
)


def words_of(heading: str) -> list[str]:
    """Without its numbers. "daysTo_ICU (28d)" gives days, to, icu and d."""
    return re.findall(r"[^\W\d_]+", header_key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)))


def death_heading(outcome: str, headings: Sequence[str]) -> str | None:
    """The column that says who died, if the outcome is admission. Our own, which stops at day 28, comes first."""
    if not _says_whether(outcome, ADMISSION):
        return None
    found = [heading for heading in headings if _says_whether(heading, DEATH)]
    return min(found, key=lambda heading: header_key(heading) != "died_at_home", default=None)


def _says_whether(heading: str, event: frozenset[str]) -> bool:
    words = words_of(heading)
    is_a_time = words[:1] == ["days"] or words[-1:] in (["day"], ["at"]) or words[:2] == ["day", "to"]
    has_number = any(letter.isdigit() for letter in heading)
    return bool(event & set(words)) and set(words) <= event | ASIDES and (has_number or not is_a_time)
