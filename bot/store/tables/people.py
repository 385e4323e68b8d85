"""Phones, the patients whom they serve, and their check-ins."""

from typing import Any

from sqlalchemy import JSON, Boolean, Column, Date, Float, ForeignKey, Index, Integer, Table, Text, false, text
from sqlalchemy.dialects.postgresql import JSONB

from bot.store.tables.base import BigId, Moment, index_where_set, metadata

# Whoever changes a patient's conversation locks the row of their phone first.
phones = Table(
    "phones",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("number", Text, nullable=False, unique=True),  # a stranger's may be any address that Twilio gives
    Column("whatsapp_id", Text),
    Column("whatsapp_address", Text),  # as last received, which may be another spelling of the number
    Column("whatsapp_seen_at", Moment),
    Column("opted_out", Boolean, nullable=False, default=False),
    Column("blocked", Boolean, nullable=False, default=False),  # by Twilio, for SMS
    Column("whatsapp_blocked", Boolean, nullable=False, server_default=false()),
    Column("memory", Text, nullable=False, default="{}"),
    Column("wake_at", Moment),  # no later than the earliest deadline in any conversation on this phone
    Column("was_shared", Boolean, nullable=False, server_default=false()),  # with a patient who has been erased
    sqlite_autoincrement=True,
)
index_where_set(phones, "wake_at")
index_where_set(phones, "whatsapp_id")

patients = Table(
    "patients",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("phone_id", ForeignKey("phones.id"), nullable=False, index=True),
    Column("former_phone_ids", JSON, nullable=False, default=[]),  # where their earlier messages are
    Column("version", Integer, nullable=False, default=1),  # counts changes by staff
    Column("name", Text, nullable=False),
    Column("known_as", Text, nullable=False),
    Column("date_of_birth", Date, nullable=False, index=True),
    Column("sex", Text, nullable=False),
    Column("nhs_number", Text),
    Column("ethnicity", Text),
    Column("site", Text),
    Column("address", Text),
    Column("next_of_kin", Text),
    Column("second_name", Text),
    Column("second_phone", Text),
    Column("second_consent", Text),  # without it, that phone is a stranger's
    Column("second_phone_ids", JSON, default=[]),  # where second contacts' messages are, and attached ones
    Column("hypertension", Boolean),
    Column("pregnant", Boolean, nullable=False),
    Column("home_oxygen", Boolean, nullable=False),
    Column("shielding", Boolean),
    Column("risk_factors", Text),
    Column("has_oximeter", Boolean),
    Column("oximeter_tag", Text),
    Column("oximeter_lent_on", Date),
    Column("oximeter_returned_on", Date),
    Column("usual_spo2", Integer),
    Column("usual_spo2_reason", Text),
    Column("not_for_admission", Boolean, nullable=False, server_default=false()),
    Column("own_advice", Text),  # written by the clinician who confirms not_for_admission, and NULL until then
    Column("usually_confused", Boolean, nullable=False, server_default=false()),
    # The columns that are not yet in force. PostgreSQL cannot compare plain JSON, so could not check its default.
    Column("unconfirmed", JSON().with_variant(JSONB(), "postgresql"), nullable=False, server_default="[]"),
    Column("cannot_walk", Boolean, nullable=False, server_default=false()),
    Column("fluid_limit", Boolean, nullable=False, server_default=false()),
    Column("preferred_name", Text),
    Column("interpreter", Boolean, nullable=False, server_default=false()),
    Column("gp", Text),
    Column("plan", Text),
    Column("channel", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("timezone", Text, nullable=False),
    Column("prompt_times", Text, nullable=False),  # local, as in "09:00,18:00"
    Column("onset_date", Date, nullable=False),
    Column("last_day", Date, nullable=False),
    Column("enrolled_at", Moment, nullable=False),
    Column("ends_at", Moment, nullable=False),  # the end of last_day
    Column("left_at", Moment),
    Column("status", Text, nullable=False),
    Column("next_prompt_at", Moment),
    Column("level", Text),
    Column("last_level", Text),
    Column("out_of_touch", Text),
    Column("memory", Text, nullable=False, default="{}"),
    Column("admitted", Boolean),  # within 28 days of onset; NULL until somebody knows
    Column("admitted_on", Date),
    Column("died_on", Date),
    Column("diagnosis", Text, nullable=False, server_default="covid"),
    Index("ix_patients_status", "status", "ends_at"),
    sqlite_autoincrement=True,
)
index_where_set(patients, "next_prompt_at")
index_where_set(patients, "nhs_number")
index_where_set(patients, "second_phone")
HAS_MOVED = text("CAST(former_phone_ids AS TEXT) != '[]'")
Index("ix_patients_moved", patients.c.id, sqlite_where=HAS_MOVED, postgresql_where=HAS_MOVED)

# Each time that a patient left the ward, came back, or changed status while away. One recorded by mistake is deleted.
moves = Table(
    "moves",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("patient_id", ForeignKey("patients.id"), nullable=False, index=True),
    Column("at", Moment, nullable=False),  # when it was recorded
    Column("status", Text, nullable=False),  # from then on
    Column("day", Date),  # of an admission or a death, as staff gave it
    # NULL if it moved nobody: an admission of someone who had left, or anything that is dated after their death.
    Column("happened_at", Moment),
)


def _judgement() -> list[Column[Any]]:
    return [
        Column("level", Text),
        Column("reasons", JSON, nullable=False),  # [{"code", "level", "text"}], the most urgent first
        Column("model", Text),
        Column("published_risk", Float),
        Column("triage_risk", Float),
        Column("protocol_version", Text, nullable=False),
    ]


# Each check-in as it now stands. One that never got an answer, or was withdrawn, has no row.
check_ins = Table(
    "check_ins",
    metadata,
    Column("patient_id", ForeignKey("patients.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("source", Text, nullable=False),
    Column("progress", Text, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("updated_at", Moment, nullable=False),
    Column("answers", JSON, nullable=False),
    *_judgement(),
    Column("corrected_at", Moment),  # by staff, the latest time
    Index("ix_check_ins_started_at", "started_at", "patient_id"),
)

# One row each time that a check-in was judged, with the answers just given. Only `disowned_at` is ever changed.
assessments = Table(
    "assessments",
    metadata,
    Column("id", BigId, primary_key=True),
    Column("patient_id", ForeignKey("patients.id"), nullable=False, index=True),
    Column("check_in", Integer, nullable=False),
    Column("at", Moment, nullable=False),
    Column("given", JSON, nullable=False),
    *_judgement(),
    Column("disowned_at", Moment),  # when the sender said that its oxygen and pulse were somebody else's
)
index_where_set(assessments, "disowned_at", "patient_id")
