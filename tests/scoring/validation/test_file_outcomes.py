"""A file's outcome is the service's: admission or death by day 28, among those whose day 28 has passed."""

from datetime import date, timedelta

import pytest

from bot.exchange.cohorts.columns import Columns
from bot.exchange.cohorts.dates import today
from bot.exchange.cohorts.day_28 import past_day_28
from bot.exchange.cohorts.outcomes import read_outcomes
from bot.exchange.tables.table import Row
from scoring.validation.data import DataError


def columns(text):
    header, *rows = (line.split(",") for line in text.split("|"))
    return Columns("file", header, [Row(number, cells, None) for number, cells in enumerate(rows, 2)])


@pytest.mark.parametrize(
    "text",
    [
        "Admitted,RIP|N,Y|N,N",
        "Admitted,Date of death|N,03/02/2021|N,",
        "Admitted,Status at 28d|N,Dead|N,Alive",
        "Admitted,Alive at 28 days|N,N|N,Y",
        "Admitted,Died|N,x|N,",
        "Conveyed,Died|N,Y|N,N",
        "Admitted,Died,Days to death|N,Y,27|N,Y,28",
        "Admitted,Day of death|N,28|N,29|N,",
        "Admitted,Onset,Date of death|N,2021-03-01,2021-03-28|N,2021-03-01,2021-03-29",
        "Admitted,Days admitted,Spouse|Y,40,Alive|N,,Deceased",
        "Admitted,Died,death_28d|N,Y,Y|N,Y,N",
        "Admitted,Days to admission,Family history of sudden death|Y,27,N|Y,28,Y",
    ],
)
def test_only_the_first_had_the_event_by_day_28(text):
    first, *rest = read_outcomes(columns(text), text.partition(",")[0]).values
    assert (first, set(rest)) == (1, {0})


@pytest.mark.parametrize("heading", ["Died", "Died within 1 year", "death_90d", "Days to death"])
def test_a_death_that_cannot_be_read_is_refused_until_it_is_explained(heading):
    table = columns(f"Admitted,{heading}|N,1|N,2")
    with pytest.raises(DataError, match=f"--death '{heading}=VALUE'"):
        read_outcomes(table, "Admitted")
    assert read_outcomes(table, "Admitted", death=f"{heading}=1").values.tolist() == [1, 0]


def test_deaths_that_are_not_counted_are_named():
    found = read_outcomes(columns("relapse,Died|N,Y"), "relapse")
    assert found.values.tolist() == [0] and "Deaths in 'Died' are not counted" in found.definition


def test_the_latest_date_says_whose_day_28_had_passed_unless_the_user_does():
    table = columns("Symptom onset,Admission date|1 Mar 2021,29 Mar 2021|2 Mar 2021,")
    assert [row.number for row in past_day_28(table, None).rows] == [2]
    assert past_day_28(table, date(2021, 3, 30)).rows == table.rows
    with pytest.raises(DataError, match="2 whose day 28"):
        past_day_28(table, date(2021, 3, 28))


def test_a_file_cannot_have_been_taken_after_today():
    table = columns(f"Onset,Review|2021-03-01,|{today() - timedelta(days=5)},{today() + timedelta(days=60)}")
    for taken in (None, date.max):
        assert len(past_day_28(table, taken).rows) == 1


def test_the_commands_wait_for_day_28(recap_json, table):
    onsets = ["2021-03-01"] * 40 + ["2021-04-20"] * 10
    file = table({"onset": onsets, "news": range(50), "admitted": [0, 1] * 20 + [1] * 10})
    assert recap_json("validate", file, "--marker", "news")["events"] == 20
    assert recap_json("validate", file, "--marker", "news", "--taken", "2021-06-01")["events"] == 30
