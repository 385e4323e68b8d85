import csv
import io
import json
import re
import stat
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from bot.exchange.tables import writing
from bot.services.patients import care, stay
from bot.services.patients.details import Details
from bot.services.service import OPERATOR
from scoring.answers import Answers, Breathlessness, Fatigue
from tests.support.signing_in import signed_in


def table(result):
    assert result.exit_code == 0, result.output
    return list(csv.DictReader(io.StringIO(result.stdout)))


def scored(ward, person, spo2):
    answers = Answers(danger=False, spo2=spo2, breathlessness=Breathlessness.NONE, fatigue=Fatigue.NONE)
    care.enter_check_in(ward.service, OPERATOR, person.id, answers)


def test_patients_check_ins_and_alerts(ward, recap):
    mary = ward.admit("Siân Jones", day=6, hypertension=None)
    mary.checks_in(oximeter="89 101")
    [patient], [check_in], [alert] = (table(recap("export", name)) for name in ("patients", "check-ins", "alerts"))
    assert (patient["name"], patient["phone"], patient["hypertension"]) == ("Siân Jones", mary.phone, "")
    assert patient["enrolled_at"] == "2027-01-11T10:00:00+00:00"
    assert [check_in[name] for name in ("day", "spo2", "danger", "level")] == ["6", "89", "false", "emergency"]
    assert (alert["patient_id"], alert["state"]) == (str(mary.id), "open")
    assert "89" in alert["reasons"]
    audited = [row.detail for row in ward.rows("audit", action="export")]
    assert audited == ["patients.csv", "check-ins.csv", "alerts.csv"]


@pytest.mark.parametrize("name", ["=1+1", "+A1", "@SUM(A1)", "-1+1", "{=1+1}", "<r><t>&</t></r>", "http://a.example"])
def test_text_stays_text(ward, recap, name):
    ward.enrol(name)
    assert table(recap("export"))[0]["name"] == (f"'{name}" if name[0] in "=+-@" else name)
    recap("export", "-o", "out.xlsx")
    cell = openpyxl.load_workbook("out.xlsx").active["B2"]
    assert (cell.value.strip(), cell.data_type, cell.hyperlink) == (name, "s", None)


def test_a_workbook_goes_on_to_further_sheets_and_shows_local_time(ward, recap, monkeypatch):
    monkeypatch.setattr(writing, "EXCEL_ROWS", 3)
    monkeypatch.setenv("RECAP_TIMEZONE", "America/New_York")
    ids = [ward.enrol(f"Patient {letter}").id for letter in "ABCDE"]
    recap("export", "-o", "out.xlsx")
    sheets = [list(sheet.values) for sheet in openpyxl.load_workbook("out.xlsx")]
    assert [[row[0] for row in rows] for rows in sheets] == [["id", *ids[n : n + 2]] for n in (0, 2, 4)]
    assert dict(zip(*sheets[2], strict=True))["enrolled_at"] == datetime(2027, 1, 11, 5)  # noqa: DTZ001


def test_files_are_private_and_never_replaced_by_accident(ward, recap):
    ward.enrol()
    Path("out.json").write_text("mine")
    Path("out.json").chmod(0o644)
    assert "exists" in recap("export", "-o", "out.json").stderr
    assert Path("out.json").read_text() == "mine"
    assert recap("export", "-o", "out.json", "--overwrite").exit_code == 0
    assert stat.S_IMODE(Path("out.json").stat().st_mode) == 0o600
    assert json.loads(Path("out.json").read_text())["entry"][0]["resource"]["resourceType"] == "Patient"
    assert "no folder" in recap("export", "-o", "absent/out.csv").stderr
    assert recap("export", "research", "--format", "fhir").exit_code == 2
    if path := ward.service.database.path:
        assert "database itself" in recap("export", "-o", path, "--overwrite").stderr


