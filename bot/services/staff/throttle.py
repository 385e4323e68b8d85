"""Slowing down guesses at the sign-in page.

Every limit here belongs to one source, so a stranger's guesses never use up somebody else's tries. The limit on an
account from all sources is in `accounts`, and counts only guesses made with the right password.
"""

import logging
import time
from collections.abc import Callable

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import MovingWindowRateLimiter

from bot.services.staff.tokens import digest

WINDOW_MINUTES = 5
AT_ONE_ACCOUNT = RateLimitItemPerMinute(5, WINDOW_MINUTES)
AT_ANY_ACCOUNT = RateLimitItemPerMinute(30, WINDOW_MINUTES)
REDIS_TIMEOUT_S = 0.25
REDIS_REST_S = 30

log = logging.getLogger(__name__)


class Throttle:
    """Each process always keeps its own count as well as the shared one, so losing Redis forgives nothing."""

    def __init__(self, redis_url: str | None) -> None:
        self._own = MovingWindowRateLimiter(MemoryStorage())
        self._shared = MovingWindowRateLimiter(_redis(redis_url)) if redis_url else None
        self._resting_until = 0.0

    def allows(self, email: str, source: str) -> bool:
        limits = _limits(email, source)
        return all(self._each(lambda counter: all(counter.test(*limit) for limit in limits)))

    def failed(self, email: str, source: str) -> None:
        self._each(lambda counter: [counter.hit(*limit) for limit in _limits(email, source)])

    def succeeded(self, email: str, source: str) -> None:
        self._each(lambda counter: counter.clear(*_limits(email, source)[0]))

    def _each(self, step: Callable[[MovingWindowRateLimiter], object]) -> list[object]:
        results = [step(self._own)]
        if self._shared and time.monotonic() >= self._resting_until:
            try:
                results.append(step(self._shared))
            except StorageError:
                self._resting_until = time.monotonic() + REDIS_REST_S
                log.warning("Redis is not answering: this process is counting failed sign-ins by itself")
        return results


def _limits(email: str, source: str) -> list[tuple[RateLimitItem, str]]:
    return [(AT_ONE_ACCOUNT, digest(f"{source} {email}")), (AT_ANY_ACCOUNT, digest(source))]


def _redis(url: str) -> RedisStorage:
    return RedisStorage(
        url,
        key_prefix="recap:sign-in",
        wrap_exceptions=True,
        socket_timeout=REDIS_TIMEOUT_S,
        socket_connect_timeout=REDIS_TIMEOUT_S,
    )
