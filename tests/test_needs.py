"""Without `../shared`, the tests that read it are skipped visibly, and in CI they fail."""

import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from harness.needs import ROOT

TESTS = [path for path in (ROOT / "tests").rglob("*.py") if str(path) != __file__]
# One of each kind: rows of data, named files, a folder's listing, and parameters from a table.
SAMPLES = [
    "tests/rules/test_movement.py::test_every_row_of_the_legal_plays",
    "tests/formats/test_ordinary_files.py",
    "tests/formats/test_real_files.py",
]


@pytest.mark.parametrize(("in_ci", "outcome"), [("", "skipped"), ("1", "failure")])
def test_a_checkout_without_the_shared_data_says_so(tmp_path, in_ci, outcome):
    checkout, report = tmp_path / "checkout", tmp_path / "report.xml"
    for folder in ("tests", "benchmarks"):
        shutil.copytree(ROOT / folder, checkout / folder)
    shutil.copy(ROOT / "pyproject.toml", checkout)
    line = [sys.executable, "-m", "pytest", "-m", "", "--tb=line", "--junitxml", report, *SAMPLES]
    environment = os.environ | {"TRIKTRAK_REQUIRE_PROGRAMS": in_ci}
    done = subprocess.run(line, cwd=checkout, env=environment, capture_output=True, text=True)
    assert done.returncode == bool(in_ci), done.stdout
    cases = [*ElementTree.parse(report).iter("testcase")]
    assert len(cases) > len(SAMPLES)
    for case in cases:
        assert [each.tag for each in case] == [outcome], case.get("name")
        assert re.search(r"\.\./shared/\S+ is missing", case[0].get("message"))


def test_ci_asks_for_everything():
    assert "\nexport TRIKTRAK_REQUIRE_PROGRAMS=1\n" in (ROOT / ".ci" / "run").read_text("utf-8")


def test_no_test_finds_the_shared_data_by_a_way_of_its_own():
    own_way = re.compile(r"ROOT\.parent|/ \"shared\"|\bSHARED /")
    found = [path.name for path in TESTS if own_way.search(path.read_text("utf-8"))]
    assert found == ["records.py"], "use harness.needs.shared"
