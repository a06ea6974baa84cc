from dataclasses import replace
from datetime import timedelta

from adjudicator.record.decisions import Replace
from host import views
from host.practice.board import PHPBB
from scraper.errors import Unreachable
from scraper.model import Stamp
from tests.host.daemon.rig import DOWN, SHORT, Rig

CHECK = "Проверяю игрока Коля"


def orders(service):
    return [(order.act, service.review().game.players[order.target].name) for order in service.review().all_orders]


def test_a_message_that_the_host_opened_first_still_counts():
    game = Rig("night 1")
    message = game.pm("Марина", CHECK)
    game.board.collect(game.host)
    game.board.open_message(game.host, message)
    game.wait(minutes=2)
    assert orders(game.service) == [("check", "Коля")]


def test_an_order_counts_though_its_author_was_replaced_before_it_was_read():
    game = Rig("night 1")
    game.board.send(game.board.join("Марина"), [game.host], "Ход", CHECK)
    game.fail("inbox", DOWN)
    game.wait(minutes=2)
    game.request_draft(Replace(game["Марина"], game.board.join("Зоя")))
    game.wait(minutes=2)
    game.board.send(game.board.join("Марина"), [game.host], "Потом", "Это личное.")
    game.mend("inbox")
    game.wait(minutes=5)
    assert orders(game.service) == [("check", "Коля")]
    assert "Это личное" not in repr(game.workspace.journal.entries(game.service.id))
    later = game.pm("Марина", "И это тоже.")
    game.wait(minutes=5)
    assert later not in game.board.account(game.host.id).opened


def test_of_two_orders_stamped_five_minutes_ago_the_later_stands():
    """The newest message is opened first, so its stamp is counted back from an earlier moment."""
    game = Rig("night 1")
    real_open = game.forum.open

    def open_slowly(envelope):
        game.sleep(seconds=1)
        return [replace(each, stamp=Stamp.ago(game.now, 5, timedelta(minutes=1))) for each in real_open(envelope)]

    game.forum.open = open_slowly
    game.sleep(minutes=2)
    for target in ("Вася", "Лена"):
        game.board.send(game.board.join("Глеб"), [game.host], "Ход", f"Убиваю {target}", patient=True)
    game.sleep(minutes=5)
    game.step()
    assert orders(game.service) == [("shoot", "Лена")]


def test_a_strangers_message_is_neither_opened_nor_stored():
    game = Rig("night 1")
    message = game.pm("Прохожий", "Это личное.")
    game.wait(minutes=5)
    assert message not in game.board.account(game.host.id).opened
    assert "Это личное" not in repr(game.workspace.journal.entries(game.service.id))


def test_an_order_that_the_host_answered_by_hand_is_not_answered_again():
    game = Rig("night 1", auto=("answer",))
    game.pm("Марина", CHECK)
    game.sleep(seconds=30)
    game.pm("Ведущий", "Он мафия.", to="Марина")
    game.wait(minutes=5)
    assert game.inbox("Марина") == ["Он мафия."]
    assert [item.post.text for item in game.draft("answer").by_hand] == ["Он мафия."]


def test_a_doctor_whose_list_came_by_hand_is_not_refused_unasked():
    game = Rig("night 1", auto=("refusal",))
    game.pm("Ведущий", "На носилках Вася.", to="Борис")
    game.sleep(minutes=3)
    game.pm("Борис", "Лечу игрока Вася")
    game.wait(minutes=3)
    assert (game.inbox("Борис"), game.status("refusal")) == (["На носилках Вася."], "stale")


def test_an_edited_message_counts_as_edited_and_the_host_is_told():
    game = Rig("night 1")
    game.board.edit_message(game.pm("Марина", CHECK), "Проверяю игрока Петя")
    game.wait(minutes=2)
    assert (orders(game.service), game.notices) == ([("check", "Петя")], [("edited_message", "Марина")])


def test_a_withdrawn_message_is_told_once():
    game = Rig("night 1")
    game.board.withdraw_message(game.pm("Марина", CHECK))
    game.wait(minutes=10)
    assert (orders(game.service), game.notices) == ([], [("withdrawn_message", "Марина")])
    assert len(game.alerts("notice")) == 1


def test_a_message_that_would_not_open_is_tried_again():
    game = Rig("night 1")
    game.forum.open = lambda envelope: ()
    game.pm("Марина", CHECK)
    game.wait(minutes=2)
    game.mend("open")
    game.wait(minutes=2)
    assert orders(game.service) == [("check", "Коля")]


def test_a_full_inbox_keeps_the_night_open_and_what_it_held_is_in_time():
    game = Rig("night 1", quirks=replace(PHPBB, inbox_capacity=5), **SHORT)
    letters = [game.pm("Прохожий", "Купите слона.") for _ in range(5)]
    game.wait(minutes=3)
    assert "100%" in game.alerts("trouble")[0]
    game.pm("Марина", CHECK)
    game.to_deadline(minutes=10)
    assert (game.review.closed_at, len(game.alerts("trouble"))) == (None, 2)
    game.board.discard_message(game.host, letters[0])
    game.wait(minutes=2)
    assert game.review.closed_at
    assert orders(game.service) == [("check", "Коля")]


def test_no_answer_goes_while_a_later_order_may_lie_unread():
    game = Rig("night 1")
    game.pm("Глеб", "Стреляю в Васю")
    game.wait(minutes=2)
    game.fail("inbox", Unreachable("forum.cut_off"))
    game.wait(minutes=2)
    game.approve("answer")
    game.wait(minutes=5)
    assert game.status("answer") == "approved"


def test_the_host_sees_who_has_not_come_for_his_role():
    game = Rig("night 0")
    game.wait(minutes=5)
    for name in set(game.seats) - {"Лена"}:
        game.board.collect(game.board.join(name))
    game.wait(minutes=10)
    assert views.unread_roles(game.service) == ["Лена"]


def test_an_order_just_before_its_authors_substitution_counts_though_both_have_one_minute():
    game = Rig("night 1")
    game.wait(minutes=2, seconds=65 - game.now.second)
    game.step()
    game.board.send(game.board.join("Марина"), [game.host], "Ход", CHECK)
    game.sleep(seconds=5)
    game.request_draft(Replace(game["Марина"], game.board.join("Зоя")))
    game.wait(minutes=5)
    assert orders(game.service) == [("check", "Коля")]
