import csv
import io
import json

import pytest

from bot.services.patients import stay
from bot.services.service import OPERATOR
from bot.services.staff.tokens import create_token
from tests.support.signing_in import signed_in

EVENTS = {
    "nothing": lambda ward, mary: None,
    "paused": lambda ward, mary: stay.pause(ward.service, OPERATOR, mary.id) or ward.wait(days=5),
    "opted out": lambda ward, mary: mary.says("STOP"),
    "silent": lambda ward, mary: ward.wait(hours=28),
}


@pytest.mark.parametrize("event", EVENTS)
def test_the_console_the_api_and_every_file_show_one_level(ward, recap, event):
    mary = ward.admit()
    mary.checks_in()
    EVENTS[event](ward, mary)
    level = "green" if event == "nothing" else None
    token = {"Authorization": f"Bearer {create_token(ward.service, OPERATOR, 'Surgery')}"}

    [exported] = csv.DictReader(io.StringIO(recap("export").stdout))

    assert (exported["level"] or None, exported["last_level"]) == (level, "green")
    assert json.loads(recap("record", mary.id).stdout)["patient"]["level"] == level
    assert ward.client.get(f"/api/v1/patients/{mary.id}", headers=token).json["level"] == level
    assert len(ward.client.get("/api/v1/patients?level=green", headers=token).json["items"]) == (level == "green")
    assert "Mary Jones" in signed_in(ward).get(f"/ward?level={level or 'unknown'}").text
