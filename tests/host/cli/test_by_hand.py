import pytest

from tests.driver import green
from tests.host.cli.terminal import CAST, PLAYERS, ROLES
from tests.host.club import HOST

GAME = ("--user", HOST, "--players", PLAYERS, "--role", ROLES, "--start", "день 2")


@pytest.fixture
def guest(club):
    for name in CAST:
        club.post(name, "Играю")
    club.do("init", club.url, "--by-hand", *GAME)
    return club


def copy(club, handle):
    club.publish(handle)
    assert "mafia-host show" in club.do("drafts")
    club.post(HOST, club.json("show", handle)["text"])
    club.work()


def test_a_day_and_a_night_by_copying(guest):
    copy(guest, "opening")
    guest.work()
    assert "mafia-host sent header" in guest.do("show", "header")
    guest.post("Коля", green("Вася"))
    guest.wait(hours=80)
    guest.work()
    copy(guest, "verdict")
    for name, order in (("Коля", "Стреляем Лену"), ("Марина", "Проверяю Колю"), ("Глеб", "Убиваю Диму")):
        guest.do("paste", name, order, "--private")
    guest.do("sent", "stretcher")
    guest.do("paste", "Борис", "Лечу Лену", "--private")
    guest.wait(hours=30)
    guest.work()
    copy(guest, "morning")
    status = guest.json("status")
    assert (status["phase"], [p["name"] for p in status["players"] if not p["alive"]]) == ("day 3", ["Вася", "Дима"])


def test_a_guest_is_told_why_a_player_cannot_be_looked_up(club):
    assert "попросите его написать в теме" in club.refused("init", club.url, "--by-hand", *GAME)


def test_a_pasted_post_that_lost_its_colour_says_how_to_enter_the_vote(club):
    club.do("init", club.url, "--offline", *GAME)
    club.do("sent", "opening")
    club.wait(minutes=1)
    assert "mafia-host vote Петя" in club.do("paste", "Петя", "Вася")
    assert "mafia-host vote" not in club.do("paste", "Коля", green("Вася"))
    assert "Форум не читается" in club.do("status")


def test_what_the_host_may_have_said_himself_is_not_approved_unseen(club):
    club.take_up("день 2")
    club.do("say", "Играем дальше.")
    club.wait(minutes=1)
    club.post(HOST, "Играем дальше.")
    club.work()
    assert "может оказаться повтором" in club.refused("approve", "words", "--yes")
    club.do("approve", "words", typed="да\n")
