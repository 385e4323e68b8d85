"""A web process that dies after committing a turn takes the reply with it."""

import pytest

from bot.channels.twilio.inbound import from_webhook
from bot.services.messaging.receive import receive


def advice(patient):
    return [text for text in patient.received if "Call 999 now" in text]


def test_urgent_advice_that_never_reached_twilio_is_sent_by_the_worker(ward):
    patient = ward.admit()
    inbound = from_webhook({"MessageSid": "SM1", "From": patient.phone, "Body": "chest pain"})
    lost = receive(ward.service, inbound)
    assert receive(ward.service, inbound) == lost
    ward.wait(minutes=2)
    assert advice(patient) == [lost.text]


@pytest.mark.parametrize("channel", ["sms", "whatsapp"])
def test_urgent_advice_that_was_reported_on_is_not_repeated(ward, channel):
    patient = ward.admit(channel=channel)
    patient.says("chest pain")
    ward.wait(minutes=2)
    assert len(advice(patient)) == 1
