"""A file in which a patient has several rows, or rows were copied."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from bot.exchange.cohorts.headings import is_follow_up, is_patient_id, says_whether_admitted, says_whether_died
from scoring.validation.repeats import follow_their_like
from scoring.validation.simulate import simulated_patients

PATIENTS = pd.DataFrame(simulated_patients(356, intercept=0.5))
RNG = np.random.default_rng(1)
WHOSE = np.sort(np.r_[np.arange(356), RNG.integers(356, size=578)])
COPIED = PATIENTS.iloc[WHOSE]
DAILY = COPIED.assign(pulse=RNG.integers(60, 110, 934), spo2=RNG.integers(92, 100, 934))
AGE = ("--marker", "age")


@pytest.fixture
def saved(tmp_path):
    def save(frame):
        frame.to_csv(tmp_path / "patients.csv", index=False)
        return tmp_path / "patients.csv"

    return save


def counted(found):
    return found["patients"] + found["unknown_outcome"]


@pytest.mark.parametrize("command", ["validate", "develop", "recalibrate"])
def test_each_command_refuses_and_names_the_column_and_the_options(refusal, saved, command):
    said = refusal(command, saved(DAILY.assign(PatientID=WHOSE)))
    assert "934 rows seem to be 356 patients: 'PatientID' repeats" in said and "--rows first or --rows last" in said


@pytest.mark.parametrize(
    ("frame", "evidence"),
    [
        (
            DAILY.assign(Kennung=[f"K{7919 * each % 1000}" for each in WHOSE]).sample(frac=1, random_state=1),
            "'Kennung' repeats",
        ),
        (DAILY.assign(who=WHOSE, admitted=DAILY.admitted.where(np.diff(WHOSE, append=999) > 0)), "'who' repeats"),
        (DAILY, "the same age, sex and outcome"),
        (COPIED, "some are copies"),
        (pd.concat([PATIENTS, PATIENTS[PATIENTS.admitted.eq(False)].head(70)]), "some are copies"),
        (COPIED.assign(n=range(934)).sample(frac=1, random_state=1), "copies of others apart from 'n'"),
        (COPIED.assign(pulse=DAILY.pulse.to_numpy()), "copies of others apart from 'pulse'"),
        (pd.concat([PATIENTS, PATIENTS.assign(site=PATIENTS.site.str.upper())]), "some are copies"),
    ],
)
def test_repeats_are_found_under_any_heading_or_none(recap_json, refusal, saved, frame, evidence):
    assert evidence in refusal("validate", saved(frame), *AGE)
    # With no id, two neighbours of the same age and sex pass for one.
    assert 350 <= counted(recap_json("validate", "patients.csv", *AGE, "--rows", "first")) <= 356
    assert counted(recap_json("validate", "patients.csv", *AGE, "--rows", "all")) == len(frame)


FEW_COLUMNS = pd.DataFrame(simulated_patients(1500))[["age", "breathlessness", "fatigue", "admitted"]]


@pytest.mark.parametrize("order", [[], ["admitted"], ["age"]])
def test_rows_that_a_join_doubled_are_found_among_few_columns(refusal, saved, order):
    joined = FEW_COLUMNS.loc[FEW_COLUMNS.index.repeat(1 + FEW_COLUMNS.admitted.eq(True))]
    assert "repeat the one above" in refusal("validate", saved(joined.sort_values(order, kind="stable")), *AGE)


@pytest.mark.parametrize("keys", range(5))
def test_no_way_of_sorting_looks_like_a_join(keys):
    codes = FEW_COLUMNS.apply(lambda column: pd.factorize(column)[0]).assign(age=FEW_COLUMNS.age)
    for order in permutations(codes, keys):
        whole = codes.sample(frac=1, random_state=1)
        halves = pd.concat(half.sort_values(list(order)) for half in (whole[:700], whole[700:]))
        for frame in (whole.sort_values(list(order)), halves):
            *columns, outcome = frame.to_numpy().T
            assert not follow_their_like(outcome, columns), order


def test_sorting_by_a_risk_that_the_file_does_not_show_is_no_join(recap_json, saved):
    risk = FEW_COLUMNS.age + 7.3 * FEW_COLUMNS.breathlessness.ne("none") + 3.1 * FEW_COLUMNS.fatigue.ne("none")
    assert counted(recap_json("validate", saved(FEW_COLUMNS.loc[risk.sort_values().index]), *AGE)) == 1500


def test_the_rows_cited_are_a_copy_and_its_original(refusal, saved):
    frame = PATIENTS.iloc[[0, 1, 1, *range(2, 356), *range(100, 200)]]
    assert "as in rows 103 and 359" in refusal("validate", saved(frame), *AGE)


def test_first_means_the_earliest_where_there_is_a_date(recap_json, saved):
    ill = np.arange(40) < 15
    early = pd.DataFrame({"id": range(40), "Date": "01/03/2021", "news": np.arange(40) % 2, "admitted": ill})
    file = saved(pd.concat([early.assign(Date="06/03/2021", news=ill * 5), early]))
    first, last = (recap_json("validate", file, "--marker", "news", "--rows", which) for which in ("first", "last"))
    assert first["auc"] < 0.6 and last["auc"] == 1


def test_one_row_pasted_twice_is_found_among_detailed_rows(refusal, saved):
    frame = pd.DataFrame(np.random.default_rng(2).normal(50, 9, (200, 7)).round(2)).assign(admitted=[0, 1] * 100)
    assert "as in rows 4 and 202" in refusal("validate", saved(pd.concat([frame, frame[2:3]])), "--marker", "0")


def test_first_or_last_chooses_the_answers_and_an_event_on_any_row_counts(recap_json, saved):
    ill = np.arange(40) < 15
    first = pd.DataFrame({"bed": range(40), "news": np.arange(40) % 2, "admitted": 0})
    file = saved(pd.concat([first, first.assign(news=ill * 5, admitted=ill * 1), first[:1].assign(bed=None)]))
    early, late = (
        recap_json("validate", file, "--marker", "news", "--id", "bed", "--rows", which) for which in ("first", "last")
    )
    assert (early["patients"], early["events"], late["events"]) == (41, 15, 15)
    assert early["auc"] < 0.6 and late["auc"] == 1
    assert "The last row of each was kept" in late["source"]


@pytest.mark.parametrize(
    "columns", [["age"], ["age", "sex"], ["age", "sex", "hypertension", "fatigue", "fever", "days"]]
)
def test_patients_who_are_alike_by_chance_are_not_refused_even_when_sorted(recap_json, saved, columns):
    frame = pd.DataFrame(simulated_patients(1500, intercept=1))[["admitted", *columns]].sort_values(
        ["admitted", *columns]
    )
    assert frame.duplicated().sum() > 100
    assert counted(recap_json("validate", saved(frame), *AGE)) == 1500


@pytest.mark.parametrize(
    ("test", "yes", "no"),
    [
        (
            is_patient_id,
            "id|NHS number|patientid|Pt No.|MRN|USUBJID|Hosp No|record_id|Hospital no",
            "site_id|hospital|hospital_id|name|age|number of doses",
        ),
        (
            is_follow_up,
            "days|daysToAdmission|Follow-up (days)|LOS|ICU|date of death|died_at_home|futime|28-day mortality",
            "days since onset|SpO2 on admission|smoking status|prothrombin time|previous admissions|care home",
        ),
        (
            is_follow_up,
            "Worst sats|Peak CRP|crp_max|min SpO2|Days on VW|t_event|ptime|SpO2 day 14|Escalated|Oxygen given|RIP",
            "peak flow|breaths/min|SpO2 day 1|Vaccine given|Admitted in last year|vitamin D3|Family history of death",
        ),
        (says_whether_died, "Died|death_28d|Died within 28 days", "days_to_death|died_at"),
        (says_whether_admitted, "admitted|Hospital admission (Y/N)", "icu_admission|died|outcome"),
    ],
)
def test_headings(test, yes, no):
    assert [each for each in f"{yes}|{no}".split("|") if test(each)] == yes.split("|")
