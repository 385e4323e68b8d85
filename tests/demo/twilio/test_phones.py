import threading

import pytest
from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

from bot.channels.twilio import twiml
from bot.channels.twilio.client import Twilio
from bot.channels.twilio.errors import SendError
from bot.channels.twilio.signature import is_signed
from bot.demo.twilio import Faults, StandIn, webhooks


def test_stop_blocks_one_sender_until_start(rig):
    queued = rig.send("queued")
    rig.will_reply("Goodbye")
    rig.text(" End ")
    rig.send("from elsewhere", sender="+447700900999")
    with pytest.raises(SendError, match="STOP"):
        rig.send()
    rig.wait()
    assert queued.error_code == 21610
    assert rig.reports().count(("failed", "21610")) == 2
    rig.text("yes")
    rig.send("back")
    rig.wait()
    received = rig.stand_in.received(rig.phone)
    assert [message.body for message in received if not message.automatic] == ["from elsewhere", "back"]
    assert sum(message.automatic for message in received) == 2


@pytest.mark.parametrize(("body", "channel"), [("stop please", "sms"), ("YES", "sms"), ("STOP", "whatsapp")])
def test_other_words_are_just_passed_on(rig, body, channel):
    rig.text(body, channel=channel)
    rig.send(prefix="whatsapp:" * (channel == "whatsapp"))
    rig.wait()
    assert (rig.posts[0]["Body"], rig.received()) == (body, ["Hello"])


def test_help_reaches_the_service_only_with_advanced_opt_out(rig):
    assert rig.text("help").webhook_status is None
    rig.stand_in.advanced_opt_out = True
    rig.text("help")
    assert [form["OptOutType"] for form in rig.posts] == ["HELP"]


@pytest.mark.parametrize(
    ("fragment", "answer", "tries"),
    [
        ("", (500, ""), 1),
        ("", TimeoutError(), 1),
        ("", ConnectionRefusedError(), 2),
        ("#rc=3&rp=ct,rt,5xx", (500, ""), 4),
        ("#rc=3&rp=ct,rt,5xx", TimeoutError(), 4),
        ("#rc=3&rp=ct,rt,5xx", (403, ""), 1),
        ("#rc=9&rp=all", (403, ""), 6),
        ("#rc=3&rp=all", (200, "not XML"), 1),
    ],
)
def test_retries_follow_the_fragment(rig, fragment, answer, tries):
    rig.stand_in.webhook_url += fragment
    rig.answers += [answer] * 10
    assert rig.text("94").reply is None
    assert len(rig.posts) == tries


def test_a_repeated_webhook_is_one_message_with_one_reply(rig):
    rig.stand_in.faults = Faults(repeat_webhook=1)
    for _ in range(4):
        rig.will_reply("Thanks")
    first = rig.text("94")
    again = rig.text("94", sid=first.sid)
    assert [form["MessageSid"] for form in rig.posts] == [first.sid] * 4
    assert (first.reply, again.reply, again.webhook_status) == ("Thanks", "Thanks", 200)
    assert [message.body for message in rig.stand_in.thread(rig.phone)] == ["94", "Thanks"]


def test_the_same_seed_drops_the_same_webhooks(rig):
    def run(seed):
        rig.stand_in.faults = Faults(seed, drop_webhook=0.5)
        return [rig.text("94").webhook_status for _ in range(30)]

    assert run(1) == run(1) != run(2)


def test_a_hidden_number_is_still_the_same_phone(rig):
    rig.text("hi", channel="whatsapp", ExternalUserId="whatsapp:GB.1")
    rig.will_reply("Thanks")
    rig.stand_in.text("whatsapp:GB.1", "94", to=rig.ward)
    rig.wait()
    assert (rig.posts[1]["From"], rig.received()) == ("whatsapp:GB.1", ["Thanks"])


@pytest.fixture
def service():
    """A real web server that counts on from the number it is sent."""
    statuses = []

    @Request.application
    def app(request):
        if not is_signed("token", request.url, request.form, request.headers.get("X-Twilio-Signature")):
            return Response(status=403)
        if request.path == "/status":
            statuses.append(request.form["MessageStatus"])
            return Response(status=204)
        return Response(twiml.reply(str(int(request.form["Body"]) + 1), request.host_url + "status"))

    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/in", statuses
    server.shutdown()


def test_a_simulated_patient_converses_in_the_background_over_http(service):
    finished = threading.Event()
    ward, phone = "+447700900000", "+447700900001"

    def patient(message):
        if message.body == "3":
            finished.set()
        else:
            stand_in.text(message.to, message.body, to=message.from_)

    with StandIn("AC1", "token", latency_s=0.01, segments_per_second=200) as stand_in:
        stand_in.webhook_url, statuses = service
        stand_in.on_delivered = patient
        Twilio("AC1", "token", stand_in.url).send(to=phone, sender=ward, body="1", status_url=None, validity_s=60)
        assert finished.wait(60)
        stand_in.flush()
    assert [message.body for message in stand_in.thread(phone)] == ["1", "1", "2", "2", "3"]
    assert sorted(statuses) == ["delivered", "delivered", "sent", "sent"]


def test_webhooks_go_only_to_listed_hosts(service, monkeypatch):
    stand_in = StandIn("AC1", "token", background=False)
    stand_in.webhook_url, _ = service
    assert stand_in.text("+447700900001", "1", to="+447700900000").webhook_status == 200
    monkeypatch.setattr(webhooks, "LOOPBACK_HOSTS", frozenset())
    assert stand_in.text("+447700900001", "1", to="+447700900000").webhook_status is None
    stand_in.stop()
