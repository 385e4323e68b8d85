import pytest

from bot.conversation.check_in.questions import Question
from bot.conversation.reader import read
from bot.conversation.reader.reply import Intent, Topic

UNDERSTOOD = {
    Topic.RUNNING_LATE: [
        "I will be late with my reading today",
        "running late sorry",
        "will do it later",
        "I'll send my readings in an hour",
        "give me 10 minutes",
        "will do it when I get home",
        "busy at the moment",
    ],
    Topic.WHO_IS_THIS: [
        "Who is this? Is it a scam?",
        "who are you",
        "how did you get my number?",
        "is this genuine",
        "why are you texting me",
    ],
    Topic.MY_READINGS: ["what were my readings?", "what was my oxygen yesterday", "can you send me my last readings"],
    Topic.NEW_NUMBER: ["I have a new number", "this is my new number", "I've changed my phone number"],
    Topic.BROKEN_OXIMETER: [
        "my oximeter is broken",
        "the oximeter wont turn on",
        "the machine has stopped working",
        "oximeter battery is flat",
    ],
    Topic.IN_HOSPITAL: [
        "I am in hospital",
        "mum has been admitted",
        "he was taken to hospital last night",
        "in A&E now",
    ],
    Topic.AMBULANCE_COMING: [
        "ambulance is on its way",
        "the ambulance is here",
        "paramedics are with him now",
        "rang 999, ambulance coming",
        "they are sending an ambulance",
    ],
    Topic.DIED: [
        "my husband died this morning",
        "Mum passed away last night",
        "sadly he has died",
        "she has just died",
    ],
    Topic.EXPLAIN: [
        "sorry I'm confused, which one is oxygen",
        "what do you mean",
        "I don't understand the question",
        "how do I use the oximeter",
        "what is spo2?",
    ],
    Topic.MILD_SYMPTOM: ["a bit tired", "just a slight headache", "got a runny nose", "bit of a cough today"],
}
SPANISH = {
    Topic.RUNNING_LATE: "lo mando más tarde",
    Topic.WHO_IS_THIS: "¿Quién es? ¿Es una estafa?",
    Topic.MY_READINGS: "¿cuáles fueron mis lecturas?",
    Topic.NEW_NUMBER: "tengo un número nuevo",
    Topic.BROKEN_OXIMETER: "el oxímetro no funciona",
    Topic.IN_HOSPITAL: "estoy en el hospital",
    Topic.AMBULANCE_COMING: "la ambulancia está en camino",
    Topic.DIED: "mi madre falleció esta mañana",
    Topic.EXPLAIN: "no entiendo la pregunta",
    Topic.MILD_SYMPTOM: "un poco cansada",
}
CASES = [(topic, text, "en") for topic, texts in UNDERSTOOD.items() for text in texts]
CASES += [(topic, text, "es") for topic, text in SPANISH.items()]


@pytest.mark.parametrize(("topic", "text", "language"), CASES)
def test_an_everyday_message_is_understood(topic, text, language):
    reply = read(None, text, language)
    assert (reply.topic, reply.intent, reply.correction) == (topic, None, None)
    assert not (reply.danger or reply.check or reply.unread or reply.courtesy)


@pytest.mark.parametrize(("topic", "text", "language"), [case for case in CASES if case[0] is not Topic.MILD_SYMPTOM])
def test_a_topic_answers_no_question(topic, text, language):
    for question in Question:
        reply = read(question, text, language)
        assert (question, reply.topic, reply.answers.given(), reply.unsettled) == (question, topic, {}, False)
        assert reply.consent is None


@pytest.mark.parametrize(("topic", "text", "language"), CASES)
def test_a_topic_hides_neither_a_danger_nor_other_words(topic, text, language):
    assert read(None, f"{text}, I cant breathe", language).danger
    assert read(None, f"{text}. The parcel is in the porch", language).unread


@pytest.mark.parametrize(
    "text",
    [
        "my cat died",
        "my dad died of this in 2020",
        "my phone died",
        "the neighbour's mother passed away",
        "I nearly died",
        "what if he died",
        "I was in hospital last year",
        "is the ambulance coming?",
        "the ambulance is not here",
        "my oximeter is not broken",
    ],
)
def test_what_only_sounds_like_news_is_no_topic(text):
    assert read(None, text).topic is None


@pytest.mark.parametrize("text", ["wrong number, I'm his wife", "not me, try her mobile", "he doesnt live here"])
def test_a_wrong_number_that_is_not_plain_is_only_a_topic(text):
    for question in (None, Question.CONSENT):
        reply = read(question, text)
        assert (reply.topic, reply.intent, reply.consent) == (Topic.MAYBE_WRONG_NUMBER, None, None)


def test_a_broken_oximeter_skips_its_question_and_is_still_reported():
    reply = read(Question.OXIMETER, "battery is dead")
    assert (reply.intent, reply.topic) == (Intent.SKIP, Topic.BROKEN_OXIMETER)


@pytest.mark.parametrize("text", ["Feeling a lot better today thanks", "much better thank you", "back to normal now"])
def test_feeling_better_is_a_courtesy(text):
    assert read(None, text).courtesy


@pytest.mark.parametrize("text", ["a bit tired", "Not tired, or only a little", "only a little", "slightly tired"])
def test_a_little_tired_is_the_mildest_option(text):
    reply = read(Question.FATIGUE, text)
    assert (reply.answers.fatigue, reply.unread, reply.topic) == ("none", False, None)
