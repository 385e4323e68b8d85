import html
import re
from datetime import UTC, datetime

import pytest
from sqlalchemy.exc import DatabaseError

from bot.services.service import OPERATOR
from bot.services.staff.staffing import remove_staff
from tests.support.signing_in import signed_in


def record(ward, actor, patient_ids):
    with ward.service.transaction(actor) as tx:
        for patient_id in patient_ids:
            tx.audit("patient.view", patient_id)


def patients_on(page):
    return [int(number) for number in re.findall(r">Patient (\d+)<", page.text)]


def test_the_database_refuses_to_change_or_delete_an_entry(ward):
    before = ward.rows("audit")
    assert before
    row = "audit (id, at, actor, action) VALUES (1, '2027-01-01', 'service', 'forged')"
    statements = [
        "UPDATE audit SET actor = 'service'",
        "DELETE FROM audit WHERE id = 1",
        "DELETE FROM audit",
        f"INSERT INTO {row} ON CONFLICT (id) DO UPDATE SET action = 'forged'",
        f"REPLACE INTO {row}" if ward.service.database.path else "TRUNCATE audit",
    ]
    for statement in statements:
        with pytest.raises(DatabaseError, match="append-only"), ward.service.database.writing() as db:
            db.exec_driver_sql(statement)
    assert ward.rows("audit") == before


def test_it_is_filtered_by_patient_person_and_local_date(ward):
    admin = signed_in(ward, "admin")
    ward.now = datetime(2027, 6, 1, 22, 59, tzinfo=UTC)
    record(ward, ward.actor("Dr Okafor"), [1, 2])
    ward.now = datetime(2027, 6, 1, 23, 0, tzinfo=UTC)
    record(ward, ward.actor("Dr Singh"), [2, 3])
    for query, expected in {
        "patient=&person=&since=&until=": [3, 2, 2, 1],
        "patient=2": [2, 2],
        "person=staff:1": [2, 1],
        "since=2027-06-02": [3, 2],
        "since=2027-06-01&until=2027-06-01": [2, 1],
        "patient=1&person=staff:2": [],
    }.items():
        assert patients_on(admin.get(f"/audit?{query}")) == expected, query


def test_paging_keeps_the_filter_and_misses_nothing_while_entries_are_added(ward):
    admin, seen, path = signed_in(ward, "admin"), [], "/audit?person=staff:1"
    record(ward, ward.actor("Dr Singh"), [999])
    record(ward, ward.actor(), range(1, 121))
    while path:
        page = admin.get(path)
        seen.append(patients_on(page))
        record(ward, ward.actor(), [999])
        older = re.search(r'href="([^"]+)" rel="next"', page.text)
        path = older and html.unescape(older[1])
    assert seen == [list(range(120, 70, -1)), list(range(70, 20, -1)), list(range(20, 0, -1))]


def test_it_names_a_leaver_and_records_who_read_it(ward):
    signed_in(ward)
    remove_staff(ward.service, OPERATOR, ward.staff["Dr Okafor"])
    admin = signed_in(ward, "admin")
    assert re.search(r"Dr Okafor \(left\)</td>\s*<td><span>Sign in", admin.get("/audit").text)
    assert [row.actor for row in ward.rows("audit", action="audit.view")] == [f"staff:{admin.staff_id}"]


def test_a_list_says_whom_it_showed(ward):
    ward.enrol("Ann A")
    ward.enrol("Bob B")
    admin = signed_in(ward, "admin")
    admin.get("/ward?order=name")
    assert "Shown patients: 1, 2" in admin.get("/audit").text


def test_a_bad_filter_is_named(ward):
    admin = signed_in(ward, "admin")
    for query in (
        "patient=Mary",
        f"patient={10**30}",
        "person=%00",
        "until=9999-12-31",
        "until=2027-01-01&since=2027-01-02",
    ):
        response = admin.get(f"/audit?{query}")
        assert (response.status_code, re.findall(r'id="(\w+)-fault"', response.text)) == (400, [query.split("=")[0]])
