"""What a released version stored while it played the practice game, opened through today's commands.

Each folder of released/ is named for a commit. It holds journals from several moments of one game, the export and the
closing post of that game, and `answers.json.gz`: the JSON that the commit printed for them, less the sentences that a
later version may reword. A change that fails here needs an upgrade of the stored data, never a new fixture.
"""

import gzip
import json
import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import pytest

from tests.host.cli.terminal import Terminal
from tests.journal.comparing import trimmed

RELEASED = Path(__file__).with_name("released")
RELEASES = sorted(folder.name for folder in RELEASED.glob("*/"))
GAMES = sorted(f"{file.parent.name}/{file.name.partition('.')[0]}" for file in RELEASED.glob("*/*.sqlite.gz"))


def unpacked(name):
    return gzip.decompress((RELEASED / f"{name}.gz").read_bytes())


@cache
def answers(release):
    return json.loads(unpacked(f"{release}/answers.json"))


@pytest.fixture
def host(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("MAFIA_HOST_")]:
        monkeypatch.delenv(name)
    return Terminal(tmp_path, ())


def restore(host, game):
    """Puts the journal in the host's folder, sets his clock to just after it, and returns its stored entries."""
    file = host.folder / "journal.sqlite"
    file.write_bytes(unpacked(f"{game}.sqlite"))
    with closing(sqlite3.connect(file)) as connection:
        entries = connection.execute("SELECT seq, at, body FROM entry ORDER BY seq").fetchall()
    host.clock.time = datetime.fromtimestamp(max(at for _, at, _ in entries) + 60, UTC)
    return {seq: json.loads(body) for seq, _, body in entries}


@pytest.mark.parametrize("game", GAMES)
def test_it_says_what_it_said_then(host, game):
    restore(host, game)
    release, moment = game.split("/")
    then = answers(release)["games"][moment]
    for command, answer in then.items():
        assert trimmed(host.json(*command.split()), answer) == answer, command


@pytest.mark.parametrize("game", GAMES)
def test_every_entry_is_read_and_no_field_is_dropped(host, game):
    stored = restore(host, game)
    host.do("export", host.folder / "export.jsonl")
    _, *lines = (host.folder / "export.jsonl").read_bytes().splitlines()
    exported = {entry["entry"]: entry["body"] for entry in map(json.loads, lines)}
    assert trimmed(exported, stored) == stored


def finish_the_phase(host):
    """Ends the phase as a host does who copies the announcement to the forum himself."""
    for _ in range(2):  # the first closes the phase, and the second does not wait for a last look at the forum
        if not any(draft["holds_up"] for draft in host.json("drafts")):
            host.do("close", "--overrule")
            host.wait(minutes=1)
    (announcement,) = (draft for draft in host.json("drafts") if draft["holds_up"])
    host.do("sent", announcement["handle"])


@pytest.mark.parametrize(
    ("game", "phase", "dead"),
    [
        ("396c0aa/dealt", "night 0", set()),
        ("396c0aa/night-0", "day 1", set()),
        ("396c0aa/stretcher", "day 2", {"Настя", "Петя"}),
        ("396c0aa/unclear-vote", "night 2", {"Настя", "Света"}),
        ("396c0aa/blitz", "night 2", {"Настя", "Света"}),
        ("396c0aa/verdict-approved", "night 2", {"Настя", "Света"}),
        ("396c0aa/morning-waits", "day 3", {"Настя", "Света", "Марина"}),
    ],
)
def test_it_can_be_played_on(host, game, phase, dead):
    restore(host, game)
    finish_the_phase(host)
    status = host.json("status")
    assert (status["phase"], {player["name"] for player in status["players"] if not player["alive"]}) == (phase, dead)


def test_an_approval_that_waited_is_asked_for_again_at_most_once(host):
    restore(host, "396c0aa/verdict-approved")
    verdict = host.json("show", "verdict:2")
    if verdict["status"] != "approved":
        host.do("approve", "verdict:2", "--revision", verdict["revision"])
    assert host.json("show", "verdict:2")["status"] == "approved"


def test_a_finished_game_takes_a_last_word(host):
    restore(host, "396c0aa/over")
    host.do("say", "До следующей партии!")
    (draft,) = host.json("drafts")
    host.do("sent", draft["handle"])
    assert (host.json("history")[-1]["text"], host.json("status")["winner"]) == ("До следующей партии!", "town")


@pytest.mark.parametrize("release", RELEASES)
def test_its_export_replays_to_the_same_end(host, release):
    file, then = host.folder / "export.jsonl", answers(release)["replay"]
    file.write_bytes(unpacked(f"{release}/export.jsonl"))
    assert trimmed(host.json("replay", file), then) == then


@pytest.mark.parametrize("release", RELEASES)
def test_its_closing_post_still_proves_the_deal(host, release):
    folder, then = RELEASED / release, answers(release)["verify"]
    digest = (folder / "hash.txt").read_text().strip()
    assert trimmed(host.json("verify", folder / "closing-post.txt", "--seed=demo", f"--hash={digest}"), then) == then
