import os
import signal
from html import unescape
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.services.operations import startup
from bot.services.protocol.in_words import differences
from scoring.protocol import EXAMPLES, Protocol, ProtocolError, built_in, load
from tests.support.host import ENROL, STAFF_ADD
from tests.support.own_ward import EATING, LEG, next_day, protocol_file
from tests.support.servers import eventually
from tests.support.signing_in import signed_in

QUESTION = '[[questions]]\nname = "a"\nask = "A?"\n'


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[window]\ndays = 0", "window.days: .*greater than or equal to 2"),
        ('[window]\ndays = "two weeks"', "window.days: must be a whole number"),
        ("[window]\nday = 14", "window.day: is not a key of the protocol. Did you mean days?"),
        ("days = 14", "days: does not belong under this heading"),
        ("[window]\ntimes = [09:00, 18:00]", r'times = \[09:00, 18:00\]. Write a time as "09:00"'),
        ('[window]\ntimes = ["9am"]', r"window.times\[1\]: must be a time of day on the 24-hour clock"),
        ('[window]\ntimes = ["9:00", "6:00 pm"]', r"window.times\[2\]: must be a time of day"),
        ('[window]\ntimes = ["9:00", "6:00"]', "window: times has 06:00, outside waking_hours"),
        ('[window]\ntimes = ["9:00", "10:00", "11:00", "12:00"]', "window.times: must list from 1 to 3"),
        ("[[questions]]\nask = “A?”", 'ask = “A\\?”. Use "straight quotes"'),
        (QUESTION + 'options = ["Yes"]', r"questions\[1\].options: must list from 2 to 6"),
        (QUESTION + 'options = ["Yes", "yes"]', 'has two options that say "yes"'),
        (QUESTION + 'options = ["A", { text = "B", level = "orange" }]', r"options\[2\].level: must be 'green'"),
        (QUESTION + 'options = ["A", { text = "B", level = "red" }]', "is red, so it needs a reason"),
        (QUESTION + 'options = ["A", { text = "B", reason = "C" }]', "has a reason, so it needs a level"),
        (QUESTION.replace('"a"', '"My question"') + 'options = ["A", "B"]', "name: must be lower-case"),
        (QUESTION + 'options = ["Lots", "1 or 2"]', r"options\[2\].text: has a number"),
        (QUESTION.replace("A?", "How many cups?") + 'options = ["Lots", "Few"]', "ask: asks for a number"),
        (QUESTION.replace("A?", "Well, {name}?") + 'options = ["A", "B"]', "ask: has a {blank}"),
        (QUESTION + 'options = [\n"A"\n"B"]', "Put a comma after each item"),
        (QUESTION + 'name = "b"\n', "A key is given twice"),
        (EATING + EATING, 'questions: has two questions named "eating"'),
        (EATING.replace(', "No, casi nada"', ""), "translations.es.options must list all 3"),
        ("".join(LEG.replace('"leg"', f'"leg{n}"') for n in range(6)), "questions: can have at most 5"),
        ("[spo2]\nrepeat_at_most = 90", "spo2: emergency_at_most must be less than repeat_at_most"),
    ],
)
def test_a_faulty_file_is_refused_with_the_key_and_the_cause(tmp_path, text, fault):
    with pytest.raises(ProtocolError, match=fault):
        load(protocol_file(tmp_path, text))


def test_a_short_file_must_say_what_it_is_based_on(tmp_path):
    (tmp_path / "a.toml").write_text('version = "a"\n[window]\ndays = 14')
    with pytest.raises(ProtocolError, match='start the file with based_on = "recap-2022'):
        load(tmp_path / "a.toml")


def test_the_protocol_of_release_0_1_0_is_todays():
    [old] = (Path(__file__).parents[2] / "upgrade").glob("0.1.0/*.toml")
    assert load(old).window == built_in().window
    assert Protocol.model_validate_json(load(old).model_dump_json()) == load(old)


def test_a_change_to_any_value_is_told(tmp_path):
    whole = load(
        protocol_file(
            tmp_path, "[hours]\nopen = 08:00:00\nclose = 18:00:00", "[spo2]\nred_fall_after_steps = 4", EATING
        )
    )

    def changed(value):
        if isinstance(value, dict):
            return (value | {key: new} for key in value for new in changed(value[key]))
        if isinstance(value, list):
            return ([*value[:at], new, *value[at + 1 :]] for at in range(len(value)) for new in changed(value[at]))
        if isinstance(value, str):
            others = {"daily": "always", "amber": "red", "red": "amber", "green": "green"}
            return {others.get(value) or (value[:3] + "30:00" if value[0].isdigit() else value + "x")} - {value}
        return [] if value is None else [value + (1 if isinstance(value, int) else 0.001)]

    values = whole.model_dump(mode="json")
    tried = [Protocol.model_validate(each) for each in changed(values) if each["version"] == whole.version]
    assert len(tried) > 80
    assert [each for each in tried if not any(differences(whole, each))] == []


