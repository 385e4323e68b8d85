"""Loads a language's vocabulary from the TOML files in its folder."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bot.conversation.reader.patterns import Phrasebook, Words, forms
from bot.conversation.reader.spelling import Speller
from bot.conversation.reader.tags import SETS, TAGS
from bot.languages import LANGUAGES

_COMMENT = re.compile(r"^//.*", re.MULTILINE)
_SET_NAME = re.compile(r"\$(\w+)")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    codes: tuple[str, ...]
    sets: dict[str, Words]
    speller: Speller
    compounds: Phrasebook
    """Runs of words that are read as one word, which is the pattern's tag."""
    phrases: Phrasebook


class VocabularyError(ValueError):
    pass


def read_tables(paths: Iterable[Path]) -> dict[str, dict[str, str]]:
    """The files' tables, joined. A name that nothing would read, or that nothing defines, is refused."""
    entries = [
        (path, table, name, _COMMENT.sub("", text))
        for path in paths
        for table, names in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for name, text in names.items()
    ]
    defined = {name for _, table, name, _ in entries if table == "sets"}
    used = SETS.union(*(_SET_NAME.findall(text) for *_, text in entries))
    tables: dict[str, dict[str, str]] = defaultdict(lambda: defaultdict(str))
    for path, table, name, text in entries:
        if not (name in used if table == "sets" else table in ("spellings", "compounds") or f"{table}.{name}" in TAGS):
            raise VocabularyError(f"{path}: nothing reads {table}.{name}")
        if missing := set(_SET_NAME.findall(text)) - defined:
            raise VocabularyError(f"{path}: {table}.{name} uses ${min(missing)}, which is not a set")
        tables[table][name] += "\n" + text
    return tables


@cache
def load(codes: tuple[str, ...]) -> Vocabulary:
    tables = read_tables(path for code in codes for path in LANGUAGES[code].vocabulary_files())

    @cache
    def members(name: str) -> Words:
        words = tables["sets"][name].split()
        return Words().union(*(members(word[1:]) if word[0] == "$" else forms(word) for word in words))

    def entries(text: str) -> list[str]:
        return [entry.strip() for entry in re.split(r"[;\n]", text) if entry.strip()]

    sets = {name: members(name) for name in tables["sets"]}
    del tables["sets"]
    spellings = {typed: word for word, text in tables.pop("spellings").items() for typed in text.split()}
    # With its apostrophe gone, "throat's closing" would hide its subject.
    spellings |= {f"{part}s": f"{part} is" for part in sets["SUBJECT"]}
    compounds = Phrasebook(
        ((word, entry) for word, text in tables.pop("compounds").items() for entry in entries(text)), sets
    )
    phrases = Phrasebook(
        (
            (f"{table}.{name}", entry)
            for table, names in tables.items()
            for name, text in names.items()
            for entry in entries(text)
        ),
        sets,
    )
    patterns = compounds.patterns + phrases.patterns
    known = Words().union(
        *sets.values(), *{step.words for p in patterns for step in p.rest}, *{p.first for p in patterns}
    )
    urgent = Words().union(*{words for p in patterns if p.table in ("sign", "hint", "matter") for words in p.needs})
    speller = Speller(codes, spellings, known, urgent - sets["FILLER"], sets["KEY"])
    return Vocabulary(codes, sets, speller, compounds, phrases)
