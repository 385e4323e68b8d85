"""A referral file to copy. The people are invented, and their numbers are from ranges kept for fiction and tests."""

from datetime import date, timedelta

from bot.exchange.tables.writing import Sheet

HEADER = (
    *("Name", "Mobile", "Date of birth", "Sex", "NHS number", "Onset date"),
    *("Hypertension", "Has oximeter", "Pregnant", "Home oxygen", "Channel", "Language", "Risk factors"),
)
PEOPLE = (
    ("Margaret Okoye", 301, "1951-03-25", "F", "999 000 0018", 3, "Y", "Y", "N", "N", "SMS", "English", "Diabetes"),
    ("Siân O'Neill", 302, "1984-11-02", "F", None, 5, "N", "N", "Y", "N", "WhatsApp", "English", None),
    ("José Muñoz", 303, "1962-07-14", "M", "999 000 0026", 1, "Y", None, "N", "N", "SMS", "Spanish", "Asthma, obesity"),
    ("Harjit Gill", 304, "1947-01-09", "M", None, 7, None, "Y", "N", "Y", "SMS", "English", "COPD"),
    ("Tom Whitfield", 305, "1993-12-30", "M", "999 000 0034", 2, "N", "Y", "N", "N", "SMS", "English", None),
)


def sample(today: date, region: str) -> Sheet:
    """Onset is counted back from `today`, so that the file can always be imported."""
    prefix = "07700 900" if region == "GB" else "+44 7700 900"  # The space keeps it as text in a spreadsheet.
    rows = [
        (name, f"{prefix}{line}", date.fromisoformat(born), sex, nhs, today - timedelta(days=days_ill), *rest)
        for name, line, born, sex, nhs, days_ill, *rest in PEOPLE
    ]
    return Sheet("referrals", HEADER, rows)
