from datetime import date

import pytest

from bot.exchange.tables.cells import CellError, cell_text, header_key, parse_number, parse_sex, parse_yes_no
from bot.exchange.tables.writing import inert
from scoring.answers import Sex


@pytest.mark.parametrize(
    ("cell", "number"),
    {
        "37.5": 37.5,
        " 37,5 ": 37.5,
        "0,125": 0.125,
        "1.125": 1.125,
        "−2": -2,
        ".5": 0.5,
        "1.2E+02": 120,
        "1,234.5": 1234.5,
        "1.234,5": 1234.5,
        "1\u00a0234": 1234,
        "1,234,567": 1234567,
        70.0: 70,
    }.items(),
)
def test_numbers(cell, number):
    assert parse_number(cell) == number


@pytest.mark.parametrize("cell", ["1,234", "inf", "1e999", "1_0", "1,2,3", "#DIV/0!", True, date(2021, 1, 2)])
def test_what_is_not_surely_a_number_is_refused(cell):
    with pytest.raises(CellError):
        parse_number(cell)


def test_a_file_with_decimal_commas_turns_the_doubt_around():
    assert parse_number("1,234", decimal_comma=True) == 1.234
    with pytest.raises(CellError, match=r"1234 or 1\.234"):
        parse_number("1.234", decimal_comma=True)


@pytest.mark.parametrize("parse", [parse_number, parse_sex, parse_yes_no])
@pytest.mark.parametrize("cell", ["", "NA", "n/a", "NaN", "-", "Unknown"])
def test_missing(parse, cell):
    assert parse(cell) is None


def test_words():
    assert [*map(parse_yes_no, ["Y", "TRUE", 1.0, True, "no", 0, False])] == [True] * 4 + [False] * 3
    assert [*map(parse_sex, ["F", "Male ", "other"])] == [Sex.FEMALE, Sex.MALE, Sex.OTHER]
    for parse, cell in [(parse_yes_no, "2"), (parse_sex, "1")]:
        with pytest.raises(CellError):
            parse(cell)


def test_headings_and_workbook_numbers_as_text():
    assert header_key(" Urea (mmol/L) ") == header_key("UREA_MMOL_L") == "urea_mmol_l"
    assert cell_text(447700900123.0) == "447700900123"


def test_formulas_stay_text():
    for text in ["=1+1", "+1+1", "-A1", "@SUM(A1)", "\t=1"]:
        assert inert(text) == f"'{text}"
    for text in ["-1.5", "+447700900123", "-", "", "a=b"]:
        assert inert(text) == text
