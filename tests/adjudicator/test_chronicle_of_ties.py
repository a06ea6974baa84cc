"""The closing post says when the lot chose between tied players."""

import pytest

from adjudicator.record.decisions import Finish
from tests.driver import Driver


@pytest.mark.parametrize(("against_lena", "draws"), [("Коля", 1), ("Коля Глеб", 0)])
def test_the_chronicle_names_the_lot_only_where_it_decided(against_lena, draws):
    game = Driver()
    for voters, closing in (("Коля", "blitz"), (against_lena, "verdict")):
        game.vote(voters, "Лена")
        game.vote("Петя", "Вася")
        game.to_deadline()
        game.approve(closing)
    game.request_draft(Finish("town"))
    assert game.draft("end").text.count("решил жребий") == draws


def test_the_lot_that_ends_the_game_after_two_blitzes_with_no_votes_is_told_once():
    cast = {"Коля": "don", "Вася": "civilian", "Лена": "civilian"}
    game = Driver(cast=cast, ties=("runoff", "runoff", "lot"))
    game.vote("Коля", "Лена")
    game.vote("Лена", "Вася")
    for closing in ("blitz", "blitz", "verdict"):
        game.to_deadline()
        game.approve(closing)
    chronicle = game.draft("end").text.partition("Хроника")[2]
    assert (chronicle.count("решил жребий"), chronicle.count("Потери")) == (1, 1)
