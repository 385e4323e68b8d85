"""What staff call each stored value. Templates know this module as `words`."""

import datetime
from itertools import groupby
from typing import Any

import phonenumbers
from stdnum.gb import nhs

from bot.channels.twilio.errors import describe
from bot.conversation.danger_check import described_to_staff
from bot.conversation.events import AlertKind
from bot.conversation.state import ON_THE_WARD, Channel, OutOfTouch, Status
from bot.languages import standing, tags
from bot.services.alerts.resolve import Resolution
from bot.services.alerts.round import ROUND_DONE, SEEN
from bot.services.patients.details import SecondConsent
from bot.services.patients.reaching import needs_an_interpreter
from bot.store import records
from bot.store.corrections import own_answers
from bot.store.outbox import Delivery
from bot.store.self_closing import CLOSED_ITSELF
from bot.web.context import service
from scoring.answers import Aches, Alertness, Breathlessness, Diagnosis, Fatigue, Fever, Trend, by_name
from scoring.rules import SIGNS

LEVELS = {"emergency": "Emergency", "red": "Red", "amber": "Amber", "unknown": "Not known", "green": "Green"}
KINDS = {
    AlertKind.CLINICAL: "Symptoms",
    AlertKind.HELP: "Wants help",
    AlertKind.UNREAD: "To read",
    AlertKind.REPLY: "Replied",
    AlertKind.NEWS: "News",
    AlertKind.DEATH: "May have died",
    AlertKind.MEDIA: "Attachment",
    AlertKind.SILENCE: "Silent",
    AlertKind.UNDELIVERED: "Undelivered",
    AlertKind.OPT_OUT: "Opted out",
    AlertKind.NO_CONSENT: "No consent",
    AlertKind.DECLINED: "Declined",
    AlertKind.WRONG_NUMBER: "Wrong number",
    AlertKind.CALL_DUE: "Call due",
    AlertKind.WINDOW_END: "Last day over",
    AlertKind.ADMISSION: "Admitted?",
    AlertKind.CARE_PLAN: "Care plan",
    AlertKind.REFERRAL: "Held referral",
    AlertKind.RULED_OUT: "No contact?",
    AlertKind.STRANGER: "Stranger",
    AlertKind.LOOP: "Looping",
    AlertKind.STAFF_UNREACHABLE: "Staff phone",
    AlertKind.ERROR: "Fault",
    AlertKind.SYSTEM: "Service fault",
    AlertKind.RESTORED: "Texts held",
    AlertKind.LOST_PATIENTS: "Patients lost",
    AlertKind.ROUND: "Round overdue",
}
STATUSES = {
    Status.INVITED: "Waiting for consent",
    Status.ACTIVE: "Active",
    Status.PAUSED: "Paused",
    Status.REVIEW: "Needs review",
    Status.DISCHARGED: "Discharged",
    Status.ADMITTED: "In hospital",
    Status.DECLINED: "Declined",
    Status.DIED: "Died",
}
OUT_OF_TOUCH = {
    OutOfTouch.OVERDUE: "Overdue",
    OutOfTouch.SILENT: "Silent",
    OutOfTouch.UNDELIVERED: "Undelivered",
    OutOfTouch.OPTED_OUT: "Opted out",
}
CHANNELS = {
    Channel.SMS: "SMS",
    Channel.WHATSAPP: "WhatsApp",
    Channel.VOICE: "Automated calls",
    Channel.TELEPHONE: "Telephone calls by staff",
}
DIAGNOSES = {Diagnosis.COVID: "COVID-19, or suspected", Diagnosis.OTHER: "Another illness"}
SECOND_CONSENTS = {
    SecondConsent.PATIENT: "The patient agrees",
    SecondConsent.BEST_INTERESTS: "A best-interests decision",
}
RESOLUTIONS = {outcome: outcome.label for outcome in Resolution} | {Resolution.NO_ANSWER: "No answer (stays open)"}
"""The outcomes that staff can choose."""
OUTCOMES = {SEEN: "Seen in the round", ROUND_DONE: "Round done", CLOSED_ITSELF: "Closed itself"} | RESOLUTIONS
DELIVERIES = {
    Delivery.PENDING: "Waiting to be sent",
    Delivery.SENDING: "Sending",
    Delivery.QUEUED: "Sent, not yet confirmed",
    Delivery.SENT: "Sent, not yet confirmed",
    Delivery.FAILED: "Not delivered",
    Delivery.CANCELLED: "Never sent",
    Delivery.DELIVERED: "Delivered",
    Delivery.READ: "Read",
    records.RETRYING: "Failed, and will be tried again",
    records.UNCONFIRMED: "May not have gone, and will be tried again",
}
MEASURES = {
    "spo2": ("SpO2", "%"),
    "spo2_repeat": ("Repeat SpO2", "%"),
    "spo2_after_steps": ("SpO2 after steps", "%"),
    "pulse": ("Pulse", ""),
    "breathing_rate": ("Breathing", "/min"),
    "temperature": ("Temperature", " °C"),
}
SCALES: dict[str, dict[str, str]] = {
    "breathlessness": {
        Breathlessness.NONE: "Not breathless",
        Breathlessness.WALKING: "Breathless walking round the room",
        Breathlessness.SMALL_EFFORT: "Breathless on small effort",
        Breathlessness.AT_REST: "Breathless at rest",
    },
    "trend": {
        Trend.SAME_OR_BETTER: "Breathing the same or better",
        Trend.WORSE: "Breathing worse than yesterday",
        Trend.MUCH_WORSE: "Breathing much worse in the last hour",
    },
    "fatigue": {
        Fatigue.NONE: "Not tired, or only a little",
        Fatigue.TOO_TIRED: "Too tired for usual activities",
        Fatigue.HARD_TO_WAKE: "Hard to wake",
    },
    "fever": {Fever.NONE: "No fever", Fever.FEVERISH: "Feverish", Fever.RIGORS: "Rigors"},
    "aches": {Aches.NONE: "No aches", Aches.MODERATE: "Moderate aches", Aches.SEVERE: "Severe aches"},
    "alertness": {
        Alertness.USUAL: "As alert as usual",
        Alertness.LESS_ALERT: "Less alert than usual",
        Alertness.CONFUSED: "Confused",
    },
}
DANGER_SIGNS = SIGNS
WARD_STATUSES = ON_THE_WARD
delivery_failure = describe
sent_to_hospital = records.sent_to_hospital
nhs_number = nhs.format
language_name = tags.name_of
possible_danger = described_to_staff
language_names = tags.suggested_names
languages_offered = standing.offered


