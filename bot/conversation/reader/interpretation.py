"""Puts together all that one message says: its signs, answers, readings, requests and topic."""

from typing import Any

from bot.conversation.check_in.questions import Question
from bot.conversation.reader.choices import consents, mild_words, numbered_option, worded_option, yes_to_danger
from bot.conversation.reader.corrections import is_correction, taken_back, with_pairs_apart, withdrawn_places
from bot.conversation.reader.danger import Listener
from bot.conversation.reader.doubts import Doubts
from bot.conversation.reader.intents import find_intent, has_no_device
from bot.conversation.reader.own_options import Offered, chosen
from bot.conversation.reader.plain.lexicon import lexicon
from bot.conversation.reader.plain.replies import Translated, translate
from bot.conversation.reader.plain.signs import hear
from bot.conversation.reader.reactions import after_reaction
from bot.conversation.reader.readings import find_readings
from bot.conversation.reader.reply import Correction, Intent, Reply, Topic
from bot.conversation.reader.scripts import has_unknown_script, is_unknown_language
from bot.conversation.reader.topics import BORROWS_A_SIGN, find_topics
from bot.conversation.reader.vocabulary import load
from bot.languages import language_for, primary_code
from bot.languages.letters import visible
from scoring.answers import SCALES, Answers, DangerSign, Level, Scale
from scoring.rules import SYMPTOMS

SAME_AS_WORST = {"fatigue": DangerSign.HARD_TO_WAKE, "alertness": DangerSign.CONFUSION}
"""The danger signs that are a question's own worst option."""

CAN_BE_EMERGENCY = (Question.DANGER, Question.BREATHLESSNESS, Question.FATIGUE, Question.TREND, Question.ALERTNESS)
"""An answer to one of these that we cannot read may be its worst."""

ABOUT_BREATHING = (Question.BREATHLESSNESS, Question.TREND)


