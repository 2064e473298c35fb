"""The `needs` marker: skips a test whose programs are missing, or fails it when CI=true."""

import os
import re
from collections import defaultdict

import pytest

from tests.support import programs


def pytest_configure(config):
    config.addinivalue_line("markers", f"needs(*programs): needs some of {', '.join(programs.PACKAGES)}")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    needed = {name for mark in item.iter_markers("needs") for name in mark.args}
    if missing := sorted(name for name in needed if not programs.find(name)):
        reason = f"not installed: {', '.join(missing)}"
        if os.environ.get("CI", "").lower() == "true":
            pytest.fail(f"{reason} (with CI=true, no suite may be left out)", pytrace=False)
        pytest.skip(reason)


def pytest_terminal_summary(terminalreporter):
    # Reports are all that xdist's workers send back, so the names are read from their text.
    suites = defaultdict(set)
    for report in terminalreporter.getreports("skipped") + terminalreporter.getreports("error"):
        if match := re.search(r"not installed: ([\w-]+(?:, [\w-]+)*)", report.longreprtext):
            for name in programs.PACKAGES.keys() & match[1].split(", "):
                suites[name].add(report.nodeid.partition("::")[0])
    if suites:
        terminalreporter.section("left out", yellow=True)
    for name, files in sorted(suites.items()):
        terminalreporter.line(f"Tests that need {name} did not run. Get it with {programs.how_to_get(name)}.")
        for file in sorted(files):
            terminalreporter.line(f"  {file}")
