"""A protocol in words, for the console's page and for saying how two differ."""

from collections.abc import Iterator, Mapping
from datetime import time
from typing import NamedTuple

from bot.languages.tags import name_of
from scoring.answers import Level
from scoring.own_questions import OwnQuestion, When
from scoring.protocol import Protocol, RiskModel, VitalLimits

WHEN = {
    When.ALWAYS: "In every check-in",
    When.DAILY: "Once a day",
    When.UNWELL: "In the first check-in, and when this one or the last is not wholly well",
}
MINUTES = {
    "repeat": "For the repeat of a low SpO2",
    "measure_again": "After an amber number, until we ask for it again",
    "which_is_oxygen": "For a patient to say what a doubtful number meant",
    "reminder": "For an answer, before a reminder",
    "silence": "For an answer, before staff are told of the silence",
    "check_named": "For an answer to the danger check, after a named sign",
    "check_worrying": "For an answer to the danger check, after worrying words",
    "accept": "For a page to be accepted, before the next step of paging",
    "stalled": "For an accepted alert to be closed, before it is chased",
    "help": "For a request for help to be taken, before it pages",
    "self_harm": "For the task after a NO to possible self-harm, before it pages",
    "unread": "For a message to be read, before it pages (waking hours only)",
    "worklist": "For any other task, before it pages (waking hours only)",
    "quiet": "After a clinician's message, before we ask our question again",
}


class Line(NamedTuple):
    key: str
    """Where it is in the file."""
    label: str
    value: str


class Difference(NamedTuple):
    heading: str
    key: str
    label: str
    old: str | None
    new: str | None


def described(protocol: Protocol) -> dict[str, list[Line]]:
    """Under each heading. Every value in the protocol but its version is in some line."""
    return {
        "The stay": list(_stay(protocol)),
        **{f"Own question: {own.name}": list(_question(at, own)) for at, own in enumerate(protocol.questions, 1)},
        "Oxygen": list(_oxygen(protocol)),
        "Other vital signs": [
            Line("pulse", "Pulse", _limits(protocol.pulse)),
            Line("breathing_rate", "Breaths a minute", _limits(protocol.breathing_rate)),
            Line("temperature", "Temperature in °C", _limits(protocol.temperature)),
        ],
        "COVID-19: the RECAP risk": [
            *_model("recap_o2", "With an oximeter", protocol.recap_o2),
            *_model("recap_gp", "Without one", protocol.recap_gp),
        ],
        "Another illness: no RECAP risk": [
            Line(
                "other_diagnosis.red_from_age",
                "New breathlessness on small effort, or being newly too tired",
                f"Red at age {protocol.other_diagnosis.red_from_age} or over",
            )
        ],
        "Paging again": list(_paging(protocol)),
        "How long we wait": [
            Line(f"minutes.{key}", label, f"{getattr(protocol.minutes, key):g} minutes")
            for key, label in MINUTES.items()
        ],
    }


def differences(old: Protocol, new: Protocol) -> Iterator[Difference]:
    was, now = (
        {(heading, line.key, line.label): line.value for heading, lines in described(each).items() for line in lines}
        for each in (old, new)
    )
    for where in now | was:
        if was.get(where) != now.get(where):
            yield Difference(*where, was.get(where), now.get(where))


def _clock(*times: time, between: str = ", ") -> str:
    return between.join(at.isoformat("seconds" if at.second else "minutes") for at in times)


def _stay(protocol: Protocol) -> Iterator[Line]:
    window, waking, hours = protocol.window, protocol.waking_hours, protocol.hours
    yield Line("window.days", "Check-ins end", f"After day {window.days} of the illness")
    yield Line("window.times", "Prompts, unless a patient has their own times", _clock(*window.times))
    yield Line("waking_hours", "Texts that can wait are sent", _clock(waking.start, waking.end, between=" to "))
    is_open = _clock(hours.open, hours.close, between=" to ") if hours.open and hours.close else "At all hours"
    yield Line("hours", "The service is open", is_open)


