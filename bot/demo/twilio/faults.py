"""Things going wrong: at random for everybody, or on cue for one phone."""

import random
import threading
from dataclasses import dataclass, field
from typing import Literal

from bot.demo.twilio.records import TwilioMessage

Stage = Literal["call", "callback"]


@dataclass(slots=True)
class Faults:
    """Each rate is a chance from 0 to 1."""

    seed: int = 0
    timeout: float = 0.0
    """A REST request gets no answer for `hang_s`, then its connection is dropped."""
    http_429: float = 0.0
    http_500: float = 0.0
    drop_webhook: float = 0.0
    """An inbound message or a status callback is never posted."""
    repeat_webhook: float = 0.0
    """An inbound message or a status callback is posted twice."""
    reorder_callbacks: float = 0.0
    sent_anyway: float = 0.5
    """The share of timeouts and 500s in which the request did take effect."""
    hang_s: float = 11.0
    _random: random.Random = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self._random = random.Random(self.seed)

    def happens(self, rate: float) -> bool:
        return rate > 0 and self._random.random() < rate


class Cues:
    """The error codes that particular phones have been set to fail with."""

    def __init__(self) -> None:
        self._cues: dict[tuple[str, Stage], tuple[int, int | None]] = {}
        self._lock = threading.Lock()

    def set(self, address: str, code: int, by: Stage, times: int | None) -> None:
        with self._lock:
            self._cues[address, by] = (code, times)

    def take(self, message: TwilioMessage, by: Stage) -> int | None:
        with self._lock:
            for key in (message.address(message.to), by), (message.to, by):
                code, times = self._cues.get(key, (0, 0))
                only_whatsapp = code // 1000 == 63
                if times == 0 or (only_whatsapp and message.channel == "sms"):
                    continue
                self._cues[key] = (code, None if times is None else times - 1)
                return code
        return None
