"""`recap import`, `recap export` and `recap report` from the shell, start-up included, on SQLite."""

import os
import pty
import random
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Text, bindparam, case, cast, func, insert, select, update
from stdnum.gb import nhs

from benchmarks.table import Row
from benchmarks.wards import SeededWard, seeded_ward
from bot.demo.simulation.names import invent_name
from bot.exchange.tables.writing import Format, Sheet
from bot.store import tables
from scoring.answers import Sex

# A child counts its parent's memory towards its own peak, so a small process starts the command and reports on it.
MEASURE = """import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "bot", *sys.argv[1:]], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024))"""
HEADER = ("First name", "Surname", "Mobile", "DOB", "Sex", "Onset", "Hypertension", "Has oximeter", "Address", "NHS")


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_mb: float
    terminal: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.cpu_seconds:.1f} s CPU), {self.peak_mb:.0f} MB"


def _recap(environment: Mapping[str, str], *arguments: object) -> Run:
    """With a terminal as its standard error."""
    screen, terminal = pty.openpty()
    start, shown = time.perf_counter(), b""
    command = [sys.executable, "-c", MEASURE, *map(str, arguments)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        with suppress(OSError):  # How Linux says that the other end has closed.
            while block := os.read(screen, 1 << 16):
                shown += block
        cpu_seconds, peak_bytes = map(float, process.communicate()[0].split())
    os.close(screen)
    return Run(time.perf_counter() - start, cpu_seconds, peak_bytes / 1e6, shown.decode())


def _invented(rng: random.Random) -> tuple[str, str, date]:
    """Few names, so that many strangers resemble each other and must be compared."""
    first, surname = invent_name(rng, rng.choice([Sex.FEMALE, Sex.MALE]), rng.randrange(20, 90)).split()
    return first, surname, date(1935, 1, 1) + timedelta(days=rng.randrange(24_000))


def _nhs_numbers(start: int) -> Iterator[str]:
    """From the range that is kept for tests."""
    return filter(nhs.is_valid, map(str, range(9_990_000_000 + start, 10_000_000_000)))


def _referrals(count: int, first_area: int, today: date) -> Sheet:
    rng, numbers = random.Random(count + first_area), _nhs_numbers(first_area * 10_000)
    rows = (
        (
            *(first, surname, f"+1 {first_area + n // 100} 555 01{n % 100:02}", f"{born:%d/%m/%Y}"),
            *(rng.choice("FM"), today - timedelta(days=rng.randrange(1, 10)), rng.choice("YN"), rng.choice("YN")),
            *(f"{n} Long Meadow Road, Little Snoring", next(numbers) if n % 2 else ""),
        )
        for n, (first, surname, born) in enumerate(_invented(rng) for _ in range(count))
    )
    return Sheet("referrals", HEADER, rows)


def _tell_apart(ward: SeededWard) -> None:
    """The seeded patients are copies of a hundred. Give each their own name, date of birth and NHS number."""
    rng, numbers, patients = random.Random(0), _nhs_numbers(0), tables.patients
    with ward.service.transaction() as tx:
        rows = [
            {"target": id_, "name": f"{first} {surname}", "date_of_birth": born, "nhs_number": next(numbers)}
            for id_ in tx.db.scalars(select(patients.c.id)).all()
            for first, surname, born in [_invented(rng)]
        ]
        tx.db.execute(update(patients).where(patients.c.id == bindparam("target")), rows)


def _count(ward: SeededWard, table: str) -> int:
    with ward.service.database.reading() as db:
        return db.execute(select(func.count()).select_from(getattr(tables, table))).scalar_one()


def _import(ward: SeededWard, file: Path, count: int) -> Iterator[Row]:
    before, held_before, longest_wait_s = _count(ward, "patients"), _count(ward, "held_referrals"), 0.0
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(_recap, ward.environment, "import", file)
        while not running.done():
            start = time.perf_counter()
            with ward.service.transaction():
                longest_wait_s = max(longest_wait_s, time.perf_counter() - start)
            time.sleep(0.02)
    enrolled, held = _count(ward, "patients") - before, _count(ward, "held_referrals") - held_before
    found, size = running.result(), f"{count:,} referrals into a ward of {before:,}, {held:,} of them held"
    if enrolled + held != count:
        raise RuntimeError(f"{enrolled} of {count} were enrolled, and {held} held: {found.terminal[-500:]}")
    met = found.seconds < 5 and "100%" in found.terminal
    yield Row(f"import {file.suffix}", size, str(found), "", "under 5 s, with a progress bar", met)
    yield Row(
        "longest that a reply would wait meanwhile",
        size,
        f"{longest_wait_s * 1000:.0f} ms",
        "",
        "250 ms",
        longest_wait_s <= 0.25,
    )


def _refusals(ward: SeededWard, folder: Path) -> Iterator[Row]:
    plain, packed = folder / "huge.csv", folder / "huge.xlsx"
    with plain.open("wb") as file:
        file.truncate(1_000_000_000)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as book, book.open("xl/worksheets/sheet1.xml", "w") as part:
        part.writelines(b" " * 1_000_000 for _ in range(200))
    start_up = f"refusing a file that is not there: {_recap(ward.environment, 'import', folder / 'absent.csv')}"
    for file, size in ((plain, "1 GB"), (packed, "200 MB unpacked")):
        found = _recap(ward.environment, "import", file)
        met = "limit of" in found.terminal and found.seconds < 2
        yield Row(f"refuse {file.suffix} over the limit", size, str(found), start_up, "at once (under 2 s)", met)


def _report(ward: SeededWard, folder: Path, size: str) -> Row:
    """Every patient is a referral of the month. They are spread over 40 sites, and half have left."""
    patient, now = tables.patients.c, ward.service.clock()
    ethnicities = dict(enumerate(["White British", "Pakistani", "Black African", "Mixed", "Arab"]))
    groups = {"site": "Site " + cast(patient.id % 40, Text), "ethnicity": case(ethnicities, value=patient.id % 7)}
    leaving = select(patient.id, patient.left_at, patient.status).where(patient.left_at.is_not(None))
    with ward.service.database.writing() as db:
        db.execute(update(tables.patients).values(groups))
        db.execute(update(tables.patients).where(patient.id % 6 < 3).values(status="discharged", left_at=now))
        db.execute(insert(tables.moves).from_select(["patient_id", "at", "status"], leaving))
        month = f"{db.scalars(select(patient.enrolled_at).limit(1)).one().astimezone(ward.service.context.zone):%Y-%m}"
    found = _recap(ward.environment, "report", "--month", month, "-o", folder / "report.xlsx")
    if "Wrote" not in found.terminal:
        raise RuntimeError(found.terminal)
    return Row("monthly report", size, str(found), "", "under 150 MB", found.peak_mb < 150)


def run(scale: int) -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        with seeded_ward(patients=10_000 * scale, days=1) as ward:
            size = f"{_count(ward, 'patients'):,} patients, {_count(ward, 'check_ins'):,} check-ins"
            yield from (_export(ward, folder / f"check-ins.{form}", size) for form in ("csv", "xlsx"))
            yield _report(ward, folder, size)
            _tell_apart(ward)
            for kind, first_area in zip(Format, (201, 501), strict=True):
                file = folder / f"referrals.{kind}"
                sheet = _referrals(1_000 * scale, first_area, ward.service.clock().date())
                file.write_bytes(b"".join(kind.write(sheet)))
                yield from _import(ward, file, 1_000 * scale)
            yield from _refusals(ward, folder)
        # The research file holds only patients whose day 28 has passed.
        with seeded_ward(patients=10_000 * scale, days=1, days_ago=30) as ward:
            yield _export(ward, folder / "research.csv", size)


def _export(ward: SeededWard, file: Path, size: str) -> Row:
    found = _recap(ward.environment, "export", file.stem, "-o", file)
    if "Wrote" not in found.terminal:
        raise RuntimeError(found.terminal)
    return Row(f"export {file.name}", size, str(found), "", "under 200 MB", found.peak_mb < 200)
