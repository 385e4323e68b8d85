import pytest

from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.tags import SETS
from bot.conversation.reader.vocabulary import VocabularyError, load, read_tables
from bot.languages import LANGUAGES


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
