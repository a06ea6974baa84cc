"""Nothing that the host enters while setting up is lost, and each mistake there can be mended."""

import html
import re

import httpx
import pytest

from journal.notes import Cookies
from tests.driver import TEN, green
from tests.host.club import HOST, PASSWORD, ROOT
from tests.host.desk.client import DeskClient, say

LISTED = "1. Вася — дон\n2. Петя — мафия\n3. Коля — шериф"
CAST = {"Вася": "don", "Петя": "mafia", "Коля": "sheriff"}


@pytest.fixture
def host(club, workspace):
    return DeskClient(workspace).open("/").do("connect", url=club.url, username=HOST, password=PASSWORD)


def game(workspace):
    return workspace.service().review().game


def cast(workspace):
    return {player.name: player.role for player in game(workspace).players.values() if player.role != "civilian"}


def with_roles(host):
    return host.open("/game/1/roster").do("seat", names=LISTED).do("seat")


def logins(club):
    return sum(request.method == "POST" and "mode=login" in str(request.url) for request in club.requests)


def test_a_typed_list_is_shown_before_it_is_used_and_again_if_he_changes_it(workspace, host):
    host.open("/game/1/roster").do("seat", names="Состав:\nВася — шериф")
    assert host.page.select_one("#understood li").get_text() == "Вася — Шериф" and "«Состав:»" in host.text
    assert host.do("seat", names=LISTED).page.select("#understood") and not game(workspace).players
    host.do("seat")
    assert cast(workspace) == CAST


def test_a_late_player_leaves_the_entered_roles_alone(club, workspace, host):
    with_roles(host)
    club.post("Зоя", "И меня")
    everyone = [club.board.join(name).id for name in (*TEN, "Зоя")]
    host.open("/game/1/roster").do("seat", member=everyone)
    assert (cast(workspace), len(game(workspace).players)) == (CAST, 11)


@pytest.mark.parametrize("query", ["", "?reveal=1"])
def test_taking_up_keeps_the_saved_roles(club, workspace, host, query):
    with_roles(host).open(f"/game/1/take-up{query}")
    assert bool(host.page.select("[name^=role]")) == bool(query)
    host.do("take_up", phase="день 2", opening=f"p{club.post(HOST, 'День 2')}")
    assert cast(workspace) == CAST


def test_a_form_opened_before_the_roles_were_saved_cannot_erase_them(club, workspace, host):
    host.open("/game/1/roster").do("seat").open("/game/1/take-up")
    with_roles(DeskClient(workspace))
    assert host.send("take_up", phase="день 2", opening=f"p{club.post(HOST, 'День 2')}").refusal
    assert cast(workspace) == CAST


def test_a_wrong_death_and_phase_are_mended_after_the_header_is_out(club, workspace, host):
    seat, opening = {name: club.board.join(name).id for name in TEN}, club.post(HOST, "День 3")
    wrong = {f"dead:{seat['Дима']}": "shot", f"warnings:{seat['Лена']}": "1"}
    with_roles(host).open("/game/1/take-up").do("take_up", typed=wrong, phase="день 2", opening=f"p{opening}")
    host.do("approve")
    club.post("Дима", green("Коля"))
    club.work()
    assert "День 2" in club.board.posts(club.topic)[0].text
    mended = {f"dead:{seat['Дима']}": "", f"dead:{seat['Настя']}": "shot"}
    host.open("/game/1/take-up").do("take_up", typed=mended, phase="день 3")
    club.work()
    header = club.board.posts(club.topic)[0].text
    assert "День 3" in header and "Настя (" in header and "Дима (" not in header
    assert workspace.service().review().tally.leaders == [seat["Коля"]]
    assert (cast(workspace), len(game(workspace).players[seat["Лена"]].warnings)) == (CAST, 1)


def test_the_password_outlives_a_mistyped_address_and_is_in_no_page(club, workspace):
    host = DeskClient(workspace).open("/")
    assert host.send("connect", url=f"{ROOT}/no/such/page", username=HOST, password=PASSWORD).refusal
    assert PASSWORD not in html.unescape(host.html)
    host.do("connect", url=club.url)
    assert workspace.credentials(workspace.account(1)).password == PASSWORD


def test_a_refused_password_is_not_kept_and_a_guests_game_is_made_only_on_request(club, workspace):
    host = DeskClient(workspace).open("/").send("connect", url=club.url, username=HOST, password="не тот")
    assert host.send("connect").refusal == say("desk_setup.needs_password")
    assert (logins(club), workspace.services()) == (1, [])
    assert not host.do("connect_as_guest").page.select(".note.good")


def test_the_check_keeps_its_session_and_tries_a_changed_password_once(club, workspace, host):
    before = logins(club)
    host.open("/game/1/forum?check=1")
    assert logins(club) == before
    workspace.secrets.set({"password_1": "прежний"})
    workspace.journal.keep(Cookies(), 1)
    for _ in range(3):
        host.open("/game/1/forum?check=1")
    assert logins(club) == before + 1


@pytest.mark.parametrize(("name", "typed"), [("day_hours", "0"), ("post_limit", "шесть"), ("zone", "Марс")])
def test_a_bad_option_is_marked_and_called_by_its_label(host, name, typed):
    host.open("/game/1/options").send("set_options", typed={name: typed})
    assert [field["name"] for field in host.page.select("[aria-invalid]")] == [name]
    assert host.refusal and name not in host.refusal and "0.0" not in host.refusal


def test_a_stored_trouble_follows_the_language(club, workspace, host):
    workspace.secrets.set({"password_1": "прежний"})
    workspace.journal.keep(Cookies(), 1)
    club.work()
    assert "парол" in host.open("/game/1").page.select_one("#trouble-1").get_text()
    told = host.do("switch_language").page.select_one("#trouble-1").get_text()
    assert told.count("password") > 1 and "укажите" not in told and "введите" not in told


def test_a_stored_failure_to_read_follows_the_language(club, workspace, host):
    club.site = httpx.MockTransport(lambda _: httpx.Response(500))
    club.work()
    russian = host.open("/game/1").page.select_one("#trouble-1").get_text()
    english = host.do("switch_language").page.select_one("#trouble-1").get_text()
    assert re.search("[а-я]", russian) and not re.search("[а-я]", english)
