import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from scheduler.rota import gaps
from tests.support.signing_in import signed_in

SHIFT = {"staff_id": 2, "position": 1, "starts_at": "2027-01-11T08:00", "ends_at": "2027-01-11T20:00"}


def words(client):
    return Markup(client.get("/rota").text.replace("<br>", " ")).striptags()


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(1, 8))), st.integers(0, 20))
def test_every_hour_is_in_a_shift_or_in_one_gap(lengths, start):
    shifts = [(begins, begins + length) for begins, length in lengths]
    in_gaps = [hour for begins, ends in gaps(shifts, start) for hour in range(begins, ends or 30)]
    assert in_gaps == [hour for hour in range(start, 30) if not any(a <= hour < b for a, b in shifts)]


def test_the_page_shows_the_order_in_which_people_really_are_paged(make_ward):
    ward = make_ward(clinicians=3)
    nurse = signed_in(ward)
    nurse.submit("/rota", **SHIFT | {"position": 2})
    nurse.submit("/rota", **SHIFT | {"staff_id": 3})
    shown = "At once Dr Evans After 5 minutes Dr Singh, and ring Dr Evans After 10 minutes Every clinician"
    assert shown in words(nurse)
    ward.admit().says("no", "88 100")
    for paged in (["Dr Evans"], ["Dr Singh", "Dr Evans"], ["Dr Okafor", "Dr Singh", "Dr Evans"]):
        assert [name for name in ward.staff if ward.pages(name)] == paged
        ward.wait(minutes=5)


def test_gaps_are_made_plain(ward):
    nurse = signed_in(ward)
    nurse.submit("/rota", **SHIFT)
    nurse.submit("/rota", **SHIFT | {"starts_at": "2027-01-11T20:30", "ends_at": "2027-01-12T08:00"})
    assert "Gap: nobody on call Mon 11 Jan, 20:00 to Mon 11 Jan, 20:30" in words(nurse)
    assert "Gap: nobody on call Tue 12 Jan, 08:00 onwards" in words(nurse)
    assert "Nobody is on call now" not in words(nurse)
    nurse.submit("/rota/1/remove")
    assert "Nobody is on call now" in words(nurse)


def test_times_are_typed_in_the_services_zone_across_a_change_of_the_clocks(ward):
    nurse = signed_in(ward)
    nurse.submit("/rota", **SHIFT | {"starts_at": "2027-03-27T20:00", "ends_at": "2027-03-28T08:00"})
    [shift] = ward.rows("shifts")
    assert (shift.starts_at.hour, shift.ends_at) == (20, datetime(2027, 3, 28, 7, tzinfo=UTC))
    assert "Sat 27 Mar, 20:00 to Sun 28 Mar, 08:00 BST" in words(nurse)


@pytest.mark.parametrize(
    "typed",
    [
        {"staff_id": ""},
        {"staff_id": 9},
        {"staff_id": 10**30},
        {"position": 0},
        {"starts_at": "tonight"},
        {"starts_at": "0001-01-01T00:00"},
        {"starts_at": "2027-01-11T08:00+05:00"},
        {"ends_at": "9999-12-31T23:59"},
        {"ends_at": "2027-01-11T07:00"},
    ],
)
def test_a_fault_is_named_beside_its_field_and_the_rest_is_kept(ward, typed):
    response = signed_in(ward).submit("/rota", **SHIFT | typed)
    assert (response.status_code, re.findall(r'id="(\w+)-fault"', response.text)) == (400, list(typed))
    assert f'value="{(SHIFT | typed)["ends_at"]}"' in response.text
    assert ward.rows("shifts") == []


def test_a_read_only_member_is_offered_no_changes(ward):
    signed_in(ward).submit("/rota", **SHIFT)
    assert re.findall(r'action="([^"]+)"', signed_in(ward, "read-only").get("/rota").text) == ["/sign-out"]


def test_a_service_with_no_clinician_says_so(make_ward):
    assert "nobody can be paged" in words(signed_in(make_ward(clinicians=0), "admin"))
