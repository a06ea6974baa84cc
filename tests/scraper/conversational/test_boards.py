"""What the contract does not ask: guards, lost answers, and the traps of conversations."""

import httpx
import pytest

from scraper.browser import Browser
from scraper.engines import ThreadAddress, locate
from scraper.errors import LoginFailed, Refused, Uncertain, Unreadable, Unsupported
from tests.scraper.conversational.standin import ROOT
from tests.scraper.invision.standin import Invision
from tests.scraper.ipb3.standin import IPBoard
from tests.scraper.xenforo.standin import XenForo

CAPTCHA = '<div class="g-recaptcha" data-sitekey="key"></div></form>'


@pytest.fixture(params=[Invision, IPBoard, XenForo])
def site(request):
    return request.param.with_game()


@pytest.fixture
def forum(site):
    forum = site.connect()
    forum.me()
    site.submitted.clear()
    return forum


def chatter(site, count):
    authors = (site.vasya, site.sonya)
    return [site.board.post("1", authors[turn % 2], f"Пост {turn}", patient=True) for turn in range(count)]


def write_to_host(site, text, *others, answering=None):
    return site.board.send(site.vasya, [site.host, *others], "Ход", text, answering, patient=True)


def test_a_link_to_a_post_gives_the_boards_folder_and_the_topic(site):
    ending = {"invision": "?do=findComment&comment=1", "ipb3": "&view=findpost&p=1", "xenforo": "post-1"}[site.engine]
    found = locate(site.thread_link + ending, Browser(site.board.clock, transport=site.transport))
    assert found == ThreadAddress(site.engine, ROOT, "1", "1")


def test_a_wrong_password_is_tried_once(site):
    forum = site.connect("не тот")
    for _ in range(2):
        with pytest.raises(LoginFailed, match="Wrong password"):
            forum.read_page("1")
    assert len(site.submitted) == 1


def test_a_pasted_cookie_needs_no_form(site):
    assert site.connect(None, cookie=f"member={site.host.id}").me() == site.host
    assert site.submitted == []


@pytest.mark.parametrize(("old", "new", "key"), [("</form>", CAPTCHA, "captcha"), ("<form", "<div", "no_login_form")])
def test_a_guarded_login_is_not_tried(site, old, new, key):
    site.rewrite = lambda html: html.replace(old, new)
    with pytest.raises(LoginFailed) as failure:
        site.connect().me()
    assert (failure.value.key.partition(".")[2], site.submitted) == (key, [])


@pytest.mark.parametrize("onward", ["login/two-step", "?_mfaLogin=1"])
def test_a_second_factor_asks_for_the_cookie(site, onward):
    site.answer_to_form = site.redirect(onward)
    with pytest.raises(LoginFailed, match="second factor"):
        site.connect().me()


def test_an_idle_poll_is_one_request_for_the_thread_and_one_for_the_inbox(site, forum):
    chatter(site, 7)
    for turn in range(6):
        write_to_host(site, f"Ход {turn}")
    before = forum.read_page("1"), forum.inbox()
    site.visited.clear()
    assert (forum.read_page("1"), forum.inbox()) == before
    assert (before[0].number, len(before[1].envelopes), len(site.visited)) == (3, 6, 2)


def test_the_last_page_is_found_after_deletions_have_removed_it(site, forum):
    *_, kept, deleted = chatter(site, 3)
    assert forum.read_page("1").number == 2
    site.board.delete(deleted)
    assert forum.read_page("1").posts[-1].id == kept
    assert forum.find_post("1", deleted) is None


def test_a_board_that_shows_another_page_is_an_error(site, forum):
    chatter(site, 7)
    shown = site.window
    site.window = lambda items, _number: shown(items, 1)
    with pytest.raises(Unreadable, match="in place of page 2"):
        forum.read_page("1", 2)


def test_a_post_whose_own_link_fails_is_not_called_deleted(site, forum):
    first, *_ = chatter(site, 7)
    site.find = lambda *_: site.refusal("Not found")
    assert forum.find_post("1", first).text == "Пост 0"


@pytest.mark.parametrize(("old", "new"), [("</form>", CAPTCHA), ("<textarea", "<div")])
def test_a_guarded_or_changed_form_is_not_sent(site, forum, old, new):
    site.rewrite = lambda html: html.replace(old, new)
    with pytest.raises(Unsupported):
        forum.reply("1", "День")
    with pytest.raises(Unsupported):
        forum.send([site.vasya], "Роль", "Шериф")
    assert site.submitted == []


@pytest.mark.parametrize(
    "answer",
    [
        lambda site: site.page("Спасибо"),  # with the notice that stands on every page
        lambda site: site.redirect("login/"),
        lambda _: httpx.Response(502),
        lambda _: httpx.Response(200, text="<html>Хостинг</html>"),
    ],
)
def test_an_unclear_answer_is_uncertain_and_nothing_is_sent_again(site, forum, answer):
    site.answer_to_form = answer(site)
    with pytest.raises(Uncertain):
        forum.reply("1", "День")
    assert len(site.submitted) == 1


def test_a_message_follows_the_member_and_not_his_old_name(site, forum):
    renamed = site.board.rename(site.vasya, "Василий")
    site.board.rename(site.sonya, "Вася")
    forum.send([site.vasya], "Роль", "Шериф")
    assert site.board.messages[-1].to == (renamed,)


def test_one_who_was_invited_later_does_not_see_the_answer(site, forum):
    exchange = write_to_host(site, "Проверяю Лиса")
    [asked] = forum.open(forum.inbox().envelopes[0])
    write_to_host(site, "Зову Соню", site.sonya, answering=exchange)
    forum.send([site.vasya], "Итог", "Мирный", asked)
    answer = site.board.messages[-1]
    assert (answer.to, answer.exchange) == ((site.vasya,), answer.id)


def test_a_long_conversation_is_read_whole_and_names_the_player_though_we_wrote_last(site, forum):
    exchange = write_to_host(site, "0")
    for turn in range(1, 7):
        write_to_host(site, str(turn), answering=exchange)
    site.board.send(site.host, [site.vasya], "Ход", "7", exchange)
    [envelope] = forum.inbox().envelopes
    assert envelope.people == (site.vasya,)
    assert [message.text for message in forum.open(envelope)] == list("01234567")


def test_a_list_that_cannot_be_read_is_no_empty_inbox(site, forum):
    assert forum.inbox().envelopes == ()
    site.folder = lambda _: site.page("Идут работы")
    with pytest.raises(Unreadable):
        forum.inbox()


def test_a_guest_is_told_to_log_in_before_a_reply(site):
    guest = site.connect()
    guest.credentials = None
    with pytest.raises(Refused, match="Guests may not") as refusal:
        guest.reply("1", "День")
    assert not isinstance(refusal.value, Unsupported)
