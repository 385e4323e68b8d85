import pytest
from werkzeug.datastructures import MultiDict

from bot.channels.twilio.inbound import Inbound, from_webhook
from bot.channels.whatsapp.addresses import other_spellings

PHONE = "+447700900001"
USER_ID = "GB.1000000000000001"


def read(**fields):
    return from_webhook(MultiDict({"MessageSid": "SM1", "From": PHONE} | fields))


def test_a_plain_sms():
    assert read(Body="94") == Inbound("SM1", PHONE, "sms", "94", None, None, 0, None)


@pytest.mark.parametrize(
    ("fields", "address", "user_id"),
    [
        ({"From": f"whatsapp:{PHONE}"}, PHONE, None),
        ({"From": f"whatsapp:{PHONE}", "ExternalUserId": f"whatsapp:{USER_ID}"}, PHONE, USER_ID),
        ({"From": f"whatsapp:{USER_ID}"}, USER_ID, USER_ID),
        ({"From": f"whatsapp:{PHONE}", "ExternalUserId": "GB." + "1" * 500}, PHONE, None),
    ],
)
def test_whatsapp_senders(fields, address, user_id):
    message = read(**fields)
    assert (message.channel, message.address, message.user_id) == ("whatsapp", address, user_id)


def test_a_button_comes_before_a_list_item():
    assert read(ButtonPayload="a", ListId="b").button == "a"
    assert read(ButtonPayload="", ListId="b").button == "b"


@pytest.mark.parametrize(
    ("fields", "count"),
    [
        ({"NumMedia": "2"}, 2),
        ({"NumMedia": "0", "Latitude": "0"}, 1),
        ({"NumMedia": "²", "MediaUrl0": "x"}, 1),
        ({"NumMedia": "9" * 5000}, 0),
    ],
)
def test_attachments_are_counted(fields, count):
    assert read(**fields).media == count


def test_control_characters_become_spaces():
    message = read(Body="cant\x00breathe\x0b9\ud83d2\n🫁", ButtonPayload="a\x00b", OptOutType="STOP\x85")
    assert (message.body, message.button, message.opt_out_type) == ("cant breathe 9 2\n🫁", "a b", "STOP")


@pytest.mark.parametrize("name", ["MessageSid", "From"])
@pytest.mark.parametrize("value", ["", "\x00", "1" * 500])
def test_a_message_that_cannot_be_identified_names_the_field(name, value):
    with pytest.raises(ValueError, match=name):
        read(**{name: value})


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("+5215500000000", "+525500000000"),
        ("+5491100000000", "+541100000000"),
        ("+5531980000000", "+553180000000"),
    ],
)
def test_spellings_go_both_ways(one, other):
    assert other_spellings(one) == [other]
    assert other_spellings(other) == [one]


@pytest.mark.parametrize("number", [PHONE, USER_ID, "+553130000000", "+5531930000000", ""])
def test_other_numbers_and_brazilian_landlines_have_one_spelling(number):
    assert other_spellings(number) == []
