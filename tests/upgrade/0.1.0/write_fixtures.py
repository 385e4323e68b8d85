"""Has release 0.1.0 run a small ward for a day, once on each database, and keeps what it stored.

It imports the release's code and not today's. With the release's dependencies and PostgreSQL installed:

    git worktree add ../recap-0.1.0 f4af8d5
    PYTHONPATH=../recap-0.1.0 .venv/bin/python tests/upgrade/0.1.0/write_fixtures.py

For each database it writes a dump, and a JSON file of what a dump cannot tell: the time, the secrets that their owners
hold, and how the release read each stored memory. Run it only to add a state. If a test fails, the fixtures are right:
real databases look like them. Every person, number and secret is invented.
"""

import json  # noqa: I001 (ruff would sort the release's modules by where they are today)
import re
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.services import accounts, care, erasure, hospital, missed, prompt, resolve, sessions, staffing, startup, stay
from bot.services.service import OPERATOR
from bot.services.tokens import create_token, revoke_token
from bot.store.households import MEMORY, PHONE_MEMORY
from bot.store.team import Role
from scoring.answers import Answers, Breathlessness, Fatigue
from tests.databases import migrated_database
from tests.servers import Postgres
from tests.signing_in import PASSWORD, account
from tests.ward import CLINICIANS, Ward

HERE = Path(__file__).parent
# In the past, so that the last authenticator code to have been used is older than any that a test makes.
FIRST_DAY = datetime(2022, 1, 10, 10, 0, tzinfo=UTC)
BEDSIDE = {"age": "70", "sex": "female", "comorbidities": "1", "breathing_rate": "22", "spo2": "95", "gcs": "15"}


def on(day, at):
    return datetime.combine(FIRST_DAY.replace(day=day), at, UTC)


class Recording(Ward):
    def __init__(self, database_url, **options):
        super().__init__(database_url, **options)
        self._phones = (f"+447700900{n}" for n in range(901, 990))

    def wait_until(self, day, at):
        self.wait(seconds=(on(day, at) - self.now).total_seconds())


def set_up_the_team(ward):
    """Dr Singh is paged first, although Dr Okafor was added first."""
    for position, name in enumerate(["Dr Singh", "Dr Okafor"], 1):
        staffing.add_shift(ward.service, OPERATOR, ward.staff[name], position, ward.now, ward.now + timedelta(days=7))
    admin = staffing.add_staff(ward.service, OPERATOR, "Robin Reed", "reed@example.org", None, Role.ADMIN)
    accounts.issue_link(ward.service, OPERATOR, admin)
    email, totp = account(ward, name="Dr Okafor")
    revoked_token = create_token(ward.service, OPERATOR, "Old system")
    revoke_token(ward.service, OPERATOR, "Old system")
    return {
        "email": email,
        "password": PASSWORD,
        "authenticator_key": totp.secret,
        "token": create_token(ward.service, OPERATOR, "Surgery"),
        "revoked_token": revoked_token,
    }


def first_day(ward):
    service, doctor = ward.service, ward.actor()

    ada = ward.admit("Ada Reviewed", age=70, nhs_number="9990000018", site="Riverside")
    ada.checks_in(oximeter="95 80", breathlessness="3", fatigue="2")
    hospital.save(service, doctor, ada.id, BEDSIDE | {"urea_mmol_l": "6.5", "crp_mg_l": "60"}, ward.now)
    care.lend_oximeter(service, doctor, ada.id, "OX-7")
    resolve.close(service, doctor, ada.alerts()[0].id, resolve.Resolution.SEEN_IN_PERSON, "Comfortable at rest.")

    midway = ward.admit("Grace Midway")
    midway.checks_in()

    ward.admit("Inés WhatsApp", age=50, channel="whatsapp", language="es").checks_in()

    opted_out = ward.admit("Oscar Stopped", sex="male")
    opted_out.checks_in()

    paused = ward.admit("Paula Paused")
    paused.checks_in(exertion="skip")
    stay.pause(service, doctor, paused.id, "Staying with her daughter")

    discharged = ward.admit("Derek Discharged", sex="male", has_oximeter=False)
    discharged.checks_in()
    stay.discharge(service, doctor, discharged.id, "Recovered")

    telephone = ward.enrol("Tess Telephone", channel="telephone")
    well = Answers(danger=False, spo2=97, breathlessness=Breathlessness.NONE, fatigue=Fatigue.NONE)
    care.enter_check_in(service, doctor, telephone.id, well)

    ward.admit("Quentin Queued", sex="male", prompt_times=[time(9, 30)]).checks_in()
    return midway, opted_out


