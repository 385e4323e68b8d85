from bot.services.patients import care
from bot.services.patients.edit import edit
from bot.store import records


def read(ward, query, person):
    with ward.service.database.reading() as db:
        return query(db, records.patient(db, person.id))


def test_each_reply_follows_the_message_that_it_answers(ward):
    mary = ward.enrol()
    replies = [mary.says(text) for text in ("yes", "no", "98 70")]
    care.send_message(ward.service, ward.actor(), mary.id, "We will ring you")

    messages = read(ward, records.messages, mary)

    assert [message.incoming for message in messages] == [False, True, False, True, False, True, False, False]
    assert [message.body for message in messages[1:7:2]] == ["yes", "no", "98 70"]
    assert [message.body for message in messages[2:7:2]] == replies
    assert messages[-1].author == "Dr Okafor"


def test_messages_to_an_earlier_number_stay_in_the_record(ward):
    mary = ward.admit()
    edit(ward.service, ward.actor(), mary.id, {"phone": "+447700900999"})
    ward.settle()

    assert [message.kind for message in read(ward, records.messages, mary)] == ["welcome", None, "reply", "welcome"]


def test_a_record_holds_what_is_about_the_phone_and_nothing_about_its_other_patient(ward):
    ward.text("+447700900500", "I have chest pain")
    mary, john = ward.admit(phone="+447700900500"), ward.enrol("John Jones", phone="+447700900500")
    care.send_message(ward.service, ward.actor(), john.id, "For John")
    care.add_note(ward.service, ward.actor(), john.id, "About John")

    assert {alert.patient_id for alert in read(ward, records.alerts, mary)} == {None}
    bodies = " ".join(message.body for message in read(ward, records.messages, mary))
    assert "chest pain" in bodies
    assert "For John" not in bodies
    assert "Note: About John" in [line.text for line in read(ward, records.history, john)]
    assert "Note: About John" not in [line.text for line in read(ward, records.history, mary)]


def test_an_id_too_large_for_the_database_finds_nothing(ward):
    with ward.service.database.reading() as db:
        assert records.patient(db, 10**30) is None
        assert records.alert(db, 10**30) is None
