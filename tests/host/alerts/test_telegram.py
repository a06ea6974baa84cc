"""Pairing, and the Bot API's own ways."""

import logging
from datetime import timedelta
from itertools import count
from threading import Thread

import pytest

from adjudicator.record.decisions import Extend, Warn
from config.phrases import Problem
from host.alerts import handlers
from host.channels import channel_setup
from host.channels.telegram_client import Bot
from journal.tables import GameRow
from tests.host.alerts.phone import Phone
from tests.host.alerts.servers import HOST_CHAT, TOKEN, Refusal

STRANGER = 666


@pytest.fixture
def unpaired(game, api):
    return Phone(game, api, paired=False)


def code(game):
    return channel_setup.pairing_code(game.workspace)["code"]


def test_the_code_pairs_one_private_chat_once(game, unpaired):
    digits = code(game)
    assert unpaired.write(digits, chat=-5, kind="group") is None
    assert "Пришлите код" in unpaired.write("/start").text
    assert "Готово" in unpaired.write(f"{digits[:4]} {digits[4:]}").text
    assert unpaired.write(digits, chat=STRANGER) is None
    assert (unpaired.state["paired"], unpaired.state["pairing"]) == (True, None)
    assert "votes" in unpaired.api.menu


def test_a_code_expires(game, unpaired):
    digits = code(game)
    game.clock.sleep(channel_setup.CODE_LIFE)
    assert unpaired.write(digits) is None
    assert not unpaired.state["paired"]


def test_a_code_stands_few_tries(game, unpaired):
    digits = code(game)
    for _ in range(channel_setup.CODE_TRIES):
        assert "не подошёл" in unpaired.write("1").text
    assert unpaired.write(digits) is None
    assert not unpaired.state["paired"]


def test_it_obeys_nobody_else_and_nobody_once_unpaired(game, phone):
    card = phone.write("/extend")
    assert phone.write("/votes", chat=STRANGER) is None
    assert phone.write("/votes", chat=-HOST_CHAT, kind="supergroup") is None
    phone.api.press(card, card.buttons["Одобрить"], chat=STRANGER)
    phone.listen()
    channel_setup.unpair(game.workspace)
    phone.tap(card, "Одобрить")
    assert game.draft("extension").status == "waiting"
    game.do(Warn(game["Вася"]))
    assert phone.alerts() == []


def test_a_new_code_moves_the_bot_to_another_chat(game, phone):
    phone.write(code(game), chat=STRANGER)
    assert phone.write("/votes") is None
    assert phone.write("/votes", chat=STRANGER).chat == STRANGER


def test_an_update_is_not_acted_on_again_after_a_restart(game, phone):
    phone.write("/extend")
    assert phone.api.updates  # Telegram has not been told that we have it
    game.restart()
    phone.listen()
    assert len(game.review.record.all(Extend)) == 1


def test_a_crash_amid_an_update_leaves_it_to_be_done_once(game, phone, monkeypatch):
    def act_and_die(workspace, action, act=handlers.handle):
        act(workspace, action)
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(handlers, "handle", act_and_die)
        phone.write("/extend")
    game.restart()
    phone.listen()
    phone.listen()
    assert len(game.review.record.all(Extend)) == 1


def test_an_update_that_we_trip_over_does_not_block_the_next(phone):
    phone.api.updates.append({"update_id": next(phone.api.update_ids), "message": {"text": "no chat"}})
    with pytest.raises(KeyError):
        phone.listen()
    assert phone.write("/votes").text.startswith("День 2")


def test_updates_numbered_anew_after_an_idle_week_are_heard(phone):
    phone.listen()
    phone.api.update_ids = count(3)
    assert phone.write("/votes").text.startswith("День 2")


def test_a_tap_counts_though_it_is_too_old_to_answer_and_its_message_is_gone(game, phone):
    card = phone.write("/extend")
    phone.api.press(card, card.buttons["Одобрить"])
    phone.api.open_queries.clear()
    phone.api.messages.remove(card)
    phone.listen()
    assert game.draft("extension").status == "approved"
    assert phone.api.messages[-1].text == "✓ Одобрено: Продление дня."


