"""Reads what the sender asks us to do."""

from bot.conversation.check_in.questions import MEASUREMENTS, Question
from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.reply import Intent
from scoring.answers import SCALES


def find_intent(question: Question | None, message: ParsedText, answered: bool) -> Intent | None:
    for intent in (Intent.WRONG_NUMBER, Intent.STOP, Intent.HELP, Intent.START):
        if message.take(f"intent.{intent}"):
            return intent
    if answered:
        return None
    if message.take("intent.skip"):
        return Intent.SKIP
    if question in MEASUREMENTS and message.take("device.missing") + message.take("device.unusable"):
        return Intent.SKIP
    if question in (Question.EXERTION, Question.BREATHING_RATE) and message.take("device.declined"):
        return Intent.SKIP
    if message.take("intent.check_in") or (question is None and message.take("intent.unwell")):
        return Intent.CHECK_IN
    # Left unread, so that a person hears of it even if the check-in is never answered.
    if question is None and any(not message.denies(hit) for hit in message.hits("intent.breathless")):
        return Intent.CHECK_IN
    return None


def has_no_device(message: ParsedText) -> bool:
    return bool(message.hits("device.missing")) and not message.hits("device.unusable")


def is_correction(question: Question | None, message: ParsedText) -> bool:
    """Whether this replaces an earlier message. "1 sorry I mean 2" corrects only itself."""
    text = message.text.strip()
    starred = text.startswith("*") != text.endswith("*") and text.count("*") < 3
    said = message.take("intent.correction") + message.take("number.withdrawn")
    if starred or not said:
        return starred
    turn = min(hit.at[-1] for hit in said)
    yes_or_no = {at for at, word in enumerate(message.words) if word in message.sets["YES_OR_NO"]}
    numbers = message.values.keys() | message.places("option.first")
    options = {at for option in SCALES.get(question or "", ()) for at in message.places(f"{question}.{option}")}
    answered_twice = any(
        min(answers) < turn <= max(answers) and len(answers) > 1
        for answers in (yes_or_no, numbers | options)
        if answers
    )
    withdrawn_only = not message.hits("intent.correction")
    return withdrawn_only or not answered_twice or bool(message.hits("intent.sent_before"))
