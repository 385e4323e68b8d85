"""Reading a referral's diagnosis. The column may as well hold a long-term condition, so only plain words count."""

import re

from bot.exchange.tables.cells import MISSING
from scoring.answers import Diagnosis

_COVID = r"(covid|corona ?virus|sars cov ?2|c ?19)( ?19)?"
_ANOTHER = r"((para)?(in)?flu(enza)?( ?[ab])?|rsv|respiratory syncytial( virus)?|h?mpv|(metapneumo|rhino|adeno)virus)"
_NEGATIVE = r"(neg(ative)?|not detected|ruled out|excluded)"


def diagnosis_in(text: str) -> Diagnosis | None:
    """None if it does not say. COVID-19 beside another infection is still COVID-19."""
    if text.casefold() in MISSING:
        return Diagnosis.COVID
    words = " ".join(re.findall(r"[a-z0-9]+", re.sub(r"-\s*ve\b", " negative", text.casefold())))
    if _names(_COVID, words):
        return Diagnosis.COVID
    is_other = re.search(rf"^other\b|\bno[nt] {_COVID}\b", words) or _names(_ANOTHER, words)
    return Diagnosis.OTHER if is_other else None


def is_wordy(text: str) -> bool:
    """It says more than the field can hold, so a clinician should be able to read it."""
    return text.casefold() not in {*MISSING, *Diagnosis, "covid-19", "covid 19"}


def _names(illness: str, words: str) -> bool:
    before = rf"\b(no[nt]?|{_NEGATIVE} for|post|previous|long) {illness}\b"
    after = rf"\b{illness}( test| swab| pcr| lft)? ({_NEGATIVE}|jab|vaccin\w+)\b"
    return bool(re.search(rf"\b{illness}\b", re.sub(f"{before}|{after}", "", words)))
