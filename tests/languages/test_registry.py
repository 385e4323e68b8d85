import shutil

from bot.languages import LANGUAGES, installed_in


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
