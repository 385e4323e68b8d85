"""A month in one process that is both web and worker: its memory, and whether a day costs more as history grows.

The stand-in, which remembers every message, is in another process.
"""

import random
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from datetime import timedelta
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from uuid import uuid4

import psutil
from twilio.request_validator import RequestValidator

from benchmarks.table import Row
from benchmarks.wards import reply_to
from bot.demo.twilio import StandIn
from tests.support.databases import migrated_database
from tests.support.ward import ACCOUNT_SID, AUTH_TOKEN, PUBLIC_URL, Ward


def run(scale: int) -> Iterator[Row]:
    patients = 30 * scale
    with (
        StandIn(ACCOUNT_SID, AUTH_TOKEN, background=False) as twilio,
        ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool,
    ):
        reply_ms, megabytes = pool.submit(_month, twilio.url, patients).result()
    size = f"{patients} patients"
    result = f"{megabytes[1]:.0f} MB on day 2, at most {max(megabytes):.0f} MB"
    yield Row("Memory through 28 days", size, result, "", "150 MB", max(megabytes) < 150)
    first, last = median(reply_ms[1:4]), median(reply_ms[-3:])
    baseline = f"days 2-4: {first:.2f} ms"
    yield Row("A reply on days 26-28", size, f"{last:.2f} ms = {last / first:.2f}x", baseline, "no more than day 1")


def _month(twilio_url: str, patients: int) -> tuple[list[float], list[float]]:
    rng, signer, reply_ms, megabytes = random.Random(1), RequestValidator(AUTH_TOKEN), [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        migrated_database(Path(folder), None) as url,
        closing(Ward(url, twilio_api_url=twilio_url)) as ward,
    ):
        people = [ward.enrol(f"Patient{n} Example", age=rng.randint(20, 85), day=1) for n in range(patients)]
        for _ in range(28):
            took = []
            for person in people:
                while question := person.awaiting:
                    form = {"MessageSid": uuid4().hex, "From": person.phone, "Body": reply_to(question, rng)}
                    signed = {"X-Twilio-Signature": signer.compute_signature(f"{PUBLIC_URL}/twilio/message", form)}
                    started = time.perf_counter()
                    ward.client.post("/twilio/message", data=form, headers=signed)
                    took.append(time.perf_counter() - started)
            ward.settle()
            ward.close_alerts()
            reply_ms.append(1000 * median(took))
            megabytes.append(psutil.Process().memory_info().rss / 1e6)
            ward.now += timedelta(days=1)
            ward.settle()
    return reply_ms, megabytes
