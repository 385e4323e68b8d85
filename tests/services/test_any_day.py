"""What holds of the whole service, whatever patients, staff, Twilio and the clock do, in any order."""

import os
import random
from contextlib import suppress
from datetime import timedelta

import pytest

from bot.conversation.state import ON_THE_WARD
from bot.services.alerts import resolve
from bot.services.alerts.accept import accept
from bot.services.errors import Refused
from bot.services.patients import care, stay
from bot.services.patients.edit import edit
from bot.services.service import Actor
from bot.store import households
from scoring.answers import Answers, Breathlessness, Fatigue
from tests.support.ward import WELL

SEEDS = range(*map(int, os.environ.get("RECAP_SEEDS", "6").split(":")))
NAMES = ["Mary", "John", "Asha"]
DANGER = ["chest pain", "sats 85", "he is confused"]
TEXTS = ["yes", "no", "1", "2", "3", "4", "94", "93 115", "98 89", "89", "97 70", "pulse 135", "temp 39.5", "skip",
         "change", "sorry I meant 95", "check", "call", "thanks", "the cat is ill", "STOP", "START", "START",
         "wrong number", "John: sats 94", "Mary: check", *NAMES]  # fmt: skip
ENTERED = [
    Answers(danger=False, spo2=98, breathlessness=Breathlessness.NONE, fatigue=Fatigue.NONE),
    *(Answers(spo2=spo2) for spo2 in (90, 94, 97)),
    Answers(pulse=140),
]
EDITS = [{"prompt_times": ["08:00", "13:00", "20:00"]}, {"prompt_times": ["23:30"]}, {"has_oximeter": False},
         {"timezone": "America/Denver"}, *({"channel": channel} for channel in ("sms", "whatsapp", "telephone")),
         {"phone": "+447700900100"}, {"phone": "+447700900101"}]  # fmt: skip


