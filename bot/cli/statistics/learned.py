"""What `recap network` and `recap imputers` share."""

from collections.abc import Callable
from functools import wraps
from importlib.util import find_spec
from typing import Any

import click

from bot.cli.statistics.develop import names_option
from bot.cli.statistics.running import OUTPUT, analysis
from scoring.validation.plan import Plan

LIBRARIES = ("equinox", "jax", "optax")


def learned_analysis(command: Callable[..., None]) -> Callable[..., None]:
    """As `analysis`, with the options of a cross-validation. The learned extra includes the analysis extra."""

    @names_option("--predictors", "The columns to use. By default, every column from before the outcome.")
    @names_option("--without", "Columns to leave out.")
    @names_option("--categorical", "Columns whose numbers are codes for categories.")
    @click.option("--folds", type=click.IntRange(2, 20), default=10)
    @click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=Plan.seed)
    @click.option("--output", "-o", type=OUTPUT, help="Also write an HTML report.")
    @wraps(analysed := analysis(command))
    def run(**options: Any) -> None:
        if not all(map(find_spec, LIBRARIES)):
            raise click.ClickException("This needs the learned extra. In a clone, run: pip install '.[learned]'")
        analysed(**options)

    return run
