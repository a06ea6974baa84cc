"""What every channel is told and when, as Apprise brings it to a local receiver."""

from datetime import timedelta

import pytest

from adjudicator.record.decisions import Extend, Settle, Warn
from host.alerts import others
from host.channels import apprise_client, apprise_process, channel_setup
from journal.notes import Alert
from tests.driver import TEN
from tests.host.alerts.phone import Phone


class Channel:
    def __init__(self, game, receiver):
        self.game, self.receiver = game, receiver
        self.name = channel_setup.add_url(game.workspace, receiver.url)

    def turn(self):
        before = len(self.receiver.texts)
        others.deliver(self.game.workspace, self.name, self.receiver.url)
        return self.receiver.texts[before:]

    def wait(self, hours=0, minutes=0):
        """With the channel awake all the while. Returns what came."""
        left, came = hours * 60 + minutes, []
        while left:
            self.game.clock.sleep(timedelta(minutes=(stride := min(left, 20))))
            left, came = left - stride, came + self.turn()
        return came


@pytest.fixture
def game(play):
    return play(pointers=False)


@pytest.fixture(autouse=True)
def apprise_in_this_process(monkeypatch):
    """A process for each alert would be slow."""
    monkeypatch.setattr(apprise_client, "_run_apprise", apprise_process.run)


@pytest.fixture
def channel(game, receiver):
    return Channel(game, receiver)


def trouble(game, text, *, urgent=False):
    alert = Alert(kind="trouble", game="1", at=game.now, text=text, urgent=urgent)
    game.workspace.journal.raise_alert(f"{game.now}{text}", alert)


def test_a_new_channel_gets_no_history(game, receiver):
    game.vote("Вася", "Коля")
    channel = Channel(game, receiver)
    assert channel.turn() == []
    game.do(Warn(game["Лена"]))
    assert channel.turn() == ["Ждёт одобрения: Предупреждение: Лена."]
    assert channel.turn() == []


def test_nor_does_one_named_in_the_environment(game, receiver, monkeypatch):
    game.vote("Вася", "Коля")
    monkeypatch.setenv("MAFIA_HOST_APPRISE", receiver.url)
    channel = Channel(game, receiver)
    assert channel.turn() + channel.turn() == []
    game.vote("Вася", "Лена")
    assert channel.turn() == ["День 2: впереди Лена. Лена — 1."]


def test_plain_counts_and_publications_are_off_until_switched_on(game, channel):
    game.vote("Вася", "Коля")
    channel.turn()
    game.vote("Лена", "Коля")
    game.request_draft(Extend())
    assert channel.wait(minutes=5) == []
    channel_setup.configure(game.workspace, off=["draft"])
    game.vote("Дима", "Коля")
    game.do(Warn(game["Лена"]))
    assert channel.wait(minutes=5) == ["День 2: впереди Коля. Коля — 3."]


def test_a_burst_is_merged_and_tells_the_latest_count(game, channel):
    game.vote("Вася", "Коля")
    assert len(channel.turn()) == 1
    for voter in ("Лена", "Дима", "Света"):
        game.vote(voter, "Петя")
        assert channel.turn() == []
    assert channel.wait(minutes=2) == ["День 2: впереди Петя. Петя — 3, Коля — 1."]


def test_a_question_does_not_wait_for_a_burst_to_end(game, channel):
    game.vote("Вася", "Коля")
    channel.turn()
    game.vote("Петя", "Коля или Лена")
    assert "Неясный голос: Петя" in channel.turn()[0]


def test_an_alert_that_has_lost_its_point_is_dropped(game, channel):
    game.do(Warn(game["Лена"]))
    game.approve("warning")
    game.vote("Петя", "Коля или Лена")
    game.do(Settle(game.notice("unclear_vote").key))
    assert channel.turn() == []


def test_quiet_hours_hold_back_what_can_wait(game, channel):
    channel_setup.configure(game.workspace, quiet="19:00 – 8")
    game.do(Warn(game["Лена"]))
    trouble(game, "Форум не читается.", urgent=True)
    assert channel.turn() == ["Форум не читается."]
    trouble(game, "Форум снова читается.")
    assert channel.wait(hours=11, minutes=59) == []
    assert channel.wait(minutes=1) == ["• Ждёт одобрения: Предупреждение: Лена.\n• Форум снова читается."]


