import os

import pytest

from tests.host.cli.terminal import CAST, Terminal


@pytest.fixture
def club(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("MAFIA_HOST_")]:
        monkeypatch.delenv(name)
    return Terminal(tmp_path / "data", CAST)
