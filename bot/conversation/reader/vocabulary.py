"""Loads a language's vocabulary from the TOML files in its folder."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from bot.conversation.reader.patterns import Phrasebook, Words, forms
from bot.conversation.reader.spelling import Speller
from bot.languages import LANGUAGES

_COMMENT = re.compile(r"^//.*", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Vocabulary:
    codes: tuple[str, ...]
    sets: dict[str, Words]
    speller: Speller
    compounds: Phrasebook
    """Runs of words that are read as one word, which is the pattern's tag."""
    phrases: Phrasebook


@cache
def load(codes: tuple[str, ...]) -> Vocabulary:
    tables: dict[str, dict[str, str]] = defaultdict(lambda: defaultdict(str))
    for code in codes:
        for path in LANGUAGES[code].vocabulary_files():
            for table, names in tomllib.loads(path.read_text(encoding="utf-8")).items():
                for name, text in names.items():
                    tables[table][name] += "\n" + _COMMENT.sub("", text)

    @cache
    def members(name: str) -> Words:
        words = tables["sets"][name].split()
        return Words().union(*(members(word[1:]) if word[0] == "$" else forms(word) for word in words))

    def entries(text: str) -> list[str]:
        return [entry for entry in re.split(r"[;\n]", text) if entry.strip()]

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
    urgent = Words().union(*{words for p in patterns if p.tag.startswith(("sign.", "topic.")) for words in p.needs})
    speller = Speller(codes, spellings, known, urgent - sets["FILLER"], sets["KEY"])
    return Vocabulary(codes, sets, speller, compounds, phrases)
