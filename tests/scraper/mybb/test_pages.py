import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from scraper.engines import read_saved
from scraper.errors import Unreadable
from scraper.model import Member
from tests.scraper.mybb.samples import LOGIN, letter, notice, page, pager, post, profile
from tests.scraper.scripted import NOW, ROOT

MOSCOW = ZoneInfo("Europe/Moscow")


def read(html, timezone=MOSCOW, now=NOW):
    return read_saved(html.encode(), timezone=timezone, now=now)


def moscow(month, day, hour, minute):
    return datetime(2027, month, day, hour, minute, tzinfo=MOSCOW)


def test_a_thread_page_tells_its_place_and_its_posts():
    crumbs = pager(1, 9, "pagination_breadcrumb")
    found = read(page(crumbs + pager(2, 4) + post(11) + post(12, author="Гость") + '<a class="closed_button"></a>'))
    assert (found.engine, found.number, found.last, found.title, found.locked) == ("mybb", 2, 4, "Мафия", True)
    assert [(each.number, each.author) for each in found.posts] == [
        (11, Member("5", "Вася")),
        (12, Member(None, "Гость")),
    ]
    assert found.posts[0].url == f"{ROOT}showthread.php?pid=11#pid11"


@pytest.mark.parametrize(
    ("date", "clock"),
    [
        ("03-04-2027, 08:05 PM", "03-20-2027, 12:30 PM"),
        ("04.03.27, 20:05", "20.03.27, 12:30"),
        ("Thursday, March 4th, 2027, 08:05 pm", "Saturday, March 20th, 2027, 12:30 pm"),
        ("4th March, 2027, 20:05", "20th March, 2027, 12:30"),
        ("2027-03-04, 20:05", "2027-03-20, 12:30"),
    ],
)
@pytest.mark.parametrize("told", [(MOSCOW, NOW), (MOSCOW, None), (None, NOW)])
def test_every_format_gives_the_same_moment(date, clock, told):
    assert read(page(post(1, date=date), clock=clock), *told).posts[0].stamp.at == moscow(3, 4, 20, 5)


@pytest.mark.parametrize(("today", "month", "day"), [("03-05-2027", 3, 2), ("05-03-2027", 2, 3)])
def test_the_pages_clock_tells_whether_the_day_comes_first(today, month, day):
    html = page(post(1, date="03-02-2027, 20:05"), clock=f"{today}, 12:30")
    assert read(html, now=moscow(3, 5, 12, 30)).posts[0].stamp.at == moscow(month, day, 20, 5)


def test_a_date_that_reads_two_ways_is_an_error_until_yesterday_settles_it():
    old, now = post(1, date="03-01-2027, 20:05"), moscow(3, 3, 12, 30)
    with pytest.raises(Unreadable, match="two ways"):
        read(page(old, clock="03-03-2027, 12:30"), now=now)
    yesterday = post(2, date='<span title="03-02-2027">Вчера</span>, 10:00')
    found = read(page(old + yesterday, clock="03-03-2027, 12:30"), now=None)
    assert [each.stamp.at for each in found.posts] == [moscow(3, 1, 20, 5), moscow(3, 2, 10, 0)]


def test_winter_posts_are_shown_with_the_summers_offset():
    html = page(post(1, date="03-20-2027, 14:00"), clock="03-30-2027, 12:30")
    assert read(html, ZoneInfo("Europe/Berlin"), None).posts[0].stamp.at == datetime(2027, 3, 20, 12, tzinfo=UTC)


def test_an_edit_line_is_apart_from_the_date_the_name_and_the_reason():
    [found] = read(page(post(1, edit='<span title="03-20-2027, 12:10 PM">20 минут назад</span>'))).posts
    assert (found.stamp.at, found.edit.stamp.at) == (moscow(3, 14, 20, 5), moscow(3, 20, 12, 10))
    assert found.edit.by == "Кот 10:15"


