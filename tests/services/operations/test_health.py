import threading
from contextlib import closing
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import delete

from bot.demo.twilio import Faults
from bot.services.messaging import missed_messages
from bot.services.operations import health
from bot.services.operations.health import Problem
from bot.services.operations.heartbeats import Duty
from bot.services.service import Service
from bot.settings import Settings
from bot.store.tables import heartbeats
from bot.web.app import create_app
from tests.support.ward import CLINICIANS, SETTINGS

TOKEN = "a-token-for-prometheus"


def problems(ward):
    response = ward.client.get("/readyz")
    assert response.status_code == (503 if "problems" in response.json else 200)
    return response.json.get("problems", [])


def scrape(client):
    text = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    return {(s.name, *s.labels.values()): s.value for f in text_string_to_metric_families(text) for s in f.samples}


def test_the_scheduler_is_running_only_while_its_heartbeats_are_recent(ward):
    assert not health.scheduler_is_running(ward.service)
    ward.settle()
    assert health.scheduler_is_running(ward.service)
    ward.now += timedelta(minutes=2)
    assert not health.scheduler_is_running(ward.service)
    ward.now -= timedelta(hours=1)
    ward.settle()
    assert health.scheduler_is_running(ward.service)


def test_not_ready_when_any_one_duty_stalls(ward):
    for duty in Duty:
        ward.settle()
        assert problems(ward) == []
        with ward.service.transaction() as tx:
            tx.db.execute(delete(heartbeats).where(heartbeats.c.name == duty))
        assert problems(ward) == [Problem.WORKER]
    assert ward.client.get("/healthz").status_code == 200


def test_not_ready_while_twilio_will_not_take_a_page(ward):
    patient = ward.admit()
    ward.twilio.faults = Faults(http_429=1)
    patient.says("chest pain")
    assert problems(ward) == []
    for _ in range(3):
        ward.wait(minutes=5)
        assert problems(ward) == [Problem.PAGES]
    ward.twilio.faults = Faults()
    ward.wait(seconds=31)
    assert problems(ward) == []


def test_not_ready_when_no_page_can_be_delivered(ward):
    for phone in CLINICIANS.values():
        ward.twilio.fail(phone, 30005, by="callback")
    ward.admit().says("chest pain")
    ward.wait(minutes=2)
    assert problems(ward) == [Problem.PAGES]


def test_not_ready_when_twilios_list_has_long_gone_unread(ward):
    missed_messages.start_watching(ward.service)
    ward.wait(minutes=20)
    assert problems(ward) == [Problem.MISSED]
    missed_messages.fetch_missed(ward.service, threading.Event())
    assert problems(ward) == []


def test_alive_but_not_ready_without_a_database(tmp_path):
    url = f"sqlite:///{tmp_path}/no/such/folder.db"
    with closing(Service(Settings(_env_file=None, database_url=url, recap_metrics_token=TOKEN, **SETTINGS))) as service:
        client = create_app(service).test_client()
        assert client.get("/healthz").status_code == 200
        assert client.get("/readyz").json["problems"] == [Problem.DATABASE]
        assert scrape(client)["recap_problem", "database"] == 1


@pytest.fixture
def monitor():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.pings.append(self.path)
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pings = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_the_outside_heartbeat_goes_only_while_ready(make_ward, monitor):
    ward = make_ward(recap_heartbeat_url=f"http://127.0.0.1:{monitor.server_port}/ping?status=up")
    health.report(ward.service)
    assert monitor.pings == []
    ward.settle()
    health.report(ward.service)
    assert monitor.pings == ["/ping?status=up"]


def test_metrics_need_their_token(make_ward):
    assert make_ward().client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    client = make_ward(clinicians=0, recap_metrics_token=TOKEN).client
    for header in ("", "Bearer ", "Bearer wröng", TOKEN):
        assert client.get("/metrics", headers={"Authorization": header}).status_code == 401


def test_every_process_gives_the_same_metrics(make_ward):
    ward, other = make_ward(recap_metrics_token=TOKEN), make_ward(clinicians=0, recap_metrics_token=TOKEN)
    ward.admit().says("chest pain")
    figures = scrape(ward.client)
    assert figures == scrape(other.client)
    assert figures["recap_ready",] == figures["recap_patients", "active"] == 1
    assert figures["recap_alerts_open", "clinical"] == 1
    assert figures["recap_messages_in_total",] == 2
    assert figures["recap_messages_due", "staff"] == 0
