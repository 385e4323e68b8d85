import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.languages import LANGUAGES
from bot.languages.checks import faults_in


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("RECAP_LANGUAGES", str(tmp_path))
    return lambda *words: CliRunner().invoke(main, ["language", *words], catch_exceptions=False)


def test_a_reworded_message_reaches_the_patient_with_the_wards_number(run, install, make_ward):
    assert "advice.green\n    Your answers look fine." in run("find", "LOOK", "fine").output
    run("reword", "advice.green", "Wrong. Send CHECK. Ring {advice} or {emergency}.")
    said = run("reword", "advice.green", 'All "well".\\nSend CHECK or ring {ward}. Very ill? {emergency}.').output
    assert "on_a_call.advice.green" in said
    assert run("reword", "lead.thanks", "Ta.").exit_code == 0
    install()
    reply = make_ward(recap_ward_number="020 7946 0000").admit().checks_in()
    assert 'All "well".\nSend CHECK or ring 020 7946 0000. Very ill? 999.' in reply
    assert LANGUAGES["en"].wording["lead.thanks"] == "Ta."


@pytest.mark.parametrize(
    ("key", "text", "fault"),
    [
        ("advice.emergency", "Get help now.", "would not give the emergency number"),
        ("advice.emergency", "Call 999 now.", "would not give the emergency number"),
        ("advice.emergency", "Ring {ward} now.", "would not give the emergency number"),
        ("advice.green", "Fine. Ring {advice} or {emergency}.", "must name CHECK"),
        ("advice.discharged", "Bye {patient}.", "unknown blank {patient}"),
        ("lead.about", "About them:", "lacks the blank {name}"),
        ("lead.rest", "Ring {ward}.", "unknown blank {ward}"),
        ("advice.discharge", "Bye.", "Did you mean advice.discharged?"),
    ],
)
def test_a_faulty_text_is_refused_and_not_kept(run, tmp_path, key, text, fault):
    assert fault in run("reword", key, text).stderr
    assert list(tmp_path.iterdir()) == []


def test_no_message_in_any_language_can_lose_the_emergency_number():
    for language in LANGUAGES.values():
        for key, text in language.messages.items():
            if "{emergency}" in text:
                without = text.replace("{emergency}", "{ward}")
                assert any("emergency number" in fault for fault in faults_in(key, without, text)), key
