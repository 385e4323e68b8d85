"""Finding the names of a shared phone's patients in a message."""

import re
from itertools import pairwise

from anyascii import anyascii

from bot.conversation.draft import Draft
from bot.conversation.reader import read
from bot.conversation.state import Patient
from bot.languages import ENGLISH, language_for

_DENIAL = re.compile(r"\b(?:no|not|isn'?t)\b", re.IGNORECASE)
_NUMBERS = re.compile(r"\W*[1-9](?:(?:\W+|\W+[a-z]{1,3}\W+)[1-9])*\W*", re.IGNORECASE)
_JOINING = " :,;-=&.\n"


def mentioned(draft: Draft, text: str) -> list[Patient]:
    plain = anyascii(text)
    return [patient for patient in draft.home.patients if _pattern(draft, patient).search(plain)]


def addressed(draft: Draft, text: str) -> tuple[Patient, str] | None:
    """The patient whose name opens the message, as in "John: sats 94", and the rest of it."""
    named = mentioned(draft, text)
    plain = anyascii(text).strip()
    match = _pattern(draft, named[0]).match(plain) if len(named) == 1 else None
    return (named[0], plain[match.end() :].lstrip(_JOINING)) if match else None


def listed(draft: Draft, text: str) -> list[tuple[Patient, str]]:
    """Each patient's part of "Ann 96 80, Bob 89 110" or "96 80 Ann, 89 110 Bob". Empty unless each has a reading."""
    plain = anyascii(text)
    names = sorted(
        (
            (*match.span(), patient)
            for patient in draft.home.patients
            for match in _pattern(draft, patient).finditer(plain)
        ),
        key=lambda name: name[0],
    )
    if len(names) < 2 or len({patient.id for *_, patient in names}) < len(names):
        return []
    head, tail = plain[: names[0][0]], plain[names[-1][1] :]
    between = [plain[left[1] : right[0]] for left, right in pairwise(names)]
    before, after = (any(map(str.isdigit, edge)) for edge in (head, tail))
    if before == after:
        return []
    # Words outside the list, such as a greeting, may matter too, and could be about anyone.
    outside, parts = (tail, [head, *between]) if before else (head, [*between, tail])
    found = [(patient, part.strip(_JOINING)) for (*_, patient), part in zip(names, parts, strict=True)]
    replies = [read(None, part, draft.language(patient)) for patient, part in found]
    rest = read(None, outside, draft.language(None))
    plain_list = all(reply.answers.given() and not reply.about_other for reply in replies)
    return found if plain_list and not (rest.unread or rest.danger or rest.check or rest.intent or rest.topic) else []


def chosen(draft: Draft, text: str, *, by_number: bool) -> tuple[list[Patient], str]:
    """Who is picked in answer to "Who is this about?", and whatever else the message says."""
    patients, plain = list(draft.home.patients), anyascii(text)
    if by_number and _NUMBERS.fullmatch(plain):
        numbers = sorted({int(digit) for digit in re.findall("[1-9]", plain)})
        return ([patients[number - 1] for number in numbers] if numbers[-1] <= len(patients) else []), ""
    named, rest = mentioned(draft, text), plain
    for patient in named:
        rest = _pattern(draft, patient).sub(" ", rest)
    if not named:
        rest, times = _words_for(draft, "everyone").subn(" ", plain)
        named = patients if times else []
    said = read(None, rest, draft.language(named[0] if named else None))
    # "Not John" and "John is fine" name the one whom it is not about.
    ruled_out = not said.answers.given() and (said.courtesy or _DENIAL.search(rest))
    one_of_several = len(named) > 1 and said.answers.given()
    return [] if ruled_out or one_of_several else named, rest


def true_owner(draft: Draft, text: str) -> Patient | None:
    """Who is named in "that was Bob's" or "I meant Bob, not Ann"."""
    plain = anyascii(text)
    if any(map(str.isdigit, plain)) or not _words_for(draft, "someone_elses").search(plain):
        return None
    denied = [
        patient
        for patient in draft.home.patients
        if re.search(rf"{_DENIAL.pattern}\W+{_pattern(draft, patient).pattern}", plain, re.IGNORECASE)
    ]
    named = [patient for patient in mentioned(draft, text) if patient not in denied]
    rest = _words_for(draft, "someone_elses").sub(" ", plain)
    for patient in draft.home.patients:
        rest = _pattern(draft, patient).sub(" ", rest)
    # "That was Bob coughing" is about something else.
    is_plain = not read(None, _DENIAL.sub(" ", rest), draft.language(None)).unread
    return named[0] if len(named) == 1 and is_plain else None


def _words_for(draft: Draft, key: str) -> re.Pattern[str]:
    words = "|".join(language_for(code).wording[f"heard.{key}"] for code in (ENGLISH, draft.language(None)))
    return re.compile(rf"\b(?:{anyascii(words)})\b", re.IGNORECASE)


def _pattern(draft: Draft, patient: Patient) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(anyascii(draft.home.name(patient)))}('?s)?(?!\w)", re.IGNORECASE)
