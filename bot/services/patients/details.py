"""What we need to know to enrol a patient, checked the same way for the console, the API, a file or the shell."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, time
from enum import StrEnum
from functools import cache
from typing import Annotated, Any
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
    field_validator,
)
from stdnum.gb import nhs

from bot.channels.numbers import check_reachable, is_landline
from bot.conversation.state import NOT_TEXTED, Channel
from bot.exchange.tables.cells import visible
from bot.exchange.tables.dates import day_in
from bot.languages import ENGLISH, standing
from bot.languages.tags import tag_for
from bot.services.errors import Refused, faults_of
from bot.services.fields import phone_number, printable
from bot.settings import Settings
from bot.store.households import age_on
from scheduler.window import local_date
from scoring.answers import ADULT_AGE, Diagnosis, Sex
from scoring.protocol import MOST_PROMPTS
from scoring.recap import OUTCOME_DAYS

OLDEST_AGE = 120
MAX_PLAN_CHARS = 2000


def _iso_only(value: object) -> object:
    """A bare number would otherwise be read as seconds since 1970."""
    if isinstance(value, int | float) or (isinstance(value, str) and "-" not in value[1:]):
        raise ValueError("must be a date written as YYYY-MM-DD")
    return value


def _local_day(value: object, info: ValidationInfo) -> object:
    """A time with an offset stands for its day in the service's time zone."""
    if isinstance(value, str) and ":" in value and info.context:
        with suppress(ValueError):
            if (moment := datetime.fromisoformat(value)).tzinfo:
                return day_in(info.context["settings"].recap_timezone, moment)
    return value


def _as_seen(value: object) -> object:
    return visible(value) if isinstance(value, str) else value


def _one_line(text: str) -> str:
    if not (text := " ".join(visible(printable(text)).split())):
        raise ValueError("is required")
    return text


def _has_a_letter(name: str) -> str:
    """On a shared phone, a number or a mark would be heard in every reading."""
    if not any(map(str.isalpha, name)):
        raise ValueError("must be a name")
    return name


def _checked_digits(number: str) -> str:
    if not nhs.is_valid(number):
        raise ValueError("is not a valid NHS number: check the digits")
    return str(nhs.compact(number))


@cache
def _zone_names() -> set[str]:
    return available_timezones() - {"localtime", "Factory"}


def _named_zone(value: object) -> object:
    """ZoneInfo would take any file beside the time zones, and fails in several ways on other names."""
    if isinstance(value, str) and value not in _zone_names():
        raise ValueError("is not a time zone, such as Europe/London")
    return value


Day = Annotated[date, Field(strict=False), BeforeValidator(_local_day), BeforeValidator(_iso_only)]
# JSON Schema's own format for a time demands an offset.
LocalTime = Annotated[time, WithJsonSchema({"type": "string", "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9](:00)?$"})]
PromptTimes = Annotated[tuple[LocalTime, ...], Field(min_length=1, max_length=MOST_PROMPTS)]
NhsNumber = Annotated[str, Field(max_length=20), BeforeValidator(_as_seen), AfterValidator(_checked_digits)]
LanguageTag = Annotated[str, Field(max_length=200), AfterValidator(tag_for)]
Zone = Annotated[ZoneInfo, BeforeValidator(_named_zone)]
Line = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_one_line)]
Paragraph = Annotated[str, Field(max_length=1000), AfterValidator(printable)]


class SecondConsent(StrEnum):
    """Why we may text a second contact."""

    PATIENT = "patient"
    BEST_INTERESTS = "best_interests"


