"""Changing one message, without editing a translator's file by hand."""

from difflib import get_close_matches
from pathlib import Path

from babel.messages.catalog import Message

from bot.languages import english, po, po_writing
from bot.languages.checks import faults_in
from bot.languages.files import MESSAGES, LanguageError
from bot.languages.language import Language


def matching(language: Language, words: str) -> dict[str, str]:
    """The messages that have all of these words in their key, their text or our English."""
    wanted, ours = words.casefold().split(), english.messages()
    return {
        key: text
        for key, text in language.messages.items()
        if all(word in f"{key} {text} {ours[key]}".casefold() for word in wanted)
    }


def reword(language: Language, key: str, text: str) -> Path:
    """In the service's own file for the language, which is returned. A text with any fault is not kept."""
    ours, path = english.messages(), language.folder / MESSAGES
    if key not in ours:
        near = "".join(f" Did you mean {each}?" for each in get_close_matches(key, ours, n=1))
        raise LanguageError(f"{key} is not a message of ours.{near} `recap language find WORDS` gives the keys.")
    faults = [*faults_in(key, text, ours[key]), *language.unheard_in(key, text)]
    if faults:
        raise LanguageError("\n".join(f"{key} {fault}" for fault in faults))
    entries = [*po.entries(path, obsolete=True), *po.entries(path)] if path.exists() else []
    written = po_writing.up_to_date(language.code, [*entries, Message(ours[key], text, context=key)], {})
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(written)
    return path
