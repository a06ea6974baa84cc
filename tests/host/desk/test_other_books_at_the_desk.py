"""The desk under a rulebook other than the default."""

from adjudicator.record.decisions import Finish
from config.rulebooks.loading import built_in
from host.service import setup
from tests.host.desk.client import say

CAST = {"Коля": "godfather", "Петя": "mafia_roleblocker", "Марина": "tracker", "Борис": "doctor", "Юля": "doctor"}
CAST |= {"Глеб": "serial_killer", "Вася": "civilian", "Лена": "civilian"}
CITY = {"Коля": "don", "Петя": "mafia", "Борис": "doctor", "Вася": "civilian", "Лена": "civilian", "Дима": "civilian"}


def test_orders_are_entered_for_each_holder_and_shown_with_what_they_would_do(at_desk):
    game, host = at_desk("night 1", CAST, rulebook=built_in("classic"))
    game.pm("Петя", "Kill Вася, block Борис")
    game.pm("Борис", "Protect Вася")
    game.pm("Марина", "Track Петя")
    host.open("/game/1/night?reveal=1")
    assert "Лечение: Вася — не сработает: игрок заблокирован" in host.text
    assert "Слежка: Петя — Борис, Вася" in host.text
    host.do("enter_order", f"details:has([name=player][value='{game['Юля']}'])", order="protect", target=game["Вася"])
    assert "Выстрел: Вася — цель защищена" in host.open("/game/1/night?reveal=1").text

    game.next_phase()
    game.request_draft(Finish("serial_killer"))
    for page in ("/game/1", "/game/1/history?reveal=1"):
        assert "Победил Серийный убийца" in host.open(page).text
    assert [host.open(page).status for page in ("/", "/games")] == [200, 200]
    assert "Блокировщик мафии" in host.open("/game/1/players?reveal=1").text


def test_taking_up_asks_only_for_what_the_book_limits(at_desk):
    game, host = at_desk(None, CITY, rulebook=built_in("city"))
    opening = game.post("Ведущий", "Ночь 2")
    host.open("/game/1/take-up")
    assert not host.page.select("[name=side], [name=guest], [name=healed]")
    typed = {f"last_night:{game['Борис']}": game["Вася"]}
    host.do("take_up", typed=typed, phase="ночь 2", opening=f"p{opening}")
    game.pm("Борис", "Лечу Васю")
    assert game.notice("refused_order").why == "same_target"


def test_a_game_that_begins_by_day_lists_the_unread_roles_and_offers_a_new_deal(at_desk):
    game, host = at_desk(None, CAST, rulebook=built_in("classic"))
    setup.deal(game.service)
    game.approve("opening")
    assert game.phase == "day 1" and "Коля" in host.open("/game/1").page.select_one("#unread").get_text()
    assert host.open("/game/1/players").follow(say("desk_game.deal")).form("deal")