def test_an_edit_that_changes_nothing_is_no_trouble(phone):
    menu = phone.write("/warn")
    phone.api.faults = [("editMessageText", Refusal(400, "Bad Request: message is not modified: specified…").answer)]
    assert phone.tap(menu, "Лена") is menu
    assert phone.state["trouble"] == ""


def test_another_program_on_the_same_bot_is_shown_as_trouble_until_it_stops(phone):
    phone.api.has_rival = True
    assert phone.listen() >= timedelta(seconds=10)
    assert "другая программа" in phone.state["trouble"]
    phone.api.has_rival = False
    assert (phone.listen(), phone.state["trouble"]) == (timedelta(), "")


def test_retry_after_is_honoured_and_no_card_comes_twice(game, phone):
    game.do(Warn(game["Вася"]), Warn(game["Лена"]))
    too_many = Refusal(429, "Too Many Requests: retry after 40", retry_after=40)
    phone.api.faults = [("sendMessage", None), ("sendMessage", too_many.answer)]
    [first] = phone.alerts()
    game.clock.sleep(timedelta(seconds=39))
    assert phone.alerts() == []
    game.clock.sleep(timedelta(seconds=1))
    [second] = phone.alerts()
    assert ("Вася" in first.text, "Лена" in second.text) == (True, True)


def test_a_blocked_bot_loses_no_alert(game, phone):
    phone.api.blocked = True
    game.do(Warn(game["Вася"]))
    assert phone.alerts() == []
    assert "заблокирован" in phone.state["trouble"]
    phone.api.blocked = False
    game.wait(minutes=1)
    assert (len(phone.alerts()), phone.state["trouble"]) == (1, "")


def test_a_burst_is_one_list_whose_lines_open(game, phone):
    game.do(*(Warn(seat) for seat in game.seats.values()))
    [burst] = phone.alerts()
    assert len(burst.buttons) == len(game.seats)
    assert "Одобрить" in phone.tap(burst, "Предупреждение: Лена — ждёт одобрения").buttons
    assert len(burst.buttons) == len(game.seats)


@pytest.mark.parametrize(
    "answer",
    [(502, b"<html>Bad Gateway</html>"), (200, []), (200, {}), Refusal(400, f"Bad Request: /bot{TOKEN}/x").answer],
)
def test_the_token_reaches_no_log_no_error_and_no_journal(game, phone, caplog, answer):
    for library in ("", "httpx", "httpcore"):
        caplog.set_level(logging.DEBUG, library)
    phone.api.faults = [("getUpdates", answer), ("getMe", answer)]
    phone.listen()
    with pytest.raises(Problem) as raised:
        code(game)
    assert phone.state["trouble"]
    assert "/getUpdates" in caplog.text
    stored = b"".join(path.read_bytes() for path in game.workspace.folder.glob("journal.sqlite*")).decode("latin-1")
    assert TOKEN.partition(":")[2] not in f"{caplog.text}{raised.value}{channel_setup.view(game.workspace)}{stored}"


def test_a_tap_that_outruns_the_answer_to_its_card_waits_for_it(game, phone, monkeypatch):
    call, listener = Bot.call, Thread(target=phone.listen)

    def answering_late(bot, method, **parameters):
        result = call(bot, method, **parameters)
        if method == "sendMessage":
            card = phone.api.messages[-1]
            phone.api.press(card, card.buttons["Одобрить"])
            listener.start()
            listener.join(0.3)  # enough for one that does not wait to turn the tap away
        return result

    monkeypatch.setattr(Bot, "call", answering_late)
    game.do(Warn(game["Вася"]))
    phone.alerts()
    listener.join()
    assert (game.draft("warning").status, phone.api.toasts) == ("approved", [])


def test_the_untold_alerts_of_a_discarded_game_are_dropped(game, phone):
    game.do(Warn(game["Вася"]))
    game.workspace.journal.save(GameRow(id=game.service.id, account_id=game.account.id, name="1", discarded=True))
    assert phone.alerts() == []


def test_a_handler_that_refuses_keeps_nothing_that_it_wrote(game, phone, monkeypatch):
    def write_and_refuse(workspace, action):
        workspace.service().perform(Extend())
        raise Problem("validation.outdated")

    monkeypatch.setattr(handlers, "handle", write_and_refuse)
    assert phone.write("/extend").text == game.workspace.say("validation.outdated")
    assert game.review.record.all(Extend) == []