def _question(place: int, own: OwnQuestion) -> Iterator[Line]:
    yield Line("ask", f"Question {place}", own.ask)
    yield Line("when", "Asked", WHEN[own.when])
    for answer in own.answers():
        gives = f"{answer.level.capitalize()}: {answer.reason}" if answer.raises_level else "Raises nothing"
        yield Line("options", f"Option {answer.number}", f"{answer.text.rstrip('.')}. {gives}")
    for code, translation in own.translations.items():
        yield Line(
            f"translations.{code}", f"In {name_of(code)}", f"{translation.ask} {' / '.join(translation.options)}"
        )


def _oxygen(protocol: Protocol) -> Iterator[Line]:
    for key, label, value in (
        ("emergency_at_most", "Emergency at rest", "{}% or less"),
        ("repeat_at_most", "Measured again, and red if still as low", "{}% or less"),
        ("emergency_below_usual", "With a usual SpO2: emergency", "{} or more below it"),
        ("repeat_below_usual", "With a usual SpO2: measured again", "{} or more below it"),
        ("emergency_under", "Emergency after steps, and whatever the usual SpO2", "Under {}%"),
        ("steps_from", "The 40 steps may be asked for", "From {}% at rest"),
        ("red_fall_after_steps", "Red after steps", "A fall of {} or more"),
        ("amber_fall_after_steps", "Amber after steps", "A fall of {} or more"),
        ("amber_below_best", "Amber against their recent best", "A fall of {} or more"),
        ("best_of_days", "Their recent best is from", "The last {} days"),
    ):
        yield Line(f"spo2.{key}", label, value.format(getattr(protocol.spo2, key)))


def _limits(limits: VitalLimits) -> str:
    def edges(at_most: float | None, at_least: float | None) -> str:
        said = ("" if at_most is None else f"{at_most:g} or less", "" if at_least is None else f"{at_least:g} or more")
        return ", or ".join(filter(None, said))

    found = {
        Level.AMBER: edges(limits.amber_at_most, limits.amber_from),
        Level.RED: edges(limits.red_at_most, limits.red_from),
    }
    return ". ".join(f"{level.capitalize()} at {said}" for level, said in found.items() if said)


def _model(key: str, label: str, model: RiskModel) -> Iterator[Line]:
    yield Line(key, label, f"Amber from {model.amber_from * 100:g}%. Red from {model.red_from * 100:g}%")
    terms = model.model_dump(mode="json", exclude={"amber_from", "red_from", "calibration"})
    yield Line(key, f"{label}: the model's terms", _terms(terms))
    fitted = model.calibration.model_dump()
    is_published = fitted == {"intercept": 0, "slope": 1}
    yield Line(f"{key}.calibration", f"{label}: local recalibration", "None" if is_published else _terms(fitted))


def _terms(terms: Mapping[str, object]) -> str:
    return ", ".join(
        f"{name.replace('_', ' ')} {f'({_terms(value)})' if isinstance(value, dict) else f'{value:.10g}'}"
        for name, value in terms.items()
    )


def _paging(protocol: Protocol) -> Iterator[Line]:
    paging, expected = protocol.paging, protocol.expected
    yield Line(
        "paging.further_spo2_fall", "An open alert pages again", f"If SpO2 falls {paging.further_spo2_fall} more"
    )
    yield Line(
        "paging",
        "A red score that a clinician has closed does not page again",
        f"For {paging.reviewed_days} days, unless a symptom is worse "
        f"or SpO2 falls more than {paging.reviewed_spo2_fall}",
    )
    yield Line(
        "expected",
        "A red that is marked as expected pages again",
        f"If SpO2 falls {expected.spo2_fall}, the pulse rises {expected.pulse_rise} "
        f"or breaths rise {expected.breathing_rise}",
    )
