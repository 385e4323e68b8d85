"""The service's records as tables, a few rows in memory at a time."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from enum import StrEnum
from functools import partial
from operator import itemgetter
from typing import Any
from zoneinfo import ZoneInfo

from bot.exchange.fhir import bundles
from bot.exchange.tables.writing import Format, Sheet
from bot.services.records.findings import WardFindings
from bot.services.records.research import research_file
from bot.services.service import Actor, Service
from bot.store import exports, protocols
from bot.store.corrections import own_answers
from bot.store.sql import Query, Record
from scheduler.window import day_number
from scoring.answers import ANSWER_NAMES

# Programs count columns, so a new one goes at the end.
PATIENT_COLUMNS = (
    *("id", "name", "phone", "channel", "timezone", "date_of_birth", "sex", "hypertension", "onset_date"),
    *("has_oximeter", "language", "prompt_times", "pregnant", "home_oxygen", "shielding", "risk_factors"),
    *("nhs_number", "ethnicity", "site", "address", "next_of_kin"),
    *("status", "level", "out_of_touch", "opted_out", "usual_spo2", "usual_spo2_reason"),
    *("oximeter_tag", "oximeter_lent_on", "oximeter_returned_on"),
    *("enrolled_at", "last_day", "left_at", "admitted", "admitted_on", "died_on", "last_level"),
    *("not_for_admission", "own_advice", "usually_confused", "cannot_walk", "fluid_limit"),
    *("preferred_name", "interpreter", "gp", "plan", "second_name", "second_phone", "second_consent"),
)
CHECK_IN_COLUMNS = (
    *("patient_id", "number", "source", "progress", "started_at", "updated_at"),
    *("level", "model", "published_risk", "triage_risk", "protocol_version"),
)
ALERT_COLUMNS = (
    *("id", "patient_id", "kind", "level", "state", "owner"),
    *("opened_at", "first_paged_at", "accepted_at", "closed_at", "outcome"),
)


class Dataset(StrEnum):
    PATIENTS = "patients"
    CHECK_INS = "check-ins"
    ALERTS = "alerts"
    RESEARCH = "research"


def export(service: Service, actor: Actor, dataset: Dataset, form: Format) -> Iterator[bytes]:
    """Audited at once, whether or not the file is read to its end."""
    with service.looking(actor) as tx:
        tx.audit("export", detail=f"{dataset}.{form}")
    return form.write(_sheet(service, dataset))


def export_fhir(service: Service, actor: Actor) -> Iterator[bytes]:
    with service.looking(actor) as tx:
        tx.audit("export", detail="fhir")
    with service.database.reading() as db:
        own = WardFindings(db, service.context.protocol)
        yield from bundles.ward_bundle(db, service.settings.public_url, tx.now, own.check_in)


def _sheet(service: Service, dataset: Dataset) -> Sheet:
    match dataset:
        case Dataset.PATIENTS:
            rows = _rows(service, exports.PATIENTS, WardFindings.patient, PATIENT_COLUMNS, _unconfirmed_and_diagnosis)
            return Sheet(dataset, (*PATIENT_COLUMNS, "unconfirmed", "diagnosis"), rows)
        case Dataset.CHECK_INS:
            own = _own_questions(service)
            rest = partial(_day_answers_and_reasons, own)
            rows = _rows(service, exports.CHECK_INS, WardFindings.check_in, CHECK_IN_COLUMNS, rest)
            return Sheet(
                dataset, (*CHECK_IN_COLUMNS, "day", *ANSWER_NAMES, "reasons", *(f"own_{n}" for n in own)), rows
            )
        case Dataset.ALERTS:
            rows = _rows(service, exports.ALERTS, WardFindings.alert, ALERT_COLUMNS, _reasons)
            return Sheet(dataset, (*ALERT_COLUMNS, "reasons"), rows)
        case Dataset.RESEARCH:
            return research_file(service)


def _unconfirmed_and_diagnosis(row: Record) -> list[Any]:
    return ["; ".join(row.unconfirmed) or None, row.diagnosis]


def _own_questions(service: Service) -> list[str]:
    """The name of each that the service has ever asked, the earliest first."""
    with service.database.reading() as db:
        adopted = [*protocols.all_adopted(db), service.context.protocol]
    return list(dict.fromkeys(own.name for protocol in adopted for own in protocol.questions))


def _day_answers_and_reasons(own_questions: Sequence[str], row: Record) -> list[Any]:
    answers = row.answers | {"signs": "; ".join(row.answers.get("signs", ())) or None}
    day = day_number(row.onset_date, row.started_at, ZoneInfo(row.timezone))
    own = {answer.name: answer.text for answer in own_answers(row.answers)}
    return [day, *map(answers.get, ANSWER_NAMES), *_reasons(row), *map(own.get, own_questions)]


def _reasons(row: Record) -> list[Any]:
    return ["; ".join([reason["text"] for reason in row.reasons]) or None]


def _rows(
    service: Service,
    query: Query,
    as_their_own: Callable[[WardFindings, Record], Record],
    columns: Sequence[str],
    rest: Callable[[Record], list[Any]],
) -> Iterator[list[Any]]:
    zone = service.settings.recap_timezone
    pick = itemgetter(*map(query.selected_columns.keys().index, columns))
    with service.database.reading() as db:
        own = partial(as_their_own, WardFindings(db, service.context.protocol))
        for row in map(own, exports.stream(db, query)):
            yield [value.astimezone(zone) if type(value) is datetime else value for value in pick(row)] + rest(row)
