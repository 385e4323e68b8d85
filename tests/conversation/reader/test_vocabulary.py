import re

import pytest
from click.testing import CliRunner

from bot.cli.read import read as command
from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.tags import SETS
from bot.conversation.reader.vocabulary import VocabularyError, load, read_tables
from bot.languages import LANGUAGES, Language


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('[sign]\nchest_pian = "chest pain"', "sign.chest_pian"),
        ('[sing]\nchest_pain = "chest pain"', "sing.chest_pain"),
        ('[sets]\nCHSET = "pecho"', "sets.CHSET"),
        ('[sign]\nchest_pain = "$CHSET pain"', "$CHSET"),
        ('[sets]\nCHEST = "pecho $TORAX"', "$TORAX"),
    ],
)
def test_a_mistyped_name_is_refused_with_its_file(tmp_path, text, name):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    with pytest.raises(VocabularyError) as refusal:
        read_tables([*LANGUAGES["en"].vocabulary_files(), path])
    assert str(path) in str(refusal.value)
    assert name in str(refusal.value)


def test_the_code_cannot_ask_for_a_tag_that_does_not_exist():
    with pytest.raises(KeyError, match="chest_pian"):
        ParsedText("chest pain", load(("en",))).hits("sign.chest_pian")


def test_english_has_every_set_that_the_code_reads():
    assert load(("en",)).sets.keys() >= SETS


@pytest.fixture
def french(tmp_path, monkeypatch):
    """Puts an empty French in place of Spanish, and gives the path of its one vocabulary file."""
    (tmp_path / "fr" / "vocabulary").mkdir(parents=True)
    for code in ("es", "fr"):
        monkeypatch.setitem(LANGUAGES, code, Language(tmp_path / "fr", "French", []))
    monkeypatch.setattr("bot.cli.read.load", load.__wrapped__)
    return tmp_path / "fr" / "vocabulary" / "words.toml"


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("lèvres bleues", "sign.blue_lips"),
        ("LEVRES BLEUTÉES", "sign.blue_lips"),
        ("j'étouffe", "sign.cannot_breathe"),
        ("commencer", "intent.start"),
    ],
)
def test_accents_capitals_and_apostrophes_are_folded_as_in_a_message(french, text, tag):
    french.write_text(
        '[sets]\nBLUE = "Bleues"\n[spellings]\n"Bleues" = "bleutées"\n[intent]\nstart = "= Commencer"\n'
        '[sign]\nblue_lips = "lèvres $BLUE"\ncannot_breathe = "j\'étouffe"',
        encoding="utf-8-sig",
    )
    assert ParsedText(text, load.__wrapped__(("en", "fr"))).hits(tag)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[sign", "line 1|end of document"),
        ('sign = "bleu"', "sign must be a table"),
        ('[sign]\nblue_lips = ["bleu"]', "must be a string"),
        ('[sign]\nblue_lips = "bleu-gris"', "read as two words"),
        ('[sign]\nblue_lips = "les? levres"', "not a pattern"),
        ('[sign]\nblue_lips = "levres ~ bleues"', "not a pattern"),
        ('[sign]\nblue_lips = "levres bleues||grises"', "not a pattern"),
    ],
)
def test_the_command_prints_a_faulty_file_as_one_line(french, text, fault):
    french.write_text(text)
    result = CliRunner().invoke(command, ["free", "--language", "es"], input="bonjour")
    assert result.exit_code == 1
    assert re.fullmatch(rf"Error: {re.escape(str(french))}: .*({fault}).*\n", result.stderr)
