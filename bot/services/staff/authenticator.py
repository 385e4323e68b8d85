"""Six-digit codes from an authenticator app (RFC 6238)."""

import base64
import hmac

import pyotp

from bot.services.staff import sessions
from bot.settings import Settings

KEY_BYTES = 20
# A phone's clock may be a little out, and a code may change while it is being typed.
DRIFT_STEPS = 1


def authenticator(settings: Settings, seed: str) -> pyotp.TOTP:
    """The key is derived and never stored, so a copy of the database cannot make codes."""
    return pyotp.TOTP(base64.b32encode(_derive(settings, f"totp:{seed}")[:KEY_BYTES]).decode())


def key_check(settings: Settings, seed: str) -> str:
    return _derive(settings, f"check:{seed}")[:4].hex()


def step_of(totp: pyotp.TOTP, code: str) -> int | None:
    """The 30-second step to which a current code belongs. Apps show codes with a space in the middle."""
    typed = "".join(code.split())
    now = totp.timecode(sessions.wall_clock())
    steps = range(now - DRIFT_STEPS, now + DRIFT_STEPS + 1)
    return max((step for step in steps if pyotp.utils.strings_equal(typed, totp.generate_otp(step))), default=None)


def _derive(settings: Settings, purpose: str) -> bytes:
    return hmac.digest(settings.secret_key.get_secret_value().encode(), purpose.encode(), "sha256")
