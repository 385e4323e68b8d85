"""What a turn asks the service to do. The service stores all of it in one transaction."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from bot.conversation.check_in.questions import Question
from bot.conversation.state import CheckIn, Household, OpenAlert
from scoring.answers import Answers, Level
from scoring.protocol import Protocol
from scoring.rules import Reason


class AlertKind(StrEnum):
    CLINICAL = "clinical"
    HELP = "help"
    UNREAD = "unread"
    REPLY = "reply"
    NEWS = "news"
    DEATH = "death"
    MEDIA = "media"
    SILENCE = "silence"
    UNDELIVERED = "undelivered"
    OPT_OUT = "opt_out"
    NO_CONSENT = "no_consent"
    DECLINED = "declined"
    WRONG_NUMBER = "wrong_number"
    CALL_DUE = "call_due"
    WINDOW_END = "window_end"
    ADMISSION = "admission"
    CARE_PLAN = "care_plan"
    REFERRAL = "referral"
    """The one task for every referral that is held."""
    RULED_OUT = "ruled_out"
    """A referral file says that the patient wants no contact."""
    STRANGER = "stranger"
    LOOP = "loop"
    STAFF_UNREACHABLE = "staff_unreachable"
    ERROR = "error"
    SYSTEM = "system"
    RESTORED = "restored"
    """Routine texts to every patient are held until it is closed."""
    LOST_PATIENTS = "lost_patients"
    ROUND = "round"
    """The one alert that pages for every overdue line of the round."""


NO_ADVICE = "no_advice"
UNDELIVERED_PROMPT = "undelivered_prompt"
"""The reason's code when what failed to arrive was only a question of ours."""
FILE_SAYS_DIED = "file_says_died"
"""The reason's code when word of a death came in a referral file, and not in a message."""


def no_advice(level: Level) -> Reason:
    return Reason(NO_ADVICE, level, "The patient has NOT received advice")


class Attention(StrEnum):
    PAGE = "page"
    TASK = "task"
    ROUND = "round"


@dataclass(frozen=True, slots=True)
class Say:
    text: str
    patient_id: int | None = None
    urgent: bool = False
    """It holds advice for a red or an emergency."""
    question: Question | None = None
    not_before: datetime | None = None
    english_line: str = ""
    """The line of `text` that gives its emergency advice again in English."""


@dataclass(frozen=True, slots=True)
class Concern:
    """Something for staff. It opens an alert, or joins the open one of its kind."""

    kind: AlertKind
    patient_id: int | None
    level: Level | None
    reasons: tuple[Reason, ...]
    due_at: datetime
    page_for: frozenset[str] = frozenset()
    """The codes of the reasons that cannot wait until `due_at`."""
    spo2: int | None = None
    for_staff_id: int | None = None
    """The clinician whose task it is, if they are on duty."""
    in_round: bool = False
    """It need only be looked over. It joins a task or a page if the patient has one, and never lowers either."""
    was_checked: bool = False
    """It comes of a message that got the danger check, so an assistant cannot close it."""

    @property
    def attention(self) -> Attention:
        """What it needs, if the patient has no alert open."""
        return Attention.PAGE if self.page_for else Attention.ROUND if self.in_round else Attention.TASK

    def pages(self, alert: OpenAlert | None, protocol: Protocol) -> bool:
        """Anything new pages. The same finding again does not."""
        if not self.page_for or alert is None:
            return bool(self.page_for)
        fall = alert.paged_spo2 - self.spo2 if alert.paged_spo2 and self.spo2 else 0
        return not self.page_for <= alert.paged_for or fall >= protocol.paging.further_spo2_fall


@dataclass(frozen=True, slots=True)
class Judged:
    patient_id: int
    check_in: CheckIn
    given: Answers
    """What this turn added, kept even if it is corrected later."""


@dataclass(frozen=True, slots=True)
class Note:
    """A line for the patient's history, and for their open alert of this kind if there is one."""

    patient_id: int
    text: str
    alert_kind: AlertKind | None = None


@dataclass(frozen=True, slots=True)
class Disowned:
    """The sender says that this patient's last reading was somebody else's. It still counts for triage."""

    patient_id: int
    spo2: int


@dataclass(frozen=True, slots=True)
class Identified:
    """We now know which patient the phone's clinical alert is about."""

    patient_id: int
    since: datetime
    """When we first asked who. An alert opened before then was for another message."""


@dataclass(frozen=True, slots=True)
class AskedTogether:
    """One text to a care home stands for the welcome, or the prompt, of each of these residents."""

    patient_ids: tuple[int, ...]
    is_welcome: bool


@dataclass(frozen=True, slots=True)
class Missing:
    """These residents of a care home have become silent. They join its one task."""

    patient_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PhoneFree:
    """A shared phone has no question open, so the next patient's can be sent."""

    parked_id: int | None
    """A patient whose question was put aside and must be asked again."""


@dataclass(frozen=True, slots=True)
class TrySecondContact:
    """The patient has not answered the reminder. Text their second contact, if they have one whom we may."""

    patient_id: int


@dataclass(frozen=True, slots=True)
class PlaceCall:
    """A try at a call that this patient is owed has fallen due."""

    patient_id: int
    is_pressing: bool


Event = (
    Say
    | Concern
    | Judged
    | Note
    | Disowned
    | Identified
    | PhoneFree
    | TrySecondContact
    | PlaceCall
    | AskedTogether
    | Missing
)


@dataclass(frozen=True, slots=True)
class TurnResult:
    home: Household
    events: tuple[Event, ...]
    about: int | None = None
    """The patient whom the incoming message was about, where that is known."""

    @property
    def said(self) -> Say | None:
        return next((event for event in self.events if isinstance(event, Say)), None)
