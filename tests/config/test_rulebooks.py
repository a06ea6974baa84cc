"""Loading rulebooks: what a club's book inherits, and how a mistaken one is refused."""

import pytest

from adjudicator import roles
from adjudicator.record.decisions import SetUp
from config.grammar import LANGUAGES
from config.options import Options
from config.phrases import Problem, Translator
from config.rulebooks.editing import with_ability
from config.rulebooks.loading import BUILT_IN, built_in, find, parse, starting_options
from journal import codec
from scraper.model import Member

THEMED = """
based_on = "lk"
[sides.mafia]
name = "Стая"
[roles.maniac]
name = "Пожиратель"
"""


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_book_is_in_every_language_and_is_stored_whole(name):
    book = built_in(name)
    named = [book, *book.roles.values(), *book.abilities.values()]
    assert all(set(each.name) == set(LANGUAGES) for each in named)
    setup = SetUp(number=1, host=Member("1", "Host"), topic="", seed="", rulebook=book)
    assert codec.decode(SetUp, codec.encode(setup)) == setup


def test_a_game_stored_without_a_book_is_played_by_the_default_one():
    stored = '{"number": 1, "host": {"id": "1", "name": "Host"}, "topic": "", "seed": ""}'
    assert codec.decode_entry("SetUp", stored).rulebook == built_in("lk")


def test_a_books_options_are_those_of_a_new_game():
    options = starting_options(built_in("classic"), Options(day_hours=1, reminder_hours=5))
    assert (options.day_hours, options.language, options.reminder_hours) == (336, "en", 5)


@pytest.mark.parametrize(
    ("name", "players", "mix"),
    [
        ("classic", 7, {"mafia": 2, "cop": 1, "doctor": 1}),
        ("city", 9, {"don": 1, "mafia": 1, "sheriff": 1, "doctor": 1}),
        ("city", 12, {"don": 1, "mafia": 2, "sheriff": 1, "doctor": 1, "maniac": 1, "hooker": 1}),
    ],
)
def test_the_usual_deal(name, players, mix):
    assert {role: n for role, n in roles.usual_mix(built_in(name), players, Options()).items() if n} == mix


def test_a_new_name_replaces_every_text_that_was_made_of_the_old_one():
    say = Translator("ru").using(parse(THEMED, "pack.toml"))
    keys = ("role_maniac", "power_maniac", "winner_maniac", "power_don", "answer_mafia", "winner_mafia", "chat_mafia")
    assert not [key for key in keys if "маф" in say(f"game.{key}").lower() or "маньяк" in say(f"game.{key}").lower()]
    assert (say("game.winner_maniac"), say("game.role_sheriff")) == ("Победа: Пожиратель", "Шериф")


def test_a_book_is_found_by_its_name_or_its_file(tmp_path):
    (tmp_path / "pack.toml").write_text(THEMED, encoding="utf-8-sig", newline="\r\n")
    assert (find("City").id, find("pack.toml", tmp_path).id) == ("city", "pack")
    with pytest.raises(Problem, match="lk, classic, city"):
        find("town")


@pytest.mark.parametrize(
    ("base", "text", "line", "cause"),
    [
        ("city", "[roles.don]\nname = «Босс»", 3, "straight quotes"),
        ("city", "[roles.don]\n[roles.don]", 3, "already given"),
        ("town", "", 1, "no rulebook"),
        ("city", '[roles.don]\nnmae = "Boss"', 3, 'perhaps "name"'),
        ("city", '[roles.spy]\nname = "Spy"', 2, '"roles.spy.side" is missing'),
        ("city", '[roles.spy]\nname = "Spy"\nside = "town"\nabilities = ["chek"]', 5, 'perhaps "check"'),
        ("city", '[abilities.bite]\nname = "bite"\n\neffects = ["eat"]', 5, "choose from"),
        ("city", '[roles."шпион"]\nname = "Spy"\nside = "town"', 2, "Latin letters"),
        ("city", '[roles.don]\nname = "[b]Boss"', 3, "no brackets"),
        ("city", '[roles.don]\nname = "Doctor"', 3, "already called"),
        ("city", "[options]\nnight_hours = 12\nday_hours = -1", 4, "above 0"),
        ("city", '[roles.lawyer]\nabilities = ["shoot"]', 3, "twice"),
        ("city", '[sides.maniac]\nkind = "town"', 2, "exactly one side"),
        ("city", "[abilities.check]\nat_once = true", 3, "cannot be recalled"),
        ("lk", "[roles.doctor]\nmost = 2", 2, 'use "protect"'),
        ("classic", '[roles.miller]\nabilities = ["check"]', 2, "give it away"),
    ],
)
def test_a_mistaken_book_is_refused_with_its_line_and_the_cause(base, text, line, cause):
    with pytest.raises(Problem) as refusal:
        parse(f'based_on = "{base}"\n{text}', "club.toml")
    assert str(refusal.value).startswith(f"club.toml, line {line}. ")
    assert cause in str(refusal.value)
    assert Translator("ru").tell(refusal.value.phrase).startswith(f"club.toml, строка {line}. ")


def test_an_immunity_holds_against_an_ability_that_is_changed_for_one_slot():
    book = parse('based_on = "lk"\nroles.bully = { name = "Громила", side = "town", immune_to = ["shoot"] }', "b.toml")
    changed = with_ability(book, "shoot", {"uses": 1}, ("roles", "maniac"))
    assert changed.harmless_to("bully") == ["don", "sheriff", "maniac"]