def test_the_research_file_picks_nobody_out_and_guesses_no_outcome(ward, recap):
    private = {"site": "Elm Surgery", "ethnicity": "White (Dr Hale's aunt)", "nhs_number": "9990000018"}
    oldest, admitted, well = ward.enrol("Edna Hale", age=103, **private), ward.enrol(age=60), ward.enrol(age=30)
    for person in (oldest, admitted, well):
        scored(ward, person, 97)
    stay.record_admission(ward.service, OPERATOR, admitted.id, ward.now.date())
    ward.now = ward.now.replace(month=2)
    stay.record_no_admission(ward.service, OPERATOR, well.id)
    result = recap("export", "research")
    assert not re.search(r"Hale|Elm|Mary|7700900|9990000018|\d{4}-\d\d", result.stdout)
    rows = table(result)
    assert [(row["age"], row["admitted"], row["died"]) for row in rows] == [
        ("30", "false", "false"),
        ("60", "true", ""),
        ("90", "", ""),
    ]
    assert [rows[2][name] for name in ("ethnicity", "site", "published_risk")] == ["white", "site 1", ""]
    assert not [name for name in rows[0] if name.endswith("id")]


def test_the_research_file_feeds_validate_as_it_is(ward, recap):
    pytest.importorskip("statsmodels")
    people = [ward.enrol(f"Patient {n}", age=25 + 2 * n) for n in range(30)]
    for n, person in enumerate(people):
        scored(ward, person, 99 - n % 5)
    ward.close_alerts()
    for person in people[1::3]:
        stay.record_admission(ward.service, OPERATOR, person.id, ward.now.date())
    ward.now = ward.now.replace(month=2)
    for person in people[::3] + people[2:20:3]:
        stay.record_no_admission(ward.service, OPERATOR, person.id)
    recap("export", "research", "-o", "research.csv")
    results = [recap("validate", *file, "--json") for file in (["research.csv"], [])]
    assert [result.exit_code for result in results] == [0, 0], results[0].stderr
    from_file, own = (json.loads(result.stdout) for result in results)
    assert from_file["auc"] == pytest.approx(own["auc"])
    assert from_file["brier"] == pytest.approx(own["brier"])


def test_the_research_file_gives_a_census_group_or_none(ward, recap):
    for age, typed in enumerate(["Black African and White", "Not white", "North African Arab"], 30):
        scored(ward, ward.enrol(f"Patient {age}", age=age, ethnicity=typed), 97)
    ward.now = ward.now.replace(month=2)
    assert [row["ethnicity"] for row in table(recap("export", "research"))] == ["mixed", "", "other"]


@pytest.mark.parametrize("dataset", ["patients", "check-ins", "alerts", "research"])
def test_a_csv_file_is_the_consoles_download_and_a_pipe_gets_no_mark(ward, recap, dataset):
    ward.admit("Siân Jones").says("no", "89 101")
    download = signed_in(ward).submit("/exports", file=f"{dataset}.csv").data
    recap("export", dataset, "-o", "p.csv")
    assert Path("p.csv").read_bytes() == download
    for piped in ([], ["-o", "-"]):
        assert b"\xef\xbb\xbf" + recap("export", dataset, *piped).stdout_bytes == download


def test_the_columns_of_the_first_release_keep_their_places(recap):
    released = (
        "id,name,phone,channel,timezone,date_of_birth,sex,hypertension,onset_date,has_oximeter,language,prompt_times,"
        "pregnant,home_oxygen,shielding,risk_factors,nhs_number,ethnicity,site,address,next_of_kin,status,level,"
        "out_of_touch,opted_out,usual_spo2,usual_spo2_reason,oximeter_tag,oximeter_lent_on,oximeter_returned_on,"
        "enrolled_at,last_day,left_at,admitted,admitted_on,died_on,"
    )
    header = recap("export").stdout.strip()
    assert header.startswith(released)
    assert set(header.split(",")) >= Details.model_fields.keys()
