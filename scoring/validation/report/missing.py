"""The sections on missing predictors."""

from collections.abc import Iterator
from dataclasses import astuple

from scoring.validation.missing import Imputed, Missing
from scoring.validation.report.document import Block, Section, Table

MOST_PATTERNS = 10


def missing_section(missing: Missing | None) -> Iterator[Section]:
    if missing:
        yield Section("Missing values", list(_blocks(missing)))


def _blocks(missing: Missing) -> Iterator[Block]:
    counts = ", ".join(f"{each.name} ({each.missing:,})" for each in missing.values)
    yield f"Imputed {missing.copies} times by chained equations: {counts}."
    shown, rest = missing.patterns[:MOST_PATTERNS], missing.patterns[MOST_PATTERNS:]
    rows = [(", ".join(each.lacking) or "nothing", each.patients, each.events) for each in shown]
    if rest:
        rows.append(("any other pattern", sum(each.patients for each in rest), sum(each.events for each in rest)))
    yield Table(
        ["Lacking", "Patients", "Had the event"],
        [[name, f"{patients:,}", f"{events:,} ({events / patients:.1%})"] for name, patients, events in rows],
    )
    yield (
        "If the two groups below differ, values are not missing completely at random, and the complete cases can "
        "mislead. Imputation allows for differences in what was recorded, but not for a value that is missing "
        "because of what it would have been."
    )
    yield Table(
        ["Characteristic", "Lacking a value", "Complete"],
        [[each.name, *astuple(each)[2:]] for each in missing.characteristics],
    )
    yield "Imputed values should differ from those observed only as far as those patients differ."
    yield Table(["Values", "Observed", "Imputed"], [row for each in missing.values for row in _compared(each)])


def _compared(values: Imputed) -> list[list[str]]:
    both = values.observed, values.imputed
    if values.is_category:
        return [[f"{values.name}: {name}", *(f"{each[name]:.1%}" for each in both)] for name in values.observed]
    forms = {
        "mean (SD)": "{mean:.4g} ({sd:.3g})",
        "median (IQR)": "{median:.4g} ({lower_quartile:.4g} to {upper_quartile:.4g})",
    }
    return [[f"{values.name}, {label}", *(form.format(**each) for each in both)] for label, form in forms.items()]
