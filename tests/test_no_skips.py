import os
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = """
import pytest
from tests.support.reference import needs_reference_data

@needs_reference_data
def test_published():
    pass

def test_browser():
    pytest.skip("there is no chromium")
"""


@pytest.mark.parametrize(("test", "status"), [("test_published", 0), ("test_browser", 1)])
def test_only_tests_of_reference_data_may_skip(tmp_path, test, status):
    (tmp_path / "test_skips.py").write_text(TESTS)
    environment = {
        "PYTHONPATH": str(Path(__file__).parents[1]),
        "RECAP_REFERENCE_DIR": "",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    command = [sys.executable, "-m", "pytest", "-p", "tests.support.no_skips", "--no-skips", "-k", test]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True)
    assert (done.returncode, "1 skipped" in done.stdout) == (status, True), done.stdout + done.stderr
