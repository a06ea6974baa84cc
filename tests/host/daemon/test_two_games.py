"""A player who plays two of the host's games at once."""

from dataclasses import replace

import pytest

from adjudicator.record.decisions import Approve, Settle, Void
from adjudicator.record.entries import Failed
from host.service.subjects import game_numbers
from journal.tables import GameRow
from scraper.changes import MessageSeen
from tests.driver import Driver
from tests.host.daemon.rig import Rig

CHECK = "Проверяю игрока Коля"


@pytest.mark.parametrize(
    "subject",
    [
        *("Вопрос по партии 41", "Мафия №41", "Игра 41", "Re: Мафия – Партия № 41 – Шериф", "мафия41", "МАФИЯ-41"),
        *("41-я партия", "по 41 игре", "Партия 41 ночь 2", "Мафия 41, 2 ночь", "Game #41", "Mafia No. 41", "№41, ход"),
        *("партия номер 41", "Партия N41"),
    ],
)
def test_a_subject_names_its_game(subject):
    assert game_numbers(subject) == {41}


@pytest.mark.parametrize("subject", ["Мафия", "Мафия, ночь 2", "Мафия 2 ночь", "Ночь 2 мафия", "Игрок 2", "Пост №2"])
def test_other_numbers_name_no_game(subject):
    assert game_numbers(subject) == set()


def second_game(game):
    journal = game.workspace.journal
    topic = game.board.start_topic(game.host, "Другая", "Шапка")
    row = journal.save(GameRow(account_id=game.account.id, name="2"))
    journal.append(row.id, game.now, replace(game.game.setup, number=2, topic=topic))
    other = game.workspace.service("2")
    other.perform(Approve("opening", other.draft("opening").revision))
    game.wait(minutes=3)
    return other


@pytest.fixture
def games():
    game = Driver("night 1")
    return game, second_game(game)


def test_two_games_share_the_flood_wait_and_a_message_that_fits_both_is_unclear():
    game = Rig("night 1")
    other = second_game(game)
    game.pm("Марина", CHECK)
    game.wait(minutes=2)
    for review in (game.review, other.review()):
        assert [finding.why for finding in review.unsettled.values()] == ["two_games"]
        assert (review.all_orders, review.record.all(Failed)) == ([], [])


def test_an_order_with_a_number_counts_in_that_game_and_is_not_stored_in_the_other(games):
    game, other = games
    game.board.send(game.board.join("Марина"), [game.host], "Re: Мафия – Партия № 2 – Шериф", CHECK)
    game.step()
    assert [(order.act, order.target) for order in other.review().all_orders] == [("check", game["Коля"])]
    assert CHECK not in repr(game.review.record.all(MessageSeen))


def test_a_letter_with_a_number_shows_in_one_game(games):
    game, other = games
    game.board.send(game.board.join("Лена"), [game.host], "Вопрос по партии 2", "Когда утро?")
    game.step()
    assert (len(game.notices), len(other.review().unsettled)) == (0, 1)


def test_an_order_settled_in_one_game_is_closed_in_the_other_until_that_is_undone(games):
    game, other = games
    game.pm("Марина", CHECK)
    key = game.notice("unclear_order").key
    entry = game.service.perform(Settle(key, "check", game["Коля"]))
    assert (other.review().unsettled, other.review().all_orders, other.drafts()) == ({}, [], [])
    game.service.perform(Void(entry))
    assert list(other.review().unsettled) == [key]
    game.service.perform(Settle(key))
    assert list(other.review().unsettled) == [key]


def test_the_authors_answer_in_one_game_closes_it_in_the_other(games):
    game, other = games
    game.pm("Марина", CHECK)
    subject = game.draft("question").subject
    assert "в партии № 1: проверка — Коля?" in game.approve("question")
    game.board.send(game.board.join("Марина"), [game.host], f"Re: {subject}", "да")
    game.step()
    assert (game.report["checks"], other.review().unsettled, other.review().all_orders) == ({"Коля": "mafia"}, {}, [])
