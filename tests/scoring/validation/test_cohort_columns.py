"""The statistics read a measurement as `recap score` does."""

import numpy as np
import pytest

from bot.exchange.cohorts.check_ins import read_cases
from bot.exchange.cohorts.columns import Columns
from bot.exchange.tables.table import Row
from scoring.recap import Model
from scoring.validation.data import DataError


def columns(*lines):
    header, *rows = (line.split(",") for line in lines)
    return Columns("file", header, [Row(number, cells, None) for number, cells in enumerate(rows, 2)])


def test_zeros_are_left_out_and_counted_and_a_repeated_heading_can_be_chosen(recap, refusal, tmp_path):
    rows = [f"{n % 2},7,{10 + n + 100 * (n % 2)}" for n in range(40)] + ["1,7,0"] * 10
    (tmp_path / "a.csv").write_text("\n".join(["admitted,CRP,CRP", *rows]))
    assert "'CRP[1]', 'CRP[2]'" in refusal("validate", "a.csv", "--marker", "crp")
    result = recap("validate", "a.csv", "--marker", "CRP[2]", "--json")
    assert '"auc": 1.0' in result.stdout
    assert "CRP[2] 10." in result.stdout
    assert result.stderr.endswith("a code such as 999: CRP[2] 10.\n")


@pytest.mark.parametrize(
    ("heading", "cells", "missing"),
    [
        ("Urea (mmol/L)", "0 5.5 999 -1", [0, 2, 3]),
        ("Platelets", "0 250 999", [0]),
        ("age", "0 70 999", [2]),
        ("pulse", "0 1 3", []),
        ("crp", "0 1 1", []),
        ("days", "0 5 999", []),
    ],
)
def test_only_a_measurement_loses_its_zeros(heading, cells, missing):
    assert np.flatnonzero(~columns(heading, *cells.split()).variable(heading).known).tolist() == missing


@pytest.mark.parametrize(
    ("rest", "code", "missing"),
    [(range(18, 45), 999, 1), (range(18, 45), -1, 1), (range(0, 900, 30), 999, 0), ([0, 1] * 15, -1, 0)],
)
def test_a_code_far_from_the_rest_is_missing_under_any_heading(rest, code, missing):
    table = columns("BMI", *map(str, [*rest, code]))
    assert (~table.number("BMI").known).sum() == table.placeholders.get("BMI", 0) == missing


def test_a_reading_of_0_is_no_reading():
    table = columns("age,spo2,breathlessness,fatigue", "70,0,none,none", "70,95,none,none")
    assert [case.model for case in read_cases(table, Model.O2)[1]] == [Model.GP, Model.O2]
    assert table.placeholders == {"spo2": 1}


def test_two_columns_for_one_answer_must_agree():
    header = "age,Sats,O2 saturation,breathlessness,fatigue"
    assert read_cases(columns(header, "70,,91,none,none"), Model.O2)[1][0].model is Model.O2
    with pytest.raises(DataError, match="row 2: 'Sats' and 'O2 saturation' disagree"):
        read_cases(columns(header, "70,97,91,none,none"), Model.O2)


def test_numbers_with_units_do_not_become_categories():
    for cells in (["8.2 mmol/L", "5mmol/L"], ["70 kg", "81 kg"]):
        with pytest.raises(DataError, match=r"row 2.*unit"):
            columns("x", *cells).variable("x")
    assert len(columns("x", "4 West", "2a", "60-70").variable("x").categories) == 3
