"""One patient's record as FHIR R4 resources. Each id starts with the patient's, and is the same in every export."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from bot.conversation.state import ON_THE_WARD, Progress, Source
from bot.exchange.fhir import codes
from bot.store.corrections import own_answers
from bot.store.sql import Record
from scoring.answers import Diagnosis
from scoring.recap import outcome_day

Json = dict[str, Any]

RESPONSE_STATUS = {Progress.OPEN: "in-progress", Progress.ABANDONED: "stopped", Progress.FINISHED: "completed"}


def resources(patient: Record, check_ins: Sequence[Record], given: Iterable[Record], base_url: str) -> Iterator[Json]:
    """`given` has the `check_in`, `at` and `given` of each assessment, oldest first."""
    zone = ZoneInfo(patient.timezone)
    yield _patient(patient, base_url)
    if patient.hypertension is not None:
        finding = _observation(patient, "hypertension", codes.HYPERTENSION, _time(patient.enrolled_at, zone))
        yield finding | {"status": "final", "valueBoolean": patient.hypertension}
    times: dict[tuple[int, str, object], list[datetime]] = {}
    for row in given:
        for name in row.given.keys() - {"signs", "own"}:
            times.setdefault((row.check_in, name, row.given[name]), []).append(row.at)
    for check_in in check_ins:
        response = _response(patient, check_in, zone)
        observations = list(_observations(patient, check_in, times, zone))
        yield response
        yield from observations
        if check_in.level or check_in.model:
            yield _risk(patient, check_in, [response, *observations], zone)


def reference(resource: Json) -> str:
    return f"{resource['resourceType']}/{resource['id']}"


def _time(at: datetime, zone: ZoneInfo) -> str:
    return at.astimezone(zone).isoformat(timespec="seconds")


def _present(**elements: object) -> Json:
    """FHIR has no null, no empty text and no empty list."""
    return {name: value for name, value in elements.items() if value not in (None, "", [])}


def _about(patient: Record, resource_type: str, name: object) -> Json:
    return {
        "resourceType": resource_type,
        "id": f"{patient.id}-{name}".replace("_", "-"),
        "subject": {"reference": f"Patient/{patient.id}"},
    }


def _status(check_in: Record) -> str:
    return "preliminary" if check_in.progress == Progress.OPEN else "amended" if check_in.corrected_at else "final"


def _patient(row: Record, base_url: str) -> Json:
    identifiers = {codes.NHS_NUMBER: row.nhs_number, f"{base_url}/Patient": str(row.id)}
    return _present(
        resourceType="Patient",
        id=str(row.id),
        identifier=[{"system": system, "value": value} for system, value in identifiers.items() if value],
        active=row.status in ON_THE_WARD,
        name=[{"text": row.name}],
        telecom=[{"system": "phone", "value": row.phone}],
        gender=row.sex,
        birthDate=row.date_of_birth.isoformat(),
        deceasedDateTime=row.died_on and row.died_on.isoformat(),
        address=row.address and [{"text": row.address}],
        contact=row.next_of_kin and [{"relationship": [codes.NEXT_OF_KIN], "name": {"text": row.next_of_kin}}],
        communication=[{"language": {"coding": [{"system": "urn:ietf:bcp:47", "code": row.language}]}}],
    )


def _response(patient: Record, check_in: Record, zone: ZoneInfo) -> Json:
    kinds = {bool: "valueBoolean", int: "valueInteger", float: "valueDecimal", str: "valueString"}

    def item(name: str, answer: Any) -> Json:
        values = answer if name == "signs" else [float(answer) if name == "temperature" else answer]
        return {"linkId": name, "text": codes.LABELS[name], "answer": [{kinds[type(each)]: each} for each in values]}

    about = _about(patient, "QuestionnaireResponse", check_in.number)
    return about | _present(
        status=RESPONSE_STATUS[check_in.progress],
        authored=_time(check_in.updated_at, zone),
        source=None if check_in.source in (Source.STAFF, Source.SECOND_CONTACT) else about["subject"],
        item=[item(name, answer) for name, answer in check_in.answers.items() if name != "own"]
        + [
            {"linkId": f"own_{own.name}", "text": own.question, "answer": [{"valueString": own.text}]}
            for own in own_answers(check_in.answers)
        ],
    )


def _observation(patient: Record, name: str, code: Json, at: str) -> Json:
    return _about(patient, "Observation", name) | {"category": [codes.SURVEY], "code": code, "effectiveDateTime": at}


def _observations(
    patient: Record, check_in: Record, times: dict[tuple[int, str, object], list[datetime]], zone: ZoneInfo
) -> Iterator[Json]:
    for name, answer in check_in.answers.items():
        if vital := codes.VITALS.get(name):
            code = vital.code
            value: Json = {
                "meta": {"profile": [vital.profile]},
                "category": [codes.VITAL_SIGNS],
                "valueQuantity": {"value": answer, "unit": vital.unit, "system": codes.UCUM, "code": vital.unit},
            }
        elif name not in ("signs", "own") and (name, answer) in codes.SYMPTOMS:
            code, value = codes.SYMPTOMS[name, answer], {"valueBoolean": True}
        else:
            continue
        # A reading is dated when it was given, as its repeat can come an hour later. A repeat is given as `spo2`.
        said = times.get((check_in.number, name, answer))
        said = said or times.get((check_in.number, name.removesuffix("_repeat"), answer), [check_in.updated_at])[-1:]
        yield _observation(patient, f"{check_in.number}-{name}", code, _time(said[0], zone)) | {
            "status": _status(check_in),
            "derivedFrom": [{"reference": f"QuestionnaireResponse/{patient.id}-{check_in.number}"}],
            **value,
        }


def _risk(patient: Record, check_in: Record, basis: Sequence[Json], zone: ZoneInfo) -> Json:
    window = {"start": patient.onset_date.isoformat(), "end": outcome_day(patient.onset_date).isoformat()}
    risks = {codes.PUBLISHED_RISK: check_in.published_risk, codes.TRIAGE_RISK: check_in.triage_risk}
    predictions: list[Json] = [
        {
            "outcome": {"text": "Admission to hospital within 28 days of onset"},
            "probabilityDecimal": round(risk * 100, 4),  # R4 defines this as a percentage.
            "whenPeriod": window,
            "rationale": f"{rationale}: {risk:.1%}",
        }
        for rationale, risk in risks.items()
        if risk is not None
    ]
    notes = [reason["text"] for reason in check_in.reasons]
    if check_in.level:
        notes.insert(0, f"Level: {check_in.level}")
        # Not a prediction of its own: some validators refuse one that has no probability.
        if predictions:
            predictions[-1]["qualitativeRisk"] = {"text": check_in.level}
    method = f"{check_in.model.upper()} and safety rules" if check_in.model else "Safety rules"
    return _about(patient, "RiskAssessment", check_in.number) | _present(
        status=_status(check_in),
        method={"text": f"{method}, protocol {check_in.protocol_version}"},
        occurrenceDateTime=_time(check_in.updated_at, zone),
        reasonCode=[codes.SUSPECTED_COVID] if patient.diagnosis == Diagnosis.COVID else None,
        basis=[{"reference": reference(resource)} for resource in basis],
        prediction=predictions,
        note=[{"text": text} for text in notes],
    )
