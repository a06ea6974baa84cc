"""An honest deal is verified, and a forged one is caught, whatever the players are called."""

import pytest

from adjudicator import roles
from adjudicator.record.decisions import Finish, Replace
from config.rulebooks.loading import built_in
from host.tools import verify
from tests.driver import Driver
from tests.host.cli.terminal import PLAYERS

ODD = ["Вася, младший", "Пе\u200bтя", "\u202eяниМ", "[b]Лис", "Две  паузы", "А\xa0Б", "<U+0041>", "Вася"]
MIX = {"don": 1, "mafia": 2, "sheriff": 1, "doctor": 1}


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_closing_post_proves_the_deal(language):
    cards = roles.deal(built_in(), ODD, MIX, "a" * 32, 1)
    game = Driver(
        cast={name: card.role for name, card in cards.items()}, seed="a" * 32, provable=True, language=language
    )
    game.request_draft(Replace(game["Вася, младший"], game.board.join("Кира")))
    game.request_draft(Finish("draw"))
    values = dict(game.draft("end").proposal.values, number=1, story="")
    values["proof"] = values["proof"] | {"deal": 1}
    post = game.service.wording.render("end", values, game.game.options)
    proof = verify.read_post(post)
    assert (proof.cards(), proof.told) == (cards, cards)
    assert "\u202e" not in "".join([post, *game.thread]) and "don=" not in post


def test_a_post_of_an_earlier_version_with_such_names_accuses_nobody():
    names = [*ODD[:3], "Лена", "Дима", "Вася"]
    cards = roles.deal(built_in(), names, {"don": 1, "sheriff": 1}, "a" * 32, 1)
    words = {"don": "Дон Мафии", "sheriff": "Шериф", "civilian": "Мирный житель"}
    cast = "".join(f"[b]{name}[/b] — {words[card.role]}\n" for name, card in cards.items())
    proof = f"Ключ: {'a' * 32}\nРаздача № 1. Игроки: {', '.join(sorted(names))}.\nСостав: don=1,sheriff=1,civilian=4."
    read = verify.read_post(cast + proof)
    assert (read.cards(), read.told) == (cards, cards)
    assert len(verify.read_post(cast.replace("Шериф", "Дон Мафии") + proof).discrepancies()) == 1
    assert verify.read_post(proof).cards() == {}  # Without the cast, the comma cannot be told from the others.


@pytest.mark.parametrize("language", ["ru", "en"])
def test_any_player_can_verify_the_deal_from_the_posts(club, tmp_path, language):
    club.init("--players", PLAYERS, "--deal", "--set", "provable=on", "--set", f"language={language}")
    club.publish()
    club.work()
    club.do("finish", "draw")
    club.publish()
    club.publish("end")
    file, posts = tmp_path / "posts.txt", "\n".join(club.said())
    file.write_text(posts, encoding="utf-8")
    checked = club.json("verify", file)
    assert (checked["hash_matches"], checked["compared"], checked["discrepancies"]) == (True, True, [])
    dealt = {player["name"]: player["role"] for player in club.json("roles")}
    assert {name: card["role"] for name, card in checked["roles"].items()} == dealt

    don, sheriff = (next(name for name in dealt if dealt[name] == role) for role in ("don", "sheriff"))
    forged = club.run("verify", "-", typed=posts.replace(f"[b]{don}[/b] —", f"[b]{sheriff}[/b] —"))
    assert (forged.code, "НЕ совпадают" in forged.out) == (1, True)
    assert club.run("verify", file, "--hash", "0" * 64).code == 1


def test_verify_repeats_the_draw_of_a_real_verdict(club):
    club.take_up("блиц 2", "--candidates", "Вася,Лена,Дима")
    club.wait(hours=25)
    club.work()
    with club.workspace() as workspace:
        seed, draw = (
            workspace.service().review().game.setup.seed,
            workspace.service().draft("verdict:2").proposal.values["draw"],
        )
    tickets = club.json("verify", "--seed", seed, "--draw", "2:Лена,Вася,Дима")["draws"]["2"]
    assert (next(iter(tickets)), tickets) == (draw["loser"], {lot["name"]: lot["ticket"] for lot in draw["tickets"]})
