import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scraper.bbcode import to_html, to_spans
from scraper.document import Document
from scraper.limits import Oversized
from scraper.model import Span, own_words

VOTE = Span("Коля", bold=True, colour="#008000")


@pytest.mark.parametrize(
    "text",
    [
        "[B][COLOR=GREEN]Коля[/COLOR][/B]",
        '[color="#008000"][b]Коля[/b][/color]',
        "[color=rgb(0, 128, 0)][b]Коля",
        "[b][color=green]Коля[/b][/color]",
        "[font=Georgia][size=4][b][i][u][color=green]Коля[/color][/u][/i][/b][/size][/font]",
        "[spoiler=Голос][b][color=green]Коля[/color][/b][/spoiler]",
        "[list][*][b][color=green]Коля[/color][/b][/list]",
    ],
)
def test_a_vote_however_it_is_typed(text):
    assert to_spans(text) == (VOTE,)


@pytest.mark.parametrize("opening", ["[quote]", "[quote=Д'Артаньян]", '[QUOTE name="[Clan] Вася" timestamp=1]'])
def test_a_quote_is_not_own_words(opening):
    assert to_spans(f"{opening}нет[/quote][b][color=green]Коля[/color][/b]") == (
        Span("нет", within="quote"),
        Span("\n"),
        VOTE,
    )


def test_code_holds_tags_as_text():
    assert to_spans("[code][b]x[/code]") == (Span("[b]x", within="code"),)


@pytest.mark.parametrize(
    "text", ["[Clan] Вася", "[i think so]", "(c) ... -- <b>&amp;", "a\n\nb", "[=", "[/b x=1]", "www.a.example"]
)
def test_text_stays_text(text):
    assert to_spans(text) == (Span(text),)


def test_links_and_pictures():
    assert to_spans("[url=https://a.example/?t=1&p=2]тут[/url][img]https://a.example/b.png[/img]") == (
        Span("тут", link="https://a.example/?t=1&p=2"),
        Span("", link="https://a.example/b.png"),
    )


def test_a_preview_shows_captions_as_text():
    assert to_html("[quote=<i>]a[/quote]") == "<blockquote><cite>&lt;i&gt;</cite>a</blockquote>"
    assert own_words(to_spans("[spoiler=Тайна]a[/spoiler]")) == "a"


@pytest.mark.parametrize("text", ["[b]" * 2000, "a" * 300_000], ids=["deep", "long"])
def test_limits(text):
    with pytest.raises(Oversized):
        to_html(text)


@pytest.mark.parametrize("text", ["[b][i]x[/b]" * 120, f"[code]{'[b]' * 150}x[/code]"], ids=["unclosed", "code"])
def test_many_tags_that_do_not_nest_are_within_the_limit(text):
    assert "x" in to_html(text)


PIECES = ["[url=", "[url]", "[img]", "[/img]", "[color=", "[font=", "[size=", "[quote=", "[*]", "[code]", "]", '"', "'"]
HOSTILE = ["javascript:x", " onclick=x ", "<script>", ";position:fixed", "red", "\n"]


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES + HOSTILE) | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_gives_a_harmless_preview(text):
    for element in Document(to_html(text)).root.iter():
        assert element.tag != "script"
        assert set(element.attrib) <= {"href", "rel", "src", "alt", "style"}
        assert not element.get("href", "").startswith("javascript:")
        assert ";" not in element.get("style", "")
