"""Simulated patients. They know only what reaches their phones, and keep their own record of what they sent."""

import random
import threading
from dataclasses import dataclass, field

from bot.conversation.check_in.questions import BUILT_IN, Question
from bot.conversation.gsm import to_gsm
from tests.support.servers import eventually
from tests.support.ward import SMS_FROM, WELL

MOST_TEXTS = 12
ONE_IN = 5


@dataclass
class Patient:
    id: int
    phone: str
    falls_ill_at: Question | None
    sent: list = field(default_factory=list)
    pulses: list = field(default_factory=list)
    """Each reading has a pulse of its own, so that one stored twice can be told from one sent twice."""
    red: object = None
    """The first message that should have paged."""
    busy: threading.Lock = field(default_factory=threading.Lock)


class Patients:
    def __init__(self, twilio, context, phones_by_id, seed):
        rng = random.Random(seed)
        self.by_phone = {}
        for id_, phone in phones_by_id.items():
            illness = rng.choice([Question.DANGER, Question.OXIMETER]) if id_ % ONE_IN == 0 else None
            self.by_phone[phone] = Patient(id_, phone, illness)
        self.answering = True
        self._twilio = twilio
        self._wording = {
            to_gsm(context.words("en", f"ask.{question}")): question
            for question in BUILT_IN
            if question is not Question.CONSENT
        }
        twilio.on_delivered = self._read

    def __iter__(self):
        return iter(self.by_phone.values())

    def _read(self, message):
        patient = self.by_phone.get(message.to)
        question = next((question for words, question in self._wording.items() if words in message.body), None)
        if patient is None or question is None:
            return
        with patient.busy:
            if not self.answering or patient.red or len(patient.sent) >= MOST_TEXTS:
                return
            is_ill = question is patient.falls_ill_at
            if question is Question.OXIMETER:
                patient.pulses.append(60 + len(patient.pulses))
                text = f"sats {88 if is_ill else 98} pulse {patient.pulses[-1]}"
            else:
                text = "bad chest pain" if is_ill else WELL.get(question, "1")
            patient.sent.append(self._twilio.text(patient.phone, text, to=SMS_FROM))
            patient.red = patient.sent[-1] if is_ill else None

    def one_who_is_well(self):
        return eventually(lambda: next((p for p in self if p.sent and not p.red and not p.falls_ill_at), None))

    def strike_down(self, patient):
        with patient.busy:
            patient.sent.append(self._twilio.text(patient.phone, "bad chest pain", to=SMS_FROM))
            patient.red = patient.sent[-1]

    def fall_silent(self):
        """Returns once every text under way is on the record."""
        self.answering = False
        for patient in self:
            with patient.busy:
                pass
