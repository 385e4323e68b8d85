import json
from itertools import product
from pathlib import Path

import openpyxl
import pytest

from scoring.answers import Breathlessness, Fatigue, Fever, Sex
from scoring.protocol import BUILT_IN
from scoring.recap import recap_gp, recap_o2

HEADER = "age,sex,comorbidities,breathing_rate,spo2,gcs,urea_mmol_l,crp_mg_l"
GOOD = "65,male,1,24,93,15,8,120"
O2 = ("recap-o2", "--age", 70, "--spo2", 95, "--breathlessness", "none", "--fatigue", "none", "--json")


def test_a_bad_row_gets_a_note_and_the_rest_go_on(run):
    rows = [GOOD, "65,11,1,24,0.6,15,8,120", "65,male,1,24,93,15,8,2,120", "12,male,1,24,93,15,8,120"]
    result = run("4c-mortality", "-", text="\n".join([HEADER, *rows, "65,male,1,24,93,15,NA,120", GOOD]))
    lines = result.stdout.splitlines()
    assert lines[:2] == [f"{HEADER},points,risk,band,note", f"{GOOD},10,0.229000,high,"]
    assert [row["points"] for row in result.rows] == ["10", "", "", "", "", "10"]
    causes = [
        "sex: '11' is not one of female, male, other; spo2: 0.6 is",
        "shifted",
        "adults",
        "points 9 to 12",
    ]
    assert all(cause in row["note"] for cause, row in zip(causes, result.rows[1:], strict=False))
    assert result.exit_code == 0
    assert "2 scored, 3 not scored, 1 given a range" in result.stderr


@pytest.mark.parametrize(
    ("model", "function", "columns"),
    [
        (
            "recap-o2",
            recap_o2,
            {"age": [18, 70.5], "spo2": [88, 99], "breathlessness": Breathlessness, "fatigue": Fatigue},
        ),
        (
            "recap-gp",
            recap_gp,
            {
                "age": [30, 90],
                "sex": Sex,
                "hypertension": [True, False],
                "breathlessness": Breathlessness,
                "fever": Fever,
            },
        ),
    ],
)
def test_the_recap_models_give_the_published_risk(run, model, function, columns):
    patients = list(product(*columns.values()))
    rows = run(model, "-", text="\n".join(",".join(map(str, row)) for row in [columns, *patients])).rows
    assert list(rows[0]) == [*columns, "risk", "band", "note"]
    risks = [function(*patient) for patient in patients]
    assert [(row["risk"], row["band"]) for row in rows] == [(f"{r.probability:.6f}", r.band) for r in risks]


def test_another_protocol(run, monkeypatch):
    usual = json.loads(run(*O2).stdout)["risk"]
    Path("ours.toml").write_text(BUILT_IN.read_text().replace("intercept = 25.00", "intercept = 26.00"))
    Path(".env").write_text("RECAP_PROTOCOL=ours.toml\n")
    assert json.loads(run(*O2).stdout)["risk"] > usual * 2
    monkeypatch.setenv("RECAP_PROTOCOL", "absent.toml")
    assert "absent.toml: No such file" in run(*O2).stderr


def test_a_workbook_with_a_laboratory_s_headings(run):
    book = openpyxl.Workbook()
    book.active.append(["Ward 7"])
    headings = ["Age (years)", "Gender", "Comorbidities", "RR (/min)", "SpO₂ (%)", "GCS", "BUN (mg/dL)"]
    book.active.append([*headings, "C-reactive protein (mg/dL)"])
    book.active.append([65, "M", 1, 24, 93, 15, 22.4, 12])
    book.save("ward.xlsx")
    (row,) = run("4c-mortality", "ward.xlsx").rows
    assert (row["Age (years)"], row["points"]) == ("65", "10")


@pytest.mark.parametrize(
    ("heading", "value"),
    [
        ("Lymphocyte count (×10⁹/L)", 1),
        ("Lymphocytes x10^9/L", 1),
        ("lymphocytes (10^3/µL)", 1),
        ("Lymphocytes (x10³/mm³)", 1),
        ("Lymphocytes (cells/µL)", 1000),
    ],
)
def test_a_unit_is_read_from_the_heading(run, heading, value):
    (row,) = run("pescara-oxygen", "-", text=f"LDH (IU/L),spo2,{heading}\n200,97,{value}").rows
    assert row["points"] == "4"


