"""Reading the whole ward, a few rows in memory at a time."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from sqlalchemy import Connection, and_, case, func, select

from bot.conversation.state import Status
from bot.store import records
from bot.store.sql import Query, Record
from bot.store.tables import alerts, assessments, check_ins, moves, patients

PATIENTS = records.PATIENTS.order_by(patients.c.id)
ALERTS = records.ALERTS.order_by(alerts.c.id)
CHECK_INS = (
    select(check_ins, patients.c.onset_date, patients.c.timezone).join(patients).order_by(*check_ins.primary_key)
)
ANSWERS_GIVEN = select(*assessments.c["patient_id", "check_in", "at", "given"]).order_by(
    *assessments.c["patient_id", "id"]
)


def stream(db: Connection, query: Query) -> Iterator[Record]:
    with db.execution_options(yield_per=1000).execute(query) as found:
        yield from found


def by_patient(db: Connection, query: Query, ids: Collection[int]) -> dict[int, list[Record]]:
    rows: dict[int, list[Record]] = defaultdict(list)
    for row in db.execute(query.where(query.selected_columns.patient_id.in_(ids))):
        rows[row.patient_id].append(row)
    return rows


def first_check_ins(db: Connection, preferred: str | None = None) -> Iterator[Record]:
    """Every patient, with the first check-in that a model could score, and when we last heard from them.

    If the `preferred` model scored any of theirs, it is the first of those.
    """
    theirs = check_ins.alias()
    by_preferred = func.min(case((theirs.c.model == (preferred or ""), theirs.c.number)))
    first = func.coalesce(by_preferred, func.min(theirs.c.number))
    scored = select(first).where(theirs.c.patient_id == patients.c.id, theirs.c.model.is_not(None))
    last_heard = select(func.max(theirs.c.updated_at)).where(theirs.c.patient_id == patients.c.id)
    admission = select(func.min(moves.c.at)).where(
        moves.c.patient_id == patients.c.id, moves.c.status == Status.ADMITTED
    )
    is_first = and_(check_ins.c.patient_id == patients.c.id, check_ins.c.number == scored.scalar_subquery())
    query = select(
        *(column for column in patients.c if column.name not in ("level", "memory")),
        *check_ins.c[
            "patient_id", "number", "started_at", "answers", "model", "published_risk", "triage_risk", "level"
        ],
        last_heard.scalar_subquery().label("last_heard_at"),
        admission.scalar_subquery().label("admission_recorded_at"),
    )
    return stream(db, query.outerjoin_from(patients, check_ins, is_first).order_by(patients.c.id))
