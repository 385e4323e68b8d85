import re
from datetime import UTC, datetime, timedelta

import pytest

from bot.services.staff import sessions
from tests.support.signing_in import PASSWORD, Console, account


class WallClock:
    def __init__(self):
        self.now = datetime.now(UTC)

    def wait(self, **duration):
        self.now += timedelta(**duration)


@pytest.fixture
def wall_clock(monkeypatch):
    clock = WallClock()
    monkeypatch.setattr(sessions, "wall_clock", lambda: clock.now)
    return clock


class Visitor(Console):
    """A browser that gets its CSRF token from the page, behind a proxy that names its address."""

    def fill(self, path, **fields):
        self.csrf_token = re.search(r'name="csrf_token" value="([^"]+)"', self.get(path).text)[1]
        return self.submit(path, **fields)

    @property
    def is_in(self):
        return self.get("/rota").status_code == 200


@pytest.fixture
def visitor():
    def make(ward, address="192.0.2.1"):
        client = Visitor(ward.app, ward.app.response_class)
        client.environ_base["HTTP_X_FORWARDED_FOR"] = address
        return client

    return make


class Doctor:
    def __init__(self, ward, clock):
        self.clock, self.id = clock, ward.staff["Dr Okafor"]
        self.email, self.totp = account(ward)

    def signs_in(self, client, path="/sign-in", **instead):
        """With a new code, unless one is given."""
        if "code" not in instead:
            self.clock.wait(seconds=30)
        typed = {"email": self.email, "password": PASSWORD, "code": self.totp.at(self.clock.now)}
        return client.fill(path, **typed | instead)


@pytest.fixture
def doctor(ward, wall_clock):
    return Doctor(ward, wall_clock)
