"""Each way of voting, with the marks that a post's BBCode gives."""

from dataclasses import replace

import pytest

from adjudicator.reading.names.players import Names
from adjudicator.reading.votes.ways import WayOfVoting, read_bare, read_marks
from config.options import Options
from config.rulebooks.loading import built_in, starting_options
from scraper.bbcode import to_spans
from scraper.model import Span

ENGLISH = ("Ann", "Bob", "Count Orlok", "Nobody Much", "oldgreywolf", "SleepyMeatball", "tea_party", "tinpot")
RUSSIAN = ("Коля", "Петя", "Света", "Дима")


def way(book, **changes):
    return WayOfVoting.of(replace(starting_options(built_in(book), Options()), **changes))


def read(text, how, players=ENGLISH + RUSSIAN):
    """The last mark: a player's name for a vote, and otherwise its kind."""
    marks = read_marks(to_spans(text) if isinstance(text, str) else text, Names({p: [p] for p in players}), how)
    return (marks[-1].player or marks[-1].kind) if marks else None


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("[b]VOTE: Ann[/b]", "Ann"),
        ("[b]vote ann[/b] for lurking", "Ann"),
        ("[b]Vote:[/b] Ann, as Bob asked", "Ann"),
        ("[b]Vote:[/b] [b]Ann[/b]", "Ann"),
        ("[b]Vote: Ann for defending Bob[/b]", "Ann"),
        ("[b]Unvote Bob, vote Ann[/b]", "Ann"),
        ("[b]I vote for Ann[/b]", "Ann"),
        ("[b]Vote Count Orlok[/b]", "Count Orlok"),
        ("[b]Vote: Nobody Much[/b]", "Nobody Much"),
        ("[b]Голос: Коля[/b]", "Коля"),
        ("[b]Голосую против Коли[/b]", "Коля"),
        ("[v]VOTE: Ann[/v]", "Ann"),
        ("[vote]Ann[/vot]\nI vote Bob never.[/vote]", "Ann"),
        ("So.\n##Vote Ann", "Ann"),
        ("[v]ogw[/v]", "oldgreywolf"),
        ("[v]Sleapy[/v]", "SleepyMeatball"),
        ("[v]Oldgray[/v]", "oldgreywolf"),
        ("[v]Bobs[/v]", "Bob"),
        ("[v]A[/v]", "Ann"),
        ("[v]t[/v]", "unclear"),
        ("[v]SMB[/v]", "SleepyMeatball"),
        ("[v]Ann[/v]\nVote: Ann, I said", "Ann"),
        ("[v]no-lynch[/v]", "nobody"),
        ("[v]NL[/v]", "nobody"),
        ("[v]Ann[/v] [unvote][/unvote]", "withdrawal"),
        ("[v]unvote[/v]", "withdrawal"),
        ("[b]Vote: Ann, Bob[/b]", "unclear"),
        ("[b]Vote: Ann or Bob[/b]", "unclear"),
        ("[b]Vote: not Ann[/b]", "unclear"),
        ("[b]Vote: whoever defends Ann[/b]", "unclear"),
        ("[b]Intent to vote: Ann[/b]", "unclear"),
        ("[b]Vote Ann?[/b]", "unclear"),
        ("[b]Vote: Ann if she lies[/b]", "unclear"),
        ("[b]Vote Zorblax[/b]", "unclear"),
        ("Vote: Ann", "near"),
        ("Unvote", "near"),
        ("[b]Ann[/b]", None),
        ("[b]Vote count:[/b] Ann has two", None),
        ("[b]Mod: my vote on Ann is missing[/b]", None),
        ("[b]Do not vote Ann[/b]", None),
        ("[b]Mod: did Bob unvote Ann?[/b]", None),
        ("I may vote Ann later, or ##vote Bob", None),
        ("[quote][v]Ann[/v][/quote][s][b]Vote: Bob[/b][/s]", None),
    ],
)
def test_a_keyword(text, meant):
    assert read(text, way("classic")) == meant


def test_initials_that_another_name_could_hold_are_asked_about():
    assert read("[v]tpt[/v]", way("classic"), ["tinpottyrant", "Ann"]) == "tinpottyrant"
    assert read("[v]tpt[/v]", way("classic"), ["tinpottyrant", "teapot"]) == "unclear"
    assert read("[v]NL[/v]", way("classic"), ["Night Lamp", "Ann"]) == "unclear"


