"""A patient, and all that is remembered of them from turn to turn."""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from bot.conversation.check_in.questions import OWN, Question
from bot.conversation.state.call import Ring
from bot.conversation.state.check_in import CheckIn
from bot.conversation.state.copying import copied
from bot.conversation.state.page import Saved
from scoring.answers import Answers, Level, Profile
from scoring.own_questions import OwnQuestion
from scoring.recap import Model
from scoring.rules import Reason

QUESTIONS_REMEMBERED = 10
QUESTIONS_REMEMBERED_FOR = timedelta(hours=12)
MENU = "menu"


class Status(StrEnum):
    INVITED = "invited"
    ACTIVE = "active"
    PAUSED = "paused"
    REVIEW = "review"
    """The window has ended, and a clinician must decide what happens next."""
    DISCHARGED = "discharged"
    ADMITTED = "admitted"
    DECLINED = "declined"
    DIED = "died"


CONSENTED = frozenset({Status.ACTIVE, Status.PAUSED, Status.REVIEW})
ON_THE_WARD = CONSENTED | {Status.INVITED}


class Channel(StrEnum):
    SMS = "sms"
    WHATSAPP = "whatsapp"
    VOICE = "voice"
    """Automated calls, answered on the keypad."""
    TELEPHONE = "telephone"
    """No mobile: staff ring the patient and enter the answers."""


NOT_TEXTED = frozenset({Channel.VOICE, Channel.TELEPHONE})


class OutOfTouch(StrEnum):
    OVERDUE = "overdue"
    """Reminded, and yet to answer. It is stored for staff to see; a conversation asks `Memory.is_overdue`."""
    SILENT = "silent"
    UNDELIVERED = "undelivered"
    OPTED_OUT = "opted_out"


@dataclass(frozen=True, slots=True)
class ScoreRed:
    """A check-in that the score made red, and when a clinician closed its alert."""

    answers: Answers
    codes: frozenset[str]
    closed_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class SentToHospital:
    """Nobody has yet recorded whether they were admitted. Each time is None once it has passed."""

    ask_at: datetime | None = None
    resume_at: datetime | None = None
    """Set only while their check-ins are paused for this reason and no other."""


@dataclass(frozen=True, slots=True)
class Expected:
    """Red rules that a clinician has marked as expected."""

    first: Answers
    """Each value as it was first marked in this stay. It is kept when the marks run out."""
    first_day: date
    findings: tuple[tuple[Reason, datetime], ...] = ()
    """Each with the time at which its mark runs out."""

    def in_force(self, now: datetime) -> list[tuple[Reason, datetime]]:
        return [(reason, until) for reason, until in self.findings if now < until]


@dataclass(frozen=True, slots=True)
class Recheck:
    """Amber numbers that the patient is to measure again."""

    reasons: tuple[Reason, ...]
    check_in: int
    first_at: datetime
    ask_from: datetime
    try_at: datetime | None
    """When we next try to ask. None once we have."""
    answer_by: datetime

    @property
    def asked(self) -> bool:
        return self.try_at is None

    @property
    def wake_at(self) -> datetime:
        return min(self.try_at or self.answer_by, self.answer_by)


