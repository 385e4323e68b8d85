"""Here `ward` is today's service, started on the release's database at the moment when the release stopped."""

from datetime import datetime

import pytest

from tests.support.ward import Person
from tests.upgrade import release


@pytest.fixture
def released_url(empty_database_url, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # Away from a developer's .env.
    release.load(empty_database_url)
    return empty_database_url


@pytest.fixture
def database_url(released_url):
    release.upgrade(released_url)
    return released_url


@pytest.fixture
def facts(released_url):
    return release.facts(released_url)


@pytest.fixture
def ward(make_ward, facts):
    now = datetime.fromisoformat(facts["now"])
    ward = make_ward(now=now, clinicians=0, secret_key=facts["secret_key"], recap_protocol=release.PROTOCOL)
    ward.staff = {row.name: row.id for row in ward.rows("staff")}
    return ward


@pytest.fixture
def patient(ward):
    """Finds one of the release's patients by name."""

    def named(name):
        (row,) = ward.rows("patients", name=name)
        return Person(ward, row.id, ward.rows("phones", id=row.phone_id)[0].number, row.channel)

    return named
