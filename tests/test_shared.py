"""The conformance cases, real pages and real names beside the checkout, through their own checkers."""

import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.shared import SHARED, needs_shared

pytestmark = needs_shared


def check(tool, *arguments):
    command = shlex.quote(str(Path(sysconfig.get_path("scripts"), "mafia-host")))
    done = subprocess.run(
        [sys.executable, "-B", SHARED / "tools" / tool, *arguments],
        env=os.environ | {"MAFIA_HOST": command, "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("cases", sorted(SHARED.glob("cases/*.yaml")), ids=lambda path: path.stem)
def test_every_case_holds(cases):
    check("check_cases.py", cases)


@pytest.mark.parametrize("notes", sorted(SHARED.glob("pages/*/NOTES.md")), ids=lambda path: path.parent.name)
def test_every_page_is_read_right(notes):
    check("check_pages.py", notes.parent)


def test_names_that_real_players_typed():
    check("check_names.py", SHARED / "names" / "real-votes.jsonl", "89", "0.5")
