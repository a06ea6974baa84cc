from contextlib import closing

import pytest

from host.practice.replay import SETTINGS
from tests.driver import Driver
from tests.host.alerts.phone import Phone
from tests.host.alerts.servers import BotApi, Receiver


@pytest.fixture
def api():
    with closing(BotApi()) as server:
        yield server


@pytest.fixture
def receiver():
    with closing(Receiver()) as server:
        yield server


@pytest.fixture
def play(tmp_path):
    """Starts the test's one game, with a data folder and settings of its own."""
    games = []

    def start(*args, **options):
        games.append(Driver(*args, folder=tmp_path, settings=SETTINGS.model_copy(), **options))
        return games[-1]

    yield start
    for started in games:
        started.workspace.close()


@pytest.fixture
def game(play):
    return play()


@pytest.fixture
def phone(game, api):
    return Phone(game, api)