class Day:
    def __init__(self, ward, seed):
        self.ward, self.rng, self.log = ward, random.Random(seed), []
        self.failing = False
        self.people = [self._enrol(name) for name in NAMES[: self.rng.randint(1, 3)]]

    def _enrol(self, name):
        pick = self.rng.choice
        return self.ward.enrol(
            f"{name} Jones",
            age=pick([30, 55, 85]),
            day=pick([6, 27, 28]),
            phone=pick(["+447700900100", "+447700900100", "+447700900101"]),
            channel=pick(["sms", "sms", "whatsapp"]),
            has_oximeter=pick([True, True, False, None]),
        )

    def step(self):
        person = self.rng.choice(self.people)
        person.phone = self.phone(person.row).number
        moves = {self.answer: 36, self.text: 20, self.danger: 3, self.wait: 14, self.staff: 12, self.alerts: 8}
        moves[self.fail] = 3
        self.rng.choices(list(moves), list(moves.values()))[0](person)
        self.ward.settle()

    def phone(self, row):
        return self.ward.rows("phones", id=row.phone_id)[0]

    def send(self, person, text):
        self.log.append(f"{self.ward.now:%d %H:%M} {person.phone} > {text}")
        reply = person.says(text)
        self.log.append(f"    < {reply!r}")
        alerts = self.ward.rows("alerts", closed_at=None, phone_id=person.row.phone_id)
        if "contacting a clinician" in (reply or "") or "No call in 30 minutes" in (reply or ""):
            assert any(alert.paging for alert in alerts)
        if text in ("pulse 135", "sats 85") and not person.row.usual_spo2:
            assert any(alert.paging and alert.kind == "clinical" for alert in alerts)
        return reply

    def answer(self, person):
        if person.awaiting:
            self.send(person, (WELL | {"consent": "yes"}).get(person.awaiting, "1"))

    def text(self, person):
        self.send(person, self.rng.choice(TEXTS))

    def danger(self, person):
        assert "999" in self.send(person, self.rng.choice(DANGER))
        alerts = self.ward.rows("alerts", kind="clinical", closed_at=None, phone_id=person.row.phone_id)
        assert any(alert.paging and alert.level == "emergency" for alert in alerts)

    def wait(self, _):
        """Clinicians close what reaches them within the hour, or the ladder would take all our time."""
        minutes = self.rng.choice([1, 16, 61, 125, 245, 700])
        self.log.append(f"wait {minutes}")
        for start in range(0, minutes, 60):
            self.ward.now += timedelta(minutes=min(60, minutes - start))
            self.ward.settle()
            if start:
                self.ward.close_alerts()

    def staff(self, person):
        today, pick, actor = self.ward.now.date(), self.rng.choice, self.ward.actor()
        action, *args = pick(
            [
                *[(stay.pause,), (stay.resume,), (stay.resume,), (stay.resume,), (stay.discharge,)],
                *[(stay.extend, today + timedelta(days=2)), (care.send_message, "How are you?")],
                *[(care.enter_check_in, pick(ENTERED)), (edit, pick(EDITS))] * 2,
                (care.set_usual_spo2, pick([None, 91]), "COPD"),
                pick([(stay.record_admission, today), (stay.record_death, today), (care.lend_oximeter, "7")]),
            ]
        )
        if action is care.enter_check_in:
            actor = pick([actor, Actor("token:1", "a device")])
        with suppress(Refused):
            action(self.ward.service, actor, person.id, *args)
            self.log.append(f"{action.__name__} {person.id} {args} by {actor.name}")

    def alerts(self, _):
        ward, outcome = self.ward, self.rng.choice([None, "advice_given", "advice_given", "false_alarm"])
        self.log.append(f"alerts {outcome}")
        for alert in ward.rows("alerts", closed_at=None):
            if outcome:
                resolve.close(ward.service, ward.actor(), alert.id, resolve.Resolution(outcome))
            else:
                accept(ward.service, ward.actor(), alert.id, ward.staff["Dr Okafor"])

    def fail(self, person):
        code, by = self.rng.choice([30003, 30005, 21211, 63016]), self.rng.choice(["call", "callback"])
        self.log.append(f"fail {person.phone} {code} {by}")
        self.ward.twilio.fail(person.phone, code, by, times=1)

    def snapshot(self):
        return {row.id: row for row in self.ward.rows("patients")}, self.ward.rows("phones"), self.tried()

    def tried(self):
        return {message.id: message for message in self.ward.rows("outbox", staff_id=None) if message.attempts}

    def check(self, before):
        ward, (were, phones, tried) = self.ward, before
        assert ward.rows("alerts", kind="error") == []
        assert all(alert.due_at > ward.now for alert in ward.rows("alerts", closed_at=None))
        out = {phone.id for phone in phones if phone.opted_out and ward.rows("phones", id=phone.id)[0].opted_out}
        for message in self.tried().values():
            if message.id not in tried:
                gone = ("died",) if message.kind == "welcome" else ("died", "declined")  # Staff can invite again.
                assert message.urgent or message.phone_id not in out, message
                if message.patient_id and were[message.patient_id].status in gone:
                    # Only the reply to their own YES or START, which has taken back a refusal.
                    assert (message.kind, were[message.patient_id].status) == ("reply", "declined"), message
                    assert ward.rows("patients", id=message.patient_id)[0].status in ON_THE_WARD, message
        for row in ward.rows("patients"):
            if row.status in ON_THE_WARD:
                self._check_patient(row, were[row.id])

    def _check_patient(self, row, was):
        ward, phone, memory = self.ward, self.phone(row), households.MEMORY.validate_json(row.memory)
        check_in, alerts = memory.check_in, ward.rows("alerts", patient_id=row.id)
        if row.level == "green":
            assert not row.out_of_touch
            assert check_in.progress == "finished" or check_in.assessment is None
        if row.level in ("red", "emergency") and was.level not in (row.level, "emergency"):
            assert any(alert.kind == "clinical" and (alert.closed_at or ward.now) >= self.began for alert in alerts)
        for deadline in filter(None, memory.deadlines()):
            assert ward.now < phone.wake_at <= deadline
        assert row.status == "review" or row.ends_at > ward.now
        assert (row.status == "active") == (row.next_prompt_at is not None)
        assert (
            not memory.awaiting
            or memory.silent_at
            or memory.closes_at
            or row.out_of_touch
            or memory.awaiting == "consent"
        )
        if row.status == "invited" and not (memory.silent_at or memory.remind_at):
            assert (
                row.out_of_touch
                or ward.rows("outbox", patient_id=row.id, status="pending")
                or any(alert.kind in ("no_consent", "undelivered") for alert in alerts)
            )


@pytest.mark.parametrize("seed", SEEDS)
def test_any_run_of_events_keeps_every_promise(ward, seed):
    day = Day(ward, seed)
    try:
        for _ in range(100):
            before, day.began = day.snapshot(), ward.now
            day.step()
            day.check(before)
    finally:
        print("\n".join(day.log))