def test_the_file_s_own_columns_and_codes(run):
    text = "years;geslacht;Urea;crp_mg_l\n65;1;22,4;120\n65;2;22,4;999\n65;3;22,4;120\n"
    options = ["--column", "age=Years", "--column", "sex=geslacht", "--column", "bun_mg_dl=urea"]
    options += ["--code", "sex:1=male,2=female", "--code", "crp_mg_l:999=NA"]
    options += ["--comorbidities", 1, "--breathing-rate", 24, "--spo2", 93, "--gcs", 15]
    first, second, third = run("4c-mortality", "-", *options, text=text).rows
    assert first["points"] == "10"
    assert "missing crp_mg_l; points 7 to 9" in second["note"]
    assert "sex: '3' is not one of 1, 2" in third["note"]


def test_ones_and_twos_are_not_taken_for_yes_and_no(run):
    text = "alert\n" + "1\n2\n" * 10
    assert all("coded 1 and 2" in row["note"] for row in run("news2", "-", text=text).rows[::2])
    rows = run("news2", "-", "--code", "alert:1=no,2=yes", text=text).rows
    assert "points 3 to 20" in rows[0]["note"]
    assert "points 0 to 17" in rows[1]["note"]


def test_percentages_are_not_scored_as_counts(run):
    command = ("pescara-oxygen", "-", "--age", 50, "--spo2", 97, "--ldh-u-l", 200)
    text = "lymphocytes_1e9_l\n" + "2\n12\n20\n" * 10
    doubted = run(*command, text=text)
    assert (doubted.rows[0]["points"], "suggests a unit other" in doubted.stderr) == ("0", True)
    text += "55\n" * 3
    assert {row["points"] for row in run(*command, text=text).rows} == {""}
    assert run(*command, "--trust", "lymphocytes_1e9_l", text=text).rows[0]["points"] == "0"


def test_the_file_s_text_is_kept_as_text(run):
    (row,) = run("4c-mortality", "-", text=f"name,note,input_note,{HEADER}\n=1+1,José,x,{GOOD}").rows
    assert (row["name"], row["input_input_note"], row["input_note"], row["note"]) == (
        "'=1+1",
        "José",
        "x",
        "",
    )


def test_one_patient(run):
    options = [f"--{n.replace('_', '-')}={v}" for n, v in zip(HEADER.split(","), GOOD.split(","), strict=True)]
    text = run("4c-mortality", *options).stdout
    assert "points: 10\nrisk: 0.229000\nband: high\n" in text
    assert "Source: ISARIC4C" in text


def test_the_list_of_models(run):
    text = run("--list").stdout
    assert all(word in text for word in ("recap-gp:", "pescara-death:", "bun_mg_dl", "Royal College"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["apache", "-"], "Choose from recap-gp"),
        (["news2"], "Give a FILE"),
        (["news2", "absent.csv"], "absent.csv: No such file"),
        (["news2", "--systolic", "10"], "systolic: 10 is outside 40 to 300 mmHg"),
        (["pescara-icu", "--age", "80"], "only for patients under 70"),
        (["4c-mortality", "-"], "'Urea' does not give its unit"),
        (["news2", "-", "--column", "pulse=beats"], "no column is headed 'beats'"),
        (["news2", "-", "--column", "beats=age"], "beats: is not an input of news2"),
        (["news2", "-", "--column", "pulse"], "INPUT=HEADING"),
        (["news2", "-", "--code", "alert:1=perhaps"], "'perhaps' is not one of yes, no"),
        (["news2", "-", "--spo2", "97"], "both a column and an option"),
        (["news2", "-", "--json"], "one patient"),
    ],
)
def test_errors_name_the_cause(run, arguments, cause):
    result = run(*arguments, text="age,Urea,spo2\n70,5,90\n")
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert cause in result.stderr
