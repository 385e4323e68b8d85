import pytest
from twilio.request_validator import RequestValidator
from werkzeug.datastructures import MultiDict

from bot.channels.twilio.signature import is_signed

URL = "https://bot.example/sms?x=1"
FIELDS = {"Body": "sí 38,5", "From": "+15005550006", "MessageSid": "SM1"}
SIGNATURE = "kHp7gXWfkywEoDdNdbsbfdLQcLI="


@pytest.mark.parametrize("url", [URL, "https://bot.example:443/sms?x=1"])
def test_known_signature_passes_with_or_without_the_port(url):
    assert is_signed("12345", url, MultiDict(FIELDS), SIGNATURE)


@pytest.mark.parametrize(
    "url",
    ["http://bot.example/sms?x=1", "https://bot.example/sms", "https://bot.example:x/sms", URL + "\ud800"],
)
def test_another_url_fails(url):
    assert not is_signed("12345", url, MultiDict(FIELDS), SIGNATURE)


@pytest.mark.parametrize("signature", [None, "", "é" * 28, SIGNATURE[:-1], SIGNATURE.lower()])
def test_a_missing_or_wrong_signature_fails(signature):
    assert not is_signed("12345", URL, MultiDict(FIELDS), signature)


def test_a_changed_or_doubled_field_fails():
    assert not is_signed("12345", URL, MultiDict(FIELDS | {"Body": "no"}), SIGNATURE)
    assert not is_signed("12345", URL, MultiDict([*FIELDS.items(), ("Body", "no")]), SIGNATURE)


def test_an_empty_token_accepts_nothing():
    assert not is_signed("", URL, MultiDict(FIELDS), RequestValidator("").compute_signature(URL, FIELDS))
