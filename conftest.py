"""With FLANKBENCH_NO_SKIPS set, as it is in CI, a skip fails the run unless its reason says `optional:`."""

import os

import pytest

forbidden_skips: list[str] = []


def pytest_runtest_logreport(report: pytest.TestReport | pytest.CollectReport) -> None:
    if report.skipped and os.environ.get("FLANKBENCH_NO_SKIPS") and "optional:" not in str(report.longrepr):
        forbidden_skips.append(report.nodeid)


def pytest_collectreport(report: pytest.CollectReport) -> None:
    pytest_runtest_logreport(report)


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    for test in forbidden_skips:
        terminalreporter.line(f"FLANKBENCH_NO_SKIPS is set, and {test} was skipped", red=True)


def pytest_sessionfinish(session: pytest.Session) -> None:
    if forbidden_skips:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
