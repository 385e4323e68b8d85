"""What enrolling and correcting a patient does to their monitoring."""

from bot.services.staff.staffing import remove_staff


def test_the_edges_of_age_and_onset(api):
    patient = api.enrol(date_of_birth="2009-01-11", onset_date="2026-12-14")
    assert (patient["day"], patient["last_day"]) == (29, "2027-01-11")


def test_today_is_the_patients_own(api):
    assert api.enrol(timezone="Pacific/Kiritimati", onset_date="2027-01-12")["day"] == 1


def test_nobody_is_enrolled_with_nobody_to_page(api, ward):
    for staff_id in ward.staff.values():
        remove_staff(ward.service, ward.actor(), staff_id)
    assert "no clinician" in api.enrol(422)["message"]


def test_a_new_number_must_agree_before_it_is_asked_anything(api, ward):
    mary = ward.admit()
    sent = mary.received

    patient = api.patch(f"/patients/{mary.id}", phone="07700 900777")
    ward.wait(hours=3)

    assert (patient["status"], patient["awaiting"]) == ("invited", "consent")
    assert "Mary" in ward.received("+447700900777")[0]
    assert mary.received == sent
    ward.text("+447700900777", "yes")
    assert mary.awaiting == "danger"


def test_new_times_and_a_new_onset_move_the_schedule(api, ward):
    mary = ward.admit()

    patient = api.patch(
        f"/patients/{mary.id}", timezone="Europe/Madrid", prompt_times=["18:00"], onset_date="2027-01-01"
    )

    assert (patient["next_prompt_at"], patient["last_day"]) == ("2027-01-11T17:00:00Z", "2027-01-28")


def test_an_edit_cannot_make_a_duplicate(api):
    api.enrol()
    john = api.enrol(name="John Jones")
    assert list(api.patch(f"/patients/{john['id']}", 409, name="Mary Jones")["fields"]) == ["phone"]


def test_a_patient_can_be_corrected_long_after_they_have_left(api, ward):
    path = f"/patients/{api.enrol()['id']}"
    api.post(f"{path}/discharge")
    ward.wait(days=60)

    patient = api.patch(path, name="Mary Roy", phone="07700 900777")
    ward.settle()

    assert (patient["name"], patient["status"]) == ("Mary Roy", "discharged")
    assert not ward.received("+447700900777")


def test_a_corrected_onset_changes_whether_an_admission_was_within_28_days(api, ward):
    path = f"/patients/{api.enrol(onset_date='2026-12-14')['id']}"
    assert api.post(f"{path}/outcome", outcome="admitted", date="2027-01-11")["admitted"] is False
    assert api.patch(path, onset_date="2026-12-20")["admitted"] is True


def test_onset_cannot_be_moved_to_after_the_outcome(api):
    path = f"/patients/{api.enrol()['id']}"
    api.post(f"{path}/outcome", outcome="admitted", date="2027-01-08")
    assert list(api.patch(path, 422, onset_date="2027-01-09")["fields"]) == ["onset_date"]
