"""How words are spoken on a call: by Twilio's voice for the language, or else from the service's recordings."""

import logging
from collections.abc import Iterator
from itertools import groupby

from bot.channels.speech import recordings, voices
from bot.channels.speech.numbers import with_dialled_digits
from bot.channels.speech.phrasebook import phrasebook, sentences
from bot.channels.speech.recordings import Recording
from bot.channels.speech.voices import Spoken
from bot.channels.twilio import twiml
from bot.languages import ENGLISH, LANGUAGES, Language, Medium, language_for, primary_code
from bot.settings import Settings

log = logging.getLogger(__name__)


def can_speak(language: str, settings: Settings) -> bool:
    """Whether a call can be held in it. If not, staff ring with an interpreter."""
    found = language_for(language)
    is_installed = found.code != ENGLISH or primary_code(language) == ENGLISH
    return is_installed and (found.has_voice or not recordings.missing(found))


def verbs(text: str, language: str, settings: Settings) -> str:
    """The TwiML that speaks it. A line break is a pause. A language that cannot be spoken gets the English voice."""
    spoken = language_for(language if can_speak(language, settings) else ENGLISH)
    parts = (
        (number, part)
        for number, line in enumerate(text.splitlines())
        # Several sentences in a row that cannot be said get one apology.
        for said, _ in groupby(_parts(sentence, spoken, settings) for sentence in sentences(line))
        for part in said
    )
    found = []
    for voice, run in groupby(parts, lambda each: each[1].language if isinstance(each[1], Spoken) else None):
        lines = [[part for _, part in line] for _, line in groupby(run, lambda each: each[0])]
        if voice:
            found.append(voices.say([" ".join(part.words for part in line) for line in lines], voice))
        else:
            played = ([recordings.url(settings, spoken, part.words) for part in line] for line in lines)
            found.append(twiml.PAUSE.join("".join(map(twiml.play, urls)) for urls in played))
    return "".join(found)


def in_english(text: str, settings: Settings) -> str:
    """A whole call that says it and hangs up."""
    return twiml.call(verbs(text, ENGLISH, settings))


def _parts(sentence: str, language: Language, settings: Settings) -> list[Spoken | Recording]:
    """A voice passes over a script that it cannot read, and half a sentence may mean the opposite of the whole."""
    parts = list(_as_it_stands(sentence, language, settings))
    if not _can_be_said(parts):
        parts = list(_as_it_stands(phrasebook(language).without_names(sentence), language, settings))
    if _can_be_said(parts):
        return parts
    log.warning("A sentence could not be spoken in %s, so the listener is told whom to ring", language.code)
    instead = language.wordings[Medium.CALL]["speech.cannot_say"].format(advice=settings.recap_advice_number)
    return list(_as_it_stands(instead, language, settings))


def _can_be_said(parts: list[Spoken | Recording]) -> bool:
    return all(isinstance(part, Recording) or phrasebook(part.language).can_read(part.words) for part in parts)


def _as_it_stands(sentence: str, language: Language, settings: Settings) -> Iterator[Spoken | Recording]:
    english = LANGUAGES[ENGLISH]
    if not language.has_voice:
        readings = phrasebook(language).readings(sentence)
        for is_fixed, start, words in phrasebook(language).cut(sentence):
            if is_fixed:
                yield Recording(words)
            else:
                is_a_reading = any(start <= at < start + len(words) for at in readings)
                yield from recordings.blank(words if is_a_reading else with_dialled_digits(words, settings), language)
        return
    speaker = english if phrasebook(language).is_english(sentence) else language
    yield Spoken(with_dialled_digits(sentence, settings, phrasebook(speaker).readings(sentence)), speaker)
