"""A file of referrals, as the fields that enrolment takes. Whether each patient can be enrolled is not decided here."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, tzinfo
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, Any

from bot.exchange.referrals import referral_plan
from bot.exchange.referrals import referral_values as values
from bot.exchange.referrals.referral_columns import ADDRESS, NAME_PARTS, PHONES, field_of, lay_out
from bot.exchange.referrals.referral_diagnosis import diagnosis_in, is_wordy
from bot.exchange.referrals.referral_screening import Screening
from bot.exchange.tables.cells import (
    MISSING,
    SPREADSHEET_ERRORS,
    Cell,
    CellError,
    cell_text,
    header_key,
    is_missing,
    parse_sex,
    parse_yes_no,
)
from bot.exchange.tables.dates import DateOrder, OtherOrder, parse_date
from bot.exchange.tables.table import MB, Limits, Row, TableError, open_table

LIMITS = Limits(
    file_bytes=10 * MB,
    rows=20_000,
    workbook_bytes=50 * MB,
    sheet_cells=2_000_000,
    cells=2_000_000,
    workbook_characters=20_000_000,
    workbook_memory_bytes=300 * MB,
    workbook_cpu_s=15,
)
DATES = ("date_of_birth", "onset_date")
IDENTIFYING = ("date_of_birth", "sex", "nhs_number")
NO_UNLESS_YES = ("pregnant", "home_oxygen")
YES_OR_NO = ("hypertension", "has_oximeter", "shielding", *NO_UNLESS_YES)
UNKNOWN = MISSING - {"", "na", "n/a", "-"}  # Those four are how people write "does not apply".
ORDER_IN_HEADING = {DateOrder.DAY_FIRST: "dd_mm_yy", DateOrder.MONTH_FIRST: "_mm_dd_yy"}


@dataclass(frozen=True, slots=True)
class Conventions:
    region: str
    today: date
    earliest_birth: date
    stated_order: DateOrder | None = None
    """What the user says of this file, in place of the region's order."""
    highest_usual_spo2: int = 100
    zone: tzinfo = UTC

    @property
    def order(self) -> DateOrder:
        return self.stated_order or DateOrder.of_region(self.region)


