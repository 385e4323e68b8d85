"""An invented patient's stay under a protocol, through the same turns as a real one. Nothing is stored or sent."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

from bot.conversation.check_in.questions import Question
from bot.conversation.context import Context
from bot.conversation.events import Concern, Say, TurnResult
from bot.conversation.incoming import IncomingMessage
from bot.conversation.page import link
from bot.conversation.prompting import prompt
from bot.conversation.state import Channel, Household, Patient, Status
from bot.conversation.turn import turn
from bot.conversation.window_end import end_window
from scheduler.window import end_of, last_day, moment, next_prompt
from scoring.answers import Profile, Sex

NAME, AGE = "Mary", 45
WELL = {
    Question.CONSENT: "Yes",
    Question.DANGER: "No",
    Question.OXIMETER: "98 72",
    Question.TEMPERATURE: "38.2",
    Question.BREATHING_RATE: "16",
    Question.EXERTION: "98",
}
UNWELL = WELL | {Question.FEVER: "2"}

Line = tuple[str | None, str]
"""Who says it, or None for a caption, and the words."""


def conversation(context: Context, today: date) -> Iterator[Line]:
    """Her welcome, a day on which she is unwell, and her last day."""
    stay, days = _Stay(context, today), context.protocol.window.days
    yield None, f"Day 1. {NAME} is {AGE}, has COVID-19 and has an oximeter. She is well."
    yield from stay.check_in(1, is_well=True)
    yield None, "Day 2. She has a fever, and gives the worst answer to each of the service's own questions."
    yield from stay.check_in(2, is_well=False)
    yield None, f"Day {days}, her last. She is well again."
    yield from stay.check_in(days, is_well=True)
    yield None, "The next morning."
    yield from stay.end()


class _Stay:
    def __init__(self, context: Context, onset: date) -> None:
        window, zone = context.protocol.window, context.zone
        ends_at = end_of(last_day(onset, window.days), zone)
        profile = Profile(AGE, Sex.FEMALE, hypertension=False, has_oximeter=True)
        patient = Patient(
            1, NAME, onset.year - AGE, "en", zone, Channel.SMS, window.times, ends_at, profile, Status.INVITED
        )
        self._context, self._onset, self._home = context, onset, Household(1, (patient,))
        self._now = datetime.min.replace(tzinfo=zone)

    @property
    def _patient(self) -> Patient:
        return self._home.patients[0]

    def check_in(self, day: int, *, is_well: bool) -> Iterator[Line]:
        patient, context = self._patient, self._context
        first = moment(last_day(self._onset, day), patient.prompt_times[0], patient.zone)
        self._now = max(first, self._now + timedelta(minutes=context.protocol.minutes.silence))
        patient.alert = None  # Staff have dealt with it.
        if patient.status is Status.ACTIVE:
            patient.next_prompt_at = next_prompt(self._now, context.times_for(patient, self._now), patient.zone)
        yield from self._shown(prompt(self._home, patient.id, self._now, context))
        for _ in Question:  # No check-in asks more.
            if (question := self._patient.memory.awaiting) is None:
                return
            self._now += timedelta(minutes=1)
            text = self._reply(question, is_well=is_well)
            yield NAME, text
            yield from self._shown(turn(self._home, IncomingMessage(text), self._now, context))

    def end(self) -> Iterator[Line]:
        patient = self._patient
        return self._shown(end_window(self._home, patient.id, patient.ends_at, self._context, has_alert=False))

    def _reply(self, question: Question, *, is_well: bool) -> str:
        if own := self._patient.own_question(question):
            return str((min if is_well else max)(own.answers(), key=lambda answer: answer.level.rank).number)
        return (WELL if is_well else UNWELL).get(question, "1")

    def _shown(self, result: TurnResult) -> Iterator[Line]:
        had_alert, self._home = self._patient.alert, result.home
        for event in result.events:
            if isinstance(event, Say):
                yield "Service", link.MARK.sub("(a link)", event.text)
            elif isinstance(event, Concern):
                how = "added" if had_alert and not event.page_for else event.attention
                yield f"Staff ({how})", "; ".join(reason.text for reason in event.reasons)
