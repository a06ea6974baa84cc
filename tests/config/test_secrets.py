import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from config.phrases import Problem
from config.secrets import Secrets


def test_threads_that_change_secrets_at_once_lose_none(tmp_path):
    secrets, names = Secrets(tmp_path), [f"password_{number}" for number in range(16)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: secrets.set({name: "пароль"}), names))
    assert [secrets.get(name) for name in names] == ["пароль"] * 16


def test_a_full_disk_is_explained_and_leaves_the_old_secrets(tmp_path, monkeypatch):
    def fail(handle):
        raise OSError(28, "No space left on device")

    secrets = Secrets(tmp_path)
    secrets.set({"password_1": "старый"})
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(Problem, match="free some disk space"):
        secrets.set({"password_1": "новый"})
    assert (secrets.get("password_1"), [file.name for file in tmp_path.iterdir()]) == ("старый", ["secrets.toml"])
