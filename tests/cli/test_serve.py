"""The real commands, as processes, on the real clock."""

import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import sysconfig
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
import requests
from click.testing import CliRunner
from sqlalchemy import select

from bot.cli import main
from bot.demo.twilio import StandIn
from bot.store.database import Database
from bot.store.tables import outbox
from tests.support.servers import PATIENCE_S, eventually, free_port, is_listening
from tests.support.ward import ACCOUNT_SID, AUTH_TOKEN, SETTINGS, SMS_FROM

ROOT = Path(__file__).parents[2]
CLINICIAN, PATIENT = "+447700900010", "+447700900100"
STAFF_ADD = f"recap staff add --name 'Dr Okafor' --email okafor@example.org --phone {CLINICIAN} --role clinician"
ENROL = f"recap enrol --name 'Zelda Jones' --phone {PATIENT} --dob 1980-01-01 --sex female --has-oximeter"


class Host:
    """A machine with the settings in its environment, and a stand-in for Twilio."""

    def __init__(self, folder, database_url, twilio):
        self.folder, self.twilio, self.port, self.started = folder, twilio, free_port(), []
        self.url = f"http://127.0.0.1:{self.port}"
        twilio.webhook_url = f"{self.url}/twilio/message"
        settings = SETTINGS | {"database_url": database_url, "public_url": self.url, "twilio_api_url": twilio.url}
        settings["redis_url"] = os.environ.get("TEST_REDIS_URL", "")
        self.environment = os.environ | {name.upper(): str(value) for name, value in settings.items()}
        self.environment |= {"PORT": str(self.port), "PATH": sysconfig.get_path("scripts"), "WEB_CONCURRENCY": "1"}

    def start(self, command):
        with (self.folder / "log").open("a") as log:
            options = {"env": self.environment, "cwd": self.folder, "stderr": log, "start_new_session": True}
            self.started.append(subprocess.Popen(shlex.split(command), **options))
        return self.started[-1]

    def run(self, command):
        assert self.start(command).wait(PATIENCE_S) == 0, self.log

    def call(self, command, **changes):
        """In this process, which is quicker."""
        return CliRunner().invoke(main, shlex.split(command)[1:], env=self.environment | changes)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def worker_pids(self):
        return [json.loads(line)["pid"] for line in self.log.splitlines() if "The worker has started" in line]

    def wait_until_ready(self):
        eventually(lambda: is_listening(self.port) and requests.get(f"{self.url}/readyz").ok)

    def take_a_red_reading_to_a_page(self):
        eventually(lambda: self.twilio.received(PATIENT))
        replies = [self.twilio.text(PATIENT, text, to=SMS_FROM).reply for text in ("yes", "no", "pulse 98 sats 89")]
        assert "999" in replies[-1]
        assert "ACCEPT 1" in eventually(lambda: self.twilio.received(CLINICIAN))[0].body


@pytest.fixture
def host(tmp_path, empty_database_url):
    with StandIn(ACCOUNT_SID, AUTH_TOKEN, latency_s=0.01) as twilio:
        host = Host(tmp_path, empty_database_url, twilio)
        yield host
        for process in host.started:
            if process.poll() is None:
                process.terminate()
                process.wait(PATIENCE_S)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_the_procfiles_own_commands_take_a_red_reading_to_a_page(host):
    commands = dict(line.split(": ", 1) for line in (ROOT / "Procfile").read_text().splitlines())
    host.run(commands["release"])
    web = host.start(commands["web"])
    eventually(lambda: is_listening(host.port))
    assert requests.get(f"{host.url}/readyz?name=Zelda").status_code == 503
    worker = host.start(commands["worker"])
    host.wait_until_ready()
    assert host.call(STAFF_ADD).exit_code == host.call(ENROL).exit_code == 0
    host.take_a_red_reading_to_a_page()
    everything = [psutil.Process(worker.pid), psutil.Process(web.pid), *psutil.Process(web.pid).children()]
    assert max(process.memory_info().rss for process in everything) < 150 * 2**20
    for process in (web, worker):
        process.terminate()
    assert web.wait(PATIENCE_S) == worker.wait(PATIENCE_S) == 0
    assert {json.loads(line)["level"] for line in host.log.splitlines()} <= {"info", "warning"}
    assert "Zelda" not in host.log


