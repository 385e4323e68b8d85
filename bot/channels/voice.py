"""Calls that page a clinician."""

from datetime import datetime
from typing import TYPE_CHECKING

from bot.channels.transport import Content, Envelope, Phone, Transport
from bot.channels.twilio import twiml

if TYPE_CHECKING:
    from bot.channels.twilio.client import Twilio


class Voice(Transport):
    def envelope(self, phone: Phone, content: Content, now: datetime) -> Envelope:
        assert content.accept_url is not None
        return Envelope(phone.number, self.settings.pages_from, twiml.gather(content.text, content.accept_url))

    def send(self, twilio: "Twilio", envelope: Envelope, status_url: str, validity_s: int) -> str:
        return twilio.call(to=envelope.to, sender=envelope.sender, twiml=envelope.body, status_url=status_url)
