"""What others do to a board lies outside the protocol. The adapter over HTTP and `DirectForum` must see it alike."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from config.clock import ManualClock
from host.practice.board import PHPBB, Board
from host.practice.direct import DirectForum
from host.practice.phpbb import create_app
from scraper.errors import Refused, Uncertain
from tests.live.board import Accounts, gather

ACCOUNTS = Accounts("http://practice.invalid/viewtopic.php?t=1", "Ведущий", (), "пароль")
TEXTS = [
    "[b][color=#00bf00]Вася[/color][/b] и [u][color=green]Соня[/color][/u]",
    '[quote="Вася"][quote]Раз[/quote]Два[/quote]Три\n\nЧетыре',
    "[code]раз\nдва[/code][list=1][*]Вася[*]Соня[/list]",
    "[url=http://practice.invalid/viewtopic.php?p=1#p1]пост[/url] [size=150][i]крупно[/i][/size]",
    "[b]не закрыт",
]


@pytest.fixture
def board():
    board = Board(ManualClock(datetime(2026, 5, 1, 20, 30, 40, tzinfo=UTC)), replace(PHPBB, inbox_capacity=30))
    board.start_topic(board.join(ACCOUNTS.host, password=ACCOUNTS.password), "Партия", "Шапка")
    return board


@pytest.fixture(params=["ru", "en"])
def ways(request, board):
    with gather(ACCOUNTS, board.clock, httpx.WSGITransport(create_app(board, request.param))) as club:
        yield club.host, DirectForum(board, board.join(ACCOUNTS.host))


def stripped(spans):
    return [replace(span, text=span.text.strip()) for span in spans if span.text.strip()]


def essence(page):
    """Without the engine's name, and the line breaks around a block, which may fall inside or outside it."""
    posts = [replace(post, spans=stripped(post.spans)) for post in page.posts]
    return replace(page, engine="", posts=posts)


def test_a_thread_with_edits_deletions_and_late_approvals(board, ways):
    vasya = board.join("Вася")
    queued = board.queue("1", vasya, "Одобрен позже")
    posts = [board.post("1", vasya, text, patient=True) for text in TEXTS * 5]
    for post_id in posts[0], posts[0], posts[-1]:
        board.clock.sleep(timedelta(hours=7))
        board.edit(post_id, vasya, "Правка")
    board.delete(posts[3])
    board.approve(queued)
    board.rename(vasya, "Василий")
    board.lock("1")
    over_http, direct = ways
    for number in None, 1, 2, 3:
        assert essence(over_http.read_page("1", number)) == essence(direct.read_page("1", number))
    assert over_http.find_post("1", posts[3]) is None
    assert len({tuple(post.fingerprint for post in way.read_page("1", 1).posts) for way in ways}) == 1


def test_a_long_inbox_with_edited_withdrawn_and_held_messages(board, ways):
    over_http, direct = ways

    def write():
        board.clock.sleep(timedelta(minutes=95))
        return board.send(board.join("Вася"), [direct.me(), board.join("Соня")], "Ход", TEXTS[0])

    sent = [write() for _ in range(30)]
    board.edit_message(sent[0], "Передумал")
    board.withdraw_message(sent[1])
    over_http.inbox()
    write()
    assert over_http.inbox() == direct.inbox()
    assert direct.inbox().holding_back
    board.discard_message(direct.me(), sent[2])
    inbox = over_http.inbox()
    assert inbox == direct.inbox()
    assert not inbox.holding_back
    for envelope in inbox.envelopes[::7] + inbox.envelopes[-2:]:
        for seen, stored in zip(over_http.open(envelope), direct.open(envelope), strict=True):
            assert replace(seen, stamp=stored.stamp) == stored
            assert seen.stamp.earliest <= board.message(seen.id).at <= seen.stamp.latest


def test_the_same_refusals(board, ways):
    board.refuse_messages(board.join("Вася"))
    board.join(ACCOUNTS.host, premoderated=True)
    for forum in ways:
        board.clock.sleep(PHPBB.flood_wait)
        with pytest.raises(Refused):
            forum.send([board.join("Соня"), board.join("Вася")], "Логово", "Вы мафия")
        with pytest.raises(Uncertain):
            forum.reply("1", "День")
    board.lock("1")
    for forum in ways:
        with pytest.raises(Refused):
            forum.reply("1", "Ночь")
    assert (board.messages, len(board.posts("1"))) == ((), 1)
