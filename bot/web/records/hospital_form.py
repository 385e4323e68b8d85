"""The hospital assessment's form: one box for each input, and beside it the unit where there is a choice."""

from collections.abc import Mapping

from bot.exchange.scores.score_values import HOSPITAL_FIELDS
from bot.services.errors import Refused
from bot.services.patients.hospital import Known
from scoring import findings as f
from scoring.hospital import INPUTS
from scoring.inputs import Input, Measure

_PATIENT = (f.AGE, f.SEX, f.PREGNANT, f.COMORBIDITIES, f.DIABETES, f.RENAL_DISEASE, f.NOSOCOMIAL)
_BEDSIDE = (f.SPO2, f.ON_OXYGEN, f.SPO2_SCALE, f.BREATHING_RATE, f.PULSE, f.SYSTOLIC, f.TEMPERATURE, f.ALERT, f.GCS)
_LISTED = (*_PATIENT, *_BEDSIDE, f.DYSPNOEA)
GROUPS: dict[str, tuple[Input, ...]] = {
    "Patient": _PATIENT,
    "Observations": (*_BEDSIDE, f.DYSPNOEA),
    "Tests": tuple(each for each in INPUTS if each not in _LISTED),
}


def filled_in(known: Mapping[str, Known]) -> dict[str, str]:
    """No laboratory unit is chosen beforehand: a urea of 14 is normal in one and high in another."""
    return {"temperature-unit": "temperature"} | {name: each.value for name, each in known.items() if not each.stale}


def given(form: Mapping[str, str]) -> dict[str, str]:
    """Each value under the name that states its unit."""
    found, faults = {}, {}
    for each in INPUTS:
        if not (text := form.get(each.name, "").strip()):
            continue
        if not (isinstance(each, Measure) and each.other_units):
            found[each.name] = text
        elif (unit := form.get(f"{each.name}-unit", "")) in [unit.name for unit in each.units]:
            found[unit] = text
        else:
            faults[each.name] = "choose its unit"
    if faults:
        raise Refused(faults)
    return found


def by_input(faults: Mapping[str, str]) -> dict[str, str]:
    return {HOSPITAL_FIELDS[name].input.name if name else name: cause for name, cause in faults.items()}
