"""Settings for a service that must never reach a real database or the real Twilio."""

from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from bot.settings import Settings

ACCOUNT_SID = "AC" + "0" * 32
SMS_FROM, ALERT_FROM, WHATSAPP_FROM = "+447700900000", "+447700900001", "+447700900002"
CLINICIAN_PHONES = ("+447700900010", "+447700900011", "+447700900012")
TWILIO_SETTINGS = {
    "twilio_account_sid": ACCOUNT_SID,
    "twilio_sms_from": SMS_FROM,
    "twilio_alert_from": ALERT_FROM,
    "twilio_whatsapp_from": WHATSAPP_FROM,
    "twilio_sms_per_second": 10_000,
}


class SealedSettings(Settings):
    """Takes nothing from the environment or a `.env` file."""

    model_config = SettingsConfigDict(env_file=None)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (init_settings,)
