import os

import pytest

from tests.host.cli.club import Club


@pytest.fixture
def club(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("MAFIA_HOST_")]:
        monkeypatch.delenv(name)
    return Club(tmp_path / "data")
