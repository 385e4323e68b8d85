"""A service's own questions, as its protocol file gives them. An answer can raise a level, and never lower one."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from scoring.answers import Level, OwnAnswer
from scoring.section import Section

MOST_QUESTIONS, MOST_OPTIONS = 5, 6


def _one_line(text: str) -> str:
    text = " ".join(text.split())
    if not any(map(str.isalnum, text)):
        raise ValueError("is empty")
    if any(unicodedata.category(character) == "Cc" for character in text):
        raise ValueError("has a control character")
    if re.search(r"{\w+}", text):
        raise ValueError("has a {blank}, and those are filled in only in our own messages")
    return text


def _no_count(text: str) -> str:
    """Patients answer with the number of a line. To "How many cups?", a 1 would be filed as the first option."""
    if re.search(r"\bhow many\b|\b(out of|\d+ to) (\d+|ten)\b", text, re.IGNORECASE):
        raise ValueError('asks for a number, which would be taken for an option\'s. Ask "Are you drinking as usual?"')
    return text


def _no_digits(text: str) -> str:
    if any(map(str.isdigit, text)):
        raise ValueError("has a number, which a patient could send in place of the option's own. Use words alone")
    return text


def _plain_name(name: str) -> str:
    if not (name.isascii() and name.isidentifier() and name.islower()):
        raise ValueError('must be lower-case letters, digits and _, such as "eating"')
    return name


def _require_different(what: str, texts: Iterable[str]) -> None:
    folded = [text.casefold() for text in texts]
    if twice := next((text for text in folded if folded.count(text) > 1), None):
        raise ValueError(f'has two {what} "{twice}"')


_AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
Wording = Annotated[str, Field(max_length=160), AfterValidator(_one_line), AfterValidator(_no_count)]
ShortWording = Annotated[str, Field(max_length=60), AfterValidator(_one_line), AfterValidator(_no_digits)]


class When(StrEnum):
    ALWAYS = "always"
    DAILY = "daily"
    UNWELL = "unwell"


class Option(Section):
    text: ShortWording
    level: Annotated[Level, _AnyCase] = Level.GREEN
    """Green leaves the level as the other answers make it."""
    reason: Annotated[str, Field(max_length=80), AfterValidator(_one_line)] | None = None

    @model_validator(mode="after")
    def _says_why(self) -> Self:
        if self.level is not Level.GREEN and not self.reason:
            raise ValueError(f"is {self.level}, so it needs a reason to show to staff")
        if self.level is Level.GREEN and self.reason:
            raise ValueError("has a reason, so it needs a level: amber, red or emergency")
        return self


class Translation(Section):
    ask: Wording
    options: tuple[ShortWording, ...]


class OwnQuestion(Section):
    name: Annotated[str, Field(max_length=24), AfterValidator(_plain_name)]
    ask: Wording
    when: Annotated[When, _AnyCase] = When.ALWAYS
    options: tuple[Option, ...]
    translations: dict[str, Translation] = Field(default_factory=dict)
    """By language code."""

    @field_validator("options", mode="before")
    @classmethod
    def _bare_words_raise_nothing(cls, options: object) -> object:
        if not isinstance(options, list | tuple):
            return options
        return [{"text": option} if isinstance(option, str) else option for option in options]

    @field_validator("options")
    @classmethod
    def _a_real_choice(cls, options: tuple[Option, ...]) -> tuple[Option, ...]:
        if not 2 <= len(options) <= MOST_OPTIONS:
            raise ValueError(f"must list from 2 to {MOST_OPTIONS} options")
        if all(option.level is not Level.GREEN for option in options):
            raise ValueError("needs one option with no level, or every patient would be raised")
        _require_different("options that say", (option.text for option in options))
        return options

    @model_validator(mode="after")
    def _translated_whole(self) -> Self:
        for code, translation in self.translations.items():
            if len(translation.options) != len(self.options):
                raise ValueError(f"translations.{code}.options must list all {len(self.options)} options, in order")
            _require_different(f"options in {code} that say", translation.options)
        return self

    def answers(self) -> tuple[OwnAnswer, ...]:
        """One for each option."""
        return tuple(
            OwnAnswer(self.name, self.ask, number, option.text, option.level, option.reason)
            for number, option in enumerate(self.options, 1)
        )

    def answer(self, chosen: int | str) -> OwnAnswer | None:
        """By an option's number, or by its English words."""
        wanted = chosen.casefold() if isinstance(chosen, str) else chosen
        return next((each for each in self.answers() if wanted in (each.number, each.text.casefold())), None)

    def worded(self, codes: Iterable[str]) -> Translation:
        """In the first of these languages that it has, or else in English."""
        english = Translation.model_construct(ask=self.ask, options=tuple(option.text for option in self.options))
        return next((self.translations[code] for code in codes if code in self.translations), english)


def _few_and_distinct(questions: tuple[OwnQuestion, ...]) -> tuple[OwnQuestion, ...]:
    if len(questions) > MOST_QUESTIONS:
        raise ValueError(f"can have at most {MOST_QUESTIONS}, as an ill patient has to answer them all")
    _require_different("questions named", (question.name for question in questions))
    return questions


OwnQuestions = Annotated[tuple[OwnQuestion, ...], AfterValidator(_few_and_distinct)]
