"""What `recap network` hands to its models, from a long-format file or from the service's own patients."""

from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from bot.cli import context
from bot.cli.statistics import learned
from bot.services.patients import stay
from bot.services.records.daily_cohort import daily_cohort
from bot.services.service import Service
from scoring.validation.learned import landmark, network
from scoring.validation.learned.simulate import simulated_check_ins

NAN = np.nan
TAKEN = ("--taken", "2021-06-01")
HEADINGS = ["patient", "day", "spo2", "admitted", "outcome_day"]
ROWS = [
    *(("a", day, spo2, "yes", 9) for day, spo2 in ((5, 97), (7, 94), (7, 92), (8, 85))),
    *(("b", day, spo2, "no", None) for day, spo2 in ((6, 96), (7, None), (9, 98))),
    *(("c", day, 95, "yes", 8) for day in (5, 6)),
    *(("d", day, 99, "no", 28) for day in (5, 7)),
    ("admitted on the landmark day", 5, 90, "yes", 7),
    ("gone", 5, 91, "no", 6),
    ("late", 8, 90, "yes", 10),
    ("lost", 5, 93, None, None),
]
SPO2 = np.array([[97, NAN, 93], [NAN, 96, NAN], [95, 95, NAN], [99, NAN, 99]])


class Read(Exception):
    """Stops the command before it fits anything."""


@pytest.fixture
def rows():
    return pd.DataFrame(ROWS, columns=HEADINGS, dtype=object)


@pytest.fixture(autouse=True)
def without_fitting(monkeypatch):
    def stop(cohort, *settings):
        raise Read(cohort)

    monkeypatch.setattr(network, "compare_network", stop)
    monkeypatch.setattr(learned, "LIBRARIES", ())
    monkeypatch.setattr(landmark, "FEWEST_EVENTS", 2)


@pytest.fixture
def save(tmp_path):
    def write(rows):
        rows.to_csv(tmp_path / "check-ins.csv", index=False)
        return "check-ins.csv"

    return write


@pytest.fixture
def read(recap):
    def run(*arguments):
        with pytest.raises(Read) as stopped:
            print(recap("network", *arguments).stderr)
        return stopped.value.args[0]

    return run


def assert_the_four_at_home(cohort):
    assert cohort.predictors == ["spo2"]
    assert cohort.values[..., 0] == approx(SPO2, nan_ok=True)
    assert list(cohort.outcome) == [True, False, True, False]


def test_only_those_still_at_home_are_analysed_and_the_rest_are_counted(rows, save, read):
    cohort = read(save(rows))
    assert_the_four_at_home(cohort)
    at_home = cohort.at_home
    assert (at_home.event_by_landmark, at_home.follow_up_ended, at_home.check_ins) == (1, 1, 9)
    assert (at_home.inclusion.unscored, at_home.inclusion.unknown_outcome) == (1, 1)


def test_nothing_after_the_landmark_reaches_the_models(rows, save, read):
    later = rows.day > 7
    rows.loc[later, "spo2"] = "on oxygen"
    rows.loc[later, "pulse"] = [130, 70, 125]
    cohort = read(save(pd.concat([rows, *[rows[later]] * 10])))
    assert_the_four_at_home(cohort)
    assert cohort.unused == ["pulse"]


def test_rows_may_be_in_any_order_with_the_outcome_on_only_one(rows, save, read):
    rows.loc[rows.duplicated("patient", keep="last"), ["admitted", "outcome_day"]] = None
    rows.loc[0, "patient"] = " A"
    assert_the_four_at_home(read(save(rows.sample(frac=1, random_state=1))))


def test_a_death_at_home_is_an_event_unless_only_admissions_count(rows, save, read, monkeypatch):
    monkeypatch.setattr(landmark, "FEWEST_EVENTS", 1)
    rows.loc[1, "died"], rows.loc[0:3, "admitted"] = "yes", "no"
    cohort = read(save(rows))
    assert (list(cohort.outcome), cohort.at_home.inclusion.deaths_at_home) == ([True, False, True, False], 1)
    monkeypatch.setattr(landmark, "require_events_for", lambda *_: None)
    assert list(read(save(rows), "--admission-only").outcome) == [False, False, True, False]


def dated(rows, onset, form):
    def text(day):
        return day and (onset + timedelta(days=day - 1)).strftime(form)

    return rows.assign(day=rows.day.map(text), outcome_day=rows.outcome_day.map(text), onset=text(1))


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d %b %Y 09:30"])
def test_days_may_be_dates(rows, save, read, form):
    assert_the_four_at_home(read(save(dated(rows, date(2021, 1, 28), form)), "--onset", "onset", *TAKEN))