def test_latin_initials_are_not_matched_by_their_sound():
    assert read("[v]SKs slot[/v]", way("classic"), ["SilverX", "Ann"]) == "unclear"


def test_an_unclear_vote_takes_back_the_earlier_one_of_its_post():
    marks = read_marks(to_spans("[v]Ann[/v]\n[v]Zorblax[/v]"), Names({"Ann": ["Ann"]}), way("classic"))
    assert [mark.kind for mark in marks] == ["unclear"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Думал.\n[b]Коля![/b] :)\nВсё.", "Коля"),
        ("Голосую, увы, за [b]Колю[/b]", "Коля"),
        ("[b]Против Коли[/b]", "Коля"),
        ("[b]Коля[/b], ты неправ, голосую против [b]Пети[/b]", "Петя"),
        ("Голосую против [b]Коли[/b], а [b]Петя[/b] пусть объяснится", "Коля"),
        ("Голосую против [b]Коли[/b]. Нет, передумал, казнить [b]Петю[/b]", "Петя"),
        ("I vote [b]Ann[/b]", "Ann"),
        ("Мой голос: [b]пас[/b]", "abstention"),
        ("[b]Я воздерживаюсь.[/b]", "abstention"),
        ("Не голосую против [b]Коли[/b]", "unclear"),
        ("Вчера я голосовал против [b]Коли[/b]", "unclear"),
        ("Может, казнить [b]Колю[/b]?", "unclear"),
        ("Голосую против [b]Коли[/b] и [b]Пети[/b]", "unclear"),
        ("[b]Коля или Петя[/b]", "unclear"),
        ("[b]Зорблакс[/b]", "unclear"),
        ("Голосую против [b]дворецкого[/b]", "near"),
        ("Казнить Колю", "near"),
        ("Коля", "near"),
        ("Скип", "near"),
        ("[b]Голосую[/b] против Коли", "near"),
        ("[b]Снимаю голос[/b]", "near"),
        ("[b]Итоги[/b]\nВсе молчат.", None),
        ("[b]Коля, ответь на вопрос[/b]", None),
        ("Я слежу за [b]Колей[/b]", None),
        ("Странно всё это. [b]Коля[/b]", None),
    ],
)
def test_bold(text, meant):
    assert read(text, way("city")) == meant


def test_another_colour_takes_the_place_of_green():
    red = way("lk", vote_colour="red")
    assert read("[b][color=darkred]Коля[/color][/b]", red) == "Коля"
    assert read("Хм, [b][color=green]Коля[/color][/b] молчит", red) is None
    assert read("[color=red]Коля[/color]", red) == "near"


@pytest.mark.parametrize(("style", "mark_up"), [("colour", "[b][color=green]{}[/color][/b]"), ("bold", "[b]{}[/b]")])
def test_a_clubs_own_words(style, mark_up):
    words = {"vote_words": ("съесть",), "pass_words": ("мимо",), "withdrawal_words": ("беру назад",)}
    club = way("lk", vote_style=style, nobody_words=("всех помиловать",), **words)
    said = ("Съесть Колю", "Мимо", "Беру назад", "Всех помиловать")
    assert [read(mark_up.format(each), club) for each in said] == ["Коля", "abstention", "withdrawal", "nobody"]


def test_a_player_whose_name_is_the_word_for_a_pass_can_be_voted_for():
    assert read("[b]Скип[/b]", way("city"), ["Скип", "Коля"]) == "Скип"
    assert read_bare(to_spans("скип"), Names({"Коля": ["Коля"]}), way("city")).kind == "abstention"


def test_a_boards_own_classes():
    tagged, heavy = (Span("Ann", classes=("ballot",)),), (Span("Vote: Ann", classes=("heavy",)),)
    assert (read(tagged, way("classic")), read(heavy, way("classic"))) == (None, "near")
    own = way("classic", vote_classes=("ballot",), bold_classes=("heavy",))
    assert (read(tagged, own), read(heavy, own)) == ("Ann", "Ann")
    assert [read(text, way("classic", vote_style="tag")) for text in ("[v]Ann[/v]", "[b]Vote: Ann[/b]")] == [
        "Ann",
        "near",
    ]
