from datetime import date, datetime, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.exchange.referrals.referral_columns import field_of
from bot.exchange.referrals.referral_values import parse_phone, parse_times, unwrapped
from bot.exchange.tables.cells import CellError
from bot.exchange.tables.dates import DateOrder, OtherOrder, parse_date
from bot.services.fields import phone_number

TODAY, EARLIEST = date(2027, 1, 11), date(1906, 1, 11)
EITHER_ORDER = ["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d %b %Y", "%d-%b-%Y", "%B %d, %Y", "%d%b%Y", "%A, %d %B %Y"]
MIDNIGHT = datetime.combine(date(1960, 3, 25), time.min)
TIMES = ["", " 00:00", " 00:00:00", "T00:00:00Z", " 12:00:00 AM"]


def born(cell, order=DateOrder.DAY_FIRST):
    return parse_date(cell, order, EARLIEST, TODAY)


@given(st.dates(EARLIEST, TODAY), st.sampled_from(DateOrder), st.sampled_from(TIMES), st.sampled_from("/.- "))
def test_every_spelling_of_a_date_gives_that_date(day, order, clock, mark):
    first, second = (day.day, day.month) if order is DateOrder.DAY_FIRST else (day.month, day.day)
    spellings = [f"{first}{mark}{second}{mark}{day.year}", f"{first:02}{second:02}{day.year}"]
    for text in spellings + [day.strftime(form) for form in EITHER_ORDER]:
        assert born(text + clock, order) == day


@pytest.mark.parametrize(
    "cell", ["25/3/60", "25-Mar-60", "25th of March 1960", "MAR 25 '60", 22000.0, "22000", MIDNIGHT]
)
def test_short_years_ordinals_and_serial_numbers(cell):
    assert born(cell) == date(1960, 3, 25)


def test_a_two_digit_year_is_taken_only_where_one_century_is_possible():
    assert born("1/2/04") == date(2004, 2, 1)
    assert born("1/2/27") == date(1927, 2, 1)
    # A child of 11 must never be enrolled as a patient of 111.
    with pytest.raises(CellError, match="could be in 1915 or 2015"):
        born("1/2/15")


@pytest.mark.parametrize(
    "cell", ["1960", 1960.0, 66, "31/02/1960", "13/13/1960", "March 1960", "250360", True, "1/2/960"]
)
def test_what_is_not_a_whole_date_is_refused(cell):
    with pytest.raises(CellError, match="is not a date"):
        born(cell)


def test_a_date_in_the_other_order_says_so():
    with pytest.raises(OtherOrder, match="month-first"):
        born("03/25/1960")


@pytest.mark.parametrize(
    "cell",
    [
        *("07700 900123", "7700900123", 7700900123.0, 447700900123, "447700900123.0", "+44 (0)7700 900123"),
        *("0044 7700 900123", "'07700900123", '="07700900123"', "4.47700900123E+11", "7,700,900,123"),
    ],
)
def test_phone_numbers_survive_a_spreadsheet(cell):
    assert phone_number(parse_phone(unwrapped(cell), "GB"), "GB") == "+447700900123"


@pytest.mark.parametrize("cell", ["4.47701E+11", "4,47701E+11", "7.7E+09", 447701000000.0])
def test_a_rounded_phone_number_is_refused_by_name(cell):
    with pytest.raises(CellError, match="scientific notation"):
        parse_phone(cell, "GB")


def test_another_countrys_number_without_its_plus_is_not_guessed():
    assert phone_number(parse_phone(12025550123.0, "US"), "US") == "+12025550123"
    with pytest.raises(CellError, match=r"dropped the \+"):
        parse_phone(12025550123.0, "GB")


def test_times():
    for cell in ("09:00, 18:30", "9am and 6.30 pm", "9:00 18:30"):
        assert parse_times(cell) == (time(9), time(18, 30))
    assert parse_times(0.375) == parse_times(time(9)) == (time(9),)
    with pytest.raises(CellError):
        parse_times("6")


@pytest.mark.parametrize(
    ("heading", "field"),
    {
        "D.O.B.": "date_of_birth",
        "DateOfBirth (dd/mm/yyyy)": "date_of_birth",
        "Patient's name *": "name",
        "MOBILE NO.": "mobile",
        "High blood pressure? (Y/N)": "hypertension",
        "Date symptoms started": "onset_date",
        "NHS #": "nhs_number",
        "GP phone": None,
        "Phone (next of kin)": None,
        "Referrer name": None,
        "Patient ID": None,
        "Test date": None,
    }.items(),
)
def test_headings(heading, field):
    assert field_of(heading) == field
