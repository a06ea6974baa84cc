from dataclasses import replace

import pytest

from scraper.bbcode import to_spans
from scraper.document import Document
from scraper.invision.editor import to_editor
from scraper.invision.pages import Reader
from scraper.ipb3.board import DIALECT as IPB
from scraper.model import own_words
from scraper.texts import Texts
from scraper.xenforo.board import DIALECT as XENFORO

DRAFT = (
    '[size=150][b]День 3[/b][/size]\n\n[quote="Д\'Артаньян"]Я [i]мирный[/i][/quote]'
    "[b][color=green]Вася[/color][/b] [url=https://x.invalid/?a=1&b=2]№7[/url]\n[spoiler=Роли]Лис[/spoiler]"
)
START = "[size=6][b]День 3[/b][/size]\n\n"
MIDDLE = "Я [i]мирный[/i][/quote]\n[b][color=#008000]Вася[/color][/b] [url=https://x.invalid/?a=1&b=2]№7[/url]\n"


def shown(html):
    return Texts(Reader.RULES).read("1", Document(f"<div>{html}</div>").root[0][0])


def styled_words(spans):
    return [replace(span, text=word) for span in spans for word in span.text.split()]


def test_each_dialect_gets_its_own_tags():
    assert XENFORO.translate(DRAFT) == f'{START}[quote="Д\'Артаньян"]{MIDDLE}[spoiler="Роли"]Лис[/spoiler]\n'
    assert IPB.translate(DRAFT) == f'{START}[quote name="Д\'Артаньян"]{MIDDLE}[spoiler]Лис[/spoiler]\n'


def test_invision_gets_html_that_reads_back_as_the_preview():
    html = to_editor(DRAFT)
    assert html.startswith('<p><span style="font-size:21px"><strong>День 3</strong></span><br><br></p><blockquote')
    assert styled_words(shown(html)) == styled_words(to_spans(DRAFT))


@pytest.mark.parametrize("translate", [XENFORO.translate, IPB.translate, to_editor])
def test_tags_that_only_the_board_knows_stay_text(translate):
    assert "[\u200bMEDIA=x]1[\u200b/MEDIA] [Вася]" in translate("[MEDIA=x]1[/MEDIA] [Вася]")


def test_a_players_html_stays_text():
    typed = '<img src=x onerror="go()"> &amp; [member=1]'
    assert own_words(shown(to_editor(f"[quote=<b>]{typed}[/quote]{typed}"))) == typed
