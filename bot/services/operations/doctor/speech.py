"""Whether calls can be held in each language."""

from collections.abc import Iterator, Mapping

from bot.channels.speech import can_speak, recordings
from bot.languages import LANGUAGES, Language
from bot.languages.tags import name_of
from bot.services.operations.doctor.findings import Finding, Verdict
from bot.settings import Settings


def examine_speech(settings: Settings, callers: Mapping[str, int]) -> Iterator[Finding]:
    """`callers` counts the patients on automated calls, by their language."""
    for language in LANGUAGES.values():
        if not language.has_voice:
            yield _without_a_voice(language)
    if unspoken := {tag: count for tag, count in callers.items() if not can_speak(tag, settings)}:
        listed = ", ".join(f"{name_of(tag)} ({count})" for tag, count in sorted(unspoken.items()))
        text = (
            f"Staff must ring these patients with an interpreter, as our calls cannot speak their language: {listed}."
        )
        yield Finding(Verdict.WARNING, text, "Give the language a voice or recordings, or book interpreters.")


def _without_a_voice(language: Language) -> Finding:
    name, folder = language.name, language.folder / recordings.FOLDER
    if language.voice or language.voice_language:
        text = f"{name} has only one of voice and voice_language, so its voice is not used."
        return Finding(Verdict.PROBLEM, text, f"Give both in {language.folder / 'about.toml'}.")
    if not (missing := recordings.missing(language)):
        return Finding(Verdict.OK, f"Calls in {name} play the service's recordings.")
    if not folder.is_dir():
        return Finding(Verdict.OK, f"{name} has no voice or recordings, so staff ring with an interpreter.")
    text = f"Recordings in {name} are missing or not MP3 or WAV ({len(missing)}), so staff ring with an interpreter."
    return Finding(Verdict.WARNING, text, f"`recap recordings {language.code} --missing` lists them.")