def test_a_pack_that_drops_the_day_gives_bounds_and_no_guess():
    alone = read(page(post(1, date=", 00:10"))).posts[0].stamp
    assert (alone.earliest, alone.latest) == (moscow(3, 19, 0, 10), moscow(3, 20, 0, 10) + timedelta(seconds=59))
    found = read(page(post(1, date=", 22:05") + post(2, date=", 00:10")))
    assert [each.stamp.at for each in found.posts] == [moscow(3, 19, 22, 5), moscow(3, 20, 0, 10)]


@pytest.mark.parametrize("date", [", 22:05", " 22:05", " в 22:05", " - 10:05 PM"])
def test_the_day_may_be_dropped_whatever_the_board_puts_before_the_time(date):
    [found] = read(page(post(1, date=date, edit=date))).posts
    assert found.stamp.at == found.edit.stamp.at == moscow(3, 19, 22, 5)


@pytest.mark.parametrize(("timezone", "now"), [(None, None), (None, NOW), (MOSCOW, None)])
def test_a_dropped_day_that_cannot_be_told_is_explained(timezone, now):
    with pytest.raises(Unreadable, match="shows the time 22:05 without its day"):
        read(page(post(1, date=", 22:05"), clock=""), timezone, now)


def test_deleted_posts_keep_their_places():
    stub = '<div class="post deleted_post_hidden" id="post_2">Удалено</div>'
    found = read(page(post(1) + stub + post(3, kind="deleted_post") + post(4)))
    assert ([each.number for each in found.posts], found.hidden) == ([1, 3, 4], ("3",))


def test_what_the_board_adds_is_not_in_the_fingerprint():
    def shown(date, downloads):
        quote = f"<blockquote><cite><span>({date})</span>Петя:</cite>Я мирный</blockquote>"
        file = f'<a href="attachment.php?aid=1">ход.txt</a> (Размер: 1 KB / Загрузок: {downloads})'
        return read(page(post(1, f'{quote}{file} <img class="smilie" alt="Wink" title="Wink">'))).posts[0]

    assert shown("5 минут назад", 1).fingerprint == shown("Вчера, 10:00", 2).fingerprint
    assert shown("5 минут назад", 1).text == "ход.txt ;)"


def test_a_merged_post_goes_on_after_a_line_break():
    assert read(page(post(1, 'Думаю<br>\n<hr class="mycode_hr">\nРешил'))).posts[0].text == "Думаю\nРешил"


def test_the_likes_of_a_plugin_are_read():
    likes = f'<span id="tyl_data_1">{profile(8, "Зоя")}, <a href="user-9.html">Глеб</a></span>'
    assert read(page(post(1, below=likes))).posts[0].raters == (Member("8", "Зоя"), Member("9", "Глеб"))


def test_another_theme_saved_in_windows_1251_without_scripts_reads_the_same():
    html = page(post(1, edit="03-15-2027, 10:00 AM"))
    themed = re.sub("<script>.*</script>", '<meta charset="windows-1251">', html)
    themed = re.sub("author_information|largetext|post_date", "x", themed)
    [found], [usual] = read_saved(themed.encode("cp1251"), timezone=MOSCOW).posts, read(html).posts
    assert (found.author, found.stamp, found.edit, found.text) == (usual.author, usual.stamp, usual.edit, usual.text)


@pytest.mark.parametrize("pid", ["0", ""])
def test_a_message_takes_its_id_from_its_own_buttons(pid):
    [message] = read(letter(14, pid=pid)).posts
    assert (message.id, message.subject, message.recipients) == ("14", "Ночь", (Member("2", "Ведущий"),))
    assert message.exchange == read(letter(15, subject="Re: Ночь")).posts[0].exchange


@pytest.mark.parametrize(
    ("html", "key"),
    [
        (page(post(1) + '<a href="showthread.php?mode=linear&amp;tid=1">Линейно</a>'), "mybb.threaded"),
        (page(post(1).replace("pid_1", "text")), "forum.element_missing"),
        (page(LOGIN), "forum.login_form"),
        (notice("Темы нет"), "forum.board_says"),
        (page("Разделы"), "forum.no_posts"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_page_without_the_whole_thread_says_what_it_is(html, key):
    with pytest.raises(Unreadable) as error:
        read(html)
    assert error.value.key == key
