"""A protocol with a service's own questions."""

from tests.support.ward import WELL

EATING = """
[[questions]]
name = "eating"
ask = "Are you eating and drinking?"
when = "daily"
options = [
  "Yes, as usual",
  { text = "Less than usual", level = "amber", reason = "Eating less" },
  { text = "No, hardly anything", level = "red", reason = "Hardly eating" },
]
[questions.translations.es]
ask = "¿Come y bebe?"
options = ["Sí, como siempre", "Menos que siempre", "No, casi nada"]
"""
LEG = """
[[questions]]
name = "leg"
ask = "Is one leg {swollen, red} & <hot>?"
when = "unwell"
options = [{ text = "Yes", level = "emergency", reason = "One swollen leg" }, "No"]
"""


def protocol_file(folder, *parts, version="ours-1"):
    path = folder / f"{version}.toml"
    path.write_text("\n".join([f'based_on = "recap-2022.1"\nversion = "{version}"', *parts]), "utf-8")
    return path


def reach(person, question="own_1"):
    """Answer as a well patient, until this is asked. Returns the text that asks it."""
    reply = None
    while person.awaiting != question:
        assert person.awaiting, f"{question} was never asked"
        reply = person.says(WELL.get(person.awaiting, "1"))
    return reply


def next_day(ward, hour=9):
    ward.wait(days=1, hours=hour - ward.now.hour, minutes=1 - ward.now.minute)