def language(tag: str) -> str:
    return language_name(tag) + (f" ({caution})" if (caution := standing.caution(tag)) else "")


def is_rung_with_an_interpreter(patient: Any) -> bool:
    return needs_an_interpreter(patient.channel, patient.language, service().settings)


def channel(patient: Any) -> str:
    if is_rung_with_an_interpreter(patient):
        return "Staff with an interpreter, as automated calls cannot speak their language"
    return CHANNELS[patient.channel]


def answer(name: str, value: Any) -> str:
    if name in MEASURES:
        label, unit = MEASURES[name]
        return f"{label} {value:g}{unit}"
    if name == "danger":
        return "Yes to a danger sign" if value else "No danger signs"
    return SCALES[name][value]


def symptoms(answers: dict[str, Any], *, only_present: bool = False, with_own: bool = True) -> list[str]:
    said = [SIGNS[sign] for sign in answers.get("signs", ())]
    if "danger" in answers and not said and (answers["danger"] or not only_present):
        said.append(answer("danger", answers["danger"]))
    for name, scale in SCALES.items():
        mildest = next(iter(scale))
        if name in answers and not (only_present and answers[name] == mildest):
            said.append(scale[answers[name]])
    own = (each.reason if only_present else each.in_words for each in own_answers(answers) if with_own)
    return [*said, *filter(None, own)]


def own_questions(answers: dict[str, Any] | None = None) -> list[tuple[str, str, list[tuple[str, str]]]]:
    """For a form: each one's name, words and options. Those of `answers` are there, whatever the protocol."""
    offered = [answer for own in service().context.protocol.questions for answer in own.answers()]
    offered += own_answers(answers or {})
    return [
        (each.name, each.question, list({o.text: o.text for o in offered if o.name == each.name}.items()))
        for each in by_name(*offered)
    ]


def what_is_monitored(patient: Any) -> str:
    return "COVID-19 home monitoring" if patient.diagnosis == Diagnosis.COVID else "Home monitoring"


def days(numbers: list[int]) -> str:
    """As in "days 1-3, 6"."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0]))
    listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"day{'s' if numbers[1:] else ''} {listed}"


def date(day: datetime.date) -> str:
    return f"{day.day} {day:%b %Y}"


def percent(probability: float) -> str:
    return "under 0.1%" if probability < 0.0005 else f"{probability:.1%}"


def yes_no(known: bool | None) -> str:
    return "Not known" if known is None else "Yes" if known else "No"


def phone(address: str) -> str:
    """As it would be dialled from here. A stranger's address may not be a number at all."""
    try:
        number = phonenumbers.parse(address)
    except phonenumbers.NumberParseException:
        return address
    local = number.country_code == phonenumbers.country_code_for_region(service().settings.recap_region)
    styles = phonenumbers.PhoneNumberFormat
    return phonenumbers.format_number(number, styles.NATIONAL if local else styles.INTERNATIONAL)