class Referrals:
    """`rows` leaves out those that the file rules out, and `notices` names them.

    Raises TableError for a fault in the file as a whole.
    """

    def __init__(self, source: Path | IO[bytes], name: str, conventions: Conventions) -> None:
        with open_table(source, name, wanted=lambda heading: bool(field_of(heading)), limits=LIMITS) as table:
            self._layout = lay_out(name, table.header)
            rows = [row._replace(cells=list(map(values.unwrapped, row.cells))) for row in table.rows]
        if not rows:
            raise TableError(f"{name}: it has headings but no patients.")
        self._name, self._header, self._conventions = name, table.header, conventions
        parsers = _parsers(conventions)
        self._columns = [
            (field, at, parsers.get(field, values.parse_text))
            for field, at in self._layout.fields.items()
            if field not in (*referral_plan.FIELDS, *NAME_PARTS, *PHONES, "phone_type", "diagnosis")
        ]
        self._phones, self._parse_phone = self._layout.positions(*PHONES), parsers["phone"]
        self._plan_columns = {field: at for field, at in self._layout.fields.items() if field in referral_plan.FIELDS}
        self._screening = Screening(rows, self._header, self._layout, self.name_of)
        self.rows, self.rulings = self._screening.kept, self._screening.rulings
        self._check_dates()

    def heading(self, field: str) -> str:
        """The file's own word for a field."""
        joiner = " or " if field == "phone" else " and "
        return joiner.join(self._header[at] for at in self._own(field) or self._feeding(field)) or field

    def headings_that_differ(self, one: Row, other: Row, fields: Iterable[str]) -> list[str]:
        """Those that gave two rows different values for these fields."""
        places = dict.fromkeys(at for field in fields for at in (*self._own(field), *self._feeding(field)))
        return [self._header[at] for at in places if one.cells[at] != other.cells[at]]

    def _own(self, field: str) -> list[int]:
        parts = {"name": ("name", *NAME_PARTS), "phone": PHONES, "address": ADDRESS}.get(field, (field,))
        return self._layout.positions(*parts)

    def _feeding(self, field: str) -> list[int]:
        """The other columns from which `read` can fill a field."""
        match field:
            case "plan":
                remarks = self._layout.positions("language", *PHONES)
                return [*self._layout.for_the_plan, *self._plan_columns.values(), *remarks]
            case "next_of_kin":
                return self._layout.kin
            case "not_for_admission" | "usual_spo2":
                return self._layout.notes
            case "risk_factors":
                return self._layout.clinical
            case "channel":
                return self._layout.positions("phone_type", *PHONES)
        return []

    def name_of(self, row: Row) -> str:
        fields = self._layout.fields
        if "name" in fields:
            return cell_text(row.cells[fields["name"]])
        # Not `parse_text`, as Na and Null are real names.
        first, middle, last = (cell_text(row.cells[fields[part]]) if part in fields else "" for part in NAME_PARTS)
        if first.endswith(f" {last}"):  # Beside a surname column, "Name" may hold the whole name.
            return first
        if first.isupper() and len(first) > 2 and not f"{middle}{last}".isupper():
            first = first.title()  # Capitals that stand out would mark it as the surname.
        return " ".join(filter(None, [first, middle, last]))

    @property
    def notices(self) -> list[str]:
        """What became of the rows and columns that we could not take as they stand."""
        assumed = [at for field, at in self._layout.fields.items() if field in NO_UNLESS_YES and self._has_unknown(at)]
        told = {
            "Taken as no where these columns say unknown, so check those patients": assumed,
            "Kept as text under risk factors, for clinicians to read, and not scored": self._layout.clinical,
            "Kept as text in the care plan, for clinicians to read": self._layout.for_the_plan,
            "Kept as text under next of kin, who is never texted": self._layout.kin,
            "Not used": self._layout.unused,
        }
        titles = [repr(heading) if heading else "a column with no heading" for heading in self._header]
        columns = [f"{what}: {', '.join(titles[at] for at in places)}." for what, places in told.items() if places]
        return self._screening.notices + self._unclear_diagnoses() + columns

    def _unclear_diagnoses(self) -> list[str]:
        rows = [str(row.number) for row in self.rows if diagnosis_in(self._diagnosis(row)) is None]
        listed = ", ".join(rows[:20]) + (f" and {len(rows) - 20:,} more" if rows[20:] else "")
        cause = "Taken as COVID-19, as the diagnosis names no other virus. Write other if that is wrong. Rows"
        return [f"{cause}: {listed}."] if rows else []

    def _has_unknown(self, at: int) -> bool:
        return any(cell_text(row.cells[at]).casefold() in UNKNOWN for row in self.rows)

    def read(self, row: Row) -> tuple[dict[str, Any], dict[str, str]]:
        """The fields that could be read, and the fault in each that could not."""
        given: dict[str, Any] = {}
        faults = dict(self._screening.faults.get(row.number, {}))
        phone_at = self._phone_at(row)
        for field, at, parse in (*self._columns, ("phone", phone_at, self._parse_phone)):
            try:
                given[field] = parse(row.cells[at])
            except OtherOrder as error:
                faults[field] = self._other_order(f"row {row.number}, {self._header[at]!r}", str(error))
            except CellError as error:
                faults[field] = str(error)
        if "name" not in given:
            given["name"] = self.name_of(row)
        if self._is_said_to_be_a_landline(row, phone_at) and given.get("channel") != "telephone":
            given["channel"] = "voice"
        given["address"] = ", ".join(filter(None, [given.pop(part, None) for part in ADDRESS]))
        given["diagnosis"] = diagnosis_in(diagnosis := self._diagnosis(row))
        clinical = self._layout.clinical + (self._layout.positions("diagnosis") if is_wordy(diagnosis) else [])
        given["risk_factors"] = self._with_headings(given.get("risk_factors"), row, sorted(clinical))
        if self._layout.kin:
            given["next_of_kin"] = self._with_headings(given.get("next_of_kin"), row, self._layout.kin)
        cells = {field: row.cells[at] for field, at in self._plan_columns.items()}
        plan, wordy, plan_faults = referral_plan.read_plan(cells, self._conventions.highest_usual_spo2)
        as_text = [*self._layout.for_the_plan, *(self._plan_columns[field] for field in wordy)]
        given["language"], says_more = given.get("language", (None, False))
        as_text += self._layout.positions("language") if says_more else []
        as_text += [phone_at] if values.has_remark(row.cells[phone_at]) else []
        given["plan"] = self._with_headings(given.get("plan"), row, as_text)
        notes = ((self._header[at], cell_text(row.cells[at])) for at in self._layout.notes)
        proposed = referral_plan.proposed_by(notes, self._conventions.highest_usual_spo2)
        return given | proposed | plan, faults | plan_faults | self._broken_formulas(row)

    def _diagnosis(self, row: Row) -> str:
        return "".join(cell_text(row.cells[at]) for at in self._layout.positions("diagnosis"))

    def _phone_at(self, row: Row) -> int:
        if len(self._phones) == 1:
            return self._phones[0]
        return self._phones[values.best_phone([row.cells[at] for at in self._phones], self._conventions.region)]

    def identify(self, row: Row) -> dict[str, Any]:
        """As much as can be read of whom a row is about, whatever else is wrong with it."""
        given: dict[str, Any] = {"name": self.name_of(row), "phones": []}
        for field, at, parse in self._columns:
            if field in IDENTIFYING:
                with suppress(CellError):
                    given[field] = parse(row.cells[at])
        for at in self._phones:
            with suppress(CellError):
                given["phones"] += filter(None, [self._parse_phone(row.cells[at])])
        return given

    def _broken_formulas(self, row: Row) -> dict[str, str]:
        """Any of these would pass for a name, an address or a note."""
        if SPREADSHEET_ERRORS.isdisjoint(row.cells):
            return {}
        used = {at: field for field, at in self._layout.fields.items()}
        used |= {at: self._header[at] for at in (*self._layout.clinical, *self._layout.for_the_plan, *self._layout.kin)}
        broken = {at: name for at, name in used.items() if row.cells[at] in SPREADSHEET_ERRORS}
        return {
            name: f"the spreadsheet's formula failed with {row.cells[at]}. Type the value in"
            for at, name in broken.items()
        }

    def _is_said_to_be_a_landline(self, row: Row, phone_at: int) -> bool:
        types = self._layout.positions("phone_type") if phone_at == self._layout.fields.get("phone") else ()
        return any(values.is_landline_type(row.cells[at]) for at in types)

    def _with_headings(self, first: str | None, row: Row, columns: list[int]) -> str:
        kept = [f"{self._header[at]}: {cell_text(row.cells[at])}" for at in columns if not is_missing(row.cells[at])]
        return "; ".join(filter(None, [first, *kept]))

    def _other_order(self, where: str, evidence: str) -> str:
        """One date the other way round casts doubt on every 03/04, until the user says which the file uses."""
        conventions = self._conventions
        if conventions.stated_order:
            return f"{evidence}, but this file's dates were said to be {conventions.order}"
        raise TableError(
            f"{self._name}, {where}: {evidence}, but dates are {conventions.order} where RECAP_REGION is "
            f"{conventions.region}, so others may be misread too. Correct it, or say which order the file uses "
            "(--date-order, or on the upload page)."
        )

    def _check_dates(self) -> None:
        conventions = self._conventions
        other, foreign = conventions.order.other, conventions.order is not DateOrder.of_region(conventions.region)
        for at in (self._layout.fields[field] for field in DATES if field in self._layout.fields):
            if ORDER_IN_HEADING[other] in header_key(self._header[at]):
                self._other_order(repr(self._header[at]), f"the heading says that dates are {other}")
            kinds = {type(row.cells[at]) is str for row in self.rows if not is_missing(row.cells[at])}
            # Given 03/04 and 03/25, a day-first spreadsheet stores the first as 3 April and leaves the second as text.
            if foreign and len(kinds) > 1:
                raise TableError(
                    f"{self._name}: column {self._header[at]!r} is part text and part dates, so the spreadsheet may "
                    "have swapped the day and month of some. Import the file as it first came."
                )


def _parsers(conventions: Conventions) -> dict[str, Callable[[Cell], Any]]:
    day = partial(parse_date, order=conventions.order, latest=conventions.today, zone=conventions.zone)
    repeating: dict[str, Callable[[Cell], Any]] = {
        "onset_date": partial(day, earliest=date(2000, 1, 1)),
        "sex": parse_sex,
        "channel": values.parse_channel,
        "language": values.parse_language,
        "prompt_times": values.parse_times,
        **dict.fromkeys(YES_OR_NO, parse_yes_no),
    }
    return {
        **{field: lru_cache(maxsize=256, typed=True)(parse) for field, parse in repeating.items()},
        "date_of_birth": partial(day, earliest=conventions.earliest_birth),
        "phone": partial(values.parse_phone, region=conventions.region),
        "second_phone": partial(values.parse_phone, region=conventions.region),
        "second_consent": values.parse_second_consent,
        "nhs_number": values.parse_digits,
    }