@dataclass(slots=True)
class Memory:
    agreed: bool = False
    sent_to_hospital: SentToHospital | None = None
    before_admission: Status | None = None
    """What they go back to if their admission was recorded by mistake."""
    check_in: CheckIn | None = None
    emergency: CheckIn | None = None
    """One that answers from elsewhere have taken the place of, or for a stand-in the patient's own. Never changed."""
    awaiting: Question | None = None
    on_the_page: bool = False
    """That question has been put only on the check-in page, so no text is an answer to it."""
    saved: Saved | None = None
    asked_at: datetime | None = None
    remind_at: datetime | None = None
    silent_at: datetime | None = None
    closes_at: datetime | None = None
    """When an abandoned check-in can no longer be resumed."""
    lapsed: Question | None = None
    """The question that was open then. It is still the last thing on the patient's phone."""
    questions_put: tuple[tuple[datetime, Question | None], ...] = ()
    """The last few, for reading a message that arrives late. None marks a time from which no question was open."""
    unsettled: tuple[Question, datetime] | None = None
    """We could not read an answer that may have been an emergency. It pages at this time unless a proper one comes."""
    unexplained_oxygen: bool = False
    """They sent a number that could be a low oxygen, and no reading since."""
    correcting: bool = False
    changing: str | None = None
    """While correcting: the name of the answer that we asked for again, or MENU."""
    failures: int = 0
    short_next: bool = False
    knows_order: bool = False
    has_measured: bool = False
    recent_spo2: tuple[tuple[datetime, int], ...] = ()
    heard: frozenset[str] = frozenset()
    """Amber reasons that have been in a task or a page, and have not cleared since."""
    score_red: ScoreRed | None = None
    reviewed: tuple[ScoreRed, ...] = ()
    expected: Expected | None = None
    recheck: Recheck | None = None
    tasked_once: frozenset[str] = frozenset()
    """The scores that have had their one task of the stay."""
    last_seen: tuple[tuple[str, date], ...] = ()
    """The latest day of each finding. This and the next three are as they stood before the present check-in."""
    green_models: frozenset[Model] = frozenset()
    """Those whose latest score was green."""
    was_tired: bool = False
    own_settled: tuple[tuple[str, date | None], ...] = ()
    """For each of the service's own questions, the day of its latest answer. None if that raised the level."""
    plan_aside_until: datetime | None = None
    """We heard of an injury, self-harm or someone else, so the emergency number stands though they have own advice."""
    plan_in_doubt_until: datetime | None = None
    """We heard of someone who may or may not be them, so we give both."""
    plan_unexplained_until: datetime | None = None
    """We heard words that are no ordinary report of their illness, so urgent advice gives both."""
    carer_writes_until: datetime | None = None
    """Someone on this phone has introduced themselves or called the patient "she", so "I" may not be the patient."""
    never_asked: bool = False
    """Their last question was given up unsent, through a fault of ours."""
    reminded_at: datetime | None = None
    second_contact_at: datetime | None = None
    """When to text their second contact, if they are still overdue."""
    ring: Ring | None = None
    red_in_round: bool = False
    """The latest red was a line of the round."""
    pressing_red: int | None = None
    """The check-in whose red was a task or a page, until a whole one has followed it."""
    numbered_to: int = 0
    """The highest number that a check-in has taken on another phone."""

    @property
    def last_number(self) -> int:
        return max(self.numbered_to, self.check_in.number if self.check_in else 0)

    @property
    def texted(self) -> Question | None:
        """The open question, if it is on their phone."""
        return None if self.on_the_page else self.awaiting

    @property
    def is_overdue(self) -> bool:
        """From the reminder until they answer, or are called silent. An auto-reply is no answer."""
        return bool(self.silent_at and self.asked_at and self.reminded_at and self.reminded_at > self.asked_at)

    def stop_asking(self) -> None:
        self.awaiting = self.asked_at = self.remind_at = self.silent_at = self.closes_at = None
        self.lapsed, self.on_the_page = None, False
        self.stop_correcting()

    def stop_correcting(self) -> None:
        self.correcting, self.changing, self.failures = False, None, 0

    def note_question(self, now: datetime, question: Question | None) -> None:
        log = (*self.questions_put[1 - QUESTIONS_REMEMBERED :], (now, question))
        while len(log) > 1 and now - log[1][0] > QUESTIONS_REMEMBERED_FOR:  # The first was replaced long ago.
            log = log[1:]
        self.questions_put, self.on_the_page = log, self.on_the_page and question is None

    def deadlines(self) -> list[datetime | None]:
        deadlines = [self.remind_at, self.silent_at, self.closes_at, self.unsettled[1] if self.unsettled else None]
        if self.recheck:
            deadlines.append(self.recheck.wake_at)
        if self.ring:
            deadlines.append(self.ring.at)
        if self.is_overdue:
            deadlines.append(self.second_contact_at)
        if check_in := self.check_in:
            deadlines += [check_in.repeat_by, *(doubt.settle_at for doubt in (check_in.pair, check_in.choice) if doubt)]
        if sent := self.sent_to_hospital:
            deadlines += [sent.ask_at, sent.resume_at]
        return deadlines


@dataclass(frozen=True, slots=True)
class OpenAlert:
    paging: bool
    accepted: bool
    due_at: datetime
    paged_for: frozenset[str] = frozenset()
    paged_spo2: int | None = None
    in_round: bool = False


@dataclass(frozen=True, slots=True)
class CarePlan:
    """What changes a conversation. The usual SpO2 is in their profile."""

    not_for_admission: bool = False
    """Confirmed or not. By itself it changes no message."""
    own_advice: str | None = None
    """The words of the clinician who confirmed that."""
    usually_confused: bool = False
    """Only once confirmed."""
    cannot_walk: bool = False
    fluid_limit: bool = False


@dataclass(frozen=True, slots=True)
class SecondContact:
    """Marks a patient as a stand-in, on the phone of their second contact."""

    home_phone_id: int
    """The patient's own."""
    may_be_asked: bool
    """The patient has agreed to check-ins."""
    with_until: datetime | None
    """They have said that they are with the patient."""


@dataclass(frozen=True, slots=True)
class SecondTalk:
    """What a second contact's phone remembers of its conversation about one patient."""

    patient_id: int
    memory: Memory
    with_until: datetime | None = None


@dataclass(slots=True)
class Patient:
    id: int
    known_as: str
    birth_year: int
    language: str
    zone: ZoneInfo
    channel: Channel
    prompt_times: tuple[time, ...]
    ends_at: datetime
    profile: Profile
    status: Status
    next_prompt_at: datetime | None = None
    level: Level | None = None
    """Never green while a check-in is unfinished or the patient is out of touch."""
    last_level: Level | None = None
    out_of_touch: OutOfTouch | None = None
    alert: OpenAlert | None = None
    """The open clinical alert."""
    memory: Memory = field(default_factory=Memory)
    name: str = ""
    plan: CarePlan = field(default_factory=CarePlan)
    second: SecondContact | None = None

    def own_question(self, question: str | None) -> OwnQuestion | None:
        """The one that this stands for in their latest check-in, if it is one of the service's own."""
        check_in = self.memory.check_in
        return check_in.own_by_place.get(Question(question)) if check_in and question in OWN else None

    def set_status(self, status: Status) -> None:
        self.status = status
        if status is not Status.ACTIVE:
            self.next_prompt_at = None
            self.memory.stop_asking()

    def copy(self) -> "Patient":
        patient = copied(self)
        patient.memory = memory = copied(self.memory)
        memory.check_in = memory.check_in and copied(memory.check_in)
        return patient
