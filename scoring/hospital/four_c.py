"""The ISARIC 4C Mortality score and 4C Deterioration model.

Both as in Table 1 of the consortium's prospective validation, in Thorax.
"""

from collections.abc import Sequence

from scoring import findings as f
from scoring.answers import ADULT_AGE, Sex
from scoring.hospital.terms import Steps, if_male, if_yes, spline, table
from scoring.inputs import Between, Number, above, below
from scoring.score import Result, Score, ScoreModel, Term, Values, probability

SOURCE = (
    "ISARIC4C. Prospective validation of the 4C prognostic models for adults hospitalised with COVID-19 "
    "using the ISARIC WHO Clinical Characterisation Protocol. Thorax"
)

# Deaths per thousand at each total from 0 to 21, as the official calculator gives them.
DEATHS = (0, 3, 8, 23, 48, 75, 78, 117, 144, 192, 229, 269, 329, 401, 446, 516, 591, 661, 758, 774, 829, 875)
BANDS = Steps("low", {4: "intermediate", 9: "high", 15: "very high"})
LOW_SPO2_UNDER = 92
INTERCEPT = 4.033
# The official calculator stops at 0.989, while the equation runs on to a certainty that no data support.
HIGHEST_RISK = 0.998
# Log odds a unit. Two coefficients are printed to three decimals, which leaves their splines' straight tails
# this much flatter than the official calculator's. It shows only in extreme values.
TAIL_SHORTFALL = 0.0002


def _mortality(worths: Sequence[float]) -> Result:
    points = int(sum(worths))
    return Result(points, DEATHS[points] / 1000, BANDS(points))


def _mortality_caution(values: Values, highest: Result) -> str | None:
    spo2 = values.get(f.SPO2.name)
    if values.get(f.ON_OXYGEN.name) and isinstance(spo2, float | int) and spo2 >= LOW_SPO2_UNDER:
        return "SpO2 was taken on oxygen: on room air, as the score expects, it may add 2 points"
    return "a risk of 0 is the rate seen in a small group, not zero risk" if highest.points == 0 else None


def _steeper(term: Term, beyond: float) -> Term:
    def worth(value: float) -> float:
        return term.worth(value) + TAIL_SHORTFALL * max(value - beyond, 0)

    return Term(*term.inputs, worth=worth, turns=term.turns)


MORTALITY = ScoreModel(
    name="4c-mortality",
    title="4C Mortality",
    predicts="death in hospital",
    meant_for="adults admitted to hospital with COVID-19",
    source=SOURCE,
    terms=(
        table(f.AGE, 0, {50: 2, 60: 4, 70: 6, 80: 7}),
        if_male(1),
        table(f.COMORBIDITIES, 0, {1: 1, 2: 2}),
        table(f.BREATHING_RATE, 0, {20: 1, 30: 2}),
        table(f.SPO2, 2, {LOW_SPO2_UNDER: 0}),
        table(f.GCS, 2, {15: 0}),
        table(f.UREA, 0, {7: 1, above(14): 3}),
        table(f.CRP, 0, {50: 1, 100: 2}),
    ),
    gives=("points", "risk", "band"),
    result=_mortality,
    ages=Between(low=ADULT_AGE),
    context=(f.ON_OXYGEN,),
    caution=_mortality_caution,
)

DETERIORATION = ScoreModel(
    name="4c-deterioration",
    title="4C Deterioration",
    predicts="ventilation, critical care or death in hospital",
    meant_for="adults of 18 to 110 admitted to hospital with COVID-19",
    source=SOURCE,
    terms=(
        spline(f.AGE, (38.5, 67.7, 81.1, 92.9), 0.0159, -0.0129, 0.1265),
        if_male(0.2439),
        # The table repeats the male coefficient here by mistake. This is the official calculator's.
        if_yes(f.NOSOCOMIAL, 0.269),
        if_yes(f.INFILTRATES, 0.3252),
        _steeper(spline(f.BREATHING_RATE, (16, 19, 24, 37), -0.0145, 0.5992, -1.078), beyond=60),
        spline(f.SPO2, (84, 94, 96, 100), -0.07078, -0.0248, 1.024),
        if_yes(f.ON_OXYGEN, 0.7450),
        table(f.GCS, 0.6028, {15: 0}),
        _steeper(spline(f.UREA, (2.9, 5.7, 9.2, 25.5), 0.0508, 0.4446, -1.035), beyond=40),
        spline(f.CRP, (5, 45, 113, 297), 0.0097, -0.0395, 0.0588),
        spline(f.LYMPHOCYTES, (0.3, 0.7, 1.1, 2.4), -0.4564, 0.7309, -0.8113),
    ),
    gives=("risk",),
    result=lambda worths: Result(risk=min(probability(INTERCEPT + sum(worths)), HIGHEST_RISK)),
    ages=Between(ADULT_AGE, below(111)),
)


def four_c_mortality(
    *,
    age: Number = None,
    sex: Sex | None = None,
    comorbidities: Number = None,
    breathing_rate: Number = None,
    spo2: Number = None,
    gcs: Number = None,
    urea_mmol_l: Number = None,
    crp_mg_l: Number = None,
    on_oxygen: bool | None = None,
) -> Score:
    """Points from 0 to 21, and the mortality observed at that total. `spo2` is on room air."""
    return MORTALITY.score(locals())


def four_c_deterioration(
    *,
    age: Number = None,
    sex: Sex | None = None,
    nosocomial: bool | None = None,
    infiltrates: bool | None = None,
    breathing_rate: Number = None,
    spo2: Number = None,
    on_oxygen: bool | None = None,
    gcs: Number = None,
    urea_mmol_l: Number = None,
    crp_mg_l: Number = None,
    lymphocytes_1e9_l: Number = None,
) -> Score:
    """Chance of ventilation, critical care or death during the admission."""
    return DETERIORATION.score(locals())
