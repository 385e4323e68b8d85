"""A turn in the making: a private copy of the household, and the events so far."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from bot.conversation import english_line, last_red, length, wording
from bot.conversation.calls.owed import in_place_of_texts
from bot.conversation.care_plan.wording import saying_so
from bot.conversation.check_in import own_questions
from bot.conversation.check_in.questions import Question
from bot.conversation.context import SELF_HARM, Context
from bot.conversation.english_line import RingNow, Safety
from bot.conversation.events import AlertKind, Concern, Event, PhoneFree, Say, TurnResult
from bot.conversation.length import Extra as Extra
from bot.conversation.state import Channel, Household, OutOfTouch, Patient, Talk
from bot.languages import ENGLISH, Medium, code_for, language_for
from scoring.answers import DangerSign, Level
from scoring.own_questions import OwnQuestion, Translation


class Draft:
    def __init__(self, home: Household, now: datetime, context: Context, *, is_late: bool = False) -> None:
        self.home = home.copy()
        self.now = now
        self.context = context
        self.protocol = context.protocol
        self.events: list[Event] = []
        self.is_on_whatsapp = False
        """We are answering a message that came that way, which a block on SMS does not stop."""
        self.is_a_reply = context.medium is not Medium.TEXT
        """What we say goes back the way that the message came. If not, it goes by the patient's own channel."""
        self.names_patient = False
        """Start with the patient's name, as we always do on a shared phone."""
        self.offers_urgent = False
        """Say how to reach a clinician now, if they are still a red who waits for us to open."""
        self._is_late = is_late
        self._had_check = home.memory.check is not None
        self._asking_nothing = False
        self._to_read: Concern | None = None
        self._told_of_reading = False

    @property
    def can_ask(self) -> bool:
        """Whether a question of ours would reach the sender while their message is still fresh."""
        return not (self._is_late or self.home.opted_out)

    @property
    def questions_wait(self) -> bool:
        check = self.home.memory.check
        return self._asking_nothing or (check is not None and check.is_waiting)

    @contextmanager
    def asking_nothing(self) -> Iterator[None]:
        self._asking_nothing = True
        yield
        self._asking_nothing = False

    def has_a_waiting_red(self, patient: Patient | None) -> bool:
        """Without a patient, anyone on the phone. A second contact is not to learn of one."""
        patients = [patient] if patient else self.home.patients
        is_red = any(each.alert and each.last_level is Level.RED and not each.second for each in patients)
        return is_red and self.context.is_closed(self.now)

    def after(self, minutes: float) -> datetime:
        return self.now + timedelta(minutes=minutes)

    def speaker(self, patient: Patient | None) -> Patient | None:
        """Whose language and time zone to use. Without a patient, the phone's."""
        return patient or self.home.speaker

    def language(self, patient: Patient | None) -> str:
        speaker = self.speaker(patient)
        return code_for(speaker.language) if speaker else ENGLISH

    def words(self, patient: Patient | None, key: str, **values: object) -> str:
        language = self.language(patient)
        text = self.words_in(language, patient, key, **values)
        # A call has one voice, in which the English would be noise.
        if isinstance(text, RingNow) and not language_for(language).is_checked and self.context.medium != Medium.CALL:
            text.line = self.words_in(ENGLISH, patient, key, **english_line.in_english(values))
            text.is_certain = key == "advice.emergency"
        return text

    def words_in(self, language: str, patient: Patient | None, key: str, **values: object) -> str:
        speaker, when = self.speaker(patient), partial(self.when, patient)
        to_second = bool(speaker and speaker.second)
        context = self._context_for(patient)
        return wording.choose(
            context, self.home, patient, self.now, language, key, values, to_second=to_second, when=when
        )

    def own_wording(self, patient: Patient, own: OwnQuestion) -> Translation:
        is_spoken = self._context_for(patient).medium is Medium.CALL
        return own_questions.worded(own, self.language(patient), is_spoken=is_spoken)

    def _context_for(self, patient: Patient | None) -> Context:
        is_rung = patient and patient.channel is Channel.VOICE and not self.is_a_reply
        return self.context.on_a_call if is_rung else self.context

    def when(self, patient: Patient | None, at: datetime) -> str:
        speaker = self.speaker(patient)
        zone = speaker.zone if speaker else self.context.zone
        local = at.astimezone(zone)
        key = {0: "today", 1: "tomorrow"}.get((local.date() - self.now.astimezone(zone).date()).days, "later")
        return self.words(patient, f"when.{key}", time=f"{local:%H:%M}", date=f"{local:%d/%m}")

    def say(
        self,
        patient: Patient | None,
        *parts: str,
        urgent: bool = False,
        question: Question | None = None,
        not_before: datetime | None = None,
        asks: bool = False,
    ) -> None:
        """`asks`: the last part is a question, as it is whenever `question` is given."""
        asks = asks or question is not None
        kept = [part for part in parts if part]
        if not kept:
            return
        if self.offers_urgent and self.has_a_waiting_red(patient):
            self.offers_urgent = False
            kept.insert(len(kept) - asks, self.words(patient, "closed.urgent"))
        if self._to_read and not self._told_of_reading:
            self._told_of_reading = True
            safety = self.words(patient, "advice.safety")
            kept = [part for part in kept if isinstance(part, Safety) or part != safety]  # It is no longer optional.
            at = len(kept) - asks
            kept[at:at] = self._about_reading(patient, self._to_read, kept, urgent=urgent)
        names = self.names_patient or self.home.shared or (patient and patient.second)
        if patient and names and f" {self.home.name(patient)}." not in kept[0]:
            kept.insert(0, self.words(patient, "lead.about"))
        # The welcome and the danger list are long whatever we leave out.
        if question not in (Question.CONSENT, Question.DANGER) and Extra in map(type, kept):
            courtesies = (self.words(patient, key) for key in length.COURTESIES)
            kept = length.trimmed(kept, self.language(patient), self.context.emergency_number, courtesies)
        text, line = english_line.joined(kept, asks=asks)
        self.events.append(Say(text, patient.id if patient else None, urgent, question, not_before, line))
        if patient and question:
            patient.memory.note_question(self.now, question)
            self.end_suspension()

    def _about_reading(self, patient: Patient | None, item: Concern, parts: list[str], *, urgent: bool) -> list[str]:
        """When a person will read their message, and whom to ring meanwhile."""
        key = "advice.passed_on" if item.kind is AlertKind.REPLY else "advice.will_read"
        # A second contact must not be able to tell that there is a page.
        sooner = urgent or (patient and not patient.second and patient.alert and patient.alert.paging)
        added: list[str] = [] if sooner else [Extra(self.words(patient, key, when=self.when(patient, item.due_at)))]
        has_number = any(isinstance(part, Safety) for part in parts)
        return added if has_number else [*added, self.words(patient, "advice.safety")]

    def unsay(self) -> None:
        self.events = [event for event in self.events if not isinstance(event, Say)]

    def join_what_we_say(self) -> None:
        """A message gets one reply, however many things it set off."""
        said = [event for event in self.events if isinstance(event, Say)]
        if len(said) > 1:
            self.unsay()
            about = said[-1].patient_id if len({say.patient_id for say in said}) == 1 or said[-1].question else None
            (text, line), urgent = length.as_one(said), any(say.urgent for say in said)
            self.events.append(replace(said[-1], text=text, urgent=urgent, patient_id=about, english_line=line))

    def suspend_questions(self) -> None:
        """Something else is about to be the last thing on the phone."""
        for patient in self.home.patients:
            patient.memory.note_question(self.now, None)

    def end_suspension(self) -> None:
        """A question of ours is now the last thing on the phone."""
        memory = self.home.memory
        memory.talk = None
        if memory.check and memory.check.due_at is None:
            memory.check = None

    def drop_danger_check(self) -> None:
        """It is settled, or overtaken by something worse. The words that began it are still for a person to read."""
        check, self.home.memory.check = self.home.memory.check, None
        if check and check.due_at:
            self_harm = DangerSign.SELF_HARM in check.signs and not check.denied
            kind, key = (AlertKind.HELP, SELF_HARM) if self_harm else (AlertKind.UNREAD, None)
            self.item(kind, self.home.patient(check.patient_id), key=key)

    def doubt_green(self, patient: Patient | None) -> None:
        """Without a patient, it could be anyone on the phone."""
        for each in [patient] if patient else self.home.patients:
            if each.level is Level.GREEN:
                each.level = None

    def free_phone(self) -> None:
        """On a shared phone, whoever was left waiting is asked again."""
        self.home.memory.focus = None
        if self.home.shared:
            parked = (patient.id for patient in self.home.patients if patient.memory.texted)
            self.events.append(PhoneFree(next(parked, None)))

    def item(
        self,
        kind: AlertKind,
        patient: Patient | None,
        *,
        key: str | None = None,
        page: bool = False,
        **values: object,
    ) -> Concern:
        """Put something on the worklist, ranked by the patient's last known level."""
        patient_id, level = (patient.id, patient.last_level) if patient else (None, None)
        level = None if level is Level.GREEN else level
        if kind is AlertKind.UNREAD and (speaker := self.speaker(patient)) and speaker.second:
            key = key or "second_wrote"  # Staff read a second contact's words even when we understood them.
        concern = self.context.item(kind, self.now, patient_id, level, key=key, page=page, **values)
        if self._had_check or self.home.memory.check:
            concern = replace(concern, was_checked=True)
        self.events.append(concern)
        return concern

    def pass_to_staff(
        self, patient: Patient | None, kind: AlertKind = AlertKind.UNREAD, *, key: str | None = None
    ) -> None:
        """A person must read this message: the clinician who wrote last, if one did. Our reply then says so."""
        if self._to_read and key is None:
            return
        if talk := self.home.memory.talk:
            self._to_read = self.tell_clinician(talk)
        else:
            self._to_read = self.item(kind if self.home.patients else AlertKind.STRANGER, patient, key=key)

    def tell_clinician(self, talk: Talk) -> Concern:
        item = self.item(AlertKind.REPLY, self.home.patient(talk.patient_id))
        self.events[-1] = item = replace(item, for_staff_id=talk.staff_id)
        return item

    def ask_for_a_person(self, patient: Patient | None, *, urgent: bool) -> list[str]:
        """Returns what to tell the sender."""
        item = self.item(AlertKind.HELP, patient, key="urgent" if urgent else None, page=urgent)
        if urgent:
            return [self.words(patient, "advice.paged"), self.words(patient, "advice.wait_for_call")]
        return [
            self.words(patient, "advice.help", when=self.when(patient, item.due_at)),
            self.words(patient, "advice.safety"),
        ]

    def lose_touch(
        self,
        patient: Patient,
        how: OutOfTouch | None,
        kind: AlertKind,
        *,
        key: str | None = None,
        **values: object,
    ) -> None:
        """We can no longer tell how this patient is. That cannot wait if they were last seen red."""
        if patient.second:
            return  # It is only their second contact whom we have lost.
        patient.out_of_touch = how
        self.doubt_green(patient)
        self.item(kind, patient, key=key, page=last_red.cannot_wait(patient, self.events), **values)

    def result(self, about: Patient | None = None) -> TurnResult:
        for patient in self.home.patients:
            last_red.remember(patient, self.events)
        left = self.events if self.is_a_reply else in_place_of_texts(self.home, self.events, self.now)
        events = tuple(saying_so(event, self.home, self.now) for event in left)
        return TurnResult(self.home, events, about.id if about else None)
