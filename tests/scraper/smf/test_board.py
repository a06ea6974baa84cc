from datetime import timedelta

import httpx
import pytest

from scraper.engines import ThreadAddress, connect, locate
from scraper.errors import LoginFailed, Refused, Throttled, Uncertain, Unsupported
from scraper.forum import Picture
from scraper.model import Envelope, Member
from tests.scraper.scripted import ROOT, browser_of, redirect, scripted, sent
from tests.scraper.smf.samples import LOGIN, editor, fatal, mailbox, page, pager, post, profile, topic

VASYA, ZOYA = Member("5", "Вася"), Member("8", "Зоя")
POSTED, SENT = redirect("index.php?topic=4.new#new"), redirect("index.php?action=pm;f=inbox;done=sent")
GUEST, LOGIN_PAGE = topic(post(1), member=0), page(LOGIN, member=0)


@pytest.mark.parametrize("size", [5, 15, 25])
@pytest.mark.parametrize("total", [3, 15, 30, 41])
@pytest.mark.parametrize("number", [1, 2, 9, None])
def test_a_page_is_whole_whatever_its_size(size, total, number):
    last = -(-total // size)

    def serve(request):
        """As the board does, it gives an empty page past a full last one."""
        asked = request.url.params["topic"].removeprefix("4.")
        start = (total - 1 if asked.startswith("msg") else min(int(asked), total)) // size * size
        posts = map(post, range(start + 1, min(start + size, total) + 1))
        return page(pager(start // size + 1, last, size) + "".join(posts))

    browser = browser_of(serve)
    found = connect("smf", ROOT, browser).read_page("4", number)
    start = (min(number or last, last) - 1) * size
    assert [each.number for each in found.posts] == list(range(start + 1, min(start + size, total) + 1))
    assert found.last == last
    assert number or browser.requests == 1


@pytest.mark.parametrize(
    ("link", "post_id"),
    [
        ("index.php/topic,4.msg31.html", "31"),
        ("index.php?msg=31", "31"),
        ("index.php?topic=4.15", None),
        ("a/b/", None),
    ],
)
def test_any_link_leads_to_its_topic(link, post_id):
    assert locate(ROOT + link, browser_of(lambda _: topic(post(31)))) == ThreadAddress("smf", ROOT, "4", post_id)


def test_likers_are_asked_for_only_when_their_count_changes():
    def liked(count):
        return topic(post(1, below=f'<li class="like_count"><a href="?action=likes;like=1;key=abc">{count}</a></li>'))

    def likers(*people):
        links = "".join(profile(person.id, person.name) for person in people)
        return f'<html><ul id="likes"><li class="like_profile">{links}</li></ul></html>'

    forum, _ = scripted("smf", liked(1), likers(ZOYA), liked(1), liked(2), likers(ZOYA, VASYA))
    assert [forum.read_page("4").posts[0].raters for _ in range(3)] == [(ZOYA,), (ZOYA,), (ZOYA, VASYA)]


def test_a_login_waits_out_the_interval_between_two():
    too_soon = fatal("login_WaitTime_broken", "Подождите 2 секунды.", member=0)
    answers = GUEST, LOGIN_PAGE, too_soon, LOGIN_PAGE, redirect("index.php"), page(""), topic(post(1))
    assert scripted("smf", *answers)[0].read_page("4").posts


@pytest.mark.parametrize(
    ("answers", "key"),
    [
        ([page(f'<div class="errorbox">Неверный пароль</div>{LOGIN}', member=0)], "forum.login_refused"),
        ([redirect("index.php?action=logintfa"), page("Код", member=0)], "forum.second_factor"),
    ],
)
def test_a_failed_login_says_why(answers, key):
    with pytest.raises(LoginFailed) as error:
        scripted("smf", GUEST, LOGIN_PAGE, *answers)[0].read_page("4")
    assert error.value.key == key


def test_a_reply_is_not_held_back_by_newer_ones_and_a_broken_tag_stays_text():
    forum, seen = scripted("smf", editor('<input name="last_msg" value="7">'), POSTED)
    forum.reply("4", "[\u200bb]Ва\u00adся")
    assert "last_msg" not in sent(seen[1])
    assert sent(seen[1])["message"] == "[\u2060b]Вася"


@pytest.mark.parametrize(
    ("answers", "wait"),
    [
        ([editor(), fatal("pm_WaitTime_broken", "Менее 15 секунд назад.")], timedelta(seconds=16)),
        ([fatal("pm_too_many_per_hour", "Лимит: 20 в час.")], timedelta(minutes=10)),
    ],
)
def test_a_limit_is_a_wait(answers, wait):
    with pytest.raises(Throttled) as error:
        scripted("smf", *answers)[0].send([VASYA], "Ночь", "Принято")
    assert error.value.wait == wait


@pytest.mark.parametrize(
    ("answers", "failure"),
    [
        ([editor('<input name="pm_vv[code]">')], Unsupported),
        ([editor(), editor(above='<span class="error">Много получателей</span>')], Refused),
        ([editor(), editor(above='<span class="error">Вася: да</span><span class="error">Зоя: нет</span>')], Uncertain),
        ([editor(), editor()], Uncertain),
        ([editor(), redirect("index.php")], Uncertain),
    ],
)
def test_only_a_plain_refusal_promises_that_nobody_got_the_message(answers, failure):
    with pytest.raises(failure) as error:
        scripted("smf", *answers)[0].send([VASYA, ZOYA], "Ночь", "Принято")
    assert type(error.value) is failure


def test_an_answer_goes_to_the_given_ids_alone():
    forum, seen = scripted("smf", mailbox(9), editor('<input name="recipient_to[]" value="8">'), SENT)
    [asked] = forum.open(Envelope("9", (VASYA,), "Ночь"))
    forum.send([VASYA], "Ответ", "Принято", asked)
    values = sent(seen[2])
    assert (seen[1].url.params["pmsg"], values["u"], values["subject"]) == ("9", "5", "Re: Ночь")
    assert "recipient_to[]" not in values


def test_a_picture_is_uploaded_first_and_a_refused_one_posts_nothing():
    def upload(**file):
        return httpx.Response(200, json={"generalErrors": False, "files": [file]})

    answers = editor(), upload(errors=[], attachID=6), POSTED, editor(), upload(errors=["Файл <b>велик</b>"])
    forum, seen = scripted("smf", *answers)
    forum.reply("4", "Жребий", Picture("draw.png", b"png"))
    assert sent(seen[2])["message"] == "Жребий\n[attach id=6]draw.png[/attach]"
    with pytest.raises(Unsupported, match="велик"):
        forum.reply("4", "Жребий", Picture("draw.png", b"png"))


def test_the_inbox_lists_subjects_without_their_badges_and_a_deleted_message_opens_as_nothing():
    forum, _ = scripted("smf", mailbox(9), fatal("no_access"), fatal("no_access"))
    [envelope] = forum.inbox().envelopes
    assert envelope == Envelope("9", (VASYA,), "Ночь")
    assert forum.open(envelope) == ()


def test_a_member_is_found_by_the_whole_name_with_its_entities():
    items = '<item id="3"><![CDATA[Д&#39;Арт 2]]></item><item id="4"><![CDATA[Д&#39;Арт]]></item>'
    forum, _ = scripted("smf", page(""), httpx.Response(200, text=f"<smf>{items}</smf>"))
    assert forum.find_member("д'арт") == Member("4", "Д'Арт")


def test_our_bbcode_loses_its_spoilers_and_keeps_its_sizes():
    ours = '[size=150]День[/size]\n[spoiler=Роли]Дон[/spoiler]и[spoiler]Док[/spoiler][quote="Лис"]Я[/quote]'
    assert scripted("smf")[0].to_source(ours) == '[size=1.5em]День[/size]\nДон\nи\nДок\n[quote="Лис"]Я[/quote]\n'


def test_a_list_gets_the_boards_own_tags():
    assert scripted("smf")[0].to_source("[list=1][*]Вася[/list]") == "[list type=decimal][li]Вася[/li][/list]"
