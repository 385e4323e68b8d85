"""The WhatsApp templates that we can use, where they are configured.

Outside the 24 hours after a patient's last message WhatsApp carries only approved templates, so the welcome, the
prompt and the reminder have one each. Buttons and lists need a template too, but no approval.

A template's text is fixed, apart from short values such as a name. It is used only for a message that it gives word
for word.
"""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.conversation.check_in.questions import BUILT_IN, MEASUREMENTS, Question
from bot.conversation.context import Context

MAX_BUTTONS = 3
MAX_BODY_CHARS = 1024
YES_OR_NO = (Question.CONSENT, Question.DANGER)
# Services have these approved under keys with no checksum.
PLAIN_KEYS = ("welcome", "prompt")
# Twilio fills a missing variable with its sample, so the samples must do no harm.
SAMPLES = {"name": "there", "spo2": "...", "pulse": "...", "temperature": "..."}
SAMPLE_TAG = "0.0.sample"
# WhatsApp knows these only by region.
WHATSAPP_CODES = {"pt": "pt_PT", "zh": "zh_CN", "zh-Hans": "zh_CN", "zh-Hant": "zh_TW"}

_BLANK = re.compile(r"\{\{(\w+)\}\}")
_NOT_IN_A_VALUE = re.compile(r"[^\S ]| {5}|\{\{")


@dataclass(frozen=True)
class Template:
    language: str
    name: str
    question: Question
    wording: str
    """With blanks by name, as in {{spo2}}. Twilio numbers them, and the button tag is the variable after the last."""
    titles: tuple[str, ...]
    list_label: str
    needs_approval: bool

    @cached_property
    def key(self) -> str:
        """Its name in TWILIO_WHATSAPP_TEMPLATES. It changes with the words, so one made for other words is not used."""
        key = f"{self.language}.{self.name}"
        words = "\n".join([self.body, *(text for button in self.buttons for text in button)])
        return key if self.name in PLAIN_KEYS else f"{key}.{zlib.crc32(words.encode()):08x}"

    @property
    def body(self) -> str:
        return _BLANK.sub(lambda blank: _variable(self._blanks.index(blank[1]) + 1), self.wording)

    @property
    def buttons(self) -> tuple[tuple[str, str], ...]:
        """Each one's title and id."""
        tag = _variable(len(self._blanks) + 1)
        values = ["yes", "no"] if self.question in YES_OR_NO else range(1, len(self.titles) + 1)
        return tuple((title, f"{tag}.{value}") for title, value in zip(self.titles, values, strict=True))

    @property
    def fault(self) -> str | None:
        """Why WhatsApp would refuse it."""
        around = _BLANK.split(self.wording)[::2]
        if len(around) == 1:
            return None
        if not (re.search(r"\w", around[0]) and re.search(r"\w", around[-1]) and all(map(str.strip, around))):
            return "a blank is first, last or next to another"
        words = sum(not _BLANK.search(word) for word in self.wording.split())
        return "it has too few words for its blanks" if words < 2 * len(around) - 1 else None

    def variables(self, text: str, tag: str) -> dict[str, str] | None:
        """Those that make it say exactly `text`. None if there are none that Twilio would take."""
        found = self._pattern.fullmatch(text) if len(text) <= MAX_BODY_CHARS else None
        if found is None or any(map(_NOT_IN_A_VALUE.search, found.groups())):
            return None
        return _numbered([*found.groups(), tag])

    def content(self) -> dict[str, Any]:
        """The body of a request to Twilio's Content API."""
        if len(self.buttons) <= MAX_BUTTONS:
            actions = [{"title": title, "id": id_} for title, id_ in self.buttons]
            types: dict[str, Any] = {"twilio/quick-reply": {"body": self.body, "actions": actions}}
        else:
            items = [{"item": title, "id": id_, "description": title} for title, id_ in self.buttons]
            types = {"twilio/list-picker": {"body": self.body, "button": self.list_label, "items": items}}
        return {
            "friendly_name": f"recap_{re.sub('[.-]', '_', self.key).lower()}",
            "language": WHATSAPP_CODES.get(self.language, self.language.replace("-", "_")),
            "variables": _numbered([*(SAMPLES.get(blank, "...") for blank in self._blanks), SAMPLE_TAG]),
            "types": types,
        }

    @cached_property
    def _blanks(self) -> list[str]:
        return list(dict.fromkeys(_BLANK.findall(self.wording)))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """A blank that comes twice must hold the same both times."""
        first, *rest = _BLANK.split(self.wording)
        pattern = re.escape(first)
        for blank, after in zip(rest[::2], rest[1::2], strict=True):
            pattern += (f"(?P={blank})" if f"(?P<{blank}>" in pattern else f"(?P<{blank}>.+?)") + re.escape(after)
        return re.compile(pattern)


class _Blank(str):
    def __format__(self, _: str) -> str:
        """The wording may format it as a number."""
        return "{{" + self + "}}"


def templates(context: Context, language: str) -> Iterator[Template]:
    return (template for template in worded(context, language) if not template.fault)


def worded(context: Context, language: str) -> Iterator[Template]:
    """Each question alone, and after the words that usually lead up to it."""

    def words(key: str) -> str:
        return context.words(language, key, **{name: _Blank(name) for name in SAMPLES})

    def template(name: str, question: Question, *lead: str, needs_approval: bool = False, plan: str = "") -> Template:
        wording = f"{' '.join(words(f'lead.{key}') for key in lead)}\n{words(f'{plan}ask.{question}')}".lstrip()
        titles = tuple(words(f"{plan}buttons.{question}").split("|"))
        return Template(language, name, question, wording, titles, words("buttons.list"), needs_approval)

    yield template("welcome", Question.CONSENT, needs_approval=True)
    yield template("prompt", Question.DANGER, "prompt", needs_approval=True)
    yield template("reminder", Question.DANGER, "reminder", needs_approval=True)
    for question in BUILT_IN:
        if question not in MEASUREMENTS and question is not Question.CONSENT:
            yield template(question, question)
    yield template("danger_after_consent", Question.DANGER, "thanks")
    yield template("breathlessness_after_reading", Question.BREATHLESSNESS, "oxygen_and_pulse", "how_to_change")
    yield template("breathlessness_after_oxygen", Question.BREATHLESSNESS, "oxygen", "how_to_change")
    yield template("aches_after_temperature", Question.ACHES, "temperature")
    plan = "usually_confused."
    yield template("prompt_usually_confused", Question.DANGER, "prompt", needs_approval=True, plan=plan)
    yield template("reminder_usually_confused", Question.DANGER, "reminder", needs_approval=True, plan=plan)
    yield template("danger_usually_confused", Question.DANGER, plan=plan)
    yield template("alertness_usually_confused", Question.ALERTNESS, plan=plan)


def _variable(number: int) -> str:
    return "{{" + str(number) + "}}"


def _numbered(values: list[str]) -> dict[str, str]:
    return {str(number): value for number, value in enumerate(values, 1)}
