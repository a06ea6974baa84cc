from adjudicator.record.decisions import EnterOrder, Settle, Void
from config.phrases import Translator
from host.views.history import history
from tests.driver import Driver


def told(game, **how):
    return [line["summary"] for line in history(game.service, Translator("ru"), **how)]


def test_a_warning_is_told_as_a_warning_with_its_player():
    game = Driver(pointers=False)
    game.post("Дима", times=7)
    game.approve("warning")
    assert told(game)[-2:] == [
        "Вы одобрили: Предупреждение (Лишнее сообщение за день: Дима)",
        "Опубликовано: Предупреждение. Дима получает предупреждение",
    ]


def test_a_ruling_and_its_undoing_are_told_in_words():
    game = Driver(pointers=False)
    game.vote("Лена", "Рыжий")
    game.do(Void(game.do(Settle(game.notice("unclear_vote").key, "vote", game["Вася"]))))
    ruling = "Неясный голос: Лена. Ваше решение: голос — Вася"
    assert told(game)[-2:] == [ruling, f"Отменено: «{ruling}»"]


def test_undoing_a_secret_is_as_secret():
    game = Driver("night 1")
    before = told(game)
    game.do(Void(game.do(EnterOrder(game["Коля"], "shoot", game["Вася"]))))
    assert told(game) == before
    assert told(game, secrets=True)[-1] == "Отменено: «Вы записали ход игрока Коля: выстрел — Вася»"


def test_a_deleted_post_is_named_by_its_number_and_author():
    game = Driver()
    post = game.post("Лена")
    game.post("Дима")
    game.board.delete(post)
    game.wait(minutes=30)
    assert "С форума удалено сообщение №3 (Лена)" in told(game)
