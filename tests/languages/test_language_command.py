import subprocess
import sys

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.languages import LANGUAGES, english, po
from tests.support.languages import write_language


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("RECAP_LANGUAGES", str(tmp_path))
    return lambda *words: CliRunner().invoke(main, ["language", *map(str, words)], catch_exceptions=False)


def test_a_new_language_starts_empty_and_every_fault_is_reported_at_once(run, tmp_path):
    assert run("new", "Galician").exit_code == 0
    (tmp_path / "gl/about.toml").write_text('name = "Galician"\nvoise = "x"')
    for which in ("gl", tmp_path / "gl", tmp_path):
        checked = run("check", which)
        assert checked.exit_code == 1
        assert checked.stderr.count(" is empty") == len(english.messages())
        assert "voise is not one of" in checked.stderr


def test_one_of_ours_starts_from_our_words(run, tmp_path):
    run("new", "ur")
    assert po.translations(tmp_path / "ur/messages.po", required=()) == LANGUAGES["ur"].messages
    assert run("check", "ur").output == "ur: Urdu has no faults. It is model-translated, not yet checked.\n"
    assert "is up to date" in run("new", "ur").output


def test_bringing_a_file_up_to_date_loses_no_translation(run, tmp_path):
    messages = {"lead.thanks": "Grazas.", "lead.changed": "Cambiado.", "lead.pulse": "Pulso {pulse}."}
    path = write_language(tmp_path / "gl", messages, 'name = "Galician"') / "messages.po"
    before = path.read_text("utf-8").replace("Thank you.", "Ta.").replace("lead.changed", "lead.gone")
    path.write_text(before, "utf-8")
    run("new", "gl")
    entries = {entry.context: (entry.string, entry.fuzzy) for entry in po.entries(path)}
    assert entries.keys() == english.messages().keys()
    assert [entries[key] for key in messages] == [("Grazas.", True), ("", False), ("Pulso {pulse}.", False)]
    assert '#~ msgstr "Cambiado."' in path.read_text("utf-8")
    assert path.with_suffix(".po.bak").read_text("utf-8") == before


@pytest.mark.parametrize("words", [("new", "../pl"), ("new", "Polsh"), ("check", "nowhere")])
def test_what_is_no_language_is_refused(run, tmp_path, words):
    assert run(*words).exit_code == 1
    assert list(tmp_path.iterdir()) == []


def test_a_fault_in_the_folder_that_env_names_stops_the_service(environment, tmp_path):
    write_language(tmp_path / "ours/pl", {"advice.emergency": "Dzwoń."})
    (tmp_path / ".env").write_text("RECAP_LANGUAGES=ours\n", "utf-8-sig")
    script = f"import sys; sys.path[:0] = {sys.path!r}; from bot.cli import main; main(['templates'])"
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    fault = f"Error: {tmp_path}/ours/pl/messages.po: advice.emergency lacks the blank {{emergency}}"
    fault += ", so it would not give the emergency number\n"
    assert (ended.returncode, ended.stderr) == (1, fault)


def test_a_folder_that_unzipping_has_doubled_is_refused_however_it_is_named(run, tmp_path):
    write_language(tmp_path / "pl/pl", {"lead.thanks": "Dzięki."})
    for which in ([], ["pl"], [tmp_path], [tmp_path / "pl"]):
        checked = run("check", *which)
        assert checked.exit_code == 1
        assert f"{tmp_path}/pl/pl: is too deep" in checked.stderr


def test_only_the_signs_that_we_could_not_hear_are_warned_of(run, tmp_path):
    folder = write_language(tmp_path / "cy", english.messages(), 'name = "Welsh"')
    phrases = "[yes] ie [no] na [chest] brest [pain] poen [breath] anadlu [cannot] methu"
    (folder / "phrases.txt").write_text(phrases.replace(" ", "\n"))
    checked = run("check", "cy")
    assert checked.exit_code == 0
    assert "pair of words for [blue lips] [coughing blood]" in checked.stderr
