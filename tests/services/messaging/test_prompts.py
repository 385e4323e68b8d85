"""One prompt for each local date, whatever the clocks, the workers or the other patients do."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import update

from bot.services.messaging.prompt import queue_prompts
from bot.services.operations.worker import catch_up
from bot.store import tables
from bot.store.outbox import Kind, Lane, Outgoing


def prompts(person):
    """The local time of each prompt that reached the phone."""
    zone = ZoneInfo(person.row.timezone)
    arrived = person.ward.twilio.received(person.phone)
    return [m.delivered_at.astimezone(zone) for m in arrived if "time for your check-in" in m.body]


def test_a_message_that_cannot_be_worded_fails_once_and_harms_nobody(ward):
    mary, john = ward.admit("Mary Jones"), ward.admit("John Smith")
    for person in (mary, john):
        person.checks_in()
    with ward.service.transaction() as tx:
        due = {"phone_id": mary.row.phone_id, "patient_id": mary.id, "created_at": tx.now, "send_at": tx.now}
        due |= {"kind": Kind.FOLLOW_UP, "lane": Lane.DIRECT, "channel": "sms"}
        tx.queue(Outgoing(**due, key="bad", body=None))
        tx.queue(Outgoing(**due, key="good", body="A good message"))
    ward.settle()
    assert "A fault stopped us" in ward.pages()[0]
    ward.close_alerts()
    for _ in range(7):
        ward.wait(hours=24)
        mary.checks_in(), john.checks_in()

    assert mary.received.count("A good message") == 1
    assert (ward.rows("outbox", key="bad")[0].status, len(mary.alerts(kind="error"))) == ("failed", 1)
    assert len(prompts(mary)) == len(prompts(john)) == 7
    assert john.alerts() == []


def test_a_record_that_cannot_be_read_pages_and_holds_up_nobody_else(ward):
    mary, john = ward.admit("Mary Jones"), ward.admit("John Smith")
    with ward.service.transaction() as tx:
        tx.db.execute(update(tables.patients).where(tables.patients.c.id == mary.id).values(memory="corrupt"))
    john.checks_in()
    ward.now += timedelta(hours=23)
    ward.settle()
    assert len(prompts(john)) == 1
    assert any("A fault stopped us" in page for page in ward.pages())
    assert "999" in mary.says("cant breathe")


def test_patients_either_side_of_the_date_line_get_one_prompt_a_day(ward):
    guam = ward.admit("Ana Cruz", timezone="Pacific/Guam", onset_date=None)
    honolulu = ward.admit("Kai Lee", timezone="Pacific/Honolulu", onset_date=None)
    answers_at = {guam: "11:00", honolulu: "23:30"}
    for person in answers_at:
        person.checks_in()
    for _ in range(29 * 48):
        ward.now += timedelta(minutes=30)
        due = [p for p, at in answers_at.items() if f"{ward.now.astimezone(ZoneInfo(p.row.timezone)):%H:%M}" == at]
        if due or (ward.now.minute == 0 and ward.now.hour in (19, 23)):
            ward.settle()
        for person in due:
            person.checks_in()
            ward.close_alerts()

    for person in answers_at:
        dates = [at.date() for at in prompts(person)]
        assert dates == [dates[0] + timedelta(days=n) for n in range(len(dates))]
        assert (dates[-1], {at.hour for at in prompts(person)}) == (person.row.last_day, {9})
        assert len(dates) >= 27
        assert person.row.status == "discharged"


@pytest.mark.parametrize(
    ("zone", "change", "at"),
    [
        ("America/Phoenix", "2027-03-14", "09:00"),
        ("America/Denver", "2027-03-14", "09:00"),
        ("America/New_York", "2027-11-07", "01:30"),
        ("Europe/London", "2027-03-28", "09:00"),
    ],
)
def test_local_hours_hold_when_the_clocks_change(make_ward, zone, change, at):
    ward = make_ward(now=datetime.fromisoformat(change).replace(hour=19, tzinfo=UTC) - timedelta(days=3))
    patient = ward.admit(timezone=zone, prompt_times=[at])
    for _ in range(5 * 8):
        patient.checks_in()
        ward.wait(hours=3)
    assert [f"{prompt:%H:%M}" for prompt in prompts(patient)] == [at] * 5
    assert len({prompt.date() for prompt in prompts(patient)}) == 5


def test_up_to_three_check_ins_a_day(ward):
    patient = ward.admit(prompt_times=["08:00", "15:00", "20:00"])
    for _ in range(36):
        patient.checks_in()
        ward.wait(hours=1)
    assert Counter(prompt.day for prompt in prompts(patient)) == {11: 2, 12: 3}


def test_two_schedulers_and_an_outage_give_one_page_and_one_prompt(make_ward):
    ward = make_ward(now=datetime(2027, 1, 11, 3, tzinfo=UTC))
    second = make_ward(clinicians=0, twilio_api_url=ward.twilio.url)
    ill, well = ward.admit("Ann Ill"), ward.admit("Bob Well")
    well.checks_in()

    def both_run():
        second.now = ward.now
        for service in (ward.service, second.service):
            queue_prompts(service)
        catch_up(second.service)
        ward.settle()

    ward.now += timedelta(hours=5, minutes=54)
    ill.says("chest pain")
    ward.now += timedelta(minutes=12)
    both_run()
    assert (len(ward.pages("Dr Singh")), len(prompts(well))) == (1, 1)

    well.checks_in()
    ward.now += timedelta(days=3)
    both_run()
    assert [prompt.day for prompt in prompts(well)] == [11, 14]


def test_no_reminder_is_sent_at_night(ward):
    patient = ward.admit(prompt_times=["20:00"])
    patient.checks_in()
    ward.wait(hours=23)
    assert not any("We have not heard" in text for text in patient.received)
    (silence,) = patient.alerts(kind="silence")
    assert silence.due_at == datetime(2027, 1, 12, 12, tzinfo=UTC)
    assert ward.pages() == []


def test_an_abandoned_check_in_is_judged_on_what_it_has_and_ends_with_the_day(ward):
    patient = ward.admit(age=80, hypertension=True)
    patient.says("no")
    ward.wait(hours=4)
    assert (patient.check_in.progress, patient.check_in.model, patient.row.level) == ("abandoned", "recap-gp", "red")
    ward.close_alerts()
    ward.wait(hours=11)
    assert patient.awaiting is None
