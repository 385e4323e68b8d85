"""Simulated daily check-ins in which only the trend foretells admission. Nothing here describes real people."""

from collections.abc import Iterator
from random import Random

from scipy.special import expit

from scoring.validation.simulate import LAST_DAY

PIVOT_DAY = 7
LAST_CHECK_IN_DAY = 10


def simulated_check_ins(count: int = 2000, seed: int = 1) -> Iterator[dict[str, str | float | bool | None]]:
    """Each patient's readings follow a line. Where it stands on day 7 says nothing; its slope sets their risk."""
    rng = Random(seed)
    for patient in range(1, count + 1):
        age, sex, worsening = rng.randint(18, 90), rng.choice(["female", "male"]), rng.gauss(0, 1)
        spo2, pulse = rng.gauss(94.5, 1.5), rng.gauss(85, 10)
        admitted = bool(rng.random() < expit(-1.8 + 1.5 * worsening))
        outcome_day = round(rng.triangular(4, 21, 10)) if admitted else LAST_DAY
        for day in range(rng.randint(1, 4), min(outcome_day, LAST_CHECK_IN_DAY) + 1):
            change = worsening * (day - PIVOT_DAY)
            if rng.random() < 0.85:
                yield {
                    "patient": patient,
                    "day": day,
                    "age": age,
                    "sex": sex,
                    "spo2": min(round(rng.gauss(spo2 - 0.4 * change, 0.8)), 100),
                    "pulse": round(rng.gauss(pulse + 2 * change, 4)) if rng.random() < 0.8 else None,
                    "admitted": admitted,
                    "outcome_day": outcome_day,
                }
