from datetime import timedelta

import pytest
from sqlalchemy import insert

from bot.services.operations import startup
from bot.settings import SettingsError
from bot.store.tables import protocols


def store_protocol(ward, version, content):
    with ward.service.database.writing() as db:
        db.execute(insert(protocols), {"version": version, "content": content, "adopted_at": ward.now - timedelta(1)})


def test_a_version_that_was_used_with_other_values_is_refused(make_ward):
    ward = make_ward()
    ours = ward.service.context.protocol
    other = ours.model_copy(update={"recap_o2": ours.recap_o2.model_copy(update={"intercept": 1.0})})
    store_protocol(ward, ours.version, other.model_dump_json())
    with pytest.raises(SettingsError, match="has been used with other values"):
        startup.adopt_protocol(ward.service)


def test_an_earlier_protocol_that_no_longer_loads_does_not_stop_the_start(make_ward):
    ward = make_ward()
    store_protocol(ward, "earlier", "{}")
    startup.adopt_protocol(ward.service)
    assert {row.version for row in ward.rows("protocols")} == {"earlier", ward.service.context.protocol.version}
