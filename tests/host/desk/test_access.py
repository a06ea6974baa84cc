import socket
from contextlib import closing
from datetime import timedelta

import httpx
import pytest

from config.desk import DeskSettings
from config.phrases import Problem
from config.settings import Settings
from host.desk import access, server, serving
from host.desk.handlers import PAGES
from host.service.workspace import Workspace
from tests.host.desk.client import DeskClient, say


def test_no_page_or_act_is_open_without_the_key(at_desk):
    game, host = at_desk()
    stranger = host.app.test_client()
    for rule in PAGES:
        url = rule.replace("<int:game>", "1")
        for answer in (stranger.get(url), stranger.post(url, data={"act": "extend"})):
            assert answer.status_code == 401
            assert "Коля" not in answer.text
    assert game.drafts == []


@pytest.mark.parametrize("key", ["", "wrong", "ключ"])
def test_a_wrong_key_is_refused(at_desk, key):
    stranger = at_desk()[1].app.test_client()
    assert stranger.get("/login", query_string={"key": key}).status_code == 401
    assert stranger.get("/game/1").status_code == 401


def test_the_key_leaves_the_address_bar_for_a_guarded_cookie(at_desk):
    app = at_desk()[1].app
    answer = app.test_client().get("/login", query_string={"key": access.key(app)})
    assert (answer.status_code, answer.location) == (303, "/")
    cookie = answer.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and access.key(app) not in cookie


@pytest.mark.parametrize("token", [{}, {"csrf_token": "forged"}])
def test_a_form_without_its_token_is_refused(at_desk, token):
    game, host = at_desk()
    assert host.client.post("/game/1/acts", data={"act": "extend"} | token).status_code == 400
    assert game.drafts == []


def test_only_its_own_names_are_answered_and_a_tunnels_cookie_is_secure():
    settings = Settings.model_construct(desk=DeskSettings(public_url="https://mafia.example"))
    with closing(Workspace(None, settings=settings)) as workspace:
        app = DeskClient(workspace).app
        login = f"/login?key={access.key(app)}"
        for url in (login, "/health", "/static/desk.js", "/nowhere"):
            answer = app.test_client().get(url, headers={"Host": "other.example"})
            assert (answer.status_code, answer.text) == (400, say("desk.foreign_host"))
        assert "Secure" in app.test_client().get(login, headers={"Host": "mafia.example"}).headers["Set-Cookie"]
        assert "Secure" not in app.test_client().get(login).headers["Set-Cookie"]


def test_a_new_key_logs_out_every_other_device(at_desk):
    _, host = at_desk()
    phone, old = host.app.test_client(), access.key(host.app)
    assert phone.get(f"/login?key={old}", follow_redirects=True).status_code == 200
    host.open("/settings").do("change_key")
    assert phone.get("/game/1").status_code == phone.get(f"/login?key={old}").status_code == 401
    assert host.open("/settings").send("log_out").open("/game/1").status == 401


def test_health_tells_only_whether_the_forum_is_being_read(at_desk):
    game, host = at_desk()
    monitor = host.app.test_client()
    assert (monitor.get("/health").status_code, monitor.get("/health").text) == (200, "ok\n")
    game.clock.sleep(timedelta(hours=2))
    assert monitor.get("/health").status_code == 503
    game.step()
    assert monitor.get("/health").status_code == 200


def test_the_address_logs_in_and_stays_the_same_after_a_restart(tmp_path):
    keys = set()
    for _ in range(2):
        with closing(Workspace(tmp_path)) as workspace, serving(workspace, 0) as address:
            assert address.startswith("http://127.0.0.1:")
            assert httpx.get(address, follow_redirects=True, trust_env=False, timeout=120).url.path == "/new"
            keys.add(httpx.URL(address).params["key"])
    assert len(keys) == 1


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken, closing(Workspace(None)) as workspace:
        port = taken.getsockname()[1]
        with pytest.raises(Problem, match=f"port {port}"), serving(workspace, port):
            pass


def test_a_phone_gets_in_only_on_request(at_desk, monkeypatch):
    wifi = "127.0.0.2"
    try:
        socket.create_server((wifi, 0)).close()
    except OSError:
        pytest.skip("this system has one loopback address")
    monkeypatch.setattr(server, "wifi_addresses", lambda: [wifi])
    _, host = at_desk()
    with closing(host.app.server), httpx.Client(trust_env=False, follow_redirects=True, timeout=120) as phone:
        host.app.server.open(0)
        host.client.get("/login", query_string={"key": access.key(host.app)})
        address = access.login_address(host.app, wifi)
        with pytest.raises(httpx.ConnectError):
            phone.get(address)
        assert host.open("/phone").do("admit_phone").page.select(".qr")
        assert not host.open("/phone").page.select(".qr")
        assert phone.get(httpx.URL(address).join("/game/1")).status_code == 401
        assert phone.get(address).url.path == "/game/1"
        host.do("shut_phone_out")
        assert host.client.get("/health", headers={"Host": wifi}).status_code == 400
