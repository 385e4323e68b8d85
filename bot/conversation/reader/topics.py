"""Recognises the everyday messages that have a proper answer."""

from bot.conversation.check_in.questions import Question
from bot.conversation.reader.danger import is_of_a_person
from bot.conversation.reader.doubts import Doubts
from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.patterns import Hit
from bot.conversation.reader.reply import Topic

BORROWS_A_SIGN = frozenset({Topic.DIED, Topic.AMBULANCE_COMING, Topic.IN_HOSPITAL, Topic.EXPLAIN})
"""Their own words are no sign: "died", "ambulance", "confused". Any sign beside them stands."""

NEWS = frozenset({Topic.DIED, Topic.AMBULANCE_COMING, Topic.IN_HOSPITAL, Topic.NEW_NUMBER, Topic.BROKEN_OXIMETER})
"""These say that something has happened, so they do not count in a question or of long ago."""


def find_topics(question: Question | None, message: ParsedText, doubts: Doubts) -> dict[Topic, list[Hit]]:
    """Each topic that the message raises, with its phrases, the weightiest first."""
    found: dict[Topic, list[Hit]] = {}
    for hit in message.in_table("topic"):
        topic = Topic(hit.pattern.name)
        if not message.denies(hit) and _counts(topic, hit, question, message, doubts):
            found.setdefault(topic, []).append(hit)
    if question in (Question.OXIMETER, Question.EXERTION) and (broken := message.hits("device.broken")):
        found.setdefault(Topic.BROKEN_OXIMETER, broken)
    if Topic.AMBULANCE_COMING in found:
        found[Topic.AMBULANCE_COMING] += message.hits("context.called")
    return {topic: found[topic] for topic in Topic if topic in found} if found else found


def _counts(topic: Topic, hit: Hit, question: Question | None, message: ParsedText, doubts: Doubts) -> bool:
    if topic in NEWS and (doubts.covering(doubts.supposed, hit) or doubts.covering(doubts.long_ago, hit)):
        return False
    if topic is Topic.AMBULANCE_COMING:
        return message.places("context.not_coming").isdisjoint(hit.at)
    if topic is Topic.DIED:
        unsure = message.hits("context.not_their_death") or hit.at[-1] in message.words_of("context.harmless")
        return not unsure and is_of_a_person(message, hit)
    return topic is not Topic.MILD_SYMPTOM or question is None