def test_a_wheel_installed_elsewhere_takes_a_red_reading_to_a_page(host, tmp_path):
    def python(*arguments):
        subprocess.run([sys.executable, *map(str, arguments)], cwd=ROOT, check=True, capture_output=True)

    venv = tmp_path / "venv"
    python("-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    python("-m", "venv", "--without-pip", venv)
    python("-m", "pip", "--python", venv, "install", "--no-deps", "--no-index", *tmp_path.glob("*.whl"))
    # Borrow our dependencies. The .pth files among them are not read, so the checkout does not come too.
    (packages,) = venv.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    host.environment |= {"PATH": str(venv / "bin"), "PYTHONPATH": ""}
    host.run(f"python -c 'import bot; assert bot.__file__.startswith(\"{packages}\")'")

    for command in ("recap db upgrade", STAFF_ADD, ENROL):
        host.run(command)
    server = host.start("recap serve")
    host.wait_until_ready()
    host.take_a_red_reading_to_a_page()
    assert requests.get(f"{host.url}/sign-in").ok
    os.killpg(server.pid, signal.SIGINT)  # As Ctrl-C does.
    assert server.wait(PATIENCE_S) == 0
    assert len(host.worker_pids()) == 1


def test_a_dead_worker_is_replaced_and_none_outlives_the_server(host):
    host.call("recap db upgrade")
    server = host.start("recap serve")
    os.kill(eventually(host.worker_pids)[0], signal.SIGKILL)
    eventually(lambda: len(host.worker_pids()) == 2)
    children = psutil.Process(server.pid).children()
    server.kill()
    assert eventually(lambda: all(map(has_ended, children)))
    assert not is_listening(host.port)
    assert "The worker has stopped" in host.log


def test_stopping_finishes_the_send_in_flight(host):
    with StandIn(ACCOUNT_SID, AUTH_TOKEN, latency_s=2, background=False) as slow:
        host.environment["TWILIO_API_URL"] = slow.url
        for command in ("recap db upgrade", STAFF_ADD, ENROL):
            host.call(command)
        server = host.start("recap serve")
        (message,) = eventually(lambda: slow.messages)
        server.terminate()
        assert server.wait(PATIENCE_S) == 0
    with closing(Database(host.environment["DATABASE_URL"])) as database, database.reading() as db:
        assert db.execute(select(outbox.c.sid, outbox.c.send_at)).all() == [(message.sid, None)]


def test_a_port_in_use_is_refused_even_if_its_holder_would_share_it(host):
    host.call("recap db upgrade")
    with socket.create_server(("127.0.0.1", host.port), reuse_port=True):
        result = host.call("recap serve")
    assert result.exit_code == 1
    assert f"port {host.port}: Address already in use" in result.stderr


@pytest.mark.parametrize("command", ["recap serve", "recap worker"])
@pytest.mark.parametrize(
    ("changes", "causes"),
    [
        ({}, ["recap db upgrade"]),
        ({"SECRET_KEY": "short", "PUBLIC_URL": "http://bot.example"}, ["SECRET_KEY", "PUBLIC_URL"]),
        ({"DYNO": "web.1", "DATABASE_URL": None}, ["PostgreSQL on Heroku"]),
    ],
)
def test_an_unsafe_start_is_refused_with_one_line_for_each_cause(host, command, changes, causes, monkeypatch):
    monkeypatch.chdir(host.folder)
    result = host.call(command, **changes)
    assert result.exit_code == 1
    assert all(cause in line for cause, line in zip(causes, result.stderr.splitlines(), strict=True))
