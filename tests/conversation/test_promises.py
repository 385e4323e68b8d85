"""Late, repeated and interleaved messages from patients and staff, through the whole service.

- No possible danger ends without a NO, a finished check-in or a page.
- No reply is filed under a question or a person that its sender was not answering.
- Every number said back is the one on record, or is said not to be, and no answers "look fine" beside a low number.

RECAP_SEEDS=500, or 500:1000, searches further.
"""

import os
import random
import threading
from collections import Counter
from contextlib import closing, suppress
from datetime import timedelta

import pytest

from bot.demo.twilio import Faults
from bot.services.errors import Refused
from bot.services.messaging import missed_messages
from bot.services.patients import care, stay
from bot.store.next_deadline import next_deadline
from scoring.answers import Answers, Breathlessness, Fatigue
from tests.conversation.handset import paragraphs
from tests.conversation.promises import Promises
from tests.conversation.sender import Sender
from tests.support.databases import new_database
from tests.support.ward import SMS_FROM, Ward

SEEDS = range(*map(int, os.environ.get("RECAP_SEEDS", "16").split(":")))
PHONE = "+447700900100"
NAMES = ["Mary", "John", "Asha"]
WRITING = {"answer": 36, "bad_answer": 5, "words": 7, "stated_danger": 1, "possible_danger": 7, "reading": 4,
           "reading_for_another": 4, "muddled_reading": 3, "correction": 6, "same_again": 4}  # fmt: skip
EVENTS = {"answer_all": 5, "wait": 9, "next_morning": 2, "poll": 6, "webhook_again": 3, "clinician_writes": 5,
          "enter_check_in": 2, "pause_or_resume": 2, "close_alerts": 8}  # fmt: skip
LOST = 0.12
ENTERED = [
    Answers(danger=False, spo2=98, pulse=61, breathlessness=Breathlessness.NONE, fatigue=Fatigue.NONE),
    Answers(spo2=95),
]
# A run of the usual seeds in which one of these never happened would prove too little.
SITUATIONS = [
    "NO to a worrying message",
    "NO to a named sign",
    "a named sign ended in a finished check-in",
    "a named sign ended in a page",
    "a worrying message ended in a page",
    "possible self-harm ended in a task",
    "a number that could be a low oxygen ended in a page",
    "a doubtful number explained",
    "a danger fetched late",
    "fetched after a later question",
    "a webhook repeated",
    "a reply to a clinician",
    "asked who",
    "filed once we knew more",
    "a number said back",
    "an earlier number said to stand",
    "the answers look fine",
    "correction",
    "same_again",
    "reading_for_another",
    "enter_check_in",
    "pause",
]


def plan(seed, length=50):
    """Each move has a seed of its own, so a failing run can be cut down by leaving moves out."""
    rng, moves = random.Random(seed), WRITING | EVENTS
    patients = rng.choice([1, 1, 2, 2, 3])
    opening = ["answer_all"] * rng.choice([0, 3, 3]) + ["next_morning"] * rng.choice([0, 1])
    names = opening + rng.choices(list(moves), list(moves.values()), k=length)
    return patients, [(name, rng.getrandbits(32)) for name in names]