def test_dates_that_read_both_ways_need_their_order(rows, save, read, refusal):
    rows.loc[9:10, "outcome_day"] = 10
    file = save(dated(rows, date(2021, 3, 1), "%d/%m/%Y"))
    assert "--onset" in refusal("network", file, "--date-order", "day-first", *TAKEN)
    assert "--date-order" in refusal("network", file, "--onset", "onset")
    assert_the_four_at_home(read(file, "--onset", "onset", "--date-order", "day-first", *TAKEN))
    assert "8 whose day 28" in refusal("network", file, "--onset", "onset", "--date-order", "day-first")


@pytest.mark.parametrize(
    ("row", "column", "value", "cause"),
    [
        (1, "patient", None, "row 3, 'patient': it is empty"),
        (1, "day", None, "row 3, 'day': it is empty"),
        (1, "day", 6.5, "not a whole day"),
        (1, "day", 44300, "row 3, 'day': it is over a year from onset"),
        (1, "day", -90, "the limit is 60 days"),
        (1, "admitted", "no", "rows 2 and 3 are one patient's, but differ in 'admitted'"),
        (1, "outcome_day", 12, "differ in 'outcome_day'"),
        (11, "outcome_day", None, "row 13, 'outcome_day': this patient had the event"),
        (1, "spo2", "9x", "row 3, 'spo2': '9x' is not a number"),
        (slice(7, 8), "admitted", "no", "1 of the 4 at home after day 7 had the event"),
    ],
)
def test_a_fault_is_named(rows, save, refusal, row, column, value, cause):
    rows.loc[row, column] = value
    assert cause in refusal("network", save(rows))


def test_columns_that_were_filled_in_afterwards_are_left_out_unless_named(save, read):
    rows = pd.DataFrame(simulated_check_ins(300))
    rows["length of stay"] = rows.patient % 7
    rows["bed days paid"] = rows.admitted * (1 + rows.patient % 7)
    rows["lactate"] = (1 + rows.patient % 7).where(rows.admitted)
    rows.loc[rows.duplicated("patient", keep="last"), "outcome_day"] = None
    rows["admitted"] = rows.admitted.where(rows.outcome_day.notna())
    assert read(save(rows)).predictors == ["age", "sex", "spo2", "pulse"]
    assert read(save(rows), "--predictors", "spo2,lactate").predictors == ["spo2", "lactate"]


def test_patients_copied_under_new_ids_are_refused(save, refusal):
    rows = pd.DataFrame(simulated_check_ins(200))
    assert "Remove the copies" in refusal("network", save(pd.concat([rows, rows.assign(patient=rows.patient + 200)])))


@pytest.mark.parametrize(
    ("column", "option"), [("patient", "--id"), ("day", "--day"), ("outcome_day", "--outcome-day")]
)
def test_a_column_with_another_heading_is_asked_for(rows, save, read, refusal, column, option):
    file = save(rows.rename(columns={column: "other"}))
    assert f"with {option} which" in refusal("network", file)
    assert_the_four_at_home(read(file, option, "other"))


def test_a_file_with_one_row_a_patient_is_refused(rows, save, refusal):
    assert "needs a row for each check-in" in refusal("network", save(rows.drop_duplicates("patient")))


def test_the_services_patients_are_read_day_by_day_once_day_28_has_passed(
    ward, environment, read, refusal, monkeypatch
):
    monkeypatch.setattr(context, "Service", lambda settings: Service(settings, clock=lambda: ward.now))
    people = [ward.admit(day=6) for _ in range(5)]
    for day, spo2 in ((6, 99), (7, 98), (8, 97)):
        for person in people if day == 6 else people[:3]:
            if day > 6:
                person.says("check")
            person.checks_in(oximeter=f"{spo2} 70")
        if day == 7:
            stay.record_admission(ward.service, ward.actor(), people[4].id, ward.now.date())
        ward.now += timedelta(days=1)
    for person in people[:2]:
        stay.record_admission(ward.service, ward.actor(), person.id, ward.now.date())
    assert "5 whose day 28 has not passed" in refusal("network")

    ward.now += timedelta(days=20)
    for person in people[2:4]:
        stay.record_no_admission(ward.service, ward.actor(), person.id)
    cohort = read("--predictors", "spo2")
    assert cohort.values[..., 0] == approx(np.array([[99, 98]] * 3 + [[99, NAN]]), nan_ok=True)
    assert list(cohort.outcome) == [True, True, False, False]
    assert cohort.at_home.event_by_landmark == 1


def test_a_check_in_that_runs_past_midnight_gives_each_day_its_own_answers(ward):
    ward.now = ward.now.replace(hour=23, minute=50)
    mary = ward.admit(day=7)
    mary.says("no", "97 72")
    ward.now += timedelta(minutes=15)
    mary.checks_in()
    ward.now += timedelta(days=28)
    days = [(row["day"], row["spo2"], row["breathlessness"]) for row in daily_cohort(ward.service).patients]
    assert days == [(7, 97, None), (8, None, "none")]
