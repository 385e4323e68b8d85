"""A turn in the making: a private copy of the household, and the events so far."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.conversation.check_in.questions import Question
from bot.conversation.events import AlertKind, Concern, Event, PhoneFree, Say, TurnResult
from bot.conversation.gsm import TWO_SEGMENTS
from bot.conversation.state import Household, OutOfTouch, Patient
from bot.languages import ENGLISH, language_for, to_staff
from scheduler.waking import Waking
from scoring.answers import Level
from scoring.protocol import Protocol
from scoring.rules import Reason

WORRYING = "worrying"
# The worklist items that cannot wait for the morning.
ANY_HOUR = (AlertKind.HELP, AlertKind.SYSTEM, WORRYING)


@dataclass(frozen=True, slots=True)
class Context:
    """What is the same for every conversation in a service."""

    protocol: Protocol
    service_name: str | None
    zone: ZoneInfo
    emergency_number: str
    advice_number: str

    def words(self, language: str, key: str, **values: object) -> str:
        messages = language_for(language).wording
        service = self.service_name or messages["lead.service"]
        return messages[key].format(
            service=service, emergency=self.emergency_number, advice=self.advice_number, **values
        )

    def waking(self, zone: ZoneInfo | None = None) -> Waking:
        """The staff's waking hours, or those of a patient in another zone."""
        return Waking(self.protocol.waking_hours.start, self.protocol.waking_hours.end, zone or self.zone)

    def due_at(self, kind: str, now: datetime) -> datetime:
        """When a worklist item that nobody has dealt with starts to page."""
        minutes = self.protocol.minutes
        if kind in ANY_HOUR:
            return now + timedelta(minutes=minutes.help)
        unread = kind in (AlertKind.UNREAD, AlertKind.MEDIA, AlertKind.STRANGER)
        return self.waking().after(now, timedelta(minutes=minutes.unread if unread else minutes.worklist))

    def item(
        self,
        kind: AlertKind,
        now: datetime,
        patient_id: int | None = None,
        level: Level | None = None,
        *,
        key: str | None = None,
        page: bool = False,
        **values: object,
    ) -> Concern:
        """A concern that is not about symptoms. `key` names its wording, where a kind has more than one."""
        reason = Reason(key or kind, level or Level.AMBER, to_staff(f"item.{key or kind}", **values))
        page_for = frozenset([reason.code] if page else [])
        return Concern(kind, patient_id, level, (reason,), self.due_at(key if key == WORRYING else kind, now), page_for)


class Extra(str):
    """A part of a message that is left out if the whole would run past two segments."""


class Draft:
    def __init__(self, home: Household, now: datetime, context: Context) -> None:
        self.home = home.copy()
        self.now = now
        self.context = context
        self.protocol = context.protocol
        self.events: list[Event] = []
        self._unread: Concern | None = None

    def after(self, minutes: float) -> datetime:
        return self.now + timedelta(minutes=minutes)

    def speaker(self, patient: Patient | None) -> Patient | None:
        """Whose language and time zone to use. Without a patient, the first on the phone."""
        return patient or next(iter(self.home.patients), None)

    def language(self, patient: Patient | None) -> str:
        speaker = self.speaker(patient)
        return speaker.language if speaker else ENGLISH

    def words(self, patient: Patient | None, key: str, **values: object) -> str:
        name = self.home.name(patient) if patient else ""
        return self.context.words(self.language(patient), key, name=name, **values)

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
    ) -> None:
        kept = [part for part in parts if part]
        if self._unread and not any(self.context.emergency_number in part for part in kept):
            kept.insert(len(kept) - bool(question), self.words(patient, "advice.safety"))
        if patient and self.home.shared and f" {self.home.name(patient)}." not in kept[0]:
            kept.insert(0, self.words(patient, "lead.about"))
        # The welcome and the danger list are long whatever we leave out.
        if question not in (Question.CONSENT, Question.DANGER):
            while len(" ".join(kept)) > TWO_SEGMENTS and (extras := [p for p in kept if isinstance(p, Extra)]):
                kept.remove(extras[-1])
        text = f"{' '.join(kept[:-1])}\n{kept[-1]}".lstrip() if question else " ".join(kept)
        self.events.append(Say(text, patient.id if patient else None, urgent, question, not_before))

    def free_phone(self) -> None:
        """On a shared phone, whoever was left waiting is asked again."""
        self.home.memory.focus = None
        if self.home.shared:
            parked = (patient.id for patient in self.home.patients if patient.memory.awaiting)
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
        concern = self.context.item(kind, self.now, patient_id, level, key=key, page=page, **values)
        self.events.append(concern)
        return concern

    def pass_to_staff(self, patient: Patient | None, *, worrying: bool = False) -> Concern:
        """A person must read this message. Whatever we then say includes whom to ring."""
        self._unread = self._unread or self.item(AlertKind.UNREAD, patient, key=WORRYING if worrying else None)
        return self._unread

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
        patient.out_of_touch = how
        if patient.level is Level.GREEN:
            patient.level = None
        self.item(kind, patient, key=key, page=bool(patient.last_level and patient.last_level.urgent), **values)

    def result(self, about: Patient | None = None) -> TurnResult:
        return TurnResult(self.home, tuple(self.events), about.id if about else None)
