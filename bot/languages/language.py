"""One language: ours, with whatever a service has put on top."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from bot.languages import english
from bot.languages.codes import ENGLISH, primary_code, usual_form
from bot.languages.commands import Hearing
from bot.languages.direction import has_right_to_left
from bot.languages.files import MESSAGES, OURS, PHRASES, LanguageError, read_sections, read_toml
from bot.languages.phrases import NEEDED, read_phrases, unfilled, ways_to_fill

_HOW = re.compile(r"{how_(\w+)}")


class Medium(StrEnum):
    """How a patient meets our words. The message `on_a_call.x` takes the place of `x` on a call, and so on."""

    TEXT = "by_text"
    CALL = "on_a_call"
    PAGE = "on_the_page"


@dataclass(frozen=True)
class Language:
    folder: Path
    """The service's own folder for it, if RECAP_LANGUAGES is set, and otherwise ours."""
    name: str
    also_called: list[str] = field(default_factory=list)
    """Other ways in which a referral may name it, in lower case."""
    script: str | None = None
    """Someone who is recorded as reading the language in another script gets English."""
    checked_by: str | None = None
    voice: str | None = None
    voice_language: str | None = None
    beneath: tuple[Path, ...] = ()
    """The folders that `folder` corrects, ours first."""

    @cached_property
    def code(self) -> str:
        return usual_form(self.folder.name)

    @cached_property
    def is_english(self) -> bool:
        return primary_code(self.code) == ENGLISH

    @property
    def is_checked(self) -> bool:
        return self.is_english or bool(self.checked_by)

    @property
    def has_voice(self) -> bool:
        """One of Twilio's, for calls."""
        return bool(self.voice and self.voice_language)

    @property
    def caution(self) -> str | None:
        """What staff are told of it until it has been checked."""
        if self.is_checked:
            return None
        return "model-translated, not yet checked" if self._folders[0].parent == OURS else "not yet checked"

    @property
    def is_the_services(self) -> bool:
        """It has added it, or corrected ours."""
        return self.folder.parent != OURS and self.folder.is_dir()

    @cached_property
    def is_right_to_left(self) -> bool:
        return has_right_to_left(self.messages["advice.emergency"])

    @property
    def wording(self) -> dict[str, str]:
        return self.wordings[Medium.TEXT]

    @cached_property
    def wordings(self) -> Mapping[Medium, dict[str, str]]:
        return _Wordings(self.messages)

    @cached_property
    def messages(self) -> dict[str, str]:
        """As they are written."""
        found = dict(english.messages()) if self.is_english else {}
        return found | {key: text for texts in self._translations.values() for key, text in texts.items()}

    @cached_property
    def _translations(self) -> dict[Path, dict[str, str]]:
        """A language's first file must have every message, and any later one only those that differ."""
        first = [] if self.is_english else [self._folders[0] / MESSAGES]
        found, faults = {}, []
        for path in dict.fromkeys([*first, *self._files(MESSAGES)]):
            from bot.languages import po  # Babel is slow to import, and English may not need it.

            try:
                found[path] = po.translations(path, required=english.messages() if path in first else ())
            except LanguageError as error:
                faults.append(str(error))
        if faults:
            raise LanguageError("\n".join(faults))
        return found

    @cached_property
    def plan_phrases(self) -> dict[str, str]:
        """Empty, or each of the English lists: without one, an injury or a bystander would go unheard."""
        return self._extra("care_plan.toml", is_in_sections=False)

    @cached_property
    def patterns(self) -> dict[str, str]:
        """Empty, or each of the English patterns for whom a message is about and where a second contact is."""
        return self._extra("patterns.toml", is_in_sections=True)

    @cached_property
    def heard_codes(self) -> tuple[str, ...]:
        """The vocabularies to read with. English is always one, as a carer may not share the patient's language."""
        own = [usual_form(self._folders[0].name)] if self.vocabulary_files() else []
        return tuple(dict.fromkeys([ENGLISH, *own]))

    def phrases_files(self) -> list[Path]:
        """Ours first, then the service's."""
        return self._files(PHRASES)

    def vocabulary_files(self) -> list[Path]:
        return [path for folder in self._folders for path in sorted((folder / "vocabulary").glob("*.toml"))]

    @cached_property
    def faults(self) -> list[str]:
        """In its messages, its phrases and its extras."""
        faults = [
            f"{path}: is empty, as a failed save leaves it. Restore it, or delete it"
            for path in (*self._files(MESSAGES), *self._files(PHRASES))
            if not path.stat().st_size
        ]
        for part in ("messages", "plan_phrases", "patterns"):
            try:
                getattr(self, part)
            except LanguageError as error:
                faults += str(error).splitlines()
        try:
            faults.extend(self._unheard())
        except LanguageError as error:
            faults += str(error).splitlines()
        return list(dict.fromkeys(faults))

    def unheard_in(self, key: str, text: str) -> list[str]:
        """What it would tell a patient to send that we could not hear, if it took the place of this message."""
        hearing = Hearing(read_phrases(*self._folders), self.vocabulary_files())
        return [fault for each, fault in hearing.faults(self.messages | {key: text}) if each == key]

    def _unheard(self) -> Iterator[str]:
        """What a patient must be able to say, and what its messages tell them to."""
        lists, vocabulary = read_phrases(*self._folders), self.vocabulary_files()
        for heading in () if vocabulary else unfilled(lists):
            if heading in NEEDED:
                yield f"{self.folder / PHRASES}: needs words under {ways_to_fill(heading)}"
        files = {key: path for path, texts in self._translations.items() for key in texts}
        for key, fault in Hearing(lists, vocabulary).faults(self.messages):
            yield f"{files[key]}: {key} {fault}"

    @property
    def _folders(self) -> tuple[Path, ...]:
        return (*self.beneath, self.folder)

    def _files(self, name: str) -> list[Path]:
        return [folder / name for folder in self._folders if (folder / name).exists()]

    def _extra(self, name: str, *, is_in_sections: bool) -> dict[str, str]:
        read = read_sections if is_in_sections else read_toml
        if not (paths := self._files(name)):
            return {}
        found, model = read(paths[-1]), OURS / ENGLISH / name
        if paths[-1] != model and (odd := found.keys() ^ read(model).keys()):
            lines = (f"{paths[-1]}: {key} is {'not one of ours' if key in found else 'missing'}" for key in sorted(odd))
            raise LanguageError("\n".join(lines))
        return found


class _Wordings(dict[Medium, dict[str, str]]):
    """Each is made when it is first used, as few of a service's languages are ever spoken or shown."""

    def __init__(self, messages: dict[str, str]) -> None:
        self._messages = messages

    def __missing__(self, medium: Medium) -> dict[str, str]:
        """With the medium's own messages in place, and each question saying how to answer it there."""
        messages = self._messages.items()
        chosen = {key: text for key, text in messages if key.partition(".")[0] not in tuple(Medium)}
        chosen |= {key.partition(".")[2]: text for key, text in messages if key.startswith(f"{medium}.")}
        self[medium] = {key: _HOW.sub(lambda blank: chosen[f"how.{blank[1]}"], text) for key, text in chosen.items()}
        return self[medium]
