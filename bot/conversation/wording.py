"""The message catalogues: one TOML file for each language, in `catalogues/`."""

import tomllib
from functools import cache
from pathlib import Path

from bot.conversation.gsm import to_gsm

CATALOGUES = Path(__file__).parents[1] / "languages"
LANGUAGES = ("en", "es")
MAX_NAME = 15
TITLES = frozenset({"mr", "mrs", "ms", "miss", "mx", "dr", "prof", "rev", "sir", "dame", "sr", "sra", "srta"})


@cache
def catalogue(name: str) -> dict[str, str]:
    """Each message of a language, or of `staff`, under "section.key"."""
    sections = tomllib.loads(
        (CATALOGUES / ("en/staff.toml" if name == "staff" else f"{name}/wording.toml")).read_text(encoding="utf-8")
    )
    return {f"{section}.{key}": text for section, texts in sections.items() for key, text in texts.items()}


def to_staff(key: str, **values: object) -> str:
    return catalogue("staff")[key].format(**values)


def first_name(name: str) -> str:
    """What we call a patient in messages, from "Mrs Mary Smith" or "SMITH, Mary"."""
    words = (name.partition(",")[2].strip() or name.strip(", ") or name).split()
    word = next((word for word in words if word.rstrip(".").casefold() not in TITLES), words[0])
    word = (word.title() if word.isupper() else word)[:MAX_NAME]
    while len(to_gsm(word)) > MAX_NAME:
        word = word[:-1]
    return word
