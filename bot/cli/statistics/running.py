"""What the three commands share: their options, their errors and their progress bar."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import wraps
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from bot.exchange.tables.dates import DateOrder

if TYPE_CHECKING:
    from bot.exchange.cohorts.columns import Columns
    from bot.exchange.cohorts.outcomes import Outcomes

T = TypeVar("T")

LIBRARIES = ("lifelines", "matplotlib", "numpy", "pandas", "scipy", "sklearn", "statsmodels", "tomlkit")
OUTPUT = click.Path(dir_okay=False, path_type=Path)


@dataclass(frozen=True)
class Source:
    """Where the patients come from, and how their outcome is written."""

    file: str | None
    demo: bool
    outcome: str
    event: tuple[str, ...]
    non_event: tuple[str, ...]
    admission_only: bool = False
    death: str | None = None
    date_order: str | None = None
    taken: datetime | None = None
    is_admission: bool = False
    """The outcome is admission, whatever its heading."""
    id_column: str | None = None
    rows: str | None = None
    """Which of a patient's rows to keep. With None, a repeated patient is an error."""

    def outcomes(self, columns: "Columns") -> "Outcomes":
        from bot.exchange.cohorts.outcomes import read_outcomes

        return read_outcomes(
            columns,
            self.outcome,
            self.event,
            self.non_event,
            death=self.death,
            admission_only=self.admission_only,
            is_admission=self.is_admission,
        )

    @property
    def not_predictors(self) -> list[str]:
        death = self.death and (self.death.rpartition("=")[0] or self.death)
        return [name for name in (self.outcome, self.id_column, death) if name]


def analysis(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the shared options as `source`, and turn what can go wrong into a message."""

    @click.argument("file", required=False)
    @click.option("--demo", is_flag=True, help="Use simulated patients.")
    @click.option("--outcome", default="admitted", show_default=True, metavar="COLUMN", help="1/0 or yes/no.")
    @click.option("--event", multiple=True, metavar="VALUE", help="The outcome's word for the event.")
    @click.option("--non-event", multiple=True, metavar="VALUE", help="Its word for none; others are unknown.")
    @click.option("--admission-only", is_flag=True, help="Do not count a death without admission as an event.")
    @click.option("--death", metavar="COLUMN[=VALUE]", help="Who died, as in Died=1. By default, it is looked for.")
    @click.option("--date-order", type=click.Choice([each.value for each in DateOrder]), help="How to read 03/04/2021.")
    @click.option(
        "--taken",
        type=click.DateTime(["%Y-%m-%d"]),
        metavar="YYYY-MM-DD",
        help="When FILE was taken. By default, its latest date.",
    )
    @click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
    @wraps(command)
    def run(**options: Any) -> None:
        shared = ("file", "demo", "outcome", "event", "non_event", "admission_only", "death", "date_order", "taken")
        source = Source(*map(options.pop, shared))
        if source.death and source.admission_only:
            raise click.UsageError("Give --death or --admission-only, not both.")
        if source.demo and source.file:
            raise click.UsageError("Give a FILE or --demo, not both.")
        if source.non_event and not source.event:
            raise click.UsageError("--non-event needs --event.")
        for name in ("output", "report"):
            _require_writable(options.get(name), source)
        if not all(map(find_spec, LIBRARIES)):
            raise click.ClickException(
                "The statistics need the analysis extra. Run: pip install 'recap-monitor[analysis]'"
            )
        with _as_messages():
            command(source, **options)

    return run


def one_row_options(command: Callable[..., None]) -> Callable[..., None]:
    """Goes under `analysis`, for a command that takes one row a patient."""

    @click.option(
        "--id", "id_column", metavar="COLUMN", help="What tells patients apart. By default, it is looked for."
    )
    @click.option(
        "--rows", type=click.Choice(["first", "last", "all"]), help="Which to keep, if a patient has several."
    )
    @wraps(command)
    def run(source: Source, id_column: str | None, rows: str | None, **options: Any) -> None:
        if (id_column or rows) and not source.file:
            raise click.UsageError("--id and --rows need a FILE.")
        command(replace(source, id_column=id_column, rows=rows), **options)

    return run


def progress(steps: Sequence[T], description: str, /) -> Iterable[T]:
    """On standard error: a bar in a terminal, and one line in a log."""
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    if console.is_terminal:
        return track(steps, description, console=console, transient=True)
    click.echo(f"{description}...", err=True)
    return steps


def _require_writable(output: Path | None, source: Source) -> None:
    """Before the work, which can take minutes."""
    if output and not output.parent.is_dir():
        raise click.ClickException(f"There is no folder {output.parent}.")
    if output and source.file and output.resolve() == Path(source.file).resolve():
        raise click.ClickException(f"Writing to {output} would overwrite the data.")


@contextmanager
def _as_messages() -> Iterator[None]:
    from bot.exchange.tables.table import TableError
    from scoring.protocol import ProtocolError
    from scoring.validation.data import DataError

    try:
        yield
    except (DataError, ProtocolError, TableError) as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        if not error.filename:
            raise
        raise click.ClickException(f"{error.filename}: {error.strerror}.") from error
