"""Setting channels up, and running them beside the daemon."""

import logging
from contextlib import closing

import pytest

from adjudicator.record.decisions import Warn
from config.phrases import Problem
from host.alerts import notifying
from host.channels import apprise_client, apprise_process, channel_setup
from host.service.workspace import Workspace
from tests.host.alerts.phone import Phone
from tests.host.alerts.servers import TOKEN, Receiver


def refusal(call, *args):
    with pytest.raises(Problem) as raised:
        call(*args)
    assert str(raised.value)
    return raised.value.key


def test_a_token_is_checked_before_it_is_kept(game, api):
    workspace = game.workspace
    channel_setup.configure(workspace, telegram_url=f"{api.url}/")
    assert refusal(channel_setup.pairing_code, workspace) == "alerts.no_token"
    assert refusal(channel_setup.set_token, workspace, "@club_mafia_bot") == "alerts.not_a_token"
    assert refusal(channel_setup.set_token, workspace, "1:wrong") == "alerts.bad_token"
    assert channel_setup.view(workspace)["telegram"] is None
    assert channel_setup.set_token(workspace, f"[12:30] Use this token:\n{TOKEN}\nKeep it safe") == "club_mafia_bot"
    assert channel_setup.pairing_code(workspace)["link"].startswith("https://t.me/club_mafia_bot?start=")
    assert TOKEN not in (workspace.folder / "settings.toml").read_text()
    channel_setup.forget_token(workspace)
    assert channel_setup.view(workspace)["telegram"] is None


def test_telegram_is_reached_through_its_proxy(game, api, receiver):
    channel_setup.configure(game.workspace, telegram_url=api.url, telegram_proxy=f"http://{receiver.address}")
    receiver.status = 502
    assert refusal(channel_setup.set_token, game.workspace, TOKEN) == "alerts.unreachable"
    assert (receiver.requests, api.requests) == (1, [])
    channel_setup.configure(game.workspace, telegram_proxy=receiver.address)
    assert refusal(channel_setup.set_token, game.workspace, TOKEN) == "alerts.bad_proxy"


@pytest.mark.parametrize("typed", ["", "secret-hook", "nosuch://secret-hook", "json://", "json://a\njson://b"])
def test_a_bad_url_is_refused_and_not_logged(game, caplog, typed):
    caplog.set_level(logging.DEBUG)
    assert refusal(channel_setup.add_url, game.workspace, typed) == "alerts.bad_url"
    assert channel_setup.urls(game.workspace) == {}
    assert "secret-hook" not in caplog.text


def test_a_url_is_a_secret_and_is_added_once(game, receiver, caplog):
    caplog.set_level(logging.DEBUG)
    workspace = game.workspace
    name = channel_setup.add_url(workspace, receiver.url)
    assert channel_setup.add_url(workspace, f" {receiver.url}\r\n") == name
    assert channel_setup.send_test(workspace) == [{"name": name, "trouble": ""}]
    assert "secret-hook" not in f"{channel_setup.view(workspace)}{caplog.text}"
    channel_setup.remove_url(workspace, name)
    assert refusal(channel_setup.remove_url, workspace, name) == "alerts.no_channel"
    assert refusal(channel_setup.send_test, workspace) == "alerts.no_channel"


def test_a_test_reports_on_each_channel(game, api, receiver):
    phone = Phone(game, api, paired=False)
    channel_setup.add_url(game.workspace, receiver.url)
    assert [bool(result["trouble"]) for result in channel_setup.send_test(game.workspace)] == [True, False]
    phone.write(channel_setup.pairing_code(game.workspace)["code"])
    receiver.status = 403
    assert [bool(result["trouble"]) for result in channel_setup.send_test(game.workspace)] == [False, True]
    assert api.messages[-1].text == receiver.texts[0]


def test_an_apprise_process_that_hangs_is_given_up(tmp_path, monkeypatch):
    (script := tmp_path / "hanging.py").write_text("import time; time.sleep(30)")  # and then it would have succeeded
    monkeypatch.setattr(apprise_process, "__file__", str(script))
    monkeypatch.setattr(apprise_client, "APPRISE_SECONDS", 0.1)
    assert refusal(apprise_client.send_by_apprise, "json://unused", "Мафия", "Проверка") == "alerts.not_taken"


def test_the_view_shows_the_policy_and_outlasts_a_mistake_in_the_file(game):
    workspace = game.workspace
    channel_setup.configure(workspace, quiet="23.00—8")
    assert refusal(lambda: channel_setup.configure(workspace, off=["votes"])) == "input.bad_value"
    (workspace.folder / "settings.toml").write_text("[alerts", encoding="utf-8")
    view = channel_setup.view(workspace)
    assert view["quiet"] == "23:00-08:00"
    assert [kind["kind"] for kind in view["kinds"] if not kind["on"]] == ["count", "published"]


def test_running_channels_notice_what_another_process_sets_up_and_one_that_hangs_delays_no_other(game, api, receiver):
    with (
        closing(Workspace(game.workspace.folder, game.clock)) as running,
        closing(Workspace(game.workspace.folder, game.clock)) as second,
        closing(Receiver()) as stuck,
        notifying(running, tick=0.02),
        notifying(second, tick=0.02),
    ):
        stuck.hangs = True
        for each in (stuck, receiver):
            channel_setup.add_url(game.workspace, each.url)
        Phone(game, api, paired=False)
        api.write(channel_setup.pairing_code(game.workspace)["code"])
        api.until(lambda: api.menu)
        game.do(Warn(game["Вася"]))
        stuck.until(lambda: stuck.requests)
        receiver.until(lambda: receiver.texts)
        api.until(lambda: api.messages[-1].buttons)
        api.press(api.messages[-1], api.messages[-1].buttons["Одобрить"])
        api.until(lambda: not api.messages[-1].buttons)
        assert stuck.texts == []
        with stuck.changed:
            stuck.hangs = False
            stuck.changed.notify_all()
        stuck.until(lambda: stuck.texts)
    assert receiver.texts == stuck.texts == ["Ждёт одобрения: Предупреждение: Вася."]
    assert game.draft("warning").status == "approved"
