"""What real games need beyond the rulebook: substitutes, undoing, and public corrections."""

from datetime import timedelta

import pytest

from adjudicator.record.decisions import (
    Correct,
    Extend,
    Finish,
    Forgive,
    Remove,
    Replace,
    Say,
    SetVote,
    SwitchCounter,
    Void,
    Warn,
)
from config.phrases import Problem
from tests.driver import TEN, Driver

ONE_MAFIOSO = {"Коля": "don", "Вася": "civilian", "Лена": "civilian", "Дима": "civilian", "Света": "civilian"}


def substitute(game, name):
    return game.request_draft(Replace(game[name], game.board.join("Тимур")))


def last_post(game):
    return list(game.review.record.published)[-1]


def test_a_substitute_keeps_the_votes_against_the_seat_and_starts_clean():
    day = Driver(pointers=False)
    day.next_phase()
    day.next_phase()
    day.request_draft(Warn(day["Вася"]))
    day.vote("Коля", "Вася")
    day.vote("Вася", "Лена")
    day.post("Вася", "Голосую против Димы")
    substitute(day, "Вася")
    seat = day.game.players[day["Вася"]]
    assert (day.report["votes"], day.report["posts"]) == ({"Коля": "Тимур"}, {"Коля": 1})
    assert (seat.warnings, seat.used["missed_day"], day.review.tally.uncounted) == ([], 0, [])
    day.vote("Вася", "Коля")
    day.vote("Петя Тимур", "Вася")
    assert day.report["votes"] == dict.fromkeys(("Коля", "Петя", "Тимур"), "Тимур")
    assert ("outsider_post", "Вася") in day.notices


def test_a_right_spent_today_stays_spent_and_a_waiting_warning_does_not_pass_on():
    day = Driver(post_limit=1, pointers=False)
    day.post("Вася", "Господин ведущий, прошу слова!", times=3)
    day.do(Warn(day["Вася"]))
    substitute(day, "Вася")
    assert day.drafts == []
    assert "слово уже использовано" in day.inbox("Тимур")[0]
    day.wait(minutes=1)
    day.post("Тимур", "Господин ведущий, прошу слова!", times=2)
    assert day.notice("post_limit").why == "floor_spent"


def test_a_substitute_gets_the_role_and_its_history_and_is_announced_alike():
    night = Driver("night 1")
    night.pm("Марина", "Проверяю Петю")
    announced = substitute(night, "Марина")
    assert "Шериф" in night.inbox("Тимур")[0]
    assert "проверка — Петя (мафия)" in night.inbox("Тимур")[0]
    assert night.draft("answer").proposal.answering is None
    assert announced == substitute(Driver("night 1", TEN | {"Марина": "civilian"}), "Марина")


def test_a_substitute_is_not_told_that_a_right_is_spent_while_some_is_left_or_the_game_has_none():
    day = Driver(extension_requests=2, floor_requests=0)
    day.pm("Марина", "Прошу продлить день")
    day.approve_all()
    substitute(day, "Марина")
    assert "использован" not in day.inbox("Тимур")[0]


def test_a_substitute_doctor_is_sent_the_list_again():
    night = Driver("night 1")
    night.pm("Коля", "Убиваю Васю")
    night.to_deadline()
    night.approve_all()
    night.wait(11)
    substitute(night, "Борис")
    night.approve("stretcher")
    night.wait(11)
    night.pm("Тимур", "Вася")
    night.next_phase()
    assert night.report["dead"] == {}


def test_one_who_has_been_in_the_game_is_no_substitute():
    day = Driver()
    substitute(day, "Вася")
    with pytest.raises(Problem, match="is or was a player in this game"):
        day.do(Replace(day["Лена"], day.board.join("Вася")))


def test_a_corrected_substitution_gives_the_seat_back_as_it_was():
    day = Driver(pointers=False)
    day.request_draft(Warn(day["Вася"]))
    day.vote("Вася", "Лена")
    key = day.service.request_draft(Replace(day["Вася"], day.board.join("Тимур"))).key
    day.approve(key)
    day.vote("Тимур", "Коля")
    assert "вместо Тимура снова играет [b]Вася[/b].\nВася: предупреждений — 1." in day.request_draft(Correct(key))
    assert (day.report["votes"], day.report["warnings"]) == ({"Вася": "Лена"}, {"Вася": 1})
    with pytest.raises(Problem, match="is or was a player in this game"):
        substitute(day, "Лена")  # he has been told another seat's role
    substitute(day, "Вася")
    assert day.game.players[day["Вася"]].name == "Тимур"


def test_an_announcement_asked_for_twice_does_not_come_back_later():
    day = Driver(counter_off_below=11)
    day.request_draft(Warn(day["Вася"]))
    day.do(SwitchCounter(False), SwitchCounter(False), Forgive(day["Вася"]), Forgive(day["Вася"]))
    day.approve_all()
    day.request_draft(SwitchCounter(True))
    day.request_draft(Warn(day["Вася"]))
    assert day.drafts == []


