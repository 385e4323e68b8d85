import pytest

from bot.store.prepared import inserted, replaced, write
from bot.store.tables import phones


@pytest.mark.parametrize("statement", [inserted, replaced])
def test_a_column_whose_default_would_be_stored_as_null_is_refused(ward, statement):
    row = {"id": 900, "number": "+447700900555", "opted_out": False, "blocked": False}

    with pytest.raises(ValueError, match="Give a value for memory"), ward.service.transaction() as tx:
        write(tx.db, statement(phones, row))
    with ward.service.transaction() as tx:
        write(tx.db, statement(phones, row | {"memory": "{}"}))

    assert [phone.number for phone in ward.rows("phones", id=900)] == ["+447700900555"]
