"""The commands that no other benchmark times, from the shell and with start-up included: the best of three runs."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.table import Row
from benchmarks.wards import seeded_ward
from scoring.protocol import EXAMPLES

RECAP = Path(sys.executable).with_name("recap")
COMMANDS = [
    "--help",
    "read oximeter",
    "templates",
    "db upgrade",
    "staff list",
    "staff add --name Ann --email ann{run}@example.org --role admin",
    "token create script",
    "enrol --name Ann --phone +44770090090{run} --date-of-birth 196{run}-01-01 --sex female",
    "record 1 --output record{run}.json",
    "retention",
    "doctor",
    "protocol check {example}",
    "protocol check {example} --patients 100000",
    "backup copy{run}.db",
]


def run(scale: int) -> Iterator[Row]:
    with seeded_ward(1000 * scale, days=3) as ward, tempfile.TemporaryDirectory() as folder:
        for command in COMMANDS:
            took = []
            for number in range(3):
                arguments = [RECAP, *command.format(run=number, example=EXAMPLES / "acute-respiratory.toml").split()]
                started = time.perf_counter()
                done = subprocess.run(arguments, env=ward.environment, cwd=folder, input=b"96 72", capture_output=True)
                took.append(time.perf_counter() - started)
                # No worker is running, which the doctor rightly reports.
                if done.returncode and command != "doctor":
                    raise RuntimeError(done.stderr.decode())
            name = " ".join(word for word in command.split(" --")[0].split() if "{" not in word)
            name += " for every patient" if "--patients" in command else ""
            target, met = ("0.3 s", min(took) < 0.3) if command == "--help" else ("", None)
            yield Row(f"`recap {name}`", f"{1000 * scale:,} patients", f"{min(took):.2f} s", "", target, met)
