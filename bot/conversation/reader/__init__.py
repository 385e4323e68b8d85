"""Reads one message as a reply to a question. See docs/replies.md."""

from functools import lru_cache
from typing import Any

from bot.conversation.check_in.questions import Question
from bot.conversation.reader.choices import consents, mild_words, numbered_option, worded_option, yes_to_danger
from bot.conversation.reader.danger import Listener
from bot.conversation.reader.intents import find_intent, has_no_device, is_correction
from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.reactions import after_reaction
from bot.conversation.reader.readings import find_readings
from bot.conversation.reader.reply import Correction, Intent, Reply
from bot.conversation.reader.spelling import dictionary
from bot.conversation.reader.vocabulary import load
from bot.languages import ENGLISH, LANGUAGES, language_for
from scoring.answers import SCALES, Answers, DangerSign, Level, Scale
from scoring.rules import SYMPTOMS

__all__ = ["read", "warm_up"]

SAME_AS_WORST = {"fatigue": DangerSign.HARD_TO_WAKE, "alertness": DangerSign.CONFUSION}
"""The danger signs that are a question's own worst option."""

CAN_BE_EMERGENCY = (Question.DANGER, Question.BREATHLESSNESS, Question.FATIGUE, Question.TREND, Question.ALERTNESS)
"""An answer to one of these that we cannot read may be its worst."""

ABOUT_BREATHING = (Question.BREATHLESSNESS, Question.TREND)

LONGEST_REMEMBERED = 8
"""Most replies are a few characters long and the same as someone else's."""


def read(question: Question | None, text: str, language: str = ENGLISH) -> Reply:
    """What this text says, as a reply to the open question or, with None, out of the blue."""
    return (_remembered if len(text) <= LONGEST_REMEMBERED else _read)(question, text, language)


def warm_up() -> None:
    """Loads every vocabulary and dictionary now, so that no patient waits for them."""
    for code in LANGUAGES:
        dictionary(code)
        read(Question.OXIMETER, "ninety six, noventa y seis", code)


def _read(question: Question | None, text: str, language: str) -> Reply:
    own_words = after_reaction(text)
    if own_words is not None and not any(map(str.isalnum, own_words)):
        return Reply(intent=Intent.REACTION)
    message = ParsedText(own_words or text, load(language_for(language).heard_codes))
    listener = Listener(message, mild_words(question, message) if question and question in ABOUT_BREATHING else set())
    signs = listener.signs
    correction = is_correction(question, message)
    found: dict[str, Any] = {}
    consent = consents(message) if question is Question.CONSENT else None
    if question is Question.DANGER:
        found["danger"] = True if signs else yes_to_danger(message, names_a_sign=listener.doubts_a_no())
    elif question in SCALES:
        found[question.answer] = _option(question.answer, message, listener)
    readings = find_readings(question, message)
    found.update(readings.values)
    answers = Answers(signs=signs, **found)
    answered = consent is not None or bool(answers.given())
    in_danger = answered and Reply(answers).danger
    intent = None if in_danger else find_intent(question, message, answered)
    if intent in (Intent.STOP, Intent.WRONG_NUMBER) or (in_danger and consent is False):
        consent = None
    unread = _is_unread(message) or readings.doubtful or (not intent and listener.hears_distress())
    unsettled = question in CAN_BE_EMERGENCY and not (answered or intent) and _is_unknown_statement(message)
    return Reply(
        answers,
        consent=consent,
        intent=intent,
        correction=Correction() if correction else None,
        unlabelled_pair=readings.unlabelled_pair,
        no_device=intent is Intent.SKIP and has_no_device(message),
        courtesy=not (answered or intent or correction or unread) and _is_courtesy(message),
        unread=unread,
        worrying=unread and not in_danger and (unsettled or readings.alarming or listener.is_worrying()),
    )


_remembered = lru_cache(maxsize=8192)(_read)


def _option(scale: str, message: ParsedText, listener: Listener) -> Scale | None:
    signs = listener.signs
    if scale in SAME_AS_WORST and SAME_AS_WORST[scale] in signs:
        return list(SCALES[scale])[-1]
    if message.hits("option.query") or message.hits("answer.wavering"):
        return None
    worded = worded_option(scale, message)
    if worded and not worded.rank and scale in CAN_BE_EMERGENCY and listener.doubts_a_no():
        worded = None
    numbered = numbered_option(scale, message)
    option = max(filter(None, (worded, numbered)), key=lambda option: option.rank, default=None)
    if option and signs:
        # Words about a danger sign are not about this question, unless its own worst option is that sign.
        reason = SYMPTOMS.get(option)
        return option if reason and reason.level is Level.EMERGENCY else None
    return option


def _is_unread(message: ParsedText) -> bool:
    for tag in ("talk.courtesy", "talk.hedge", "context.well"):
        message.account_for(hit for hit in message.hits(tag) if not message.denies(hit))
    symptoms = message.sets["SYMPTOM"]
    message.understood.update(
        at for at, word in enumerate(message.words) if word in symptoms and message.negator_of(at) is not None
    )
    return bool(message.leftover("FILLER") or message.hits("talk.concern") or message.hits("answer.wavering"))


def _is_unknown_statement(message: ParsedText) -> bool:
    return bool(message.hits("answer.wavering") or (message.leftover("FILLER") and not message.hits("answer.unsure")))


def _is_courtesy(message: ParsedText) -> bool:
    plain_answer = message.hits("answer.yes") or message.hits("answer.no")
    polite = message.hits("talk.courtesy") or message.hits("context.well")
    return bool(polite) and not plain_answer and not message.values
