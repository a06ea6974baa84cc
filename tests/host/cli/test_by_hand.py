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


def test_by_hand_reads_as_a_guest_and_hands_the_text_over(club):
    for name in CAST:
        club.post(name, "Играю")
    club.do("init", club.url, "--user", HOST, "--by-hand", "--players", PLAYERS, "--start", "день 2")
    club.publish()
    draft = club.json("show", "opening")
    assert (draft["status"], "sent opening" in club.do("show", "opening")) == ("by_hand", True)
    club.do("resend", "opening", "--hold")
    club.publish("opening")
    club.do("sent", "opening", "--deadline", "07.03 12:00")
    assert club.json("status").items() >= {"phase": "day 2", "deadline": "2025-03-07T12:00:00+03:00"}.items()
    assert {request.method for request in club.requests} == {"GET"}


def test_offline_makes_no_request(club):
    running = ("--players", PLAYERS, "--phase", "день 2", "--opening", "19:00")
    club.do("init", "форум клуба", "--offline", "--user", HOST, *running)
    assert "Вася — 1: Коля" in club.do("paste", "Коля", green("Вася"), "--at", "19:30")
    assert "идущую фазу" in club.refused("paste", "Коля", green("Лена"), "--at", "18:30")
    assert "без связи" in club.refused("login")
    assert club.requests == []


def test_offline_shows_whom_it_took_for_players(club, tmp_path):
    (file := tmp_path / "состав.txt").write_text("Мафия №14\nКоля\nПетя\nВася", encoding="utf-8")
    assert "Игроки: Коля, Петя, Вася." in club.do("init", "форум", "--offline", "--user", HOST, "--players", file)


def test_offline_does_not_take_the_account_of_a_board_at_the_same_address(club):
    club.init()
    with club.workspace() as workspace:
        (account,) = workspace.journal.accounts()
    club.do("init", account.root, "--offline", "--user", HOST)
    assert "без связи" in club.refused("login", "--game", "2")


def test_flags_that_cannot_work_end_the_questions(club):
    flags = ("--offline", "--user", HOST, "--number", "1", "--players", "Коля,Петя", "--deal")
    result = club.run("init", *flags, typed="форум\n")
    assert (result.code, result.err.count("хотя бы 7")) == (1, 1)
