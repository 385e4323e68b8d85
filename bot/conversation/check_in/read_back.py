"""Saying answers back, so that a misreading is seen. What we say is what the record uses."""

from bot.conversation.draft import Draft, Extra
from bot.conversation.state import CheckIn, Patient
from bot.languages import Medium
from scoring.answers import RANGES, Answers


def echo(draft: Draft, patient: Patient, check_in: CheckIn, given: Answers, *, with_hint: bool = False) -> list[str]:
    spo2 = given.spo2 or given.spo2_after_steps
    with_hint = with_hint and draft.context.medium is not Medium.CALL
    if spo2:
        key = "oxygen_and_pulse" if given.pulse else "oxygen"
    elif given.pulse or given.temperature:
        key = "pulse" if given.pulse else "temperature"
    else:
        return _own_options(draft, patient, check_in, given) if with_hint else []
    said = draft.words(patient, f"lead.{key}", spo2=spo2, pulse=given.pulse, temperature=given.temperature)
    used = check_in.answers.given() | {"spo2": check_in.answers.resting_spo2}
    worse = [
        describe(draft, patient, name, used[name]).lower()
        for name, value in given.given().items()
        if name in RANGES and used[name] != value
    ]
    if worse:
        return [said, draft.words(patient, "lead.earlier_counts", earlier=", ".join(worse))]
    return [said, Extra(draft.words(patient, "lead.how_to_change"))] if with_hint and given.spo2 else [said]


def _own_options(draft: Draft, patient: Patient, check_in: CheckIn, given: Answers) -> list[str]:
    """We cannot know how a service's own question may be mistaken, so a text says which option we filed."""
    if not given.own or draft.context.medium is not Medium.TEXT:
        return []
    filed = [
        f'"{words}".'
        for own in check_in.own_questions
        for answer, words in zip(own.answers(), draft.own_wording(patient, own).options, strict=True)
        if given.own_answer(own.name) and answer in check_in.answers.own
    ]
    return [*filed, Extra(draft.words(patient, "lead.how_to_change"))] if filed else []


def describe(draft: Draft, patient: Patient, name: str, value: object) -> str:
    """An answer's name, with its value if that is a number."""
    if own := patient.own_question(name):
        return draft.own_wording(patient, own).ask
    label = draft.words(patient, f"answer.{name}")
    return f"{label} {value:g}" if name in RANGES else label


def latest(draft: Draft, patient: Patient) -> str:
    """For "what were my readings?"."""
    check_in = patient.memory.check_in
    if check_in and (numbers := {name: v for name, v in check_in.answers.given().items() if name in RANGES}):
        at = check_in.updated_at
    elif patient.memory.recent_spo2:
        at, spo2 = patient.memory.recent_spo2[-1]
        numbers = {"spo2": spo2}
    else:
        return draft.words(patient, "everyday.no_readings")
    listed = ", ".join(describe(draft, patient, name, value).lower() for name, value in numbers.items())
    return draft.words(patient, "everyday.my_readings", when=draft.when(patient, at), readings=listed)
