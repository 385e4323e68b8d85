import json
from datetime import timedelta

import pytest
from click.testing import CliRunner

from bot.channels.whatsapp.templates import templates
from bot.cli import main
from bot.demo.twilio import Template

KEYS = ["welcome", "prompt", "consent", "danger", "breathlessness", "fatigue", "trend", "fever", "aches", "alertness"]
SIDS = {f"en.{key}": f"HX{number:032}" for number, key in enumerate(KEYS)}


@pytest.fixture
def templated(make_ward):
    ward = make_ward(twilio_whatsapp_templates=SIDS)
    for template in templates(ward.service.context, "en"):
        ward.twilio.templates[SIDS[template.key]] = Template(template.body, template.buttons, template.needs_approval)
    return ward


def latest(person):
    return person.ward.twilio.received(person.phone)[-1]


def tap(person, title, message=None):
    answer = person.ward.twilio.tap(message or latest(person), title)
    person.ward.settle()
    return answer.reply


def test_with_no_template_a_prompt_outside_the_window_goes_by_sms(ward):
    patient = ward.enrol(channel="whatsapp")
    assert latest(patient).channel == "sms"
    patient.checks_in()
    ward.wait(hours=23)
    assert latest(patient).channel == "whatsapp"
    ward.now += timedelta(hours=24)
    ward.settle()
    assert (latest(patient).channel, "time for your check-in" in latest(patient).body) == ("sms", True)


def test_a_whole_check_in_by_template_buttons_and_list(templated):
    patient = templated.enrol(channel="whatsapp")
    assert (latest(patient).channel, latest(patient).body[:11]) == ("whatsapp", "Hello Mary.")
    tap(patient, "Yes"), tap(patient, "No"), patient.says("97 70")
    tap(patient, "Walking round a room"), tap(patient, "Too tired")
    assert patient.check_in.answers | {"breathlessness": "walking", "fatigue": "too_tired"} == patient.check_in.answers


def test_emergency_advice_goes_in_the_webhooks_own_reply(templated):
    patient = templated.admit(channel="whatsapp")
    assert "999" in tap(patient, "Yes")


def test_yesterdays_button_is_not_filed_under_todays_question(templated):
    patient = templated.admit(channel="whatsapp")
    yesterdays = latest(patient)
    patient.checks_in()
    templated.wait(hours=23)
    tap(patient, "No", yesterdays)
    assert (patient.awaiting, patient.check_in.number) == ("danger", 1)
    assert "earlier question" in latest(patient).body
    assert "999" in tap(patient, "Yes", yesterdays)


@pytest.mark.parametrize(("code", "by"), [(63016, "callback"), (63003, "callback"), (63007, "call")])
def test_what_whatsapp_cannot_carry_goes_by_sms(templated, code, by):
    templated.twilio.fail("whatsapp:+447700900100", code, by=by)
    patient = templated.enrol(channel="whatsapp")
    assert [message.channel for message in templated.twilio.received(patient.phone)] == ["sms"]


@pytest.mark.parametrize(
    ("enrolled", "arrives_as"),
    [("+525555550100", "+5215555550100"), ("+541155550100", "+5491155550100"), ("+5531985550100", "+553185550100")],
)
def test_another_spelling_of_the_number_reaches_the_patient(ward, enrolled, arrives_as):
    ward.text(arrives_as, "hello", channel="whatsapp")
    patient = ward.enrol(phone=enrolled, channel="whatsapp")
    ward.text(arrives_as, "yes", channel="whatsapp")
    assert patient.row.status == "active"


def test_a_hidden_number_is_known_by_its_id_and_an_unknown_id_is_kept(ward):
    patient = ward.enrol(channel="whatsapp")
    patient.says("yes", ExternalUserId="whatsapp:GB.1000000000000001")
    assert "oximeter" in ward.text("GB.1000000000000001", "no", channel="whatsapp")
    assert patient.check_in.answers == {"danger": False}

    ward.text("GB.2000000000000002", "is this the doctor", channel="whatsapp")
    assert ward.rows("inbox")[-1].patient_id is None
    assert len(ward.rows("alerts", kind="stranger")) == 1


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_printed_templates_keep_to_whatsapps_limits(environment, language):
    printed = json.loads(CliRunner().invoke(main, ["templates", "--language", language]).stdout)
    assert [template["key"] for template in printed] == [f"{language}.{key}" for key in KEYS]
    for template in printed:
        (content,) = template["content"]["types"].values()
        assert len(content["body"]) <= 1024
        assert all(len(action["title"]) <= 20 for action in content.get("actions", []))
        assert all(len(item["item"]) <= 24 for item in content.get("items", []))
        if template["needs_approval"]:
            assert "actions" in content and not content["body"].startswith("{{") and not content["body"].endswith("}}")
