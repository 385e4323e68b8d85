"""What every use case is handed: the settings, the database and the clock."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from bot.channels import TRANSPORTS
from bot.channels.backup_pager import BackupPager
from bot.channels.numbers import as_dialled
from bot.channels.transport import Transport
from bot.conversation.context import Context
from bot.languages import check_wording
from bot.services.staff import assistants
from bot.services.wakeups import Wakeups
from bot.settings import Settings, WardSettings
from bot.store import audit, outbox, records, team
from bot.store.database import Database
from bot.store.open_transaction import OpenTransaction
from scoring.protocol import Protocol, load_or_built_in

if TYPE_CHECKING:
    from bot.channels.twilio.client import Twilio


@dataclass(frozen=True, slots=True)
class Actor:
    id: str
    """For the audit: "staff:3", "token:1" or "command line"."""
    name: str
    staff_id: int | None = None
    seen: frozenset[str] | None = None
    """The patient's `worries` that their form showed, if they are acting from one."""

    @classmethod
    def of_staff(cls, staff_id: int, name: str) -> "Actor":
        return cls(f"staff:{staff_id}", name, staff_id)


OPERATOR = Actor("command line", "the operator")


def context_for(settings: WardSettings, protocol: Protocol, our_number: str = "") -> Context:
    return Context(
        protocol=protocol,
        service_name=settings.recap_service_name,
        zone=settings.recap_timezone,
        emergency_number=settings.recap_emergency_number,
        advice_number=settings.recap_advice_number,
        crisis_number=settings.crisis_number,
        ward_number=settings.recap_ward_number,
        our_number=our_number,
    )


class Service:
    def __init__(
        self,
        settings: Settings,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        protocol: Protocol | None = None,
    ) -> None:
        """Without a `protocol`, it is read from the file that the settings name."""
        self.settings = settings
        self.clock = clock
        our_number = as_dialled(settings.twilio_sms_from, settings.recap_region)
        self.context = context_for(settings, protocol or load_or_built_in(settings.recap_protocol), our_number)
        check_wording()
        self.transports = {channel: transport(settings, self.context) for channel, transport in TRANSPORTS.items()}
        self.backup_pager = BackupPager(settings.recap_backup_pager)
        self.database = Database(settings.database_url)
        self.wakeups = Wakeups(settings.redis_url)

    @cached_property
    def twilio(self) -> "Twilio":
        from bot.channels.twilio.client import Twilio  # Slow to import, and most processes never send.

        settings = self.settings
        token = settings.twilio_auth_token.get_secret_value()
        return Twilio(settings.twilio_account_sid, token, settings.twilio_api_url)

    @contextmanager
    def transaction(self, actor: Actor | None = None) -> Iterator["Transaction"]:
        """Never call Twilio inside one."""
        with self.database.writing() as db:
            transaction = Transaction(db, self.clock(), self.settings, self.context, self.transports, actor)
            person = team.member(db, actor.staff_id) if actor and actor.staff_id else None
            yield transaction
            if person and person.role == team.Role.ASSISTANT:
                assistants.require_allowed(db, transaction.audited)
        if transaction.queued:
            self.wakeups.wake()

    def looking(self, actor: Actor) -> AbstractContextManager["Transaction"]:
        """A transaction that only audits a look at something, and so does not use up the form that asked for it."""
        return self.transaction(actor)

    @contextmanager
    def all_or_nothing(self) -> Iterator["Service"]:
        """A service whose transactions all commit together, on leaving. Meanwhile, use no other."""
        joined = copy(self)
        joined.wakeups = Wakeups()
        queued = joined.wakeups.listen()
        with self.database.writing() as db:
            joined.database = OpenTransaction(self.database, db)
            with joined.database.writing():  # Whatever error a use case has swallowed, half is never taken for all.
                yield joined
        if queued.is_set():
            self.wakeups.wake()

    def close(self) -> None:
        self.wakeups.close()
        self.database.close()


@dataclass(slots=True)
class Transaction:
    db: Connection
    now: datetime
    settings: Settings
    context: Context
    transports: Mapping[str, Transport]
    actor: Actor | None
    """None when the service is acting by itself."""
    queued: bool = False
    audited: list[tuple[str, int | None]] = field(default_factory=list)
    """Each action so far, with its alert."""

    def queue(self, *messages: outbox.Outgoing) -> None:
        outbox.add(self.db, *messages)
        self.queued = self.queued or any(message.send_at for message in messages)

    def note(self, text: str, patient_id: int | None, alert_id: int | None = None) -> None:
        """Add a line to the history of a patient, an alert or both."""
        author = self.actor.name if self.actor else None
        records.add_history(self.db, at=self.now, patient_id=patient_id, alert_id=alert_id, author=author, text=text)

    def audit(
        self,
        action: str,
        patient_id: int | None = None,
        alert_id: int | None = None,
        detail: str | None = None,
    ) -> None:
        """The audit outlives erasure, so `detail` holds ids and field names, never a patient's data."""
        subject = {"patient_id": patient_id, "alert_id": alert_id, "detail": detail}
        self.audited.append((action, alert_id))
        audit.add(self.db, self.now, self.actor.id if self.actor else "service", action, subject)
