"""`recap language`: list, start and check the languages, and reword their messages."""

import textwrap
from pathlib import Path

import click

from bot.conversation.reader.vocabulary import read_tables
from bot.languages import (
    ENGLISH,
    LANGUAGES,
    Language,
    LanguageError,
    check_folders,
    english,
    folders,
    rewording,
    starting,
)
from bot.languages.codes import usual_form
from bot.languages.files import MESSAGES
from bot.languages.phrases import read_phrases, unfilled

NO_FOLDER = "Set RECAP_LANGUAGES to the folder in which to keep your languages. A .env must be saved as UTF-8."


@click.group()
def language() -> None:
    """List, start and check languages. A service keeps its own in the folder that RECAP_LANGUAGES names."""


@language.command("list")
def list_() -> None:
    """Print each language, and who has checked it."""
    try:
        check_folders()
    except LanguageError as error:
        raise _refusal(str(error).splitlines()) from None
    width = max(len(each.name) for each in LANGUAGES.values())
    for code, each in LANGUAGES.items():
        standing = f"checked by {each.checked_by}" if each.checked_by else each.caution or "the original"
        where = f"; see {each.folder}" if each.is_the_services else ""
        click.echo(f"{code:<8}{each.name:<{width}}  {standing}{where}")


@language.command()
@click.argument("code")
def new(code: str) -> None:
    """Write the files for CODE in RECAP_LANGUAGES, or bring those that are there up to date.

    For a language that we have, or a form of one such as pt-BR, the messages start as ours. No translation is lost.
    CODE may also be the path of a language's folder, wherever it is.
    """
    theirs = folders.service_folder()
    if code != Path(code).name and (Path(code) / MESSAGES).is_file():
        theirs, code = Path(code).resolve().parent, Path(code).resolve().name
    if theirs is None:
        raise click.ClickException(NO_FOLDER)
    try:
        folder, written = starting.start(theirs, code)
    except (LanguageError, OSError) as error:
        raise _refusal(str(error).splitlines()) from None
    for path in written:
        click.echo(f"Wrote {path}.")
    if not written:
        click.echo(f"{folder} is up to date.")
    click.echo(f"After editing, run `recap language check {folder.name}` and restart the service.")


_language_option = click.option("--language", "code", default=ENGLISH, show_default=True, help="An installed code.")


@language.command()
@click.argument("words", nargs=-1)
@_language_option
def find(words: tuple[str, ...], code: str) -> None:
    """Print the key and the text of each message that has these WORDS."""
    try:
        found = rewording.matching(_installed(code), " ".join(words))
    except LanguageError as error:
        raise _refusal(str(error).splitlines()) from None
    if not found:
        raise click.ClickException("No message has all of those words.")
    for key, text in found.items():
        click.echo(f"{key}\n{textwrap.indent(text, '    ')}")


@language.command()
@click.argument("key")
@click.argument("text")
@_language_option
def reword(key: str, text: str, code: str) -> None:
    """Put TEXT in place of the message KEY, in RECAP_LANGUAGES. Type \\n for a new line."""
    if folders.service_folder() is None:
        raise click.ClickException(NO_FOLDER)
    try:
        path = rewording.reword(_installed(code), key, text.replace("\\n", "\n").strip())
    except (LanguageError, OSError) as error:
        raise _refusal(str(error).splitlines()) from None
    click.echo(f"Wrote {path}. Restart the service to use it. Other languages keep their wording.")
    if others := [each for each in english.messages() if each.endswith(f".{key}")]:
        click.echo(f"These take its place for some patients, and are unchanged: {', '.join(others)}.")


def _installed(code: str) -> Language:
    installed = folders.find(folders.service_folder())[0]
    if usual_form(code) not in installed:
        raise click.ClickException(f"{code} is not an installed language. See `recap language list`.")
    return installed[usual_form(code)]


@language.command()
@click.argument("which", metavar="[CODE or FOLDER]", required=False)
def check(which: str | None) -> None:
    """Report every fault in one language, in a folder of them, or by default in all that are installed."""
    chosen, faults = _chosen(which)
    for each in chosen:
        found = _faults_in(each)
        if not (found or any(fault.startswith(f"{each.folder}/") for fault in faults)):
            click.echo(f"{each.code}: {each.name} has no faults.{f' It is {each.caution}.' if each.caution else ''}")
        if not (found or each.vocabulary_files() or each.is_english) and (empty := _empty_headings(each)):
            click.echo(
                f"{each.code}: phrases.txt has no phrase or pair of words for {empty}, so we cannot hear those.",
                err=True,
            )
        faults += found
    if faults:
        raise _refusal(faults)


def _chosen(which: str | None) -> tuple[list[Language], list[str]]:
    installed, faults = folders.find(folders.service_folder())
    if which is None:
        return list(installed.values()), faults
    if (code := usual_form(which)) in installed:
        if Path(which).is_dir() and Path(which).resolve() != installed[code].folder.resolve():
            click.echo(f"This is the installed {code}. For the folder of that name, give ./{which}.", err=True)
        return [installed[code]], faults
    if not (folder := Path(which).resolve()).is_dir():
        return [], [*faults, f"{which} is neither a folder nor an installed language. See `recap language list`."]
    return folders.in_folder(folder)


def _faults_in(language: Language) -> list[str]:
    faults = list(language.faults)
    try:
        if own := language.vocabulary_files():
            read_tables(dict.fromkeys([*LANGUAGES[ENGLISH].vocabulary_files(), *own]))
    except LanguageError as error:
        faults += str(error).splitlines()
    return faults


def _empty_headings(language: Language) -> str:
    lists = read_phrases(*(path.parent for path in language.phrases_files()))
    return " ".join(f"[{heading}]" for heading in unfilled(lists))


def _refusal(faults: list[str]) -> click.ClickException:
    return click.ClickException("\nError: ".join(dict.fromkeys(faults)))
