"""Settings, from the environment or a `.env` file. docs/deployment.md describes each."""

import ipaddress
import re
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    Field,
    PositiveFloat,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict
from pydantic_settings import SettingsError as UnreadableSetting
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

MIN_SECRET_CHARS = 16
SAMARITANS = "116 123"


class SettingsError(Exception):
    """The service cannot start. The message has one line for each fault."""


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _private_url(url: str) -> str:
    parts = urlsplit(url)
    if not parts.hostname or not (parts.scheme == "https" or (parts.scheme == "http" and _is_loopback(parts.hostname))):
        raise ValueError("must start with https:// (or http:// on this machine's loopback address)")
    if parts.query or parts.fragment:
        raise ValueError("must have no ? or # part")
    return url.rstrip("/")


def _ping_url(url: str) -> str:
    _private_url(url.partition("?")[0])
    return url


def _e164(number: str) -> str:
    number = number.removeprefix("whatsapp:")
    if not re.fullmatch(r"\+[1-9][0-9]{6,14}", number):
        raise ValueError("must be a phone number in E.164 form, such as +447700900000")
    return number


def _long_secret(secret: SecretStr) -> SecretStr:
    if len(secret.get_secret_value()) < MIN_SECRET_CHARS:
        raise ValueError(f"must be at least {MIN_SECRET_CHARS} random characters; `openssl rand -hex 32` makes one")
    return secret


PrivateUrl = Annotated[str, AfterValidator(_private_url)]
Sender = Annotated[str, AfterValidator(_e164)]
Secret = Annotated[SecretStr, AfterValidator(_long_secret)]
DialledNumber = Annotated[str, Field(pattern=r"^[0-9 +]{3,13}$")]
LongNumber = Annotated[str, Field(pattern=r"^[0-9 +]{3,18}$")]


class DatabaseSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", frozen=True
    )

    dyno: str | None = None
    """Set by Heroku, whose disks are wiped at least daily."""
    database_url: str = "sqlite:///recap.db"

    @field_validator("database_url")
    @classmethod
    def _durable(cls, url: str, info: ValidationInfo) -> str:
        if not url.startswith("sqlite:"):
            url, known = re.subn(r"^postgres(ql)?(\+psycopg)?://", "postgresql+psycopg://", url)
            if not known:
                raise ValueError("must start with sqlite:/// or postgresql://")
            try:
                make_url(url)
            except (ArgumentError, ValueError):  # Which of the two depends on SQLAlchemy's version.
                raise ValueError("has a port that is not a number; an @ in the password must be written %40") from None
        elif not re.fullmatch(r"sqlite:///[^?]+", url) or ":memory:" in url:
            raise ValueError("must name a SQLite file, as in sqlite:///recap.db")
        elif info.data.get("dyno"):
            raise ValueError("must be PostgreSQL on Heroku, which wipes a SQLite file every day")
        return url


class WardSettings(DatabaseSettings):
    """All that decides what a patient is told."""

    recap_protocol: Path | None = None
    recap_service_name: Annotated[str, Field(max_length=40)] | None = None
    recap_timezone: ZoneInfo = ZoneInfo("Europe/London")
    recap_region: Annotated[str, Field(pattern=r"^[A-Z]{2}$")] = "GB"
    recap_emergency_number: DialledNumber = "999"
    recap_advice_number: DialledNumber = "111"
    recap_crisis_number: LongNumber | None = None
    recap_ward_number: LongNumber | None = None

    @property
    def crisis_number(self) -> str:
        """The Samaritans answer only in the UK and Ireland."""
        return self.recap_crisis_number or (
            SAMARITANS if self.recap_region in ("GB", "IE") else self.recap_advice_number
        )


class Settings(WardSettings):
    redis_self_signed: bool = False
    """Encrypt, but do not check who answers. For a host whose add-on owns REDIS_URL, so that it cannot be edited."""
    redis_url: Annotated[str, Field(pattern=r"^(rediss?|unix)://")] | None = None
    secret_key: Secret
    public_url: PrivateUrl

    twilio_account_sid: Annotated[str, Field(pattern=r"^AC\w+$")]
    twilio_auth_token: Annotated[SecretStr, Field(min_length=1)]
    twilio_sms_from: Sender
    twilio_whatsapp_from: Sender | None = None
    twilio_alert_from: Sender | None = None
    twilio_sms_per_second: PositiveFloat | None = None
    twilio_calls_per_second: Annotated[float, Field(gt=0, le=1000)] = 1
    twilio_whatsapp_templates: dict[str, Annotated[str, Field(pattern=r"^HX\w+$")]] = {}
    twilio_api_url: PrivateUrl | None = None

    recap_retention_days: Annotated[int, Field(ge=1, le=36_500)] | None = None
    recap_api_requests_per_minute: Annotated[int, Field(ge=1)] = 12_000
    recap_heartbeat_url: Annotated[str, AfterValidator(_ping_url)] | None = None
    recap_backup_pager: SecretStr | None = None
    recap_metrics_token: Secret | None = None

    @field_validator("redis_url")
    @classmethod
    def _with_certificate_choice(cls, url: str | None, info: ValidationInfo) -> str | None:
        """In the URL itself, so that everything which connects to Redis follows it."""
        if url and url.startswith("rediss:") and info.data.get("redis_self_signed") and "ssl_cert_reqs=" not in url:
            return f"{url}{'&' if '?' in url else '?'}ssl_cert_reqs=none"
        return url

    @property
    def pages_from(self) -> str:
        return self.twilio_alert_from or self.twilio_sms_from

    @property
    def pages_share_a_sender(self) -> bool:
        return self.pages_from == self.twilio_sms_from


S = TypeVar("S", bound=DatabaseSettings)


def load(kind: type[S], **overrides: Any) -> S:
    try:
        return kind(**overrides)
    except ValidationError as error:
        raise SettingsError("\n".join(map(_line, error.errors()))) from None
    except UnreadableSetting:
        raise SettingsError('TWILIO_WHATSAPP_TEMPLATES must be JSON, such as {"en.prompt": "HX..."}') from None
    except UnicodeDecodeError:
        raise SettingsError(".env must be saved as UTF-8") from None


def _line(fault: Any) -> str:
    name = str(fault["loc"][0]).upper()
    if fault["type"] == "missing":
        return f"{name} is not set"
    return f"{name} {fault['ctx']['error']}" if fault["type"] == "value_error" else f"{name}: {fault['msg']}"
