"""A file in which a patient has several rows, or rows were copied."""

import numpy as np
import pandas as pd
import pytest

from bot.exchange.cohorts.headings import death_heading, is_follow_up, is_patient_id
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
            "id|NHS number|patientid|Pt No.|MRN|USUBJID|record_id|Hospital no",
            "site_id|hospital|hospital_id|name|age|number of doses",
        ),
        (
            is_follow_up,
            "days|daysToAdmission|Follow-up (days)|LOS|ICU|date of death|died_at_home|futime|28-day mortality",
            "days since onset|SpO2 on admission|smoking status|prothrombin time|previous admissions|care home",
        ),
        (lambda each: death_heading("Admitted", [each]), "Died|death_28d|Died within 28 days", "days_to_death|died_at"),
        (lambda each: death_heading(each, ["died"]), "admitted|Hospital admission (Y/N)", "icu_admission|died|outcome"),
    ],
)
def test_headings(test, yes, no):
    assert [each for each in f"{yes}|{no}".split("|") if test(each)] == yes.split("|")
