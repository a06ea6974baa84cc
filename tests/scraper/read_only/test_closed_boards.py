"""Boards that show a guest no thread, or no links to profiles. The host pastes his browser's cookie."""

import json
import re
from contextlib import closing

import httpx
import pytest

from config.clock import ManualClock
from config.phrases import Problem
from host.service import accounts
from host.service.workspace import Workspace
from scraper.engines import Credentials
from scraper.errors import LoginFailed, Refused
from scraper.model import Member
from tests.scraper.read_only.samples import LINKS, NOW, asked_for, discourse, hosted, vbulletin, xenforo1

ROOT = "http://forum.invalid/"
HOST, PLAYER = Member("2", "Host"), Member("7", "Лена")
PASTED = Credentials("", cookie="Cookie: theme=dark; session=secret", user_agent="Firefox")
MENUS = {
    vbulletin: '<li class="welcomelink"><a href="member.php?u=2">Host</a></li><a href="login.php?do=logout"></a>',
    xenforo1: '<script>XenForo = {visitor: { user_id: 2 }}</script><strong class="accountUsername">Host</strong>',
    hosted: '<li id="navprofile"><a href="/profile.php?id=2"></a></li><li id="navlogout"></li>'
    '<div id="pun-status"><strong>Host</strong></div>',
    discourse: "",
}
REFUSALS = {
    vbulletin: (
        200,
        '<html id="vbulletin_html"><body><div class="standard_error"><input name="vb_login_username"></div></html>',
    ),
    xenforo1: (403, '<html id="XenForo"><body><form id="pageLogin"></form></body></html>'),
    hosted: (
        200,
        '<html><body><div id="pun"><div class="punbb"><div id="pun-main"><div class="info">'
        '<div class="container">No access.</div></div></div></div></div></body></html>',
    ),
    discourse: (404, '<html><head><meta name="generator" content="Discourse 3"></head><body></body></html>'),
}


class Site:
    """Like a real board, it ties the login to the browser that made it."""

    def __init__(self, page):
        self.page, self.session, self.shows_guests_names = page, "secret", False

    def answer(self, request):
        assert request.method == "GET"
        knows_us = f"session={self.session}" in request.headers.get("Cookie", "")
        if knows_us and request.headers["User-Agent"] == PASTED.user_agent:
            status, body = 200, self.for_the_host(request)
        else:
            status, body = self.for_a_guest(request)
        return httpx.Response(status, stream=httpx.ByteStream(body))

    def for_the_host(self, request):
        if request.url.path == "/session/current.json":
            return json.dumps({"current_user": {"id": 2, "username": "Host"}}).encode()
        return self.page(asked_for(request)).replace(b"<body>", f"<body>{MENUS[self.page]}".encode())

    def for_a_guest(self, request):
        if self.shows_guests_names:
            return 200, re.sub(rb'href="(\?u=7|members/lena.7/)"|data-user-id="7"', b"", self.page(asked_for(request)))
        if request.url.path.endswith(".json"):
            return 404, b'{"errors": ["Not found."], "error_type": "not_found"}'
        status, html = REFUSALS[self.page]
        return status, html.encode()


@pytest.fixture(params=LINKS)
def site(request):
    return Site(request.param)


@pytest.fixture
def workspace(site, tmp_path):
    with closing(Workspace(tmp_path, ManualClock(NOW), transport=httpx.MockTransport(site.answer))) as opened:
        yield opened


def link(workspace, site, credentials=PASTED):
    return accounts.link(workspace, ROOT + LINKS[site.page], credentials)


def test_a_session_id_in_a_pasted_address_is_not_kept(site, workspace):
    url = ROOT + LINKS[site.page]
    pasted = f"{url}{'&' if '?' in url else '?'}s={'5e55' * 8}"
    assert accounts.link(workspace, pasted, PASTED).url == accounts.offline(workspace, pasted, "Host").url == url


def test_a_pasted_cookie_opens_a_closed_thread_until_the_board_forgets_it(site, workspace):
    with pytest.raises(Refused):
        link(workspace, site, Credentials("Host"))

    linked = link(workspace, site)
    assert (linked.host, linked.topic, linked.logged_in) == (HOST, "5", True)
    with accounts.connected(workspace, linked.account) as forum:
        assert [(post.id, post.author) for post in accounts.posts(forum, "5")] == [("20", PLAYER), ("10", PLAYER)]
        assert not forum.is_public("5")
        site.session = "another"
        with pytest.raises(LoginFailed, match="cookie does not work"):
            forum.read_page("5")


@pytest.mark.parametrize("site", [vbulletin, xenforo1, hosted], indirect=True)
def test_a_guest_who_sees_no_profile_links_is_told_to_log_in(site, workspace):
    site.shows_guests_names = True
    with pytest.raises(Problem) as caught:
        link(workspace, site, Credentials("Лена"))
    assert caught.value.key == "engines.no_profile_links"
    assert link(workspace, site).host == HOST


@pytest.mark.parametrize("site", [vbulletin, xenforo1, hosted], indirect=True)
def test_after_a_failed_login_no_post_is_read_without_its_authors_id(site, workspace):
    account = link(workspace, site).account
    site.session, site.shows_guests_names = "another", True
    for message in ("cookie does not work", "stopped logging in"):
        with pytest.raises(LoginFailed, match=message), accounts.connected(workspace, account) as forum:
            forum.read_page("5")