def overnight(ward):
    """Three patients stop replying, each long enough ago to have passed a different deadline."""
    ward.wait_until(10, time(19))
    ward.admit("Lionel Lapsed", sex="male", prompt_times=[time(20)]).says("no", "98 70")
    ward.wait_until(11, time(5))
    ward.admit("Abby Abandoned").says("no")
    ward.wait_until(11, time(8, 25))
    overdue = ward.admit("Olive Overdue")
    overdue.says("no", "94 80")
    ward.wait_until(11, time(9, 28))
    resolve.close(ward.service, ward.actor(), overdue.alerts()[0].id, resolve.Resolution.ADVICE_GIVEN)


def second_morning(ward, midway, opted_out):
    opted_out.says("STOP")
    midway.says("no", "97 72")
    ward.enrol("Ivy Invited")
    ward.admit("Lena Low").says("no", "94 80")
    ward.admit("Pat Pair").says("no", "98 89")
    ward.admit("Colin Correcting", sex="male").says("no", "96 70", "change")
    ward.admit("Nora Unclear").says("no", "950", "950")

    mary = ward.admit("Mary Shared")
    john = ward.enrol("John Shared", age=45, sex="male", phone=mary.phone)
    mary.checks_in()
    ward.wait(seconds=10)
    john.checks_in()
    john.says("sats 96")

    unread = ward.admit("Una Unread")
    unread.checks_in()
    unread.says("my leg is swollen and hot")

    accepted = ward.admit("Alan Accepted", age=70, sex="male")
    accepted.checks_in(oximeter="94 80", breathlessness="3", fatigue="2", fever="2", temperature="38.4")
    ward.text(CLINICIANS["Dr Singh"], f"accept {accepted.alerts()[0].id}")

    ward.admit("Eric Paged", sex="male").says("I have chest pain")

    # The highest ids of a patient, a phone and an alert are left in the sequences alone.
    erased = ward.admit("Edith Erased")
    erased.says("call")
    last_ids = {"patients": erased.id, "phones": erased.row.phone_id, "alerts": erased.alerts()[0].id}
    resolve.close(ward.service, ward.actor(), last_ids["alerts"], resolve.Resolution.NO_ACTION_NEEDED)
    stay.discharge(ward.service, ward.actor(), erased.id, "Enrolled in error")
    erasure.erase(ward.service, OPERATOR, erased.id)
    return last_ids


def run(url):
    with closing(Ward(url, now=FIRST_DAY - timedelta(days=1), clinicians=0)) as as_installed:
        startup.adopt_protocol(as_installed.service)
    with closing(Recording(url, now=FIRST_DAY, recap_protocol=HERE / "protocol.toml")) as ward:
        sessions.wall_clock = lambda: ward.now
        startup.adopt_protocol(ward.service)
        missed.start_watching(ward.service)
        secrets = set_up_the_team(ward)
        midway, opted_out = first_day(ward)
        overnight(ward)
        erased_ids = second_morning(ward, midway, opted_out)

        # The worker stops between queueing a prompt and sending it.
        ward.now = on(11, time(9, 30))
        prompt.queue_prompts(ward.service)
        return {
            "now": ward.now.isoformat(),
            "secret_key": ward.settings["secret_key"],
            **secrets,
            "erased_ids": erased_ids,
            **memories(ward, "patients", MEMORY),
            **memories(ward, "phones", PHONE_MEMORY),
        }


def memories(ward, table, adapter):
    """With the defaults, which are not stored."""
    return {
        f"{table}.{row.id}": adapter.dump_python(adapter.validate_json(row.memory), mode="json")
        for row in ward.rows(table)
    }


def dump_sqlite(url):
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as db:
        return "\n".join(db.iterdump())


def dump_postgresql(url):
    command = ["pg_dump", "--no-owner", "--no-privileges", "--rows-per-insert=1000", url.replace("+psycopg", "")]
    dump = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    # Without its headings, and the commands that only psql knows.
    return re.sub(r"^(--\n-- .*\n--|\\(un)?restrict .*)\n+", "", dump, flags=re.MULTILINE).strip()


def write(name, postgres_url, dump):
    with TemporaryDirectory() as folder, migrated_database(Path(folder), postgres_url) as url:
        facts = run(url)
        (HERE / f"{name}.sql").write_text(dump(url) + "\n", encoding="utf-8")
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in facts.items())
    (HERE / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    write("sqlite", None, dump_sqlite)
    with Postgres(durable=False) as postgres:
        write("postgresql", postgres.url, dump_postgresql)
