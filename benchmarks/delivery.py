"""The worker: queueing a morning's prompts, sending them, and getting a page out past them."""

import random
import threading
import time
from collections import deque
from collections.abc import Iterator
from datetime import timedelta
from statistics import median

from sqlalchemy import func, select, update

from benchmarks.load import CLIENTS, drive, server, text_from
from benchmarks.table import Row
from benchmarks.wards import POSTGRES, SeededWard, seeded_ward
from bot.demo.twilio import StandIn
from bot.services.messaging.prompt import queue_prompts
from bot.services.operations.worker import SWEEPS
from bot.store.tables import alerts, outbox, patients, phones
from tests.support.servers import free_port
from tests.support.ward import ACCOUNT_SID, ALERT_FROM, AUTH_TOKEN

LATENCY_S, REDS, SENDING_S = 0.1, 100, 5
SOON = timedelta(minutes=5)


def run(scale: int) -> Iterator[Row]:
    for database in ["SQLite", *(["PostgreSQL"] if POSTGRES else [])]:
        with seeded_ward(10_000 * scale, days=1, postgres=database != "SQLite") as ward:
            size = f"{10_000 * scale:,} patients"
            with ward.service.database.writing() as db:
                numbers = db.scalars(select(phones.c.number).join(patients).where(patients.c.level == "green")).all()
            random.Random(scale).shuffle(numbers)
            yield _idle(ward, database, size)
            yield _queueing(ward, database, size, numbers[REDS:])
            yield from _sending(ward, database, size, numbers[:REDS])


def _idle(ward: SeededWard, database: str, size: str) -> Row:
    with ward.service.database.writing() as db:  # The seeded alerts are old enough to be climbing the ladder.
        db.execute(update(alerts).where(alerts.c.due_at.is_not(None)).values(due_at=ward.service.clock() + SOON))
    took = []
    for _ in range(21):
        started = time.perf_counter()
        for sweep in SWEEPS.values():
            sweep(ward.service)
        took.append(time.perf_counter() - started)
    return Row(
        f"All sweeps with nothing due, {database}", size, f"{1000 * median(took):.1f} ms", "", "same at any size"
    )


def _queueing(ward: SeededWard, database: str, size: str, numbers: list[str]) -> Row:
    """Every patient falls due at once, while sixteen clients go on replying."""
    port, now = free_port(), ward.service.clock()
    with ward.service.database.writing() as db:
        db.execute(update(patients).values(prompt_times=f"{now:%H:%M}", next_prompt_at=now))
    queues = [deque(text_from(number, "sats 98") for number in numbers[n::CLIENTS][:600]) for n in range(CLIENTS)]
    with server(["bot", "serve", "--no-worker", f"--port={port}"], ward.environment, port):
        drive(port, queues, 1)
        took = []

        def sweep() -> None:
            started = time.perf_counter()
            queue_prompts(ward.service)
            took.append(time.perf_counter() - started)
            for queue in queues:
                while len(queue) > 1:
                    queue.pop()

        sweeping = threading.Timer(0.2, sweep)
        sweeping.start()
        load = drive(port, queues, 60)
        sweeping.join()
    with ward.service.database.reading() as db:
        queued = db.scalar(select(func.count()).where(outbox.c.kind == "prompt", outbox.c.send_at.is_not(None)))
    slowest = load.percentile_ms(1)
    result = f"{queued:,} in {took[0]:.1f} s; slowest reply {slowest:.0f} ms"
    return Row(f"Queue prompts, {database}", size, result, "", "5 s, 250 ms", took[0] < 5 and slowest < 250)


def _sending(ward: SeededWard, database: str, size: str, numbers: list[str]) -> Iterator[Row]:
    """The stand-in takes 100 ms to answer. It posts no callbacks here: they would be the web processes' work."""
    port = free_port()
    with StandIn(ACCOUNT_SID, AUTH_TOKEN, latency_s=LATENCY_S, background=False) as twilio:
        environment = ward.environment | {"TWILIO_API_URL": twilio.url}
        with server(["bot", "serve", f"--port={port}"], environment, port):
            before = len(twilio.messages)
            time.sleep(SENDING_S)
            rate = (len(twilio.messages) - before) / SENDING_S
            sent_at = []
            for number in numbers:
                sent_at.append(ward.service.clock())
                drive(port, [deque([text_from(number, "sats 85")])], 10)
                time.sleep(0.05)
            time.sleep(2)
        pages = [m for m in twilio.messages if m.from_ == ALERT_FROM and "Oxygen 85%" in m.body]
    yield Row(f"One worker sending, {database}", size, f"{rate:.0f}/s", "", "300/s", rate >= 300)
    waits = sorted((page.created_at - at).total_seconds() for page, at in zip(pages, sent_at, strict=True))
    p99 = waits[int(0.99 * len(waits))]
    result = f"median {median(waits):.2f} s, p99 {p99:.2f} s"
    yield Row(f"Red reading to page at Twilio, behind those prompts, {database}", size, result, "", "1 s", p99 < 1)
