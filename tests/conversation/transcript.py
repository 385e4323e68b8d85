"""Plays a transcript against the whole service. Everything that the service does must be listed, in order.

patient: Mary, 70, day 6, has_oximeter=no    enrol; further patients share the first one's phone
> text                                       the phone sends this
Dr Okafor> text                              a clinician's phone sends this
~ 2 hours later                              the clock moves on from 10:00 on the first day
~ well                                       the rest of the check-in is answered normally, unseen
~ alerts closed                              a clinician closes every open alert
< text                                       the phone receives this; "..." stands for any words
! page Dr Okafor: text                       a clinician is texted, or with "ring", rung
! worklist kind: reasons                     an alert that pages nobody is opened or added to
= level amber                                the first patient's level is now this
"""

import re

from tests.support.ward import CLINICIANS

ACTIONS = ("patient:", ">", "Dr ", "~")
NAMES = {phone: name for name, phone in CLINICIANS.items()}


class Player:
    def __init__(self, ward):
        self.ward, self.person = ward, None
        self.phone = "+447700900999"
        self.seen, self.alerts, self.level = set(), {}, None

    def act(self, line):
        """Returns the lines for what the service did in response."""
        if line.startswith("patient:"):
            self._enrol(*line.removeprefix("patient: ").split(", "))
        elif line == "~ well":
            self.person.checks_in()
            return [line for line in self._news() if not line.startswith("<")]
        elif line == "~ alerts closed":
            self.ward.close_alerts()
        elif line.startswith("~"):
            _, number, unit, _ = line.split()
            self.ward.wait(**{unit.rstrip("s") + "s": float(number)})
        else:
            sender, _, text = line.partition("> ")
            self.ward.text(CLINICIANS.get(sender, self.phone), text)
        return self._news()

    def _enrol(self, name, age, day, *options):
        values = {"yes": True, "no": False, "unknown": None}
        details = {key: values.get(value, value) for key, value in (option.split("=") for option in options)}
        person = self.ward.enrol(f"{name} Jones", age=int(age), day=int(day.split()[1]), phone=self.phone, **details)
        self.person = self.person or person

    def _news(self):
        lines = []
        for message in self.ward.twilio.messages:
            if message.delivered_at and not message.automatic and message.sid not in self.seen:
                self.seen.add(message.sid)
                text = " ".join(message.body.split())
                verb = "page" if text.startswith("RECAP alert") else "text"
                lines.append(f"! {verb} {NAMES[message.to]}: {text}" if message.to in NAMES else f"< {text}")
        for call in self.ward.twilio.calls:
            if call.sid not in self.seen:
                self.seen.add(call.sid)
                lines.append(f"! ring {NAMES[call.to]}")
        for alert in self.ward.rows("alerts", paging=False):
            reasons = "; ".join(reason["text"] for reason in alert.reasons)
            if self.alerts.get(alert.id) != reasons:
                self.alerts[alert.id] = reasons
                lines.append(f"! worklist {alert.kind}: {reasons}")
        if self.person and self.person.row.level != self.level:
            self.level = self.person.row.level
            lines.append(f"= level {self.level or 'unknown'}")
        return lines


def steps(transcript):
    """Each action, with the lines expected after it."""
    found = []
    for line in transcript.splitlines():
        if line.startswith(ACTIONS):
            found.append((line, []))
        elif line and not line.startswith("#"):
            found[-1][1].append(line)
    return found


def matches(expected, actual):
    return re.fullmatch(".*".join(map(re.escape, re.split(r" ?\.\.\. ?", expected))), actual) is not None
