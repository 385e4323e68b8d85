"""Tells whether a text is in a language, or an alphabet, that we have no words for."""

import unicodedata
from functools import cache

from bot.languages import LANGUAGES, language_for


def is_unknown_language(code: str) -> bool:
    language = language_for(code)
    return language.code not in (code, code.partition("-")[0].lower()) or not _has_vocabulary(language.code)


def has_unknown_script(text: str, code: str) -> bool:
    return not text.isascii() and not _scripts(text) <= _readable_scripts(language_for(code).code)


@cache
def _has_vocabulary(code: str) -> bool:
    return bool(LANGUAGES[code].vocabulary_files())


@cache
def _readable_scripts(code: str) -> set[str]:
    return {"LATIN"} | _scripts("".join(path.read_text("utf-8") for path in LANGUAGES[code].vocabulary_files()))


def _scripts(text: str) -> set[str]:
    """The first word of a letter's name is its script. Bold and wide letters count as the plain ones."""
    letters = set(unicodedata.normalize("NFKC", text))
    return {unicodedata.name(c, "?").split()[0] for c in letters if c.isalpha() and unicodedata.category(c) != "Lm"}
