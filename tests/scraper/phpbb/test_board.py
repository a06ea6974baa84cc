"""What a practice board would not do: odd page sizes, stray answers, and the real board's own pages."""

from datetime import timedelta

import httpx
import pytest

from scraper.engines import Credentials, ThreadAddress, connect, locate
from scraper.errors import ForumError, LoginFailed, Refused, Throttled, Uncertain, Unreachable, Unreadable
from scraper.model import Member
from tests.scraper.phpbb.samples import EDITOR, LOGIN, folder, notice, page, post, thread
from tests.scraper.scripted import HOST, ROOT, browser_of, scripted
from tests.shared import SHARED, needs_shared

STORED = httpx.Response(302, headers={"Location": f"{ROOT}viewtopic.php?p=7#p7"})
FORM = page(EDITOR.format(""))


def as_guest(body):
    return page(body, header="")


@pytest.mark.parametrize("size", [3, 10, 25])
@pytest.mark.parametrize("total", [2, 15, 28, 40])
@pytest.mark.parametrize("number", [1, 2, 4, None])
def test_a_page_is_whole_whatever_its_size(size, total, number):
    browser = browser_of(lambda request: page(thread(total, int(request.url.params["start"]), size)))
    found = connect("phpbb", ROOT, browser).read_page("3", number)
    last = -(-total // size)
    start = (min(number or last, last) - 1) * size
    assert [int(each.id) for each in found.posts] == list(range(start + 1, min(start + size, total) + 1))
    assert browser.requests <= (1 if number in (1, None) else 2)


def test_a_moderator_reads_the_thread_as_members_do():
    queued = post(3, below='<p class="post-notice unapproved"></p>')
    board, _ = scripted("phpbb", page(post(1) + post(2, kind="deleted") + queued))
    assert [each.id for each in board.read_page("3").posts] == ["1"]


def test_a_post_is_not_called_gone_when_its_whole_topic_is():
    closed = [httpx.Response(403, html=page(notice("Вы не авторизованы."))) for _ in range(3)]
    assert scripted("phpbb", closed[0], page(thread(1)))[0].find_post("3", "9") is None
    with pytest.raises(Refused):
        scripted("phpbb", *closed[1:])[0].find_post("3", "9")


def test_a_link_typed_by_a_player_does_not_hide_a_lost_login():
    guests = as_guest(post(1, '<a class="postlink" href="https://forum.example/ucp.php?mode=logout">x</a>'))
    board, seen = scripted("phpbb", guests, as_guest(LOGIN), STORED, page(thread(2)))
    assert len(board.read_page("3").posts) == 2
    assert [request.method for request in seen] == ["GET", "GET", "POST", "GET"]


def test_a_stray_page_costs_no_login():
    with pytest.raises(Unreadable):
        scripted("phpbb", "<html>Сайт на ремонте</html>")[0].read_page("3")


@pytest.mark.parametrize(
    ("answers", "key"),
    [
        ([as_guest(LOGIN), as_guest(LOGIN.format('<div class="error">Неверный пароль</div>'))], "login_refused"),
        ([as_guest(LOGIN.format('<input name="confirm_id">'))], "captcha"),
        ([as_guest(LOGIN), STORED, as_guest(thread(1))], "login_not_kept"),
    ],
)
def test_a_failed_login_is_never_tried_again(answers, key):
    board, seen = scripted("phpbb", as_guest(thread(1)), *answers)
    for _ in range(2):
        with pytest.raises(LoginFailed) as caught:
            board.read_page("3")
        assert (caught.value.key, len(seen)) == (f"forum.{key}", 1 + len(answers))


def test_a_form_that_went_stale_is_sent_once_more():
    stale = page(EDITOR.format('<p class="error">The submitted form was invalid.</p>'))
    assert scripted("phpbb", FORM, stale, FORM, STORED)[0].reply("3", "Итог") == "7"
    with pytest.raises(Refused):
        scripted("phpbb", FORM, stale, FORM, stale)[0].reply("3", "Итог")


@pytest.mark.parametrize(
    "answer",
    [
        "<html>SQL ERROR</html>",
        page(""),
        page(notice("Wird geprüft."), head='<meta http-equiv="refresh" content="10; url=./viewforum.php?f=2">'),
        httpx.Response(302, headers={"Location": "/"}),
    ],
    ids=["stray page", "bare page", "queued", "stray redirect"],
)
def test_an_answer_that_is_no_plain_refusal_is_uncertain(answer):
    with pytest.raises(Uncertain):
        scripted("phpbb", FORM, answer)[0].reply("3", "Итог")


def test_an_edit_carries_the_checksum_of_the_source_that_was_read():
    forms = [page(EDITOR.format(f'<input name="edit_post_message_checksum" value="{each}">')) for each in ("a", "b")]
    board, seen = scripted("phpbb", *forms, STORED)
    board.edit("7", board.read_source("7") + "Итог")
    assert b"edit_post_message_checksum=a" in seen[-1].content


def test_a_long_inbox_costs_one_request_while_nothing_changes():
    first = page(folder(range(30, 5, -1), 30, more=True))
    board, seen = scripted("phpbb", first, page(folder(range(5, 0, -1), 30)), first)
    assert [len(board.inbox().envelopes) for _ in range(2)] == [30, 30]
    assert len(seen) == 3


def test_messages_that_fall_between_two_pages_are_found():
    pages = folder(range(30, 5, -1), 30, more=True), folder([7, 6, 3, 2, 1], 30), folder(range(15, 0, -1), 30)
    assert [int(row.id) for row in scripted("phpbb", *map(page, pages))[0].inbox().envelopes] == list(range(30, 0, -1))


def test_held_messages_are_let_in_only_when_there_is_room():
    assert scripted("phpbb", page(folder([1], 50, held=True)))[0].inbox().holding_back
    board, seen = scripted("phpbb", page(folder([1], 1, held=True)), *[page(folder([2, 1], 2))] * 2)
    inbox = board.inbox()
    assert (len(inbox.envelopes), inbox.holding_back, seen[1].url.params["release"]) == (2, False, "1")


def test_a_guest_is_told_to_log_in():
    with pytest.raises(Refused, match="Guests"):
        connect("phpbb", ROOT, browser_of(pytest.fail)).inbox()


@pytest.mark.parametrize(
    ("link", "body", "post_id"),
    [
        (f"http://forum.example/club/viewtopic.php?f=2&t=3&start=10&sid={'a' * 32}", thread(1), None),
        (" forum.example/club/viewtopic.php?p=1#p1\n", thread(1), "1"),
        ("https://forum.example/club/mafia-t3.html#p1", thread(1), "1"),
        ("https://forum.example/club/viewtopic.php?t=3", LOGIN, None),
    ],
    ids=["http and sid", "post", "friendly", "closed to guests"],
)
def test_a_link_leads_to_its_thread(link, body, post_id):
    def serve(request):
        assert "sid" not in request.url.params
        if request.url.scheme == "http":
            return httpx.Response(301, headers={"Location": str(request.url.copy_with(scheme="https"))})
        return as_guest(body)

    assert locate(link, browser_of(serve)) == ThreadAddress("phpbb", "https://forum.example/club/", "3", post_id)


def test_a_pasted_cookie_is_used_where_the_host_has_passed_a_robot_check():
    def serve(request):
        passed = request.headers.get("Cookie") == "clearance=1"
        return page(thread(1)) if passed else httpx.Response(403, headers={"cf-mitigated": "challenge"})

    credentials = Credentials("Ведущий", cookie="clearance=1")
    assert locate(f"{ROOT}viewtopic.php?t=3", browser_of(serve), credentials).topic == "3"
    assert "clearance" not in repr(credentials)


def real(name):
    return (SHARED / "pages" / "phpbb" / f"{name}.html").read_text(encoding="utf-8")


@needs_shared
@pytest.mark.parametrize(
    ("answer", "error", "wait"),
    [
        ("error-flood", Throttled, timedelta(seconds=15)),
        ("result-reply-new-posts-review", Throttled, timedelta()),
        ("error-topic-locked", Refused, None),
        ("error-board-disabled", Refused, None),
    ],
)
def test_real_refusals_of_a_reply(answer, error, wait):
    with pytest.raises(ForumError) as caught:
        scripted("phpbb", real("form-reply"), real(answer))[0].reply("3", "Итог")
    assert (type(caught.value), getattr(caught.value, "wait", None)) == (error, wait)


@needs_shared
def test_a_real_message_is_sent():
    board, seen = scripted("phpbb", real("form-pm-compose"), real("result-pm-sent"))
    assert board.send([Member("66", "marusya")], "Роль", "Маньяк") == "8"
    assert seen[1].content.count(b"address_list") == 1
    assert b"form_token=" in seen[1].content


def test_a_login_form_that_expired_blames_neither_the_thread_nor_the_password():
    expired = as_guest('<div class="error">Ошибка отправки формы.</div>' + LOGIN)
    board, _ = scripted("phpbb", as_guest(LOGIN), expired)
    with pytest.raises(Unreachable) as raised:
        board.log_in(HOST.username, HOST.password)
    assert raised.value.key == "phpbb.login_form_expired"
