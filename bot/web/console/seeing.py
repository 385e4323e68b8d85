"""Looking at a patient, which is always audited."""

from flask import abort
from sqlalchemy import Connection

from bot.services.records.viewing import note_views
from bot.store import ward_list
from bot.store.sql import Record
from bot.web.access import current_actor
from bot.web.context import service


def patient(db: Connection, patient_id: int, part: str) -> Record:
    found = ward_list.patients(db, [patient_id]) or abort(404)
    note_views(service(), current_actor(), [patient_id], part)
    return found[0]
