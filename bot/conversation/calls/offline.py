"""What a call says when the database is down. The address that Twilio posts to says what we had asked."""

from bot.conversation.calls import keys as keypad
from bot.conversation.check_in.questions import NUMBERED, OWN, Question
from bot.conversation.context import Context
from bot.conversation.offline import OfflineAnswer
from bot.conversation.state import Call, Expects
from scoring.answers import RANGES, Answers, Level
from scoring.rules import rule_reasons


def asked(call: Call) -> str | None:
    """The name of the answer that the next keys will give."""
    if call.expects is Expects.CHECK:
        return Question.DANGER
    return {Expects.NUMBER: call.measure, Expects.ANSWER: call.asked}.get(call.expects)


def answer(name: str | None, keys: str, language: str, context: Context) -> OfflineAnswer:
    """We can ask nothing more, so a low reading is taken to stand."""
    given: Answers | None = None
    if name in RANGES:
        given = keypad.reading(name, keys)
    elif name in (Question.DANGER, *NUMBERED):
        question, own = Question(str(name)), dict(zip(OWN, context.protocol.questions, strict=False))
        reply = keypad.answer(question, keys, own.get(question))
        given = reply.answers if reply else None
    levels = {reason.level for reason in rule_reasons(given or Answers(), context.protocol, repeat_overdue=True)}
    advice = ("advice.emergency", "call.again", "advice.emergency")
    keys_to_say = advice if Level.EMERGENCY in levels else ("call.fault", "advice.safety")
    text = "\n".join(context.on_a_call.words(language, key) for key in keys_to_say)
    return OfflineAnswer(text, keypad.asks_for_a_person(keys) or any(level.urgent for level in levels))
