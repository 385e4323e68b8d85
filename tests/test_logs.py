import json
import logging
import subprocess
import sys

import pytest
from flask import request

from bot import logs
from bot.services.messaging import receive

SECRET = "Zelda"


@pytest.fixture
def logged(caplog):
    caplog.set_level(logging.INFO)
    caplog.handler.setFormatter(logs.JsonFormatter())
    return caplog


def test_a_turn_that_raises_is_logged_without_the_patients_data(ward, logged, monkeypatch):
    patient = ward.admit(f"{SECRET} Jones")

    def faulty_turn(home, message, *_):
        try:
            {}[message.text]
        except KeyError as error:
            raise ValueError(home, patient.phone) from error

    monkeypatch.setattr(receive, "turn", faulty_turn)
    assert "999" in patient.says("my ribs hurt")
    lines = [json.loads(line) for line in logged.text.splitlines()]
    raised, cause = next(line["exceptions"] for line in lines if "exceptions" in line)
    assert (raised["type"], cause["type"]) == ("ValueError", "KeyError")
    assert raised["frames"][-1].endswith("faulty_turn")
    assert not [word for word in (SECRET, patient.phone[3:], "ribs") if word in logged.text]


def test_a_failed_request_is_logged_without_its_link(ward, logged):
    ward.app.add_url_rule("/link/<token>", view_func=lambda token: int(request.url))
    ward.app.config["PROPAGATE_EXCEPTIONS"] = False
    assert ward.client.get(f"/link/{SECRET}?q={SECRET}").status_code == 500
    assert "ValueError" in logged.text
    assert SECRET not in logged.text


def test_what_python_prints_by_itself_is_logged_the_same_way():
    script = f"""
import threading, warnings
from bot import logs
logs.configure()
warnings.warn("{SECRET}")
thread = threading.Thread(target=int, args=["{SECRET}"])
thread.start()
thread.join()
raise KeyError("{SECRET}")
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert [json.loads(line)["level"] for line in printed.splitlines()] == ["warning", "critical", "critical"]
    assert SECRET not in printed
