"""The codes in our FHIR. They come from published profiles and code lists, not from a terminology server."""

from typing import Any, NamedTuple

from scoring.answers import Aches, Alertness, Breathlessness, Fatigue, Fever

LOINC = "http://loinc.org"
SNOMED = "http://snomed.info/sct"
UCUM = "http://unitsofmeasure.org"
NHS_NUMBER = "https://fhir.nhs.uk/Id/nhs-number"
HL7 = "http://terminology.hl7.org/CodeSystem"


def _concept(text: str, *codings: tuple[str, str]) -> dict[str, Any]:
    return {"coding": [{"system": system, "code": code} for system, code in codings], "text": text}


VITAL_SIGNS = _concept("Vital signs", (f"{HL7}/observation-category", "vital-signs"))
SURVEY = _concept("Survey", (f"{HL7}/observation-category", "survey"))
NEXT_OF_KIN = _concept("Next of kin", (f"{HL7}/v2-0131", "N"))
HYPERTENSION = _concept("Hypertension", (SNOMED, "38341003"))
SUSPECTED_COVID = _concept("Suspected COVID-19", (SNOMED, "840544004"))  # We hold no test result.

PUBLISHED_RISK = "Published risk, by the model as printed"
TRIAGE_RISK = "Triage risk, the highest over these answers and all milder ones"

LABELS = {
    "danger": "Any danger sign",
    "signs": "Danger signs named",
    "spo2": "Oxygen saturation at rest (%)",
    "spo2_repeat": "Oxygen saturation at rest, repeated (%)",
    "spo2_after_steps": "Oxygen saturation after 40 steps (%)",
    "pulse": "Pulse (a minute)",
    "breathing_rate": "Breathing rate (a minute)",
    "temperature": "Temperature (Celsius)",
    "breathlessness": "Breathlessness",
    "trend": "Breathlessness, compared with before",
    "fatigue": "Fatigue",
    "fever": "Fever",
    "aches": "Muscle aches",
    "alertness": "Alertness",
}


class Vital(NamedTuple):
    profile: str
    unit: str
    code: dict[str, Any]


_OXIMETRY = [(LOINC, "2708-6"), (LOINC, "59408-5")]
VITALS = {
    name: Vital(f"http://hl7.org/fhir/StructureDefinition/{profile}", unit, _concept(LABELS[name], *codings))
    for name, profile, unit, codings in [
        ("spo2", "oxygensat", "%", [*_OXIMETRY, (SNOMED, "431314004")]),
        ("spo2_repeat", "oxygensat", "%", [*_OXIMETRY, (SNOMED, "431314004")]),
        ("spo2_after_steps", "oxygensat", "%", [*_OXIMETRY, (SNOMED, "866681000000102")]),
        ("pulse", "heartrate", "/min", [(LOINC, "8867-4"), (SNOMED, "364075005")]),
        ("breathing_rate", "resprate", "/min", [(LOINC, "9279-1"), (SNOMED, "86290005")]),
        ("temperature", "bodytemp", "Cel", [(LOINC, "8310-5")]),
    ]
}

SYMPTOMS: dict[tuple[str, str], dict[str, Any]] = {
    (name, answer): _concept(text, (SNOMED, code))
    for name, answer, code, text in [
        ("breathlessness", Breathlessness.WALKING, "161939006", "Breathless on walking round the room"),
        ("breathlessness", Breathlessness.SMALL_EFFORT, "161940008", "Breathless on small effort"),
        ("breathlessness", Breathlessness.AT_REST, "407588003", "Too breathless to finish a sentence"),
        ("fatigue", Fatigue.TOO_TIRED, "84229001", "Too tired for usual activities"),
        ("fatigue", Fatigue.HARD_TO_WAKE, "84229001", "So tired as to be hard to wake"),
        ("fever", Fever.FEVERISH, "103001002", "Feverish"),
        ("fever", Fever.RIGORS, "38880002", "Rigors"),
        ("aches", Aches.MODERATE, "68962001", "Moderate muscle aches"),
        ("aches", Aches.SEVERE, "68962001", "Severe muscle aches"),
        ("alertness", Alertness.CONFUSED, "130987000", "Newly confused"),
    ]
}
