"""A message from a phone that is nobody's on the ward."""

from bot.conversation.check_in.concerns import raise_unnamed
from bot.conversation.draft import Draft
from bot.conversation.events import AlertKind
from bot.conversation.reader.reply import Intent, Reply
from scoring.rules import rule_reasons


def answer_stranger(draft: Draft, reply: Reply) -> bool:
    """Answer someone who is not on the ward, disclosing nothing. True if they are in danger."""
    # Nobody will ask a stranger to repeat a low reading.
    reasons = rule_reasons(reply.answers, draft.protocol, repeat_overdue=True)
    if advice := raise_unnamed(draft, reasons):
        draft.say(None, *advice, urgent=True)
    elif draft.home.staff_reply:
        draft.say(None, draft.home.staff_reply)
    elif not reply.courtesy:
        draft.item(AlertKind.HELP if reply.intent is Intent.HELP else AlertKind.STRANGER, None)
        draft.say(None, draft.words(None, "advice.stranger"), draft.words(None, "advice.safety"))
    return bool(advice)
