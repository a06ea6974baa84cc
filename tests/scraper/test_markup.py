import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scraper import limits
from scraper.document import Document, Selector
from scraper.errors import Unreadable
from scraper.markup import Rules, colour_of, read_spans
from scraper.model import Span, own_words

RULES = Rules(smiley="img.smiley", skip="cite")
POST = Selector("div.post")
GREEN = "#008000"


def page(*posts):
    return Document("<html><body>" + "".join(f'<div class="post">{post}</div>' for post in posts) + "</body></html>")


def spans(html):
    return read_spans(POST.one(page(html).root), RULES)


@pytest.mark.parametrize(
    ("css", "colour"),
    [
        ("Green", GREEN),
        ("#0f0", "#00ff00"),
        ("rgb(34, 139, 34)", "#228b22"),
        ("rgb(0 128 0)", GREEN),
        ("hsl(120, 100%, 50%)", "#00ff00"),
        ("rgb(0, 999, -1)", "#00ff00"),
        ("008000", None),
        ("#", None),
        ("currentcolor", None),
    ],
)
def test_colours_are_normalised(css, colour):
    assert colour_of(css) == colour


@pytest.mark.parametrize(
    ("html", "style"),
    [
        ('<b><span style="color: red"><font color="008000">Коля</font></span></b>', {"bold": True, "colour": GREEN}),
        ('<span style="FONT-WEIGHT: 700; color: green !important">Коля</span>', {"bold": True, "colour": GREEN}),
        ('<strong><span style="font-weight:normal">Коля</span></strong>', {}),
        ('<span style="color:green"><span style="color:#">Коля</span></span>', {"colour": GREEN}),
        ('<span style="background-color:green">Коля</span>', {}),
        ('<span style="text-decoration: underline line-through">Коля</span>', {"struck": True}),
        ("<del>Коля</del>", {"struck": True}),
        ("<b>Ко</b><!-- x --><b>\u200bля</b>", {"bold": True}),
        ("<blockquote><cite>Вася, 5 минут назад</cite><pre>Коля</pre></blockquote>", {"within": "quote"}),
        ("<script>x</script>Коля<button>Показать</button>", {}),
    ],
)
def test_styles(html, style):
    assert spans(html) == (Span("Коля", **style),)


def test_a_rule_reaches_plain_tags_inside_a_box():
    content = POST.one(page('<b>a</b><div class="merged"><i>Добавлено</i></div>b').root)
    assert own_words(read_spans(content, Rules(skip=".merged > *"))) == "a\nb"


def test_white_space_is_folded_as_a_browser_does():
    html = "\n a \n <i> b</i>&nbsp;<br>\n<br> c<div><p>d</p>\n<p>e</p></div>f <br>"
    assert spans(html) == (Span("a b\n\nc\nd\ne\nf"),)


def test_code_keeps_its_spaces_and_is_not_own_words():
    read = spans("a<pre>x\n  y</pre>b")
    assert Span("x\n  y", within="code") in read
    assert own_words(read).split() == ["a", "b"]


def test_spans_do_not_depend_on_the_session_or_the_language():
    def post(sid, alt):
        link = f'<a href="./view.php?{sid}">там</a>'
        return f'{link}<img class="smiley" alt=":)"><img src="f.php?id=1&amp;{sid}" alt="{alt}">'

    assert (
        spans(post(f"sid={'a' * 32}", "Image"))
        == spans(post(f"PHPSESSID={'b' * 26}", "Изображение"))
        == (Span("там", link="./view.php"), Span(":)"), Span("", link="f.php?id=1"))
    )


@pytest.mark.parametrize(
    "monster",
    ["<b>" * 150 + "x", "<div>" * 5000 + "x\x01" + "</div>" * 5000, "<i>" * 5000, "я" * (limits.POST_CHARACTERS + 1)],
    ids=["deep", "too deep for libxml2", "unclosed", "long"],
)
def test_a_monstrous_post_is_refused_and_the_next_is_read(monster):
    first, second = POST.all(page(monster, "<b>дальше</b>").root)
    with pytest.raises(limits.Oversized):
        read_spans(first, RULES)
    assert read_spans(second, RULES) == (Span("дальше", bold=True),)


def test_a_missing_element_is_named():
    with pytest.raises(Unreadable, match=r"div\.post"):
        POST.one(page().root)


CSS = st.lists(
    st.sampled_from(["color:", "rgb(", "lab(", "hsl(", "color(", "1e999", "-1", "none", "%", ",", " ", ")", ";", "{"])
).map("".join)
TAGS = st.sampled_from(["<b>", "</b>", "<br>", "<p>", "<pre>", "</pre>", "<blockquote>", "<img>", "<a href=[>", "&#0;"])


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(TAGS | st.text(max_size=5) | CSS.map('<span style="color:{}">'.format)).map("".join))
def test_any_markup_gives_merged_spans(html):
    read = spans(html)
    styles = [(span.bold, span.colour, span.struck, span.within, span.link) for span in read]
    assert all(styles[place - 1] != styles[place] for place in range(1, len(styles)))
    assert all(span.text or span.link is not None for span in read)
