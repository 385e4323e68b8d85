import shutil

import pytest

from bot.languages import LANGUAGES, LanguageError, installed_in


def test_a_language_is_found_by_its_folder_alone(tmp_path):
    shutil.copytree(LANGUAGES["es"].folder, tmp_path / "gl")
    (tmp_path / "gl/about.toml").write_text('name = "Galician"\nalso_called = ["galego"]')
    (tmp_path / "notes").mkdir()

    [galician] = installed_in(tmp_path).values()

    assert (galician.code, galician.name, galician.heard_codes) == ("gl", "Galician", ("en", "gl"))
    assert galician.wording == LANGUAGES["es"].wording
    assert [path.name for path in galician.vocabulary_files()] == [
        path.name for path in LANGUAGES["es"].vocabulary_files()
    ]


@pytest.mark.parametrize(
    ("file", "right", "wrong", "fault"),
    [
        ("wording.toml", "\ndanger =", "\ndangr =", "ask.danger is missing"),
        ("wording.toml", "Llame al {emergency} ahora", "Llame al {urgence} ahora", "advice.emergency must have"),
        ("wording.toml", "[when]", "[when", "Expected ']'"),
        ("about.toml", "name =", "nom =", "needs name"),
    ],
)
def test_a_slip_in_a_language_is_refused_with_its_file(tmp_path, file, right, wrong, fault):
    path = shutil.copytree(LANGUAGES["es"].folder, tmp_path / "fr") / file
    path.write_text(path.read_text("utf-8").replace(right, wrong, 1), "utf-8")

    with pytest.raises(LanguageError, match=f"{file}: {fault}"):
        _ = installed_in(tmp_path)["fr"].wording
