from datetime import timedelta

import pytest

from bot.services.patients.edit import edit
from bot.services.service import OPERATOR
from tests.support.own_ward import next_day, protocol_file
from tests.support.signing_in import signed_in

WINDOW = '[window]\ndays = 14\ntimes = ["9:00", "13:00", 18:00:00]'


@pytest.fixture
def ward(make_ward, tmp_path):
    return make_ward(recap_protocol=protocol_file(tmp_path, WINDOW))


def test_three_prompts_a_day_until_day_14(ward):
    mary, prompted = ward.admit(day=13), []
    mary.checks_in()
    while ward.now.day < 13:
        ward.wait(hours=1)
        if mary.awaiting:
            prompted.append((ward.now.day, ward.now.hour))
            mary.checks_in()
    ward.wait(hours=12)
    assert prompted == [(11, 18), (12, 9), (12, 13), (12, 18)]
    assert mary.row.status == "discharged"
    assert "Your check-ins have now ended" in mary.received[-1]


def test_a_patients_own_times_come_first_and_the_form_offers_the_protocols(ward):
    assert ward.enrol(prompt_times=["11:00"]).row.prompt_times == "11:00"
    assert all(f'value="{at}"' in signed_in(ward).get("/patients/new").text for at in ("09:00", "13:00", "18:00"))


def test_the_stay_moves_with_the_onset_but_the_outcome_is_still_counted_to_day_28(ward):
    mary = ward.admit(day=3)
    onset = mary.row.onset_date - timedelta(days=2)
    edit(ward.service, ward.actor(), mary.id, {"onset_date": onset})
    assert mary.row.last_day == onset + timedelta(days=13)
    ward.now += timedelta(days=15)
    signed_in(ward).submit(f"/patients/{mary.id}/admission", admitted_on=ward.now.date(), version=mary.row.version)
    assert mary.row.admitted is True


def test_whoever_enrols_a_late_referral_is_told_and_it_is_not_dropped_unseen(ward, recap):
    onset = ward.now.date() - timedelta(days=19)
    details = ["--name", "Ann Lee", "--phone", "07700900321", "--dob", "1950-01-01", "--sex", "female"]
    assert "past day 14" in recap("enrol", *details, "--onset", onset).output
    ward.now += timedelta(days=1)
    ward.settle()
    assert ward.rows("alerts", kind="window_end")


def test_those_already_enrolled_keep_their_stay(make_ward, tmp_path):
    mary = make_ward().admit(day=20)
    mary.checks_in()
    mary.ward = later = make_ward(recap_protocol=protocol_file(tmp_path, WINDOW), clinicians=0)
    edit(later.service, OPERATOR, mary.id, {"site": "North"})
    next_day(later)
    assert (mary.row.status, mary.row.prompt_times, mary.awaiting) == ("active", "09:00", "danger")
