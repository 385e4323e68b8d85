"""Choosing, storing and checking passwords."""

import secrets
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

MIN_CHARS, MAX_CHARS = 12, 200
MIN_DIFFERENT_CHARS = 5

# Argon2id at 19 MiB. The library's 64 MiB on four cores would let a flood of sign-ins starve the webhooks.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def fault(password: str, email: str) -> str | None:
    if not MIN_CHARS <= len(password) <= MAX_CHARS:
        return f"must be from {MIN_CHARS} to {MAX_CHARS} characters"
    if len(set(password)) < MIN_DIFFERENT_CHARS or password.strip().lower() == email:
        return "is too easy to guess"
    return None


def hashed(password: str) -> str:
    # A phone and a desktop may encode the same accented letter differently.
    return _HASHER.hash(unicodedata.normalize("NFKC", password))


def matches(stored: str | None, password: str) -> bool:
    """Takes as long with nothing stored, so that timing does not show who has an account."""
    try:
        return _HASHER.verify(stored or _decoy(), unicodedata.normalize("NFKC", password))
    except VerifyMismatchError:
        return False


@cache
def _decoy() -> str:
    return hashed(secrets.token_urlsafe())