class Details(BaseModel):
    """Everything about a patient that can be edited later."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Line
    phone: Annotated[str, Field(max_length=40)]
    channel: Channel = Field(
        Channel.SMS,
        validate_default=True,
        description="`voice` is automated calls, which a landline gets by default. With `telephone`, staff ring",
    )
    timezone: Zone | None = Field(None, description="Default: the service's")
    date_of_birth: Day
    sex: Sex
    diagnosis: Diagnosis = Field(
        Diagnosis.COVID, description="`covid` includes suspected. `other` gets the safety rules, and no RECAP risk"
    )
    hypertension: bool | None = None
    onset_date: Day | None = Field(None, description="The first day of symptoms. Default: today")
    has_oximeter: bool | None = Field(None, description="If unknown, the patient is asked")
    language: LanguageTag = Field(ENGLISH, description=f"A BCP 47 code or a name. {standing.offered()}")
    prompt_times: PromptTimes | None = Field(
        None, description="Default: the protocol's, which is 09:00 unless it gives others"
    )
    pregnant: bool = False
    home_oxygen: bool = False
    shielding: bool | None = None
    risk_factors: Paragraph | None = None
    nhs_number: NhsNumber | None = None
    ethnicity: Line | None = None
    site: Line | None = None
    address: Paragraph | None = None
    next_of_kin: Paragraph | None = None
    not_for_admission: bool = Field(False, description="No effect until a clinician confirms it, with their own advice")
    usual_spo2: int | None = Field(None, description="88 to 94. No effect until a clinician confirms it")
    usually_confused: bool = Field(False, description="No effect until a clinician confirms it")
    cannot_walk: bool = Field(False, description="They are never asked for the steps test")
    fluid_limit: bool = Field(False, description="They are never told to drink plenty")
    preferred_name: Annotated[Line, AfterValidator(_has_a_letter)] | None = Field(None, description="For our messages")
    interpreter: bool = Field(False, description="Whether they need one")
    gp: Line | None = None
    plan: Annotated[str, Field(max_length=MAX_PLAN_CHARS), AfterValidator(printable)] | None = Field(
        None, description="Free text, such as a DNACPR or ReSPECT note. It is shown to staff, and changes nothing"
    )
    second_name: Line | None = Field(None, description="Someone to text if the patient does not answer")
    second_phone: Annotated[str, Field(max_length=40)] | None = None
    second_consent: SecondConsent | None = Field(
        None, description="The patient's consent, or a best-interests decision. Without it, they are never texted"
    )

    @field_validator("phone", "second_phone")
    @classmethod
    def _possible(cls, text: str | None, info: ValidationInfo) -> str | None:
        if text is None:
            return None
        on_record = _on_record(info, info.field_name)
        settings: Settings = _context(info)["settings"]
        number = text if text == on_record else phone_number(text, settings.recap_region)
        if number != on_record:
            check_reachable(number)
        if number in (settings.twilio_sms_from, settings.twilio_alert_from, settings.twilio_whatsapp_from):
            raise ValueError("is this service's own number")
        if number == info.data.get("phone"):
            raise ValueError("is the patient's own number")
        return number

    @field_validator("channel")
    @classmethod
    def _calls_for_a_landline(cls, channel: Channel, info: ValidationInfo) -> Channel:
        number = info.data.get("phone")
        if channel in NOT_TEXTED or not number or not is_landline(number):
            return channel
        if number != _on_record(info, "phone"):
            return Channel.VOICE
        if channel != _on_record(info, "channel"):
            raise ValueError("their number is a landline, which cannot get texts: give a mobile number too")
        return channel

    @field_validator("second_consent")
    @classmethod
    def _for_a_number(cls, consent: SecondConsent | None, info: ValidationInfo) -> SecondConsent | None:
        if consent and "second_phone" in info.data and info.data["second_phone"] is None:
            raise ValueError("needs the second contact's phone number")
        return consent

    @field_validator("date_of_birth")
    @classmethod
    def _adult(cls, born: date, info: ValidationInfo) -> date:
        age = age_on(today_for(info), born)
        if not 0 <= age <= OLDEST_AGE:
            raise ValueError("is in the future" if age < 0 else f"would make the patient over {OLDEST_AGE}")
        if age < ADULT_AGE:
            raise ValueError(f"the patient is under {ADULT_AGE}, and this service is for adults")
        return born

    @field_validator("onset_date")
    @classmethod
    def _within_window(cls, onset: date | None, info: ValidationInfo) -> date | None:
        days_ago = (today_for(info) - onset).days if onset else 0
        if days_ago < 0:
            raise ValueError("is in the future")
        if days_ago > OUTCOME_DAYS and onset != _on_record(info, "onset_date"):
            raise ValueError(f"is over {OUTCOME_DAYS} days ago")
        return onset

    @field_validator("prompt_times")
    @classmethod
    def _to_the_minute(cls, times: tuple[time, ...] | None) -> tuple[time, ...] | None:
        if times is None:
            return None
        if any(at.tzinfo for at in times):
            raise ValueError("must be local times, such as 09:00")
        return tuple(sorted({time(at.hour, at.minute) for at in times}))


def parse(
    given: Mapping[str, Any], settings: Settings, now: datetime, on_record: Mapping[str, Any] | None = None
) -> Details:
    """An empty value counts as not given. Raises Refused, naming each field at fault.

    A phone, channel or onset that is `on_record` stands, even if a new patient could not have it.
    """
    context = validation_context(settings, now) | {"on_record": on_record or {}}
    try:
        return Details.model_validate({k: v for k, v in given.items() if v not in (None, "")}, context=context)
    except ValidationError as error:
        raise Refused(faults_of(error)) from None


def validation_context(settings: Settings, now: datetime) -> dict[str, Any]:
    return {"settings": settings, "now": now, "on_record": {}}


def _on_record(info: ValidationInfo, field: str | None) -> object:
    return _context(info)["on_record"].get(field)


def today_for(info: ValidationInfo) -> date:
    context = _context(info)
    return local_date(context["now"], info.data.get("timezone") or context["settings"].recap_timezone)


def _context(info: ValidationInfo) -> Mapping[str, Any]:
    assert info.context is not None, "use parse()"
    context: Mapping[str, Any] = info.context
    return context
