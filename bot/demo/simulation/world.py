"""The real service and the Twilio stand-in on one clock, with a diary of what invented people will do next."""

import heapq
import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from sqlalchemy import event
from werkzeug.test import run_wsgi_app

from bot.channels.whatsapp.templates import templates
from bot.demo.simulation.clock import Clock
from bot.demo.simulation.settings import ACCOUNT_SID, sealed_settings
from bot.demo.twilio import StandIn, Template
from bot.demo.twilio.records import new_sid
from bot.languages import LANGUAGES
from bot.services.messaging.deliver import deliver_due
from bot.services.operations import startup
from bot.services.operations.worker import catch_up
from bot.services.service import Service
from bot.store import schema
from bot.store.next_deadline import next_deadline
from bot.web.app import create_app

SHORTEST_STEP = timedelta(seconds=1)
RING_S = 300


class World:
    """For one thread at a time. Without `receipts`, the service hears only of messages that failed."""

    def __init__(
        self, folder: Path, start: datetime, *, public_url: str = "http://127.0.0.1", receipts: bool = False
    ) -> None:
        self.clock = Clock(start)
        self.watchers: list[Callable[[], None]] = []
        """Each is called whenever the service may have done something."""
        # Nothing is gained by telling the service "sent" in the same instant as "delivered".
        self._unreported = {"sent"} if receipts else {"sent", "delivered"}
        self._diary: list[tuple[datetime, int, Callable[[], object]]] = []
        self._order = count()
        auth_token = secrets.token_hex()
        self.twilio = StandIn(
            ACCOUNT_SID,
            auth_token,
            clock=self.clock,
            post=self._post,
            background=False,
            advanced_opt_out=True,
            min_ring_s=RING_S,
        ).start()
        self.twilio.webhook_url = f"{public_url}/twilio/message"
        self.service = Service(sealed_settings(folder, public_url, self.twilio.url, auth_token), self.clock)
        self._approve_templates()
        # This database is thrown away, so it need not wait for the disk.
        event.listen(self.service.database.engine, "connect", lambda db, _: db.execute("PRAGMA synchronous=OFF"))
        schema.upgrade(self.service.database)
        startup.adopt_protocol(self.service)
        self.app = create_app(self.service)
        self._queued = self.service.wakeups.listen()

    def close(self) -> None:
        self.twilio.stop()
        self.service.close()

    def at(self, due: datetime, action: Callable[[], object]) -> None:
        heapq.heappush(self._diary, (due, next(self._order), action))

    def advance(self, until: datetime) -> None:
        """Move the clock on, stopping at every deadline on the way. No worker may be running: this does its job."""
        self.clock.hold()
        self._settle()
        while (now := self.clock()) < until:
            with self.service.database.reading() as db:
                stops = [until, next_deadline(db), self._diary[0][0] if self._diary else None]
            self.clock.hold(min(max(min(filter(None, stops)), now + SHORTEST_STEP), until))
            self._settle()

    def tick(self) -> None:
        """Let the phones and the invented people do what is due, beside a real worker."""
        self._let_people_act(send=False)
        self._watch()

    def _settle(self) -> None:
        self._let_people_act(send=True)
        while catch_up(self.service):
            self._let_people_act(send=True)
        self._watch()

    def _let_people_act(self, *, send: bool) -> None:
        while True:
            self.twilio.flush()
            # A real sender wakes at once, so a page must go before the patient's next answer can replace it.
            if send and self._queued.is_set():
                self._queued.clear()
                deliver_due(self.service)
            elif self._diary and self._diary[0][0] <= self.clock():
                heapq.heappop(self._diary)[2]()
            else:
                return

    def _watch(self) -> None:
        for watcher in self.watchers:
            watcher()

    def _approve_templates(self) -> None:
        for language in LANGUAGES:
            for template in templates(self.service.context, language):
                sid = self.service.settings.twilio_whatsapp_templates[template.key] = new_sid("HX")
                self.twilio.templates[sid] = Template(template.body, template.buttons, template.needs_approval)

    def _post(self, url: str, form: dict[str, str], headers: dict[str, str]) -> tuple[int, str]:
        """Hand a signed webhook to the application as a web server would, at a fraction of a test client's cost."""
        if form.get("MessageStatus") in self._unreported:
            return 204, ""
        parts, body = urlsplit(url), urlencode(form).encode()
        environ: dict[str, Any] = {
            "REQUEST_METHOD": "POST",
            "PATH_INFO": parts.path,
            "QUERY_STRING": parts.query,
            "HTTP_HOST": parts.netloc,
            "CONTENT_TYPE": "application/x-www-form-urlencoded",
            "CONTENT_LENGTH": str(len(body)),
            "wsgi.url_scheme": parts.scheme,
            "wsgi.input": BytesIO(body),
            **{f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()},
        }
        chunks, status, _ = run_wsgi_app(self.app, environ, buffered=True)
        return int(status[:3]), b"".join(chunks).decode()
