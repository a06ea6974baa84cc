"""Setting up, taking up and verifying a game under another rulebook."""

import re
from pathlib import Path

import pytest

from adjudicator.record.decisions import Finish, Invite
from config.rulebooks.loading import built_in, parse
from host.service import books, setup
from host.tools import verify
from tests.driver import TWELVE, Driver
from tests.host.cli.terminal import PLAYERS

DOCS = Path(__file__).parents[3] / "docs"
EXAMPLES = [
    parse(re.search(r"```toml\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1], "club.toml")
    for page in ("rulebooks.md", "ru/rulebooks.md")
]


def test_a_game_keeps_its_book_whatever_becomes_of_the_file(club, tmp_path):
    file = tmp_path / "club.toml"
    file.write_text('based_on = "city"\nroles.sheriff.name = "Охотник"\noptions.day_hours = 20', encoding="utf-8")
    club.init("--rulebook", file, "--players", PLAYERS, "--role", "Коля=дон,Петя=адвокат,Марина=охотник")
    file.unlink()
    roles = {player["name"]: (player["role"], player["role_name"]) for player in club.json("roles")}
    assert (roles["Марина"], roles["Петя"]) == (("sheriff", "Охотник"), ("lawyer", "Адвокат (1)"))
    assert club.json("set")["day_hours"] == 20


def test_a_mistaken_book_is_refused_before_anything_is_stored(club, tmp_path):
    (file := tmp_path / "club.toml").write_text('based_on = "city"\n\n[roles.spy]\nside = "town"', encoding="utf-8")
    assert "club.toml, строка 3. Не хватает «roles.spy.name»" in club.refused("init", club.url, "--rulebook", file)
    assert club.requests == []


def test_a_game_is_taken_up_with_the_limits_that_its_roles_have_reached(club):
    opening = club.board.post(club.topic, club.host, "Ночь 2")
    club.init(
        *("--rulebook", "city", "--players", PLAYERS, "--role", "Коля=дон,Петя=мафия,Борис=доктор"),
        *("--phase", "ночь 2", "--opening", f"p{opening}", "--last-night", "Борис=Вася", "--self-spent", "Борис"),
    )
    assert "прошлой ночью" in club.refused("order", "Борис", "лечение", "Вася")
    assert "раз за партию" in club.refused("order", "Борис", "protect", "Борис")
    club.do("order", "Борис", "protect", "Лена")
    club.do("order", "Коля", "выстрел", "Лена")
    assert "Дон, Коля: выстрел — Лена (цель защищена)" in club.do("night")


@pytest.mark.parametrize("book", [built_in("classic"), built_in("city"), *EXAMPLES], ids=lambda book: book.name["ru"])
def test_a_player_can_verify_the_deal_without_the_book(book):
    game = Driver(None, dict.fromkeys(TWELVE), rulebook=book, provable=True, seed="0" * 32)
    setup.deal(game.service)
    game.approve("opening")
    game.request_draft(Finish("draw"))
    post = game.approve("end")
    for proof in (verify.read_post(post), verify.read_post(post, book)):
        assert (set(proof.told), proof.discrepancies()) == (set(TWELVE), [])
    first, *_, last = re.findall(r"^\[b\](\w+)\[/b\] —", post, re.MULTILINE)
    forged = (
        post.replace(f"[b]{first}[", "[b]?[").replace(f"[b]{last}[", f"[b]{first}[").replace("[b]?[", f"[b]{last}[")
    )
    assert sorted(verify.read_post(forged).discrepancies()) == sorted([first, last])


def test_the_ballot_names_the_books_own_roles_and_is_left_out_without_them():
    themed = parse('based_on = "lk"\nroles.priestess.name = "Купидон"\nroles.maniac.name = "Ведьма"', "club.toml")
    invitation = Driver(None, rulebook=themed).request_draft(Invite())
    assert "1. Нужен ли Купидон, " in invitation
    assert "выжившая жертва Ведьмы?" in invitation
    assert "проголосуйте" not in Driver(None, dict.fromkeys(TWELVE), rulebook=built_in("city")).request_draft(Invite())


def test_the_town_is_called_by_its_own_name():
    game = Driver("night 1", rulebook=parse('based_on = "lk"\nsides.town.name = "Деревня"', "club.toml"))
    game.pm("Коля", "Стреляем в Васю")
    game.next_phase()
    assert "Этой ночью Деревня потеряла [b]Васю[/b]" in game.thread[-1]


def test_a_winner_whom_the_default_book_lacks_is_named_in_every_report(club, tmp_path):
    opening = club.board.post(club.topic, club.host, "Day 2")
    running = ("--phase", "day 2", "--opening", f"p{opening}")
    club.init("--rulebook", "classic", "--players", PLAYERS, "--role", "Коля=goon,Глеб=serial killer", *running)
    club.do("finish", "serial_killer")
    club.publish("finish")
    club.do("export", tmp_path / "game.jsonl")
    for command in (["games"], ["status"], ["history"], ["replay", tmp_path / "game.jsonl"]):
        assert "Победил Серийный убийца" in club.do(*command), command


def test_a_book_saved_at_the_desk_is_chosen_by_its_name(club):
    with club.workspace() as workspace:
        books.receive(workspace, 'based_on = "city"\nname = "Тихий омут 2.0"\noptions.day_hours = 20', "club.toml")
    assert "city, тихий-омут-2-0" in club.refused("init", club.url, "--rulebook", "Омут")
    assert club.json("count", club.url, "--rulebook", "тихий-омут-2-0", "--host=-")["post_limit"] is None
    club.init("--rulebook", "Тихий омут 2.0")
    assert club.json("set")["day_hours"] == 20


def test_the_command_that_settles_a_notice_names_a_target_for_any_books_act(club):
    opening = club.board.post(club.topic, club.host, "Ночь 2")
    running = ("--phase", "ночь 2", "--opening", f"p{opening}")
    club.init("--rulebook", "city", "--players", PLAYERS, "--role", "Коля=дон,Борис=доктор", *running)
    club.do("paste", "Борис", "Лечу Васю или Лену", "--private")
    (notice,) = club.json("notices")
    assert f"settle {notice['handle']} protect Вася" in club.do("settle", notice["handle"])
