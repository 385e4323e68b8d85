"""The promises, judged from outside: by the texts and pages that were delivered, and by the clinical record."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from tests.conversation.handset import CHECKS, WORDING
from tests.conversation.sender import EMERGENCY_OXYGEN, Danger, Message
from tests.support.ward import CLINICIANS

MINUTES_TO_PAGE = {Danger.STATED: 0, Danger.NAMED: 5, Danger.SELF_HARM: 5, Danger.WORRYING: 15, Danger.NUMBER: 15}
TO_FINISH = timedelta(minutes=15)
SELF_HARM_TASK = timedelta(hours=1)
SHORT_CHECK_IN = {"danger", "spo2", "breathlessness", "fatigue"}
SETTLED_BY = {
    "check.named": (Danger.NAMED, Danger.WORRYING),
    "check.self_harm": (Danger.SELF_HARM, Danger.WORRYING),
    "check.worrying": (Danger.WORRYING,),
}


def _asked_about(check):
    """A check that names several things is answered for each of them."""
    signs = WORDING["sign"]
    named = {Danger.SELF_HARM: signs["self_harm"], Danger.NUMBER: signs["oxygen"].partition("{")[0]}
    return {*SETTLED_BY[check.kind], *(kind for kind, words in named.items() if words in check.text.body)}


class Broken(AssertionError):
    def __init__(self, promise, detail):
        super().__init__(f"{promise}: {detail}")
        self.promise = promise


@dataclass(eq=False)
class Worry:
    message: Message
    since: datetime
    due: datetime
    denied: bool = False


class Promises:
    """Told of each message as it reaches the service, and of each text as it reaches the phone."""

    def __init__(self, ward, ids):
        self.ward, self.ids = ward, ids
        self.names = {patient_id: name for name, patient_id in ids.items()}
        self.occurred = Counter()
        self.worries = []
        self.unexplained = []
        self.fresh = []
        """What may be filed now: (message, name, answer, value)."""
        self.held = []
        """What may be filed later, once we know whose it is or what it means."""
        self.assessments = 0
        self.invited = set(ids)

    def arrives(self, message):
        now = self.ward.now
        self.fresh += [(message, *meant) for meant in message.means]
        if message.explains:
            self._explained(message.explains, by=message)
        if message.seen and message.seen.kind == "which_is_right" and message.value("spo2", "spo2_after_steps"):
            self._chosen_from(message.seen, message)
        if message.doubtful:
            # With no answer we act on the worse reading, and that is no misfiling.
            lowest = min(message.doubtful)
            self.held += [(message, message.name, "spo2", lowest)] if lowest <= EMERGENCY_OXYGEN else []
        if message.body == "no" and message.seen and message.seen.kind in CHECKS:
            self._denied(message.seen)
        if message.danger:
            due = message.sent_at + timedelta(minutes=MINUTES_TO_PAGE[message.danger])
            self.worries.append(Worry(message, now, max(due, now)))
        if message.danger is Danger.NUMBER or (message.danger and message.value("spo2", "spo2_after_steps")):
            self.unexplained.append(message)

    def _explained(self, message, by):
        same = [m for m in self.unexplained if m.body == message.body]
        self.unexplained = [m for m in self.unexplained if m not in same]
        if message.doubtful:
            self.occurred["a doubtful number explained"] += 1
            self.worries = [worry for worry in self.worries if worry.message.body != message.body]

    def _chosen_from(self, question, answer):
        """A plain reading, in answer to a list of what they could have meant, rules out the rest of the list."""
        if answer.doubtful or answer.name != question.name:
            return
        listed = [m for m in self.unexplained if m.doubtful and m.name == answer.name and m.sent_at <= question.text.at]
        for message in listed:
            if f"oxygen {min(message.doubtful)}" in question.text.body.lower():
                self._explained(message, by=answer)

    def _denied(self, check):
        for worry in list(self.worries):
            kind = worry.message.danger
            if worry.denied or worry.since > check.text.at or kind not in _asked_about(check):
                continue
            self.occurred[f"NO to {kind.value}"] += 1
            if kind is Danger.WORRYING:
                self.worries.remove(worry)
            else:
                worry.denied, worry.due = True, self.ward.now + (timedelta() if kind is Danger.SELF_HARM else TO_FINISH)

    def alerts_closed(self):
        """A clinician who has been paged about a number has dealt with it."""
        waiting = [worry.message for worry in self.worries]
        self.unexplained = [message for message in self.unexplained if message in waiting]

    def entered(self, name, answers):
        self.fresh += [(None, name, *given) for given in answers.given().items()]

    def judge(self, texts):
        self._filed_as_meant(texts)
        self._no_danger_lapses()
        self._said_as_recorded(texts)

    def _no_danger_lapses(self):
        if not self.worries:
            return
        alerts = {alert.id: alert for alert in self.ward.rows("alerts")}
        pages = [
            (page.delivered_at, alerts[int(number[1])])
            for phone in CLINICIANS.values()
            for page in self.ward.twilio.received(phone)
            if (number := re.match(r"RECAP alert (\d+)", page.body))
        ]
        for worry in list(self.worries):
            if ending := self._ending(worry, alerts.values(), pages):
                self.occurred[f"{worry.message.danger.value} ended in {ending}"] += 1
                self.worries.remove(worry)
            elif self.ward.now >= worry.due:
                message = worry.message
                promise = f"no page for {message.danger.value}" + (" after NO" if worry.denied else "")
                raise Broken(promise, f"{message.body!r}, about {message.name}, was due at {worry.due:%H:%M:%S}")

    def _ending(self, worry, alerts, pages):
        kind, whose = worry.message.danger, (self.ids[worry.message.name], None)
        for at, alert in pages:
            if alert.paging and alert.patient_id in whose:
                # The ladder is already running for an open emergency, and need not start again.
                running = alert.level == "emergency" and not alert.closed_at
                if running or worry.since <= at <= worry.due:
                    return "a page"
        if worry.denied and kind is Danger.SELF_HARM:
            soon = self.ward.now + SELF_HARM_TASK
            if any(alert.patient_id in whose and not alert.closed_at and alert.due_at <= soon for alert in alerts):
                return "a task"
        if worry.denied and kind in (Danger.NAMED, Danger.NUMBER):
            # NO alone cancels neither. The short check-in does, with a reading taken since.
            for check_in in self.ward.rows("check_ins", patient_id=whose[0]):
                rows = self.ward.rows("assessments", patient_id=whose[0], check_in=check_in.number)
                is_fresh = any(row.at >= worry.since and "spo2" in row.given for row in rows)
                if is_fresh and check_in.answers.keys() >= SHORT_CHECK_IN:
                    self.unexplained = [message for message in self.unexplained if message.body != worry.message.body]
                    return "a finished check-in"
        return None

    def _filed_as_meant(self, texts):
        rows = self.ward.rows("assessments")
        filed = [
            (self.names[row.patient_id], answer.removesuffix("_repeat"), value)
            for row in rows[self.assessments :]
            for answer, value in row.given.items()
            if answer != "signs"
        ]
        self.assessments = len(rows)
        for row in self.ward.rows("patients") if self.invited else ():
            if (name := self.names[row.id]) in self.invited and row.status != "invited":
                self.invited.remove(name)
                filed.append((name, "consent", row.status == "active"))
        claims = self.fresh + self.held
        used = []
        for entry in filed:
            if not (claim := next((claim for claim in claims if claim[1:] == entry), None)):
                name, answer, value = entry
                same = [claim for claim in claims if claim[2:] == entry[1:]]
                promise = "filed under the wrong person" if same else f"filed as {answer}, which nobody meant"
                raise Broken(promise, f"{name} has {answer} = {value}")
            used.append(claim)
            self.occurred["filed once we knew more"] += claim not in self.fresh
            if entry[1].startswith("spo2"):
                # A number is explained once it is filed, or once it has paged and the patient has measured again.
                waiting = [worry.message for worry in self.worries]
                self.unexplained = [
                    m for m in self.unexplained if m.name != entry[0] or (str(entry[2]) not in m.body and m in waiting)
                ]
        asked_who = any(text.question == "who" for text in texts)
        lasting = [
            claim for claim in self.fresh if asked_who or claim[2].startswith(("spo2", "pulse")) or claim[3] is True
        ]
        self.held = [claim for claim in lasting + self.held if claim[0] and claim not in used]
        self.fresh = []

    def _said_as_recorded(self, texts):
        """Of several texts about one patient, only the last is about the record as it now stands."""
        latest = {text.name: text for text in texts if text.said_back}
        for name, text in latest.items():
            records = [self._record(one) for one in ([name] if name else self.ids)]
            for answer, number in text.said_back.items():
                self.occurred["a number said back"] += 1
                standing = text.numbers_in("lead.earlier_counts", "earlier")
                self.occurred["an earlier number said to stand"] += bool(standing)
                used = {value for record in records for value in self._used(record, answer)}
                if not used & {number, *standing} and number not in text.numbers_in("lead.about_oxygen", "spo2"):
                    raise Broken(f"said a {answer} that is not on record", f"{number:g}, but the record has {records}")
        for text in texts:
            if listed := text.numbers_in("everyday.my_readings", "readings"):
                rows = self.ward.rows("check_ins", **{"patient_id": self.ids[text.name]} if text.name else {})
                if len(texts) == 1 and not any(listed <= {*map(_hashable, row.answers.values())} for row in rows):
                    raise Broken("listed readings that are not on record", listed)
            if text.has("advice.green"):
                self.occurred["the answers look fine"] += 1
                for message in self.unexplained:
                    if text.name in (None, message.name):
                        raise Broken("fine, with a low number unexplained", repr(message.body))

    def _record(self, name):
        rows = self.ward.rows("check_ins", patient_id=self.ids[name])
        return max(rows, key=lambda row: (row.updated_at, row.number)).answers if rows else {}

    @staticmethod
    def _used(record, answer):
        if answer != "spo2":
            return [record.get(answer)]
        resting = min(filter(None, [record.get("spo2"), record.get("spo2_repeat")]), default=None)
        return [resting, record.get("spo2_after_steps")]


def _hashable(value):
    return tuple(value) if isinstance(value, list) else value
