"""`recap recordings`."""

import csv
import sys

import click

from bot.channels.speech import recordings as recorded
from bot.languages import LANGUAGES, LanguageError


@click.command()
@click.argument("code")
@click.option("--missing", "only_missing", is_flag=True, help="List only what has yet to be recorded.")
def recordings(code: str, only_missing: bool) -> None:
    """Print what to record for calls in a language that Twilio has no voice for.

    Each line has a file's name, its words, and the sentence that they come in, with tabs between. Save each as MP3 or
    WAV. The exit code is 1 with --missing while any is missing.
    """
    if code not in LANGUAGES:
        raise click.BadParameter(f"must be one of {', '.join(LANGUAGES)}", param_hint="CODE")
    language = LANGUAGES[code]
    if language.has_voice:
        raise click.ClickException(f"{language.name} needs no recordings: calls use the voice {language.voice}.")
    try:
        script, missing = recorded.script(language), recorded.missing(language)
    except LanguageError as error:
        raise click.ClickException(str(error)) from None
    table = csv.writer(sys.stdout, "excel-tab", lineterminator="\n")
    table.writerow(["file", "words", "sentence"])
    table.writerows([f"{name}.mp3", *script[name]] for name in (missing if only_missing else script))
    folder = language.folder / recorded.FOLDER
    click.echo(f"{len(script) - len(missing)} of {len(script)} are in {folder}.", err=True)
    if unused := recorded.unused(language):
        click.echo(f"These are not played, as we do not say their words: {', '.join(unused)}.", err=True)
    if only_missing and missing:
        sys.exit(1)
