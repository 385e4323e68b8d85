import threading
from datetime import UTC, datetime
from pathlib import Path

import pytest
from click.testing import CliRunner
from werkzeug.serving import make_server

from bot.cli import main
from bot.settings import Settings
from tests.support.servers import free_port
from tests.support.ward import ALERT_FROM, CLINICIANS

pytestmark = pytest.mark.usefixtures("environment")


@pytest.fixture
def ward(make_ward):
    """Served on loopback at its PUBLIC_URL."""
    port = free_port()
    ward = make_ward(public_url=f"http://127.0.0.1:{port}", now=datetime.now(UTC))
    ward.twilio.webhook_url = f"http://127.0.0.1:{port}/twilio/message"
    with make_server("127.0.0.1", port, ward.app) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield ward
        server.shutdown()


def doctor(**environment):
    result = CliRunner().invoke(main, ["doctor"], env=environment, catch_exceptions=False)
    lines = result.output.splitlines()
    for line, after in zip(lines, [*lines[1:], ""], strict=True):
        assert line.startswith(("warning", "problem")) == after.strip().startswith("Fix: "), result.output
    assert result.exit_code == int("problem" in result.stderr)
    return result


def test_a_healthy_service_has_no_problem(ward):
    ward.admit()
    result = doctor()
    assert result.exit_code == 0
    assert "A signed webhook reaches the service" in result.stdout
    assert "The worker is running" in result.stdout


def test_each_bad_setting_is_named_and_the_database_is_still_checked(empty_database_url):
    found = doctor(SECRET_KEY=None, TWILIO_SMS_FROM="0770", DATABASE_URL=empty_database_url).stderr
    assert "SECRET_KEY is not set" in found
    assert "TWILIO_SMS_FROM must be" in found
    assert "recap db upgrade" in found


def test_what_cannot_be_reached_is_explained_without_its_password():
    nowhere = f"127.0.0.1:{free_port()}"
    result = doctor(
        DATABASE_URL=f"postgresql://recap:hunter2@{nowhere}/recap",
        REDIS_URL=f"redis://:hunter2@{nowhere}",
        TWILIO_API_URL=f"http://{nowhere}",
        PUBLIC_URL=f"http://{nowhere}",
    )
    for finding in ("database cannot be reached", "Redis is not", "connection to Twilio", "cannot be reached from"):
        assert finding in result.output
    assert "hunter2" not in result.output


@pytest.mark.parametrize(
    ("changes", "finding"),
    [
        ({"TWILIO_AUTH_TOKEN": "mistyped"}, "Copy TWILIO_ACCOUNT_SID"),
        ({"TWILIO_AUTH_TOKEN": "mistyped"}, "HTTP 403"),
        ({"RECAP_PROTOCOL": "missing.toml"}, "missing.toml"),
        ({"DATABASE_URL": "sqlite:///recap.db", "DYNO": "web.1"}, "PostgreSQL on Heroku"),
        ({"DATABASE_URL": "sqlite:///junk.db"}, "recap restore"),
        ({"DATABASE_URL": "postgresql://127.0.0.1:port/recap"}, "DATABASE_URL"),
    ],
)
def test_a_problem_fails_and_is_named(changes, finding):
    Path("junk.db").write_text("junk" * 500)
    assert finding in doctor(**changes).stderr


def test_a_clinician_who_texted_stop_is_a_problem(ward):
    ward.twilio.text(CLINICIANS["Dr Singh"], "STOP", to=ALERT_FROM)
    assert "Dr Singh has texted STOP" in doctor().stderr


def test_an_open_settings_file_is_a_warning():
    Path(".env").touch()
    Path(".env").chmod(0o644)
    assert "chmod 600 .env" in doctor().stdout


@pytest.mark.parametrize("file", ["docs/deployment.md", ".env.example"])
def test_every_setting_is_described(file):
    text = (Path(__file__).parents[3] / file).read_text()
    assert [name for name in Settings.model_fields if name.upper() not in text] == ["dyno"]
