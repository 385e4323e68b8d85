"""pytest's --no-skips option, with which CI notices a missing server or browser."""

import pytest

from tests.support.reference import NO_REFERENCE_DATA


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail on any skip, unless for want of reference data.")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    if session.config.option.no_skips and any(NO_REFERENCE_DATA not in str(report.longrepr) for report in skipped):
        reporter.write_line("\nA test was skipped, which --no-skips forbids.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
