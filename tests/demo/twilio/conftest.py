from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import pytest
from werkzeug.datastructures import MultiDict

from bot.channels.twilio import twiml
from bot.channels.twilio.client import Twilio
from bot.channels.twilio.signature import is_signed
from bot.demo.twilio import StandIn


@dataclass
class Rig:
    """A stand-in at one segment a second, a clock, and a service that notes each signed webhook."""

    ward = "+447700900000"
    phone = "+447700900001"
    status_url = "https://bot.example/status?id=a%3Ab"

    now: datetime = datetime(2027, 1, 4, 9, tzinfo=UTC)
    posts: list = field(default_factory=list)
    answers: list = field(default_factory=list)

    def __post_init__(self):
        self.stand_in = StandIn(
            "AC1", "token", clock=lambda: self.now, post=self.post, segments_per_second=1, background=False
        ).start()
        self.stand_in.webhook_url = "https://bot.example/in"
        self.twilio = Twilio("AC1", "token", self.stand_in.url)

    def post(self, url, form, headers):
        assert "#" not in url
        assert is_signed("token", url, MultiDict(form), headers["X-Twilio-Signature"])
        self.posts.append(form)
        answer = self.answers.pop(0) if self.answers else (200, twiml.reply(None, None))
        if isinstance(answer, Exception):
            raise answer
        return answer

    def will_reply(self, text):
        self.answers.append((200, twiml.reply(text, self.status_url)))

    def send(self, body="Hello", *, prefix="", **changes):
        usual = {"to": prefix + self.phone, "sender": prefix + self.ward, "validity_s": 600}
        self.twilio.send(body=body, status_url=self.status_url, **usual | changes)
        return self.stand_in.messages[-1]

    def text(self, body, **fields):
        return self.stand_in.text(self.phone, body, to=self.ward, **fields)

    def wait(self, seconds=60):
        self.now += timedelta(seconds=seconds)
        self.stand_in.flush()

    def received(self):
        return [message.body for message in self.stand_in.received(self.phone)]

    def reports(self):
        return [(form["MessageStatus"], form.get("ErrorCode")) for form in self.posts if "MessageStatus" in form]


@pytest.fixture
def rig():
    rig = Rig()
    yield rig
    rig.stand_in.stop()
