"""A game in each format of the journal. A change that fails here needs an upgrade, never a new fixture.

Between them the two files hold every kind of entry, fact and note, with all of their fields. The game of format 2
was taken up under a club's own book, with a mask, a hidden thread, and a thread for votes that was merged.
"""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

import pytest

from adjudicator.record.decisions import Approve
from config.clock import ManualClock
from host.daemon.step import step
from host.practice.report import report
from host.service import deliveries
from host.service.workspace import Workspace
from journal import codec
from journal.database import FORMATS
from journal.notes import AccountState, Alert, Login, Note, ThreadState
from journal.pages import Pages
from journal.sightings import Sightings
from scraper.changes import PageState, PostEdited, PostSeen, Sighting
from scraper.stand_in import StandIn
from tests.journal.comparing import trimmed

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def stored_in(*formats):
    return pytest.mark.parametrize("workspace", formats, indirect=True)


@pytest.fixture
def workspace(tmp_path, request):
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as connection:
        connection.executescript(Path(__file__).with_name(f"format_{request.param}.sql").read_text(encoding="utf-8"))
    with closing(Workspace(tmp_path, ManualClock(LONG_AGO))) as workspace:
        yield workspace


def rows(workspace, query):
    with workspace.journal.database.reading() as connection:
        return connection.exec_driver_sql(query).all()


def assert_whole(read, text):
    stored = json.loads(text)
    assert trimmed(json.loads(codec.encode(read)), stored) == stored


def close_the_phase(workspace, key):
    service = workspace.service()
    workspace.clock.time = service.review().closing
    step(workspace, 1, StandIn(workspace.clock))
    service.perform(Approve(key, service.draft(key).revision))
    step(workspace, 1, StandIn(workspace.clock))
    deliveries.mark_sent(service, key)
    return report(service.review())


@stored_in(*FORMATS)
def test_every_entry_is_read_and_no_field_is_dropped(workspace):
    stored = rows(workspace, "SELECT body FROM entry ORDER BY seq")
    assert len(stored) > 80
    for (text,), entry in zip(stored, workspace.journal.entries(1), strict=True):
        assert_whole(entry.body, text)


@stored_in(*FORMATS)
def test_no_field_of_the_working_state_is_dropped(workspace):
    for module in ("host.alerts.run", "host.daemon.run"):
        import_module(module)
    notes = {kind.stored_name: kind for kind in Note.__subclasses__()}
    for name, scope, text in rows(workspace, "SELECT kind, scope, body FROM note"):
        assert_whole(workspace.journal.note(notes[name], scope), text)
    for table, kind in {"alert": Alert, "sighting": Sighting, "page": PageState}.items():
        for (text,) in rows(workspace, f"SELECT body FROM {table}"):
            assert_whole(codec.decode(kind, text), text)


@stored_in(*FORMATS)
def test_the_working_state_is_read(workspace):
    journal = workspace.journal
    assert min(journal.note(ThreadState, 1).read_at, journal.note(AccountState, 1).inbox_read_at) > LONG_AGO
    assert journal.note(Login, 1).generation == 1
    assert "published" in {alert.kind for _, alert in journal.alerts(Alert)}
    assert Sightings(journal.database, 1, "1").recall(["1"])["1"][0].number == 1


@stored_in(*FORMATS)
def test_posts_have_the_fingerprints_that_were_stored(workspace):
    """Or an upgrade would take every post for silently edited."""
    seen = (entry.body for entry in workspace.journal.entries(1) if isinstance(entry.body, PostSeen | PostEdited))
    computed = {change.post.id: change.post.fingerprint for change in seen}
    stored = Sightings(workspace.journal.database, 1, "1").recall([str(post) for post in range(1000)])
    assert {post: sighting.fingerprint for post, (sighting, _) in stored.items()} == computed


@stored_in("1")
def test_the_game_of_format_1_is_the_same_and_can_be_played_on(workspace):
    game = report(workspace.service().review())
    assert (game["phase"], game["dead"]) == ("day 2", {"Настя": "shot", "Егор": "removed"})
    assert game["votes"] == {"Марина": "Петя", "Борис": "Петя", "Коля": "Марина", "Вася": "Петя"}
    assert (game["warnings"], game["checks"]) == ({"Дима": 1}, {"Петя": "mafia"})

    game = close_the_phase(workspace, "verdict:2")
    assert (game["phase"], game["dead"]["Петя"]) == ("night 2", "executed")


@stored_in("2")
def test_the_game_of_format_2_is_the_same_and_can_be_played_on(workspace):
    review = workspace.service().review()
    game, players = report(review), review.game.players.values()
    assert (game["phase"], game["dead"]) == ("night 2", {"Дима": "shot", "Настя": "executed"})
    assert (game["checks"], review.game.rulebook.roles["maniac"].name["ru"]) == ({"Коля": "mafia"}, "Пожиратель")
    assert {player.name: player.owner.name for player in players if player.owner} == {"Марина": "Феофан"}
    assert len(review.game.snapshots[-1].ballots) == 5  # A correction added one.
    threads = {thread.purpose: [address.topic for address in thread.addresses] for thread in review.game.threads.all}
    assert threads == {"talk": ["1"], "mafia": ["2"], "votes": ["3", "1"]}
    assert [page.number for page in Pages(workspace.journal.database, 1, "1").between(1, None)] == [1, 2]

    game = close_the_phase(workspace, "morning:3")
    assert (game["phase"], game["dead"]["Вася"]) == ("day 3", "shot")