class Interpretation:
    """The reply, with the workings that `explain` shows."""

    def __init__(self, question: Question | None, text: str, language: str, offered: tuple[Offered, ...] = ()) -> None:
        own_words = after_reaction(text)
        text = visible(text if own_words is None else own_words).strip()
        self._question, self._offered, self._typed = question, offered, text
        self._unknown_language = is_unknown_language(language)
        own = language_for(language)
        code, vocabulary = own.code, load(own.heard_codes)
        has_patterns = primary_code(code) in vocabulary.codes
        if has_patterns or not lexicon(code):
            said = Translated(text, text, foreign=False)
        else:
            said = translate(question, text, code, vocabulary.speller.knows)
        self._foreign = said.foreign or has_unknown_script(said.english, language)
        self.message = message = with_pairs_apart(said.english, vocabulary)
        self._doubts = Doubts(message)
        self._topics = find_topics(question, message, self._doubts)
        answering = mild_words(question, message) if question and question in ABOUT_BREATHING else set()
        everyday = [hit for topic, hits in self._topics.items() if topic in BORROWS_A_SIGN for hit in hits]
        self.listener = Listener(message, self._doubts, answering, everyday, asked=question is Question.DANGER)
        # A language's patterns can tell a denial or another meaning, so they outweigh its plain phrases.
        weighed = self.listener.judged() if has_patterns else set()
        self.phrases = [
            heard
            for heard in hear(said.rest, vocabulary, code, asked=question is Question.DANGER)
            if not (has_patterns and heard.is_own and (heard.doubt or heard.sign in weighed))
        ]
        for heard in self.phrases:
            self.listener.add(heard.sign, stated=heard.doubt is None)
        only_a_reaction = own_words is not None and not any(map(str.isalnum, own_words))
        self.reply = Reply(intent=Intent.REACTION) if only_a_reaction else self._reply()

    def _reply(self) -> Reply:
        question, message, listener = self._question, self.message, self.listener
        withdrawn = withdrawn_places(message)
        corrects = is_correction(question, message, withdrawn)
        first = corrects and bool(message.hits("number.first"))
        for hits in self._topics.values():
            message.account_for(hits + message.hits("talk.aside"))
        consent = consents(message) if question is Question.CONSENT else None
        found = self._choice(withdrawn)
        readings = find_readings(question, message, self._doubts, withdrawn, corrects=corrects, first=first)
        found.update(readings.values)
        answers = Answers(signs=listener.stated, **found)
        answered = consent is not None or bool(answers.given())
        in_danger = answered and Reply(answers).danger
        intent = None if in_danger else find_intent(question, message, self._topics, answered)
        topic = self._topic(intent, answered or corrects)
        if intent in (Intent.STOP, Intent.WRONG_NUMBER) or topic is Topic.MAYBE_WRONG_NUMBER:
            consent = None
        if in_danger and consent is False:
            consent = None
        unread = self._is_unread() or self._foreign or readings.doubtful or (not intent and listener.hears_distress())
        foreign = self._foreign or (self._unknown_language and unread)
        named = in_danger or bool(listener.possible) or intent is Intent.URGENT
        said_something = bool(answered or intent or topic or corrects)
        courtesy = not (said_something or unread or listener.possible) and self._is_courtesy()
        can_be_urgent = question in CAN_BE_EMERGENCY or any(each.answer.level.urgent for each in self._offered)
        unsettled = can_be_urgent and bool(message.words) and not (said_something or courtesy)
        return Reply(
            answers,
            possible_signs=listener.possible,
            worrying=unread and not named and (foreign or readings.alarming or listener.is_worrying()),
            unsettled=unsettled,
            loose_oxygen=readings.loose_oxygen,
            oxygen_choices=readings.oxygen_choices,
            consent=consent,
            intent=intent,
            topic=topic,
            correction=Correction(taken_back(message, withdrawn), readings.unnamed, first) if corrects else None,
            about_other=bool(message.hits("talk.about_other")),
            unlabelled_pair=readings.unlabelled_pair,
            no_device=intent is Intent.SKIP and has_no_device(message),
            courtesy=courtesy,
            unwell=intent is Intent.CHECK_IN and not message.hits("intent.check_in"),
            unread=unread,
        )

    def _choice(self, withdrawn: set[int]) -> dict[str, Any]:
        """The answer to a question that offers a yes or no, or options."""
        question, listener = self._question, self.listener
        if question is Question.DANGER:
            return {
                "danger": bool(listener.stated) or yes_to_danger(self.message, self._doubts, listener.doubts_a_no())
            }
        if question and question in SCALES:
            return {question.answer: self._option(question.answer, withdrawn)}
        if self._offered and (answer := chosen(self._offered, self._typed, self.message, withdrawn)):
            return {"own": (answer,)}
        return {}

    def _option(self, scale: str, withdrawn: set[int]) -> Scale | None:
        message, signs = self.message, self.listener.stated
        if scale in SAME_AS_WORST and SAME_AS_WORST[scale] in signs:
            return list(SCALES[scale])[-1]
        if message.hits("option.query") or message.hits("answer.wavering"):
            return None
        worded = None if self._topics.keys() & BORROWS_A_SIGN else worded_option(scale, message)
        if worded and not worded.rank and scale in CAN_BE_EMERGENCY and self.listener.doubts_a_no():
            worded = None
        numbered = numbered_option(scale, message, withdrawn)
        option = max(filter(None, (worded, numbered)), key=lambda option: option.rank, default=None)
        if option and option.rank and scale == Question.BREATHLESSNESS:
            message.account_for(message.hits("intent.breathless"))
        if option and signs:
            # Words about a danger sign are not about this question, unless its own worst option is that sign.
            reason = SYMPTOMS.get(option)
            return option if reason and reason.level is Level.EMERGENCY else None
        return option

    def _topic(self, intent: Intent | None, gives_an_answer: bool) -> Topic | None:
        topics = set(self._topics)
        if intent is not Intent.WRONG_NUMBER and self.message.take("intent.wrong_number"):
            topics.add(Topic.MAYBE_WRONG_NUMBER)
        if intent is Intent.WRONG_NUMBER or (gives_an_answer and self.message.values):
            # Beside a reading, "wrong number" is about the reading.
            topics.discard(Topic.MAYBE_WRONG_NUMBER)
        if topics and DangerSign.HARD_TO_WAKE in self.listener.stated + self.listener.possible:
            topics.discard(Topic.RUNNING_LATE)
        if gives_an_answer:
            topics -= {Topic.RUNNING_LATE, Topic.MY_READINGS}
        return next((topic for topic in Topic if topic in topics), None) if topics else None

    def _is_unread(self) -> bool:
        message = self.message
        for tag in ("talk.courtesy", "talk.hedge", "context.well"):
            message.account_for(hit for hit in message.hits(tag) if not message.denies(hit))
        symptoms = message.sets["SYMPTOM"]
        message.understood.update(
            at for at, word in enumerate(message.words) if word in symptoms and message.negator_of(at) is not None
        )
        # In another language, what looks like a slip in an English word is more likely a word of its own.
        guessed = self._unknown_language and message.repaired
        return bool(
            message.leftover("FILLER") or message.hits("talk.concern") or message.hits("answer.wavering") or guessed
        )

    def _is_courtesy(self) -> bool:
        message = self.message
        plain_answer = message.hits("answer.yes") or message.hits("answer.no")
        polite = message.hits("talk.courtesy") or message.hits("context.well")
        return bool(polite) and not plain_answer and not message.values