def test_a_decision_is_undone_only_until_it_is_published():
    day = Driver()
    day.do(Void(day.do(Remove(day["Вася"]))))
    assert day.drafts == []
    entry = day.do(Extend())
    day.approve("extension")
    with pytest.raises(Problem, match="cannot be undone"):
        day.do(Void(entry))


def test_the_hosts_answer_settles_a_players_message():
    day = Driver()
    day.pm("Вася", "А когда кончается день?")
    day.request_draft(Say("В четверг.", day["Вася"], day.notice("player_message").key))
    assert (day.inbox("Вася"), day.notices) == (["В четверг."], [])


def test_a_corrected_verdict_names_other_dead_once_it_is_published():
    day = Driver()
    day.vote("Коля", "Вася")
    day.next_phase()
    draft = day.service.request_draft(Correct("verdict:2", (day["Петя"],)))
    assert draft.is_secret
    assert day.report["dead"] == {"Вася": "executed"}
    assert "[b]Вася[/b] остаётся в игре.\nВыбывает [b]Петя[/b]. Роль — [b]Мафия (1)[/b]." in day.approve(draft.key)
    assert (day.phase, day.report["dead"]) == ("night 2", {"Петя": "executed"})


def test_a_corrected_morning_brings_a_player_back_to_vote():
    night = Driver("night 1")
    night.pm("Глеб", "Вася")
    night.next_phase()
    night.request_draft(Correct("morning:2"))
    night.vote("Вася", "Глеб")
    assert (night.report["dead"], night.report["votes"]) == ({}, {"Вася": "Глеб"})


def test_a_corrected_warning_brings_the_player_back_and_the_next_violation_is_still_seen():
    night = Driver("night 1")
    for _ in range(2):
        night.post("Лена")
        night.approve("warning")
    night.request_draft(Correct(last_post(night)))
    assert (night.report["dead"], night.report["warnings"], night.notices) == ({}, {"Лена": 1}, [])
    night.post("Лена")
    assert night.drafts == ["warning"]


def test_a_corrected_extension_does_not_hold_the_verdict_for_ever():
    day = Driver()
    day.pm("Марина", "Прошу продлить день")
    key = day.draft("extension").key
    day.approve(key)
    assert "до 20.00, четверг, 6 марта" in day.request_draft(Correct(key))
    day.wait(72)
    assert "verdict" in day.drafts


def test_a_correction_of_the_verdict_that_ended_the_game_opens_the_night_once():
    day = Driver(cast=ONE_MAFIOSO)
    day.vote("Вася", "Коля")
    day.next_phase()
    day.post("Лена", "Ура, мы победили!")
    with pytest.raises(Problem, match="cannot be corrected"):
        day.do(Correct("end"))
    assert "Ночь 2" in day.request_draft(Correct("verdict:2", (day["Вася"],)))
    day.request_draft(Correct("verdict:2", (day["Дима"],)))
    assert (day.phase, day.report["dead"], day.drafts) == ("night 2", {"Дима": "executed"}, [])
    day.request_draft(Remove(day["Коля"]))
    assert day.drafts == ["end"]


@pytest.mark.parametrize("ending", [Remove, lambda _: Finish("draw")])
def test_a_game_that_was_wrongly_ended_in_mid_night_gets_its_time_back(ending):
    night = Driver("night 1", ONE_MAFIOSO)
    night.wait(20)
    night.request_draft(ending(night["Коля"]))
    night.wait(50)
    night.post("Лена", "Спасибо за игру!")
    night.request_draft(Correct(last_post(night)))
    assert (night.phase, night.review.closing - night.now, night.drafts) == ("night 1", timedelta(hours=4), [])


def test_a_correction_may_end_the_game_and_be_taken_back_in_turn():
    day = Driver(cast=ONE_MAFIOSO)
    day.vote("Коля", "Вася")
    day.next_phase()
    day.request_draft(Correct("verdict:2", (day["Коля"],)))
    assert day.report["winner"] == "town"
    with pytest.raises(Problem, match="first correct"):
        day.do(Correct("verdict:2"))
    day.request_draft(Correct(last_post(day)))
    assert (day.phase, day.report["dead"]) == ("night 2", {"Вася": "executed"})


def test_a_blitz_that_is_called_off_gives_the_day_a_new_verdict():
    day = Driver()
    day.vote("Коля", "Вася")
    day.vote("Петя", "Лена")
    day.to_deadline()
    for _ in range(2):
        day.approve("blitz")
        day.wait(1)
        day.post("Настя", "Вася")
        assert "Блиц отменён" in day.request_draft(Correct(last_post(day)))
    day.do(SetVote(day["Дима"], "vote", day["Лена"]))
    day.approve("verdict")
    assert day.report["dead"] == {"Лена": "executed"}
