import json
from dataclasses import replace

import httpx

from tests.host.club import HOST, PASSWORD
from tests.scraper.mybb.samples import page, pager, post
from tests.scraper.mybb.test_stubs import stub


def examine(club, *flags, password=PASSWORD):
    result = club.run("doctor", club.url, "--user", HOST, "--password-stdin", "--json", *flags, typed=password)
    return result.code, {check["name"]: check["ok"] for check in json.loads(result.out)}


def test_it_opens_every_form_and_sends_only_the_login(club):
    club.post("Коля", "Привет")
    before = club.board.posts(club.topic)
    code, checks = examine(club)
    assert code == 0
    assert all(checks[name] for name in ("engine", "login", "thread", "dates", "reply", "header", "message", "inbox"))
    assert [request.url.params["mode"] for request in club.requests if request.method == "POST"] == ["login"]
    assert (club.board.posts(club.topic), club.board.messages) == (before, ())


def test_it_opens_a_message_and_reports_a_date_that_cannot_be_read(club):
    assert examine(club)[1]["opened"] is None
    club.board.send(club.board.find_member("Коля"), [club.board.find_member(HOST)], "Ход", "Лечу Петю", None)
    assert examine(club)[1]["opened"] is True
    club.board.quirks = replace(club.board.quirks, numeric_dates="%Y, день %j,")
    code, checks = examine(club)
    assert (code, checks["inbox"], checks["opened"]) == (1, True, False)


def test_a_guest_sees_no_forms_and_a_kept_account_does(club):
    assert "reply" not in [check["name"] for check in club.json("doctor", club.url)]
    club.init()
    assert "[ok] The reply form opens." in club.do("doctor", club.url, "--language", "en")


def test_a_wrong_password_is_tried_once(club):
    code, checks = examine(club, password="не тот")
    assert (code, checks["login"], sum(request.method == "POST" for request in club.requests)) == (1, False, 1)


def test_the_pages_of_a_failure_are_saved(club, tmp_path):
    club.board.lock(club.topic)
    code, checks = examine(club, "--save", tmp_path / "report")
    assert (code, checks["thread"], checks["reply"], checks["message"]) == (1, False, False, True)
    page = (tmp_path / "report" / "reply.html").read_text(encoding="utf-8")
    session = club.requests[-1].headers["Cookie"].partition("_sid=")[2].partition(";")[0]
    assert ("закрыта" in page, len(session) > 8, session in page) == (True, True, False)


def test_a_saved_page_keeps_the_line_ends_that_the_board_sent(club, tmp_path):
    sent = "<html>\r\n<body>\n<p>Это не форум.</p>\r\n</body></html>"
    club.transport = httpx.MockTransport(lambda _: httpx.Response(200, html=sent))
    club.run("doctor", club.url, "--save", tmp_path / "report")
    assert (tmp_path / "report" / "engine.html").read_bytes() == sent.encode()


def test_a_last_page_of_stubs_alone_is_passed_over(club):
    reply = '<a href="newreply.php?tid=4">Ответить</a>'
    first, last = page(pager(1, 2) + post(1) + reply), page(pager(2, 2) + stub(2) + reply)
    club.transport = httpx.MockTransport(
        lambda to: httpx.Response(200, html=first if to.url.params.get("page", "1") == "1" else last)
    )
    club.wait(days=1000)  # to after the sample's date
    checks = club.json("doctor", "http://forum.test/forum/showthread.php?tid=4", "--timezone", "UTC")
    assert [check["ok"] for check in checks if check["name"] == "thread"] == [True]


def test_a_page_that_names_no_zone_is_answered_with_the_flag_and_not_with_the_desk(club):
    reply = '<a href="newreply.php?tid=4">Ответить</a>'
    club.transport = httpx.MockTransport(lambda _: httpx.Response(200, html=page(post(1) + reply)))
    url = "http://forum.test/forum/showthread.php?tid=4"
    assert "--timezone" in club.refused("count", url)
    assert "--timezone" in club.run("doctor", url).out
