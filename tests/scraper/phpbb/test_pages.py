import quopri
import subprocess
import sys
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from scraper.document import Document
from scraper.engines import read_saved
from scraper.errors import Unreadable
from scraper.model import Member, Stamp
from scraper.phpbb.messages import read_folder
from tests.scraper.phpbb.samples import LOGIN, edit_line, notice, page, post, thread
from tests.shared import SHARED, needs_shared

WINTER = datetime(2026, 12, 25, tzinfo=UTC)
REAL = SHARED / "pages" / "phpbb"


def read(body, *, timezone=None, now=None, **parts):
    return read_saved(page(body, **parts).encode(), timezone=timezone, now=now)


def test_a_page_of_a_thread():
    found = read(thread(23, 20), head='<link rel="canonical" href="https://forum.example/f/viewtopic.php?t=3">')
    assert (found.engine, found.number, found.last, found.title, found.locked) == ("phpbb", 3, 3, "Мафия", False)
    assert [each.number for each in found.posts] == [21, 22, 23]
    first = found.posts[0]
    assert (first.author, first.url) == (Member("5", "Вася"), "https://forum.example/f/viewtopic.php?p=21#p21")
    assert first.stamp == Stamp.exact(datetime(2026, 7, 20, 12, 0, 7, tzinfo=UTC))


@pytest.mark.parametrize(
    ("zone", "told", "hour"),
    [
        ('<span title="Европа/Москва">UTC+03:00</span>', None, 13),
        ('<span title="Европа/Берлин">UTC+01:00</span>', None, 14),
        ('<span title="America/New York">UTC-05:00</span>', None, 20),
        ('<span title="UTC">UTC</span>', "Europe/Moscow", 16),
        ('<span title="Europa/Wien">UTC+01:00</span>', "Europe/Vienna", 14),
        ("", "Europe/Moscow", 13),
    ],
)
def test_a_summer_edit_read_in_winter_is_in_the_zone_of_the_page(zone, told, hour):
    body = post(1, below=edit_line("20 июл 2026, 16:05"))
    edit = read(body, zone=zone, timezone=told and ZoneInfo(told), now=WINTER).posts[0].edit
    assert (edit.stamp.at, edit.by, edit.count) == (datetime(2026, 7, 20, hour, 5, tzinfo=UTC), "12 мая 2020", 2)


def test_the_date_of_a_post_tells_the_order_of_numbers_in_its_edit_line():
    found = read(post(1, date="20.07.2026 15:00", below=edit_line("01.08.2026 10:00")))
    assert found.posts[0].edit.stamp.at == datetime(2026, 8, 1, 7, tzinfo=UTC)


def test_a_bump_is_no_edit():
    assert read(post(1, below='<div class="notice">Поднято Вася 20 июл 2026, 16:05.</div>')).posts[0].edit is None


def test_what_the_board_adds_leaves_the_fingerprint_alone():
    def seen(caption, views):
        quote = f"<blockquote><div><cite>{caption}</cite>да</div></blockquote>"
        code = f'<div class="codebox"><p>{caption}</p><pre><code>x</code></pre></div>'
        picture = f'<div class="inline-attachment"><dl><dt><img src="f.php"></dt><dd>{views} views</dd></dl></div>'
        return read(post(1, quote + code + picture, below=f'<div class="signature">{views}</div>')).posts[0]

    assert seen("Вчера", 1).fingerprint == seen("Today", 2).fingerprint


def test_a_monstrous_post_does_not_hide_the_rest():
    found = read(post(1, "<div>" * 3000 + "</div>" * 3000) + post(2))
    assert (found.oversized, [each.text for each in found.posts]) == (("1",), ["", "Привет"])


def test_a_page_saved_by_a_browser_in_another_charset():
    html = "<!-- saved from url=(0040)https://forum.example/viewtopic.php?t=3 -->\r\n" + page(
        post(1), head='<meta http-equiv="Content-Type" content="text/html; charset=windows-1251">'
    )
    (found,) = read_saved(html.encode("cp1251")).posts
    assert (found.text, found.url) == ("Привет", "https://forum.example/viewtopic.php?p=1#p1")


def test_a_page_saved_as_a_single_file():
    head = b'From: <Saved by Blink>\r\nContent-Type: multipart/related; boundary="cut"\r\n\r\n'
    part = b"--cut\r\nContent-Type: text/%s\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n%s\r\n"
    archive = head + part % (b"html", quopri.encodestring(page(thread(2)).encode())) + part % (b"css", b"p {}")
    assert read_saved(archive + b"--cut--") == read(thread(2))
    with pytest.raises(Unreadable, match="cut off"):
        read_saved(archive[:-300])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_changes_nothing(encoding):
    assert read_saved(page(thread(2)).encode(encoding)) == read(thread(2))


@pytest.mark.parametrize(
    ("html", "key"),
    [
        (b" \n", "empty_file"),
        (b"\x89PNG\x00\x01", "unknown_engine"),
        (b"<html><body>Hello</body></html>", "unknown_engine"),
        (page(LOGIN).encode(), "login_form"),
        (page(notice("Темы нет.")).encode(), "board_says"),
        (page("").encode(), "no_posts"),
        (page(thread(5)).encode()[:-300], "saved_cut_off"),
        (page(thread(20), head='<meta charset="utf-8">').encode("cp1251"), "wrong_encoding"),
        (page(post(1).replace("content", "text")).encode(), "element_missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_thread_is_named(html, key):
    with pytest.raises(Unreadable) as caught:
        read_saved(html)
    assert caught.value.key == f"forum.{key}"


def test_reading_a_saved_page_imports_no_http_client():
    code = "import sys, scraper.engines as e; e.read_saved(sys.stdin.buffer.read()); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], input=page(post(1)).encode(), capture_output=True, check=True)
    assert not {b"httpx", b"bs4"} & set(done.stdout.split())


@needs_shared
def test_real_forms_errors_and_lists_are_no_threads():
    others = [file for file in REAL.glob("*.html") if not file.with_suffix(".json").exists()]
    assert others
    for file in others:
        with pytest.raises(Unreadable):
            read_saved(file.read_bytes())


@needs_shared
def test_real_posts_have_one_fingerprint_for_every_viewer():
    def prints(name):
        return {each.id: each.fingerprint for each in read_saved((REAL / f"thread-{name}.html").read_bytes()).posts}

    assert prints("ru-p2") == prints("en-p2")
    assert prints("ru-p3") == prints("ru-guest-p3")


@needs_shared
def test_real_messages_and_folders():
    (message,) = read_saved((REAL / "pm-reply-all-ru.html").read_bytes()).posts
    assert (message.id, message.exchange, [each.id for each in message.recipients]) == ("12", "10", ["58", "62"])
    inbox = read_folder(Document.decode((REAL / "list-pm-inbox.html").read_bytes()))
    assert (len(inbox.envelopes), inbox.fullness, inbox.release) == (6, 0.12, None)
    assert "release=1" in read_folder(Document.decode((REAL / "list-pm-inbox-full.html").read_bytes())).release