def test_a_newcomer_sets_up_a_ward_before_there_is_a_database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def recap(*arguments):
        return CliRunner().invoke(main, ["protocol", *arguments])

    assert recap("new", "ward.toml").exit_code == 0
    assert "ward.toml exists" in recap("new", "ward.toml").output
    text = Path("ward.toml").read_text().replace("days = 28", "days = 14")
    start = text.index("# [[questions]]")
    Path("ward.toml").write_text(text[:start] + text[start:].replace("# ", "", 1).replace("\n# ", "\n"))
    said = recap("check", "ward.toml").output
    for part in (
        "now: After day 14",
        "3 Hardly anything",
        "Staff (page):  Hardly eating",
        "have now ended",
        "no faults",
    ):
        assert part in said
    assert [path.name for path in tmp_path.iterdir()] == ["ward.toml"]


def test_the_example_says_that_nobody_has_reviewed_it():
    example = EXAMPLES / "acute-respiratory.toml"
    assert "NOT CLINICALLY REVIEWED" in example.read_text()
    assert "not-clinically-reviewed" in load(example).version


def test_past_check_ins_are_replayed_under_both(make_ward, tmp_path, monkeypatch):
    ward = make_ward(recap_protocol=protocol_file(tmp_path, EATING))
    startup.adopt_protocol(ward.service)
    ann, bea, cy = ward.admit("Ann Lee"), ward.admit("Bea Cole", day=14), ward.admit("Cy Dunn")
    ann.checks_in(own_1="2"), bea.checks_in(), cy.checks_in(oximeter="98 105")
    ward.close_alerts()
    next_day(ward)
    bea.checks_in(alertness="2", fatigue="2")
    stored = [ward.rows(table) for table in ("patients", "check_ins", "alerts", "outbox", "protocols")]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", ward.settings["database_url"])

    def check(*parts, version="ours-2"):
        return CliRunner().invoke(main, ["protocol", "check", str(protocol_file(tmp_path, *parts, version=version))])

    assert "Nobody would move level" in check(EATING).output
    reworded = check(EATING.replace("Less than usual", "Not much")).output
    assert "Nobody would move level" in reworded
    assert "past answers to eating are no longer options" in reworded
    assert "we hear a danger sign" in check(EATING.replace("Less than usual", "I have chest pain")).output
    said = check("[window]\ndays = 14\n[pulse]\namber_from = 100", EATING.replace('"amber"', '"red"'), LEG).output
    replayed = " ".join(said.partition("replayed\n")[2].split())
    assert "Pages 1 1 +0 Tasks 1 1 +0" in replayed
    assert f"Patient {ann.id}, day 6: amber to red (Eating less)" in replayed
    assert f"Patient {bea.id}, day 15: red to not asked, after day 14 (Less alert than usual)" in replayed
    assert f"Patient {cy.id}, day 6: green to amber (Pulse 105)" in replayed
    assert "no past answers to leg," in replayed
    assert "Ann" not in said
    assert "version ours-1 has been used with other values" in check(LEG, version="ours-1").output
    assert stored == [ward.rows(table) for table in ("patients", "check_ins", "alerts", "outbox", "protocols")]


def test_the_console_shows_the_protocol_in_words(make_ward, tmp_path):
    ward = make_ward(recap_protocol=protocol_file(tmp_path, "[window]\ndays = 14", LEG))
    page = signed_in(ward, "read-only").get("/protocol").text
    assert "<hot>" not in page
    for part in (
        "ours-1",
        "After day 14",
        "Is one leg {swollen, red} & <hot>?",
        "Yes. Emergency: One swollen leg",
        "92% or less",
    ):
        assert part in unescape(page)
    assert page.count("Changed here") == 1


def test_a_process_that_crashes_comes_back_on_the_old_protocol_whatever_is_in_its_file(host, tmp_path):
    path = protocol_file(tmp_path, "[window]\ndays = 14")
    host.environment["RECAP_PROTOCOL"] = str(path)
    for command in ("recap db upgrade", STAFF_ADD, ENROL):
        assert host.call(command).exit_code == 0
    host.serve()
    host.wait_until_ready()
    path.write_text("[window\n")
    for pid in (*host.worker_pids(), *host.web_pids()):
        os.kill(pid, signal.SIGKILL)
    eventually(lambda: len(host.worker_pids()) == len(host.web_pids()) == 2)
    host.wait_until_ready()
    host.take_a_red_reading_to_a_page()
