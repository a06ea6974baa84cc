import pytest

from config.options import NIGHT_ROUTINE
from tests.driver import TEN, green
from tests.host.desk.club import HOST, PASSWORD, THREAD
from tests.host.desk.visitor import Visitor, say


@pytest.fixture
def host(club):
    return Visitor(club.workspace).open("/")


def seated(host):
    host.do("connect", url=THREAD, username=HOST, password=PASSWORD)
    return host.follow(say("desk_setup.next")).do("seat").do("set_options")


def test_each_step_is_checked_and_a_deal_can_be_made_anew(club, host):
    club.post("Зевака", "Я только посмотреть")
    host.do("connect", url=THREAD, username=HOST, password=PASSWORD)
    assert host.page.select(".check .good") and not host.page.select(".check .bad")
    host.follow(say("desk_setup.next")).do("invite").open("/game/1/roster")
    assert host.send("seat", names="Призрак").refusal == say("setup.no_member", name="Призрак")
    host.do("seat", names="", member=[club.board.join(name).id for name in TEN]).do("set_options")
    assert club.review.game.options.auto == NIGHT_ROUTINE
    assert host.send("deal", mafia="9").refusal
    host.do("deal", mafia="1").do("approve")
    club.step()
    assert [player.name for player in club.review.game.alive] == list(TEN)
    assert "Коля" in host.open("/game/1").page.select_one("#unread").get_text()
    host.follow(say("desk.redeal_link")).do("deal")
    assert "заново" in host.text


def test_a_wrong_password_keeps_the_rest_and_offers_to_go_by_hand(club, host):
    assert not host.page.select("[value=connect_as_guest]")
    host.send("connect", url=THREAD, username=HOST, password="не тот")
    assert host.refusal and "не тот" not in host.html and club.workspace.tables() == []
    host.do("connect_as_guest").open("/game/1/roster").do("seat").do("set_options").do("deal").do("approve")
    club.step()
    assert club.workspace.table().draft("opening").status == "by_hand"
    host.open("/game/1/forum").do("log_in_again", password=PASSWORD).do("set_zone", zone="Europe/Moscow")
    assert not host.page.select(".check .bad")


def test_a_forum_that_cannot_be_read_is_hosted_offline(club, host):
    assert host.send("connect", url="http://practice.invalid/no/such/page", username=HOST).refusal
    host.do("stay_offline").do("seat", names="\n".join(TEN)).do("set_options").do("deal").do("approve")
    club.step()
    host.open("/game/1").follow(say("desk.open")).do("mark_sent")
    assert str(club.review.game.phase) == "night 0" and say("desk.offline") in host.text


def test_a_running_game_is_taken_up(club, host):
    opening = club.post(HOST, "День 3")
    seat = {name: club.board.join(name).id for name in TEN}
    cast = {"Коля": "Дон Мафии", "Петя": "Мафия (2)", "Настя": "Мафия (1)"}
    so_far = {f"role:{seat[name]}": role for name, role in cast.items()}
    so_far |= {f"dead:{seat['Вася']}": "executed", f"warnings:{seat['Лена']}": "1"}
    seated(host).follow(say("desk_setup.take_up"))
    assert host.send("take_up", typed=so_far, phase="день 3", opening="999").refusal
    host.do("take_up", opening=f"http://practice.invalid/viewtopic.php?p={opening}#p{opening}")
    club.post("Дима", green("Коля"))
    club.step()
    game = club.review.game
    assert (str(game.phase), len(game.alive), club.review.tally.leaders) == ("day 3", 9, [seat["Коля"]])
    assert [player.name for player in game.mafia()] == ["Коля", "Настя", "Петя"]
    assert len(game.players[seat["Лена"]].warnings) == 1


def test_a_second_game_needs_no_password_and_both_are_listed(club, host):
    seated(host)
    club.board.start_topic(club.host, "Вторая", "Шапка")
    host.open("/new").do("connect", url="http://practice.invalid/viewtopic.php?t=2", signup=THREAD)
    assert "Коля" in host.follow(say("desk_setup.next")).text
    assert [row["href"] for row in host.open("/").page.select("#games a")] == ["/game/2", "/game/1"]
