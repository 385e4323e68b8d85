import csv
import io

import pytest
from click.testing import CliRunner

from bot.cli import main


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Run `recap score`, away from any settings. The result has the CSV output as `rows`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RECAP_PROTOCOL", raising=False)

    def invoke(*arguments, text=None):
        result = CliRunner().invoke(main, ["score", *map(str, arguments)], input=text, catch_exceptions=False)
        result.rows = list(csv.DictReader(io.StringIO(result.stdout)))
        return result

    return invoke
