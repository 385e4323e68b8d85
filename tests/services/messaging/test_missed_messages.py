import threading
from datetime import timedelta

import pytest

from bot.channels.twilio import client
from bot.demo.twilio import Faults
from bot.services.messaging import missed_messages, receive
from bot.services.records.erasure import erase
from bot.services.service import OPERATOR
from tests.support.ward import ALERT_FROM, CLINICIANS, SMS_FROM, WHATSAPP_FROM


@pytest.fixture
def ward(make_ward):
    ward = make_ward()
    missed_messages.start_watching(ward.service)
    return ward


def unheard(ward, phone, body, to=SMS_FROM, **options):
    """A message whose webhook never comes."""
    ward.twilio.faults = Faults(drop_webhook=1)
    message = ward.twilio.text(phone, body, to=to, **options)
    ward.twilio.faults = Faults()
    return message


def poll(ward, **after):
    ward.now += timedelta(**after or {"seconds": 31})
    missed_messages.fetch_missed(ward.service, threading.Event())
    ward.settle()


def fetched(ward):
    return [row.body for row in ward.rows("inbox") if row.sent_at]


def test_a_missed_red_reading_is_paged_and_advised_once(ward):
    patient = ward.admit()
    unheard(ward, patient.phone, "chest pain")
    poll(ward)
    poll(ward)
    assert fetched(ward) == ["chest pain"]
    assert len(ward.pages()) == 1
    assert sum("Call 999 now" in text for text in patient.received) == 1


def test_all_our_addresses_are_read_and_the_oldest_goes_first(ward, monkeypatch):
    monkeypatch.setattr(client, "PAGE_SIZE", 2)
    patient = ward.admit()
    for body in ("first", "second", "third"):
        unheard(ward, patient.phone, body)
    ward.now += timedelta(seconds=1)
    unheard(ward, CLINICIANS["Dr Singh"], "fourth", ALERT_FROM)
    ward.now += timedelta(seconds=1)
    unheard(ward, patient.phone, "fifth", WHATSAPP_FROM, channel="whatsapp")
    unheard(ward, patient.phone, "for another service on the account", "+447700900003")
    ward.now += timedelta(seconds=1)
    unheard(ward, patient.phone, "sixth")
    poll(ward)
    assert fetched(ward) == ["first", "second", "third", "fourth", "fifth", "sixth"]


def test_a_young_message_is_left_to_the_webhook(ward):
    unheard(ward, "+447700900500", "hello")
    poll(ward, seconds=14)
    assert fetched(ward) == []
    poll(ward)
    assert fetched(ward) == ["hello"]


def test_a_late_answer_is_not_filed_under_a_later_question(ward):
    patient = ward.admit()
    unheard(ward, patient.phone, "3")
    ward.now += timedelta(seconds=2)
    patient.says("no", "98 70")
    asked = patient.awaiting
    poll(ward)
    assert fetched(ward) == ["3"]
    assert patient.awaiting == asked
    assert asked.answer not in patient.check_in.answers


def test_a_new_database_ignores_the_accounts_history(make_ward):
    ward = make_ward()
    unheard(ward, "+447700900500", "before")
    ward.now += timedelta(seconds=1)
    missed_messages.start_watching(ward.service)
    unheard(ward, "+447700900500", "after")
    poll(ward)
    poll(ward)
    assert fetched(ward) == ["after"]


def test_our_place_survives_days_without_a_worker(ward):
    poll(ward, hours=1)
    unheard(ward, "+447700900500", "cant breathe")
    ward.now += timedelta(days=5)
    missed_messages.start_watching(ward.service)
    poll(ward)
    assert fetched(ward) == ["cant breathe"]


def test_our_place_holds_while_twilio_is_down(ward):
    unheard(ward, "+447700900500", "hello")
    ward.twilio.faults = Faults(http_500=1)
    poll(ward, hours=1)
    ward.twilio.faults = Faults()
    poll(ward)
    assert fetched(ward) == ["hello"]


def test_our_place_never_passes_a_message_that_was_not_stored(ward, monkeypatch):
    store = receive._store

    def refuse_one(tx, inbound, *rest):
        if inbound.body == "first":
            raise OSError
        store(tx, inbound, *rest)

    unheard(ward, "+447700900500", "first")
    unheard(ward, "+447700900501", "second")
    with monkeypatch.context() as patch:
        patch.setattr(receive, "_store", refuse_one)
        poll(ward, hours=1)
        poll(ward, hours=1)
    assert fetched(ward) == ["second"]
    poll(ward)
    assert fetched(ward) == ["second", "first"]


def test_known_messages_cost_no_turn_and_workers_share_the_polling(ward, monkeypatch):
    ward.admit().checks_in()
    monkeypatch.setattr(missed_messages, "receive", lambda *_: pytest.fail("a known message was taken again"))
    poll(ward)
    monkeypatch.setattr(ward.service.twilio, "received_since", lambda *_, **__: pytest.fail("polled too soon"))
    poll(ward, seconds=20)


def test_an_erased_patients_messages_are_not_brought_back(ward):
    patient = ward.admit()
    patient.checks_in()
    erase(ward.service, OPERATOR, patient.id)
    poll(ward, days=2)
    poll(ward)
    assert ward.rows("inbox") == ward.rows("alerts") == ward.rows("erased_messages") == []


def test_a_late_accept_counts_only_for_an_alert_that_existed_when_it_was_sent(ward):
    patient = ward.admit()
    unheard(ward, CLINICIANS["Dr Singh"], "ACCEPT 1", ALERT_FROM)
    ward.now += timedelta(seconds=1)
    patient.says("chest pain")
    poll(ward)
    assert [(alert.id, alert.state) for alert in patient.alerts()] == [(1, "open")]
    unheard(ward, CLINICIANS["Dr Singh"], "ACCEPT 1", ALERT_FROM)
    poll(ward)
    assert patient.alerts()[0].state == "accepted"
