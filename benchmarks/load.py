"""Real servers, and a load generator light enough to share two cores with them."""

import selectors
import socket
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlencode
from uuid import uuid4

from twilio.request_validator import RequestValidator

from tests.support.ward import ACCOUNT_SID, AUTH_TOKEN, PUBLIC_URL, SMS_FROM

CLIENTS = 16
START_WITHIN_S = 60


def signed_post(path: str, form: Mapping[str, str]) -> bytes:
    form = {"AccountSid": ACCOUNT_SID, "ApiVersion": "2010-04-01", **form}
    body = urlencode(form)
    signature = RequestValidator(AUTH_TOKEN).compute_signature(PUBLIC_URL + path, form)
    return (
        f"POST {path} HTTP/1.1\r\nHost: bot.example\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        f"X-Twilio-Signature: {signature}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    ).encode()


def text_from(number: str, body: str) -> bytes:
    sid = f"SM{uuid4().hex}"
    fields = {"MessageSid": sid, "SmsSid": sid, "SmsMessageSid": sid, "NumMedia": "0", "NumSegments": "1"}
    return signed_post("/twilio/message", {**fields, "From": number, "To": SMS_FROM, "Body": body})


@contextmanager
def server(arguments: Sequence[str], environment: Mapping[str, str], port: int) -> Iterator[subprocess.Popen[bytes]]:
    """Runs `python -m ...` until the block ends."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen([sys.executable, "-m", *arguments], env=environment, stdout=quiet, stderr=quiet) as process:
        try:
            deadline = time.monotonic() + START_WITHIN_S
            while not _answers(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{arguments[0]} did not start")
                time.sleep(0.1)
            time.sleep(2)  # The other processes are still importing.
            yield process
        finally:
            process.terminate()


def _answers(port: int) -> bool:
    try:
        with socket.create_connection(("127.0.0.1", port), timeout=20) as connection:
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: bot.example\r\n\r\n")
            return connection.recv(12).startswith(b"HTTP/1.1 ")
    except OSError:
        return False


@dataclass(frozen=True)
class Load:
    per_second: float
    latencies_s: list[float]
    errors: int

    def percentile_ms(self, share: float) -> float:
        return 1000 * sorted(self.latencies_s)[min(int(share * len(self.latencies_s)), len(self.latencies_s) - 1)]


def drive(port: int, queues: Sequence[deque[bytes]], seconds: float) -> Load:
    """Each queue is one client, which takes its requests in order and waits for each answer."""
    selector, latencies, errors = selectors.DefaultSelector(), [], 0
    started = time.perf_counter()

    def send(queue: deque[bytes], connection: socket.socket | None) -> None:
        now = time.perf_counter()
        if queue and now < started + seconds:
            connection = connection or socket.create_connection(("127.0.0.1", port))
            connection.sendall(queue.popleft())
            selector.register(connection, selectors.EVENT_READ, (queue, now, bytearray()))
        elif connection:
            connection.close()

    for queue in queues:
        send(queue, None)
    while selector.get_map():
        for key, _ in selector.select():
            connection, (queue, sent_at, received) = key.fileobj, key.data
            chunk = connection.recv(65536)
            received += chunk
            if chunk and not received.endswith((b"</Response>", b"<Response/>")) and received[9:12] == b"200":
                continue
            latencies.append(time.perf_counter() - sent_at)
            failed = received[9:12] != b"200" or b"had a fault" in received
            errors += failed
            selector.unregister(connection)
            if failed or b"Connection: close" in received:
                connection.close()
                connection = None
            send(queue, connection)
    return Load(len(latencies) / (time.perf_counter() - started), latencies, errors)
