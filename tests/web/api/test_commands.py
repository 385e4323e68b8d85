"""`recap token` and `recap enrol`, and what they make, seen through the API."""

from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner

from bot.cli import main

pytestmark = pytest.mark.usefixtures("environment")


def days_ago(days):
    return str(datetime.now(UTC).date() - timedelta(days=days))


def recap(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def enrol(*flags, **options):
    given = {"name": "Mary Jones", "phone": "07700 900600", "date_of_birth": "1956-06-01", "sex": "Female"} | options
    return recap("enrol", *flags, *(f"--{name.replace('_', '-')}={value}" for name, value in given.items()))


@pytest.mark.parametrize("handle", ["GP system", "1"])
def test_a_token_works_until_it_is_revoked(ward, handle):
    token, other = (recap("token", "create", name).stdout.splitlines()[-1] for name in ("GP system", "Laboratory"))

    def status(token):
        return ward.client.get("/api/v1/patients", headers={"Authorization": f"Bearer {token}"}).status_code

    assert status(token) == 200
    assert "GP system" in recap("token", "list").stdout
    assert token not in recap("token", "list").output + str(ward.rows("tokens")) + str(ward.rows("audit"))

    assert recap("token", "revoke", handle).exit_code == 0
    assert (status(token), status(other)) == (401, 200)
    assert "GP system" not in recap("token", "list").stdout
    again = recap("token", "revoke", handle)
    assert (again.exit_code, again.stdout) == (1, "")
    assert "no such token" in again.stderr


def test_a_token_needs_a_name():
    assert "name: is required" in recap("token", "create", " ").stderr


def test_enrol_takes_every_kind_of_option(api):
    result = enrol("--no-oximeter", "--hypertension", "--prompt-time=18:00", "--prompt-time=08:30", onset=days_ago(3))

    assert result.stdout == "Enrolled patient 1.\n"
    expected = {
        "phone": "+447700900600",
        "sex": "female",
        "has_oximeter": False,
        "hypertension": True,
        "shielding": None,
        "prompt_times": ["08:30", "18:00"],
        "onset_date": days_ago(3),
    }
    assert expected.items() <= api.get("/patients/1").items()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("date_of_birth", days_ago(17 * 365)),
        ("date_of_birth", "01/06/1956"),
        ("phone", "12345"),
        ("onset_date", days_ago(-2)),
        ("onset_date", days_ago(30)),
        ("timezone", "Europe"),
        ("name", "\udcff"),
    ],
    ids=["under 18", "date spelling", "impossible number", "future onset", "old onset", "zone", "not text"],
)
def test_an_invalid_enrolment_names_its_field(ward, field, value):
    result = enrol(**{field: value})

    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"Error: {field}: ")
    assert not ward.rows("patients")


def test_a_duplicate_names_its_field(ward):
    enrol(nhs_number="943 476 5919")
    assert enrol().stderr.startswith("Error: phone: duplicate")
    assert enrol(phone="07700 900601", nhs_number="9434765919").stderr.startswith("Error: nhs_number: duplicate")
    assert len(ward.rows("patients")) == 1
