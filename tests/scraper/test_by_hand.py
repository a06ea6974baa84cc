import pytest
from lxml import html
from markdown_it import MarkdownIt

from scraper import engines
from scraper.discourse.markdown import to_markdown
from scraper.model import Member

ROOT = "https://club.test/forum/"


def shown(text):
    """Discourse renders with the JavaScript original of this library."""
    rendered = MarkdownIt("commonmark", {"breaks": True}).enable(["strikethrough", "table"]).render(to_markdown(text))
    return html.fragment_fromstring(rendered, create_parent="div")


def test_a_count_becomes_markdown():
    text = "[b]Ann — 2:[/b] [url=https://club.test/t/1/5?a=(1)]Bob[/url]\n[color=red]Not counted[/color]"
    assert to_markdown(text) == "**Ann — 2:** [Bob](https://club.test/t/1/5?a=%281%29)\nNot counted"
    page = shown(
        "a[b]«b»[/b]c [b][i]d[/i]\ne[/b][quote=Ann]x\ny[/quote]after[list][*]one[*]two[/list][code]```\n*[/code]"
    )
    assert [each.text_content() for each in page.iter("strong")] == ["«b»", "d", "e"]
    assert page.find("blockquote").text_content().split() == ["Ann:", "x", "y"]
    assert [each.text for each in page.iter("li")] == ["one", "two"] and page.find("pre/code").text == "```\n*\n"


@pytest.mark.parametrize(
    "name",
    [
        "*star*",
        "_x_",
        "# big",
        "1. one",
        "- a",
        "> q",
        "<img src=x>",
        "`c`",
        "~~s~~",
        "![a](b)",
        "&amp;",
        "\\",
        "===",
        "    x",
    ],
)
def test_a_players_text_stays_text(name):
    page = shown(f"Votes\n{name}\n\n{name}\n[b]{name}[/b]")
    assert {each.tag for each in page.iter()} == {"div", "p", "br", "strong"}
    assert page.text_content().split() == ["Votes", *name.split() * 3]


def test_a_name_calls_nobody_and_is_no_emoji():
    assert to_markdown("@all :smile: 20:00") == "@\u200ball :\u200bsmile: 20:00"


@pytest.mark.parametrize("engine", engines.ENGINES)
def test_every_engine_names_its_forms(engine):
    board = engines.by_hand(engine)
    reply, message = board.reply_address(ROOT, "77"), board.message_address(ROOT, [Member("42", "A&B")])
    assert reply.startswith(ROOT) and "77" in reply
    assert message.startswith(ROOT) and message.endswith(("=42", "=A%26B"))


def test_a_hosted_board_has_a_message_form_of_its_own():
    address = engines.by_hand("punbb").message_address("https://club.mybb.ru/", [Member("42", "Аня")])
    assert address == "https://club.mybb.ru/messages.php?action=new&uid=42"


@pytest.mark.parametrize("engine", sorted(engines.ENGINES.keys() - {"phpbb"}))
def test_only_phpbb_gets_a_size_in_per_cent(engine):
    assert "150" not in engines.by_hand(engine).markup("[size=150][b]День 2[/b][/size]")