def test_a_deadline_that_has_moved_is_not_announced_in_the_morning(play, receiver):
    game = play(day_hours=6)
    channel = Channel(game, receiver)
    channel_setup.configure(game.workspace, quiet="20:00-01:00")
    channel.wait(hours=4, minutes=30)
    game.step()
    assert game.workspace.journal.alerts(Alert)[-1][1].kind == "deadline"
    game.request_draft(Extend())
    assert channel.wait(hours=1) == []


def test_a_daily_sign_of_life_gives_the_next_deadline(game, channel):
    assert channel.wait(hours=15, minutes=59) == []
    [sign] = channel.wait(hours=24)
    assert sign.startswith("Программа работает.\n\nДень 2, срок — 20.00, четверг, 6 марта.")
    channel_setup.configure(game.workspace, off=["daily"])
    assert channel.wait(hours=1) == []


def test_after_our_downtime_comes_one_summary(game, channel):
    game.clock.sleep(timedelta(hours=30))
    assert channel.turn() == []  # the daemon has not caught up yet
    game.vote("Вася Лена", "Коля")
    game.post("Дима", times=7)
    [summary] = channel.wait(minutes=1) + channel.wait(minutes=10)
    assert summary.startswith("Снова на связи (перерыв начался в 20.00, понедельник, 3 марта).")
    assert summary.count("Коля — 2") == summary.count("Предупреждение: Дима") == 1


def test_a_channel_that_is_down_loses_nothing_and_is_not_hammered(game, channel, receiver):
    receiver.status = 500
    game.do(Warn(game["Лена"]))
    for _ in range(300):
        game.clock.sleep(timedelta(seconds=10))
        channel.turn()
    assert receiver.requests < 15
    assert "не принял" in channel_setup.view(game.workspace)["others"][0]["trouble"]
    receiver.status = 200
    [summary] = channel.wait(minutes=10)
    assert summary.startswith("Снова на связи")
    assert "Предупреждение: Лена" in summary
    assert channel_setup.view(game.workspace)["others"][0]["trouble"] == ""


def test_a_flood_fits_one_message_and_keeps_the_urgent(game, channel):
    trouble(game, "Вход потерян.", urgent=True)
    for number in range(200):
        trouble(game, f"Мелкая неприятность номер {number}.")
    [text] = channel.turn()
    assert len(text) < 2000
    assert text.startswith("• Вход потерян.")
    assert "…и ещё" in text


def test_a_clock_set_back_does_not_silence_a_channel(game, channel):
    game.vote("Вася", "Коля")
    channel.turn()
    game.clock.time -= timedelta(hours=5)
    trouble(game, "Форум снова читается.")
    assert channel.turn() == ["Форум снова читается."]


@pytest.mark.parametrize(("suffix", "shown"), [("", "<b>[i]Лиса[/i]</b>"), ("?format=html", "&lt;b&gt;[i]Лиса[/i]")])
def test_a_name_full_of_markup_stays_text(play, receiver, suffix, shown):
    game = play(cast=TEN | {"<b>[i]Лиса[/i]</b>": "civilian"})
    receiver.url += suffix
    channel = Channel(game, receiver)
    game.do(Warn(game["<b>[i]Лиса[/i]</b>"]))
    assert shown in channel.turn()[0]


def test_a_night_gives_nothing_away_on_any_channel(play, receiver, api):
    game = play("night 2")
    channel, phone = Channel(game, receiver), Phone(game, api)
    channel_setup.configure(game.workspace, off=[])
    api.messages.clear()
    orders = {"Марина": "проверяю Колю", "Коля": "стреляем в Лену", "Глеб": "Дима или Вася", "Вася": "я мирный?"}
    for name, order in orders.items():
        game.pm(name, order)
        channel.wait(minutes=3)
        phone.alerts()
    for _ in range(2):
        game.approve_all()
        game.to_deadline()
        channel.turn()
        phone.alerts()
        channel.wait(minutes=3)
        phone.alerts()
    told = "".join([*receiver.texts, *(f"{message.text}{message.buttons}" for message in api.messages)])
    assert "Утро" in told
    assert "Личное сообщение" in told
    assert [word for word in (*TEN, "Шериф", "Доктор", "Маньяк", "выстрел", "проверк") if word in told] == []
