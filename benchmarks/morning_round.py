"""A ward's morning round through senders that carry one segment a second, on a simulated clock.

Each patient begins to answer 20 seconds to 10 minutes after the prompt arrives, and then takes 5 to 60 seconds over
each question. Every three minutes one more reports chest pain. The times are from that message to delivery.
"""

import heapq
import random
import tempfile
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.table import Row
from benchmarks.wards import REPLIES
from tests.support.databases import migrated_database
from tests.support.ward import CLINICIANS, SMS_FROM, Person, Ward

STEP, EMERGENCY_EVERY_S = timedelta(seconds=1), 180


def run(scale: int) -> Iterator[Row]:
    for senders, settings in (("pages on their own number", {}), ("one number for all", {"twilio_alert_from": None})):
        with tempfile.TemporaryDirectory() as folder, migrated_database(Path(folder), None) as url:
            with closing(Ward(url)) as yesterday:
                enrolled = [yesterday.enrol(f"Patient{n} Example", age=30 + n % 25) for n in range(30 * scale)]
                for person in enrolled:
                    person.checks_in()
            today = {"now": yesterday.now + timedelta(hours=23), "clinicians": 0, "segments_per_second": 1}
            with closing(Ward(url, **today, twilio_sms_per_second=1, **settings)) as ward:
                ward.staff = yesterday.staff
                page_s, advice_s, took = _round(ward, [Person(ward, p.id, p.phone, "sms") for p in enrolled])
        yield Row(
            f"Morning round at 1 segment/s, {senders}",
            f"{30 * scale} patients",
            f"slowest of {len(page_s)}: page {max(page_s):.0f} s, advice {max(advice_s):.0f} s; "
            f"round {took.total_seconds() / 60:.0f} min",
            target="10 s, 30 s",
            met=max(page_s) < 10 and max(advice_s) < 30,
        )


def _round(ward: Ward, people: list[Person]) -> tuple[list[float], list[float], timedelta]:
    rng, by_phone, started = random.Random(1), {person.phone: person for person in people}, ward.now
    typing: list[tuple[datetime, str]] = []
    prompted: dict[str, datetime] = {}
    emergencies: list[tuple[datetime, str]] = []

    def delivered(message) -> None:
        if message.to in by_phone:
            think_s = rng.uniform(5, 60) if message.to in prompted else rng.uniform(20, 600)
            prompted.setdefault(message.to, ward.now)
            heapq.heappush(typing, (ward.now + timedelta(seconds=think_s), message.to))

    ward.twilio.on_delivered = delivered
    while typing or len(prompted) < len(people):
        ward.now += STEP
        while typing and typing[0][0] <= ward.now:
            person = by_phone[heapq.heappop(typing)[1]]
            if question := person.awaiting:
                choices = {k: v for k, v in REPLIES.get(question, REPLIES["option"]).items() if k not in ("yes", "91")}
                ward.twilio.text(person.phone, rng.choices(list(choices), list(choices.values()))[0], to=SMS_FROM)
        second = (ward.now - started).seconds
        if second % EMERGENCY_EVERY_S == 60 and len(prompted) < len(people):
            emergencies.append((ward.now, list(prompted)[-1]))
            ward.twilio.text(emergencies[-1][1], "chest pain", to=SMS_FROM)
        if second % EMERGENCY_EVERY_S == 0:
            ward.close_alerts()
        ward.settle()

    def wait_s(phone: str, words: str, since: datetime) -> float:
        first = next(m for m in ward.twilio.received(phone) if m.created_at >= since and words in m.body)
        return (first.delivered_at - since).total_seconds()

    pages = [wait_s(CLINICIANS["Dr Okafor"], "Chest pain", at) for at, _ in emergencies]
    advice = [wait_s(phone, "Call 999 now", at) for at, phone in emergencies]
    return pages, advice, max(prompted.values()) - started
