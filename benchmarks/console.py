"""Each console page on a large ward: a whole request, with its session check and its audit entry."""

import time
from collections.abc import Iterator
from contextlib import closing
from statistics import median

from sqlalchemy import event, func, select

from benchmarks.table import Row
from benchmarks.wards import seeded_ward
from bot.store.tables import alerts
from tests.support.signing_in import signed_in
from tests.support.ward import Ward

DAYS = 7
REPEATS = 9
TARGET_MS = 100


def run(scale: int) -> Iterator[Row]:
    patients = 1000 * scale
    with (
        seeded_ward(patients=patients, days=DAYS) as seeded,
        closing(Ward(seeded.service.settings.database_url, now=seeded.service.clock(), clinicians=0)) as ward,
    ):
        database = ward.service.database
        with database.reading() as db:
            unclosed = select(func.count(), func.max(alerts.c.id)).where(alerts.c.due_at.is_not(None))
            open_alerts, alert_id = db.execute(unclosed).one()
        client = signed_in(ward)
        statements: list[None] = []
        event.listen(database.engine, "before_cursor_execute", lambda *_: statements.append(None))
        patient = f"/patients/{patients // 2}"
        for name, path, has_target in (
            ("worklist", "/", True),
            ("worklist, last page", f"/?page={open_alerts}", True),
            ("patient", patient, True),
            ("alert", f"/alerts/{alert_id}", False),
            ("transcript", f"{patient}/transcript", False),
            ("ward list", "/ward", False),
            ("ward list, searched by name", "/ward?q=patient42", False),
            ("enrolment form", "/patients/new", False),
            ("edit form", f"{patient}/edit", False),
            ("check-in form", f"{patient}/check-in", False),
            ("figures", "/figures", False),
        ):
            client.get(path)  # Compiles its templates and statements.
            wall_ms, cpu_ms = [], []
            for _ in range(REPEATS):
                statements.clear()
                started, cpu_started = time.perf_counter(), time.process_time()
                response = client.get(path)
                wall_ms.append(1000 * (time.perf_counter() - started))
                cpu_ms.append(1000 * (time.process_time() - cpu_started))
                assert response.status_code == 200, f"{path} answered {response.status}"
            yield Row(
                f"Console: {name}",
                f"{patients:,} patients, {DAYS} days, {open_alerts:,} open alerts",
                f"{median(wall_ms):.0f} ms ({median(cpu_ms):.0f} ms of CPU), {len(statements)} queries",
                target=f"under {TARGET_MS} ms" if has_target else "",
                met=median(wall_ms) < TARGET_MS if has_target else None,
            )
