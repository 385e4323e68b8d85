from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from scheduler.ladder import rung
from scheduler.waking import Waking
from scheduler.window import day_number, due_slot, last_day, next_prompt

LONDON = ZoneInfo("Europe/London")
ZONES = ["Europe/London", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Pacific/Kiritimati"]


def test_onset_is_day_1_and_day_28_is_the_last():
    assert last_day(date(2027, 1, 1), 28) == date(2027, 1, 28)
    assert day_number(date(2027, 1, 1), datetime(2027, 1, 1, 15, tzinfo=UTC), ZoneInfo("Pacific/Guam")) == 2


@given(st.sampled_from(ZONES), st.times().map(lambda at: time(at.hour, at.minute)))
def test_a_year_has_one_slot_for_each_date(zone, local_time):
    zone, at, names = ZoneInfo(zone), datetime(2027, 1, 1, tzinfo=UTC), []
    for _ in range(365):
        at = next_prompt(at, [local_time], zone)
        names.append(due_slot(at, [local_time], zone).name[:10])
    first = date.fromisoformat(names[0])
    assert names == [str(first + timedelta(days=n)) for n in range(365)]


def test_yesterdays_prompt_is_not_caught_up():
    assert due_slot(datetime(2027, 1, 2, 8, tzinfo=UTC), [time(9)], LONDON) is None
    assert due_slot(datetime(2027, 1, 2, 0, 5, tzinfo=UTC), [time(23, 55)], LONDON).name == "2027-01-01T23:55"


def test_waiting_counts_waking_hours_only():
    waking = Waking(time(8), time(21), LONDON)
    before_the_clocks_change = datetime(2027, 3, 27, 19, 30, tzinfo=LONDON)
    assert waking.after(before_the_clocks_change, timedelta(hours=4)) == datetime(2027, 3, 28, 10, 30, tzinfo=LONDON)
    assert waking.after(datetime(2027, 1, 1, 3, tzinfo=UTC), timedelta(hours=1)) == datetime(2027, 1, 1, 9, tzinfo=UTC)


def test_the_ladder_goes_round_the_rota_and_then_to_everyone():
    steps = [rung(step, on_call=[3, 9, 1], clinicians=[1, 2, 3]) for step in range(5)]
    assert [(step.text, step.ring) for step in steps] == [
        ((3,), None),
        ((1,), 3),
        ((3, 1, 2), 1),
        ((3, 1, 2), 2),
        ((3, 1, 2), 3),
    ]


def test_an_empty_rota_means_every_clinician_and_an_owner_comes_first():
    assert [rung(step, [], [1, 2]).text for step in range(3)] == [(1,), (2,), (1, 2)]
    assert [rung(step, [1], [1, 2], owner=2).text for step in range(2)] == [(2,), (1,)]
