"""The languages that we write and read. Each is a folder here, named by its code, so adding one changes no code.

about.toml     what it is called
wording.toml   every message to a patient
vocabulary/    the words that the reader listens for
"""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

ENGLISH = "en"
"""The language of staff, and of anyone whose own we do not know."""


@dataclass(frozen=True)
class Language:
    folder: Path
    name: str
    also_called: list[str]
    """Other ways in which a referral may name it, in lower case."""

    @property
    def code(self) -> str:
        return self.folder.name

    @cached_property
    def wording(self) -> dict[str, str]:
        return _messages(self.folder / "wording.toml")

    @cached_property
    def heard_codes(self) -> tuple[str, ...]:
        """English is heard from everyone, because a carer may not share the patient's language."""
        return tuple(dict.fromkeys([ENGLISH, self.code]))

    def vocabulary_files(self) -> list[Path]:
        return sorted((self.folder / "vocabulary").glob("*.toml"))


def installed_in(folder: Path) -> dict[str, Language]:
    found = (Language(path.parent, **tomllib.loads(path.read_text("utf-8"))) for path in folder.glob("*/about.toml"))
    return {language.code: language for language in sorted(found, key=lambda language: language.code)}


LANGUAGES = installed_in(Path(__file__).parent)


def primary_code(tag: str) -> str:
    """The language of a BCP 47 tag, without its script or region: "es" for "es-MX"."""
    return tag.partition("-")[0]


def language_for(tag: str) -> Language:
    """Someone whose language is not installed gets English."""
    return LANGUAGES.get(primary_code(tag)) or LANGUAGES[ENGLISH]


def to_staff(key: str, **values: object) -> str:
    return _messages(LANGUAGES[ENGLISH].folder / "staff.toml")[key].format(**values)


@cache
def _messages(path: Path) -> dict[str, str]:
    """Each message under "section.key"."""
    sections = tomllib.loads(path.read_text("utf-8"))
    return {f"{section}.{key}": text for section, texts in sections.items() for key, text in texts.items()}
