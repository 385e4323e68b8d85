import csv
import json

import pytest
from click.testing import CliRunner
from threadpoolctl import threadpool_limits

from bot.cli import main


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    with threadpool_limits(1):
        yield


@pytest.fixture
def recap(tmp_path, monkeypatch):
    """Runs the command in an empty folder, and fails on any traceback."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RECAP_PROTOCOL", raising=False)
    return lambda *arguments, **more: CliRunner().invoke(
        main, [str(each) for each in arguments], catch_exceptions=False, **more
    )


@pytest.fixture
def recap_json(recap):
    def run(*arguments):
        result = recap(*arguments, "--json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return run


@pytest.fixture
def refusal(recap):
    def run(*arguments):
        result = recap(*arguments)
        assert result.exit_code != 0
        assert result.stdout == ""
        return result.stderr

    return run


@pytest.fixture
def table(tmp_path):
    """Writes a CSV file from columns."""

    def write(columns, name="patients.csv"):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
        return tmp_path / name

    return write
