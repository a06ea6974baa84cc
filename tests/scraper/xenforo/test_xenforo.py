from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import httpx
import pytest

from host.practice.records import StoredPost
from scraper.engines import read_saved
from scraper.errors import Unreadable, Unsupported
from scraper.forum import Picture
from scraper.model import Member
from tests.scraper.scripted import scripted
from tests.scraper.xenforo.standin import XenForo, article, layout, time
from tests.shared import SHARED, needs_shared

AT = datetime(2026, 7, 20, 12, 0, tzinfo=UTC)
POST = StoredPost(id="9", order=1, author=Member("5", "Вася"), text="Да", at=AT, topic="1")
PICTURE = Picture("draw.png", b"pixels")


def read(html, **viewer):
    [post] = read_saved(layout(html).encode(), **viewer).posts
    return post


@pytest.fixture
def site():
    return XenForo.with_game()


def test_merged_posts_are_parted_by_a_line_break_alone():
    joint = '<div class="doublePost"><blockquote>-- zusammengeführt --</blockquote></div>'
    assert [(span.text, span.within) for span in read(article(POST, 1, f"Раз{joint}Два")).spans] == [("Раз\nДва", None)]


def test_a_links_preview_that_loads_later_is_no_edit():
    preview = 'См. <div class="bbCodeBlock--unfurl" data-url="https://x.invalid/"><h3>{}</h3></div>'
    early, late = (read(article(POST, 1, preview.format(title))) for title in ("Loading…", "Заголовок"))
    assert (early.fingerprint, late.text) == (late.fingerprint, "См.\nhttps://x.invalid/")


def test_a_number_may_have_a_separator():
    assert read(article(POST, "1,204")).number == 1204


def test_a_first_post_in_another_tag_is_read_and_a_deleted_ones_stub_is_not():
    first = "<div" + article(POST, 1).removeprefix("<article").removesuffix("</article>") + "</div>"
    assert read(f'{first}<div id="js-post-10" class="message--deleted">Удалено</div>').id == "9"


def test_a_time_in_words_alone_needs_the_zone():
    worded = article(POST, 1).replace(time(AT), '<i data-lb-caption-desc="12 мая · 20 Июл 2026 в 15:00"></i>')
    assert read(worded, timezone=ZoneInfo("Europe/Moscow")).stamp.at == AT
    with pytest.raises(Unreadable, match="time zone"):
        read(worded)


def test_a_rater_gets_the_id_of_the_author_of_that_name(site):
    site.board.post("1", site.vasya, "Да")
    bar = '<div class="reactionsBar"><bdi>Вася</bdi> и <bdi>Гость</bdi></div>'
    site.rewrite = lambda html: html.replace("</header>", f"</header>{bar}")
    assert site.connect().read_page("1").posts[0].raters == (site.vasya, Member(None, "Гость"))


def test_a_picture_is_uploaded_under_the_forms_hash(site):
    site.connect().reply("1", "Жребий", PICTURE)
    assert b'name="upload"; filename="draw.png"' in site.upload
    assert site.submitted[-1]["attachment_hash"] == "key"


def test_nothing_is_posted_without_the_picture_that_was_refused(site):
    site.attach = lambda: httpx.Response(400, json={"status": "error", "errors": {"upload": "Слишком <b>велик</b>"}})
    with pytest.raises(Unsupported, match="Слишком велик"):
        site.connect().reply("1", "Жребий", PICTURE)
    assert len(site.board.posts("1")) == 1


def test_an_edit_keeps_the_title_and_the_prefix(site):
    site.connect().edit("1", "Новая шапка")
    assert site.submitted[-1].items() >= {"title": "Мафия", "prefix_id": "3", "message": "Новая шапка"}.items()


def test_recipients_may_not_invite_others(site):
    site.connect().send([site.vasya, site.sonya], "Мафия", "Вы заодно")
    assert site.submitted[-1]["recipients"] == "Вася, Соня"
    assert "open_invite" not in site.submitted[-1]


@needs_shared
def test_a_real_reply_form_is_sent_with_its_own_fields(site):
    real = (SHARED / "pages" / "xenforo" / "thread-reply-form.html").read_text(encoding="utf-8")
    real = real.replace("/threads/jede-nacht-verliert-pepe-soviel-dreck-aus-dem-fell", "/forum/threads/mafia")
    real = real.replace('logged-in="false"', 'logged-in="true"').replace("<head>", "<head><script>userId: 2</script>")
    site.thread, site.reply = lambda *_: site.html(real), lambda _: site.stored("posts/7/")
    forum = site.connect(None, cookie="member=2")
    with pytest.raises(Unsupported, match="captcha"):
        forum.reply("230143", "День")
    real = real.replace('name="no_captcha"', "")
    assert forum.reply("230143", "День") == "7"
    assert set(site.submitted[0]) == {"message", "last_date", "last_known_date", "load_extra"} | {
        "_xfToken",
        "_xfResponseType",
    }


@pytest.mark.parametrize(
    ("label", "folded"), [("js-nested-reply-label", True), ("js-nested-reply-label hidden", False)]
)
def test_a_page_tells_that_its_theme_has_folded_replies_away(label, folded):
    assert read_saved(layout(f'{article(POST, 1)}<div class="{label}">Show more</div>').encode()).folded == folded


def test_a_thread_is_not_followed_from_a_page_that_lacks_replies():
    html = layout(f'{article(POST, 1)}<div class="js-nested-reply-label">Show more</div>', POST.author)
    forum, _ = scripted("xenforo", html)
    with pytest.raises(Unreadable, match="behind a button"):
        forum.read_page("1")


def test_a_first_post_pinned_to_every_page_is_followed_only_on_the_first():
    bar = '<li class="pageNav-page pageNav-page--current"><a>2</a></li>'
    html = layout(bar + article(POST, 1) + article(replace(POST, id="30"), 21), POST.author)
    forum, _ = scripted("xenforo", html)
    assert [post.number for post in forum.read_page("1", 2).posts] == [21]


def test_a_posts_number_is_not_taken_for_its_author():
    html = article(POST, 1).replace("<a>#1</a>", '<span class="username">#1</span>')
    assert read(html).author == POST.author
