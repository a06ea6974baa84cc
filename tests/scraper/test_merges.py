"""Posts that a board has merged, as pages show them from one read to the next."""

from datetime import UTC, datetime, timedelta

import pytest

from scraper.changes import PostEdited, PostSeen
from scraper.comparison import compare
from scraper.engines import read_saved
from scraper.forum import Habits
from tests.scraper.phpbb.samples import edit_line, page, post

WRITTEN = datetime(2026, 7, 20, 12, 0, 7, tzinfo=UTC)
FIVE_MINUTES = [
    "Отправлено спустя 4 минуты 60 секунд:",
    "Added after 5 minutes:",
    "Добавлено через 5 минут",
    "Добавлено спустя 5 минут:",
]


def after(minutes):
    return WRITTEN + timedelta(minutes=minutes)


def caption(words=FIVE_MINUTES[0]):
    return f'<br><br><span style="font-size:85%"><span style="color:green">{words}</span></span><br>'


def shown(text, *, moved=0, followed=False, **parts):
    """The extension prints the first part's time, and has the last part's in `datetime`."""
    first = post(1, text, **parts).replace(WRITTEN.isoformat(), after(moved).isoformat())
    return read_saved(page(first + followed * post(2).replace("T12:", "T18:")).encode())


def follow(*reads):
    """Returns what the last read reports. Each read is a minute after the writing and a page."""
    known = None
    for minute, found in reads:
        sighting, changes = compare(found.posts[0], found, known, Habits(), after(minute))
        known = sighting, after(minute)
    return changes


def brief(changes):
    return [(type(change), change.post.id, change.post.text) for change in changes]


@pytest.mark.parametrize("words", FIVE_MINUTES)
@pytest.mark.parametrize("moved", [0, 5])
def test_an_appended_part_is_a_new_post_at_the_time_that_its_caption_names(words, moved):
    [seen] = follow((1, shown("Раз")), (90, shown(f"Раз{caption(words)}Два", moved=moved)))
    assert brief([seen]) == [(PostSeen, "1+1", "Два")]
    assert (seen.merged, seen.post.stamp.at, seen.post.edit) == (True, after(5), None)


@pytest.mark.parametrize("moved", [0, 10])
def test_a_post_that_was_merged_before_we_saw_it_is_split_with_each_parts_time(moved):
    changes = follow((90, shown(f"Раз{caption()}<b>Два</b>{caption(FIVE_MINUTES[2])}Три", moved=moved)))
    assert brief(changes) == [(PostSeen, "1", "Раз"), (PostSeen, "1+1", "Два"), (PostSeen, "1+2", "Три")]
    assert [(each.merged, each.post.stamp.at) for each in changes] == [
        (False, after(0)),
        (True, after(5)),
        (True, after(10)),
    ]


def test_a_caption_that_we_do_not_know_is_told_by_the_moved_time():
    [seen] = follow((1, shown("Раз")), (9, shown(f"Раз{caption('Lisatud')}Два", moved=5)))
    assert (seen.post.id, seen.post.stamp.at) == ("1+1", after(5))


def test_a_line_added_with_no_caption_and_no_new_time_is_an_edit():
    assert brief(follow((1, shown("Раз")), (9, shown("Раз<br>Два")))) == [(PostEdited, "1", "Раз\nДва")]


def test_an_edit_and_a_merge_between_two_reads_are_both_seen():
    changes = follow((1, shown("Раз")), (9, shown(f"Ноль{caption()}Два", moved=5)))
    assert brief(changes) == [(PostEdited, "1", "Ноль"), (PostSeen, "1+1", "Два")]


def test_an_edit_belongs_to_its_part_and_an_unchanged_post_is_no_news():
    merged = (9, shown(f"Раз{caption()}Два", moved=5))
    assert follow(merged, (10, merged[1])) == []
    assert brief(follow(merged, (10, shown(f"Раз{caption()}Три", moved=5)))) == [(PostEdited, "1+1", "Три")]


def test_a_typed_caption_dates_nothing_back():
    forged = f"Раз{caption()}Два"
    assert follow((100, shown("Раз")), (101, shown(forged)))[0].post.stamp.at == after(100)
    assert follow((1, shown(forged)))[0].post.stamp.at == WRITTEN


def test_a_caption_typed_into_an_older_post_is_an_edit():
    edited = shown(f"Раз{caption()}Два", followed=True, below=edit_line("20 июл 2026, 22:00"))
    assert [type(change) for change in follow((400, shown("Раз", followed=True)), (421, edited))] == [PostEdited]


@pytest.mark.parametrize("text", ["<blockquote>Раз{}Два</blockquote>Три", "{}Раз", "Раз{}"])
def test_a_caption_in_a_quote_or_at_an_end_joins_nothing(text):
    assert shown(text.format(caption())).joints == {}


@pytest.mark.parametrize(
    ("words", "fingerprint"), [(FIVE_MINUTES[0], "5083b190daf5c1bc"), (FIVE_MINUTES[2], "a0e4c51066fac6c5")]
)
def test_a_merged_post_keeps_the_fingerprint_that_released_versions_stored(words, fingerprint):
    assert shown(f"Раз{caption(words)}Два").posts[0].fingerprint == fingerprint


def test_a_part_may_be_only_a_picture():
    picture = '<img src="https://pictures.invalid/cat.png">'
    assert brief(follow((1, shown(picture)), (9, shown(f"{picture}{caption()}Два")))) == [(PostSeen, "1+1", "Два")]
    assert brief(follow((1, shown("Раз")), (9, shown(f"Раз{caption()}{picture}")))) == [(PostSeen, "1+1", "")]


@pytest.mark.parametrize(
    "words",
    [
        "Добавлено через 2 минуты 10 секунд:",
        "--- Добавлено: 13 Сентябрь 2013 - 21:09 ---",
        "Сообщение автоматически объединено: Сегодня в 12:30",
        "Post automatically merged: Oct 4, 2025 at 5:51 PM",
    ],
)
def test_the_caption_between_merged_posts_is_left_out(words):
    assert shown(f'Раз<span style="color:gray"><i>{words}</i></span>Два').posts[0].text == "Раз\nДва"


@pytest.mark.parametrize("typed", ["Добавлено", "Добавлено 2 голоса против Васи"])
def test_a_players_own_words_are_not_taken_for_that_caption(typed):
    assert shown(f"<b>{typed}</b>").posts[0].text == typed