class Run:
    def __init__(self, ward, patients):
        self.ward, self.log = ward, []
        self.sender = Sender(NAMES[:patients])
        self.lost, self.heard, self.texts_seen, self.pages_seen = [], [], 0, set()
        self.arriving = None
        missed_messages.start_watching(ward.service)
        self.ids = {name: ward.enrol(f"{name} Jones", phone=PHONE).id for name in self.sender.names}
        self.promises = Promises(ward, self.ids)
        self.occurred = self.promises.occurred
        self.look()
        ward.watchers.append(self.look)

    def play(self, moves):
        for name, seed in moves:
            rng = random.Random(seed)
            self.ward.wait(seconds=rng.choice([3, 5, 20]))
            if name in EVENTS:
                getattr(self, name)(rng)
            elif message := getattr(self.sender, name)(rng, self.ward.now):
                self.occurred[name] += 1
                self.send(message, lost=rng.random() < LOST)
        self.poll()
        self.pass_time(timedelta(minutes=16))

    def note(self, line):
        self.log.append(f"{self.ward.now:%d %H:%M:%S} {line}")

    def look(self):
        """Read the phone, and judge all that has happened since the last look."""
        arrived = self.ward.twilio.received(PHONE)
        texts = [text for sms in arrived[self.texts_seen :] for text in paragraphs(sms.body, sms.delivered_at)]
        self.texts_seen = len(arrived)
        for text in texts:
            self.note(f"    < {text}")
            self.sender.receives(text, self.arriving)
            self.occurred[f"asked {text.question}"] += 1
        for page in self.ward.pages():
            if page not in self.pages_seen:
                self.pages_seen.add(page)
                self.note(f"    page: {page.partition(' Reply ACCEPT')[0]}")
        self.arriving = None
        self.promises.judge(texts)

    def send(self, message, lost=False):
        self.sender.sends(message, self.ward.now)
        asked = message.seen.kind if message.seen else "nothing"
        self.note(f"> {message.body}    ({message.name}, asked {asked}{', webhook lost' if lost else ''})")
        self.occurred["a reply to a clinician"] += asked == "clinician"
        self.ward.twilio.faults = Faults(drop_webhook=int(lost))
        sent = self.ward.twilio.text(PHONE, message.body, to=SMS_FROM)
        self.ward.twilio.faults = Faults()
        message.sid = sent.sid
        if lost:
            self.lost.append(message)
        else:
            assert sent.webhook_status == 200
            self.arrives(message)
        self.ward.settle()

    def arrives(self, message):
        self.arriving = message
        self.heard.append(message)
        self.sender.was_heard(message)
        self.promises.arrives(message)

    def answer_all(self, rng):
        for _ in range(9):
            if self.sender.asked == "clinician" or not (message := self.sender.answer(rng, self.ward.now)):
                return
            self.send(message)
            self.ward.wait(seconds=3)

    def poll(self, _=None):
        if not self.lost:
            return
        self.ward.wait(seconds=31)
        self.note("the poll fetches " + ", ".join(repr(message.body) for message in self.lost))
        missed_messages.fetch_missed(self.ward.service, threading.Event())
        for message in self.lost:
            assert self.ward.rows("inbox", sid=message.sid)
            self.occurred["fetched after a later question"] += message.seen is not self.sender.question
            self.occurred["a danger fetched late"] += bool(message.danger)
            self.arrives(message)
        self.lost = []
        self.ward.settle()

    def webhook_again(self, rng):
        if self.heard:
            message = rng.choice(self.heard[-3:])
            self.note(f"the webhook for {message.body!r} comes again")
            self.occurred["a webhook repeated"] += 1
            self.ward.text(PHONE, message.body, sid=message.sid)

    def wait(self, rng):
        self.pass_time(timedelta(minutes=rng.choice([1, 4, 6, 14, 16, 31, 125, 250])))

    def next_morning(self, rng):
        prompt = self.ward.now.replace(hour=9, minute=0, second=0)
        prompt += timedelta(days=prompt <= self.ward.now, minutes=rng.choice([1, 1, 35]))
        self.pass_time(prompt - self.ward.now)

    def pass_time(self, duration):
        """After the first 16 minutes clinicians close alerts as they go, or the ladder would take all our time."""
        end, stride = self.ward.now + duration, timedelta(minutes=16)
        self.note(f"wait until {end:%d %H:%M}")
        self.ward.step_to(min(end, self.ward.now + stride))
        while self.ward.now < end:
            self.close_alerts()
            with self.ward.service.database.reading() as db:
                deadline = next_deadline(db) or end
            self.ward.step_to(min(end, max(deadline, self.ward.now + stride)))

    def close_alerts(self, _=None):
        if self.ward.rows("alerts", closed_at=None):
            self.note("a clinician closes every alert")
            self.ward.close_alerts()
            self.promises.alerts_closed()
            self.ward.settle()

    def staff(self, action, name, *arguments):
        with suppress(Refused):
            action(self.ward.service, self.ward.actor(), self.ids[name], *arguments)
            self.note(f"staff: {action.__name__} for {name}")
            self.occurred[action.__name__] += 1
            if action is care.enter_check_in:
                self.note(f"    {arguments[0].given()}")
                self.promises.entered(name, *arguments)
        self.ward.settle()

    def clinician_writes(self, rng):
        self.staff(care.send_message, rng.choice(self.sender.names), "Did the antibiotics arrive?")

    def enter_check_in(self, rng):
        if self.sender.agreed:
            self.staff(care.enter_check_in, rng.choice(self.sender.agreed), rng.choice(ENTERED))

    def pause_or_resume(self, rng):
        if self.sender.agreed:
            name = rng.choice(self.sender.agreed)
            paused = self.ward.rows("patients", id=self.ids[name])[0].status == "paused"
            self.staff(stay.resume if paused else stay.pause, name)


@pytest.mark.long
def test_every_promise_is_kept(migrated, tmp_path_factory):
    occurred, broken = Counter(), {}
    for seed in SEEDS:
        patients, moves = plan(seed)
        with (
            new_database(tmp_path_factory.mktemp("run"), os.environ.get("TEST_DATABASE_URL"), migrated) as url,
            closing(Ward(url, durable=False)) as ward,
        ):
            run = Run(ward, patients)
            try:
                run.play(moves)
                assert ward.rows("alerts", kind="error") == []
            except AssertionError as error:
                broken[seed] = str(error)
                print(f"Seed {seed}", *run.log, error, "", sep="\n")
            occurred += run.occurred
    assert not broken, "\n".join(f"RECAP_SEEDS={seed}:{seed + 1} {error}" for seed, error in broken.items())
    if "RECAP_SEEDS" not in os.environ:
        assert [situation for situation in SITUATIONS if not occurred[situation]] == []
