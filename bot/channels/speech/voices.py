"""Twilio's voices."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.channels.twilio.twiml import PAUSE, escaped
from bot.languages import Language

RATE, BETWEEN_LINES = "90%", "400ms"
# Generative and Chirp voices take little or no SSML, and a tag that a voice lacks can fail the whole <Say>.
_TAKES_SSML = re.compile(r"Polly\.\w+(-Neural)?|Google\.[\w-]+-(Standard|Wavenet|Neural2)-\w")
_DAY_AND_MONTH = re.compile(r"(?<![0-9/])(?:0[1-9]|[12][0-9]|3[01])/(?:0[1-9]|1[0-2])(?![0-9/])")


class Spoken(NamedTuple):
    words: str
    language: Language


def say(lines: Sequence[str], language: Language) -> str:
    """Both are always named, or Twilio would use the account's default, which is usually American."""
    voice = language.voice or ""
    opening = f'<Say voice="{escaped(voice)}" language="{escaped(language.voice_language or "")}">'
    if not _TAKES_SSML.fullmatch(voice):
        return PAUSE.join(f"{opening}{escaped(line)}</Say>" for line in lines)
    marked = (_DAY_AND_MONTH.sub(r'<say-as interpret-as="date" format="dm">\g<0></say-as>', escaped(x)) for x in lines)
    words = f' <break time="{BETWEEN_LINES}"/>'.join(marked)
    return f'{opening}<prosody rate="{RATE}">{words}</prosody></Say>'
