"""The pages that have reached clinicians' phones."""

import re
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from bot.demo.simulation.world import World
from bot.demo.twilio import TwilioMessage
from bot.store.tables import alerts

_OFFER = re.compile(r"Reply ACCEPT (\d+) to take it")


@dataclass(frozen=True, slots=True)
class Page:
    at: datetime
    text: str
    alert_id: int
    patient_id: int | None
    """Whom a clinician finds on following the link."""


def alert_offered(message: TwilioMessage) -> int | None:
    """The alert that a page asks its reader to accept."""
    offer = _OFFER.search(message.body) if message.direction == "outbound-api" else None
    return int(offer[1]) if offer else None


def delivered_pages(world: World) -> list[Page]:
    with world.service.database.reading() as db:
        patient_of = {alert.id: alert.patient_id for alert in db.execute(select(alerts.c.id, alerts.c.patient_id))}
    return [
        Page(message.delivered_at, message.body, alert_id, patient_of[alert_id])
        for message in world.twilio.messages
        if message.delivered_at and (alert_id := alert_offered(message))
    ]
