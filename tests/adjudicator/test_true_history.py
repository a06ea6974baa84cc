"""What the product tells of the past, and whom it charges with a missed day, after the host has stepped in."""

from datetime import timedelta

import pytest

from adjudicator.day.edit_excerpts import changed_passages
from adjudicator.proposals.vote_history import vote_history
from adjudicator.record.decisions import (
    Close,
    Correct,
    EnterOrder,
    Finish,
    MoveDeadline,
    NightDead,
    Remove,
    Replace,
    SetVote,
    Warn,
)
from config.phrases import Problem
from scraper.bbcode import to_spans
from tests.driver import TEN, Driver, green

FILLER = "слово за словом " * 200


def closing_post(game):
    game.request_draft(Finish("draw"))
    return game.draft("end").text.partition("Хроника")[2]


def missed(game):
    return {player.name for player in game.game.players.values() if player.used["missed_day"]}


@pytest.fixture
def executed():
    """Вася was executed by two votes to one, and it is night 2."""
    game = Driver(pointers=False)
    game.vote("Лена Дима", "Вася")
    game.vote("Вася", "Света")
    game.next_phase()
    return game


def test_a_substitute_is_not_named_in_what_happened_before_she_joined():
    game = Driver(pointers=False, closing_chart=True)
    game.vote("Лена Дима", "Вася")
    game.vote("Вася", "Лена")
    game.next_phase()
    game.pm("Марина", "Проверяю Лену")
    game.wait(minutes=5)
    game.request_draft(Replace(game["Лена"], game.board.join("Кира")))
    game.next_phase()
    game.vote("Кира", "Дима")
    before, _, since = closing_post(game).partition("День 3")
    assert "Вася — 2: Лена, Дима\nЛена — 1: Вася" in before and "проверка — Лена" in before
    assert "Кира" not in before and "Дима — 1: Кира" in since
    assert vote_history(game.review, game.now)[0]["steps"][-1]["votes"] == {"Вася": 2, "Лена": 1}


def test_a_correction_mends_the_count_in_the_post_the_chronicle_and_the_chart(executed):
    game = executed
    text = game.request_draft(
        Correct("verdict:2", (game["Света"],), votes=(SetVote(game["Дима"], "vote", game["Света"]),))
    )
    assert "Дима: голос против Светы.\nВерный подсчёт:\n[b]Света — 2:[/b] Вася, Дима\n[b]Вася — 1:[/b] Лена" in text
    (day,) = vote_history(game.review, game.now)
    assert (day["steps"][-1]["votes"], day["executed"], day["corrected"]) == ({"Света": 2, "Вася": 1}, ["Света"], True)
    assert max(step["votes"].get("Вася", 0) for step in day["steps"]) == 1
    assert "Подсчёт после поправки:\nСвета — 2: Вася, Дима\nВася — 1: Лена\n" in closing_post(game)


def test_a_second_correction_keeps_the_votes_that_the_first_mended(executed):
    game, dead = executed, (executed["Света"],)
    game.request_draft(Correct("verdict:2", dead, votes=(SetVote(game["Дима"], "vote", game["Света"]),)))
    text = game.request_draft(Correct("verdict:2", dead, votes=(SetVote(game["Лена"], "withdraw"),)))
    assert "Лена: голос снят.\nВерный подсчёт:\n[b]Света — 2:[/b] Вася, Дима" in text and "Дима: " not in text


def test_a_player_whose_vote_was_overlooked_has_not_missed_the_day(executed):
    game = executed
    before = missed(game)
    game.request_draft(Correct("verdict:2", (game["Вася"],), votes=(SetVote(game["Коля"], "abstain"),)))
    assert before - missed(game) == {"Коля"}


def test_other_dead_without_a_mended_count_do_not_pass_for_the_result_of_the_vote(executed):
    executed.request_draft(Correct("verdict:2", (executed["Света"],)))
    told = closing_post(executed)
    assert "Подсчёт до поправки:\nВася — 2" in told and "Итог исправлен поправкой.\nПотери: Света (казнь)" in told


def test_only_a_verdicts_count_can_be_mended_and_only_with_that_days_players(executed):
    game = executed
    game.next_phase()
    with pytest.raises(Problem, match="only in a correction of a verdict"):
        game.do(Correct("morning:3", votes=(SetVote(game["Дима"], "abstain"),)))
    game.vote("Лена", "Коля")
    game.next_phase()
    with pytest.raises(Problem, match="Вася"):
        game.do(Correct("verdict:3", votes=(SetVote(game["Дима"], "vote", game["Вася"]),)))


def test_the_chronicle_says_that_the_host_named_the_nights_dead():
    game = Driver("night 1")
    game.pm("Коля", "Убиваем Васю")
    game.do(NightDead((game["Лена"],)))
    game.next_phase()
    told = closing_post(game)
    assert "выстрел — Вася\nПогибших назвал ведущий, независимо от ходов.\nПотери: Лена" in told
    assert told.count("назвал ведущий") == 1


@pytest.mark.parametrize(("against_lena", "draws"), [("Коля", 1), ("Коля Глеб", 0)])
def test_the_chronicle_names_the_lot_only_where_it_decided(against_lena, draws):
    game = Driver()
    for voters, closing in (("Коля", "blitz"), (against_lena, "verdict")):
        game.vote(voters, "Лена")
        game.vote("Петя", "Вася")
        game.to_deadline()
        game.approve(closing)
    game.request_draft(Finish("town"))
    assert game.draft("end").text.count("решил жребий") == draws


def test_the_lot_that_ends_the_game_after_two_blitzes_with_no_votes_is_told_once():
    cast = {"Коля": "don", "Вася": "civilian", "Лена": "civilian"}
    game = Driver(cast=cast, ties=("runoff", "runoff", "lot"))
    game.vote("Коля", "Лена")
    game.vote("Лена", "Вася")
    for closing in ("blitz", "blitz", "verdict"):
        game.to_deadline()
        game.approve(closing)
    chronicle = game.draft("end").text.partition("Хроника")[2]
    assert (chronicle.count("решил жребий"), chronicle.count("Потери")) == (1, 1)


@pytest.mark.parametrize("tie", [False, True])
def test_nobody_misses_a_day_that_was_closed_early(tie):
    game = Driver(pointers=False, missed_days_to_die=1)
    game.vote("Лена", "Вася")
    game.vote("Дима", "Света" if tie else "Вася")
    game.wait(hours=1)
    game.do(Close(overrule=True))
    game.wait(minutes=1)
    game.approve_all()
    if tie:
        game.vote("Лена", "Вася")
        game.next_phase()
    assert (game.phase, game.report["dead"], missed(game)) == ("night 2", {"Вася": "executed"}, set())


def test_a_blitz_closed_early_does_not_excuse_a_whole_day_of_silence():
    game = Driver(pointers=False)
    game.vote("Лена", "Вася")
    game.vote("Дима", "Света")
    game.next_phase()
    game.vote("Лена", "Вася")
    game.wait(hours=1)
    game.do(Close())
    game.wait(minutes=1)
    game.approve_all()
    assert missed(game) == set(TEN) - {"Лена", "Дима", "Вася"}


@pytest.mark.parametrize("mistake", ["removal", "replacement"])
def test_a_player_who_is_brought_back_does_not_miss_that_day_but_can_miss_the_next(mistake):
    game = Driver(pointers=False, missed_days_to_die=3)
    wrong = Remove(game["Вася"]) if mistake == "removal" else Replace(game["Вася"], game.board.join("Кира"))
    key = game.service.request_draft(wrong).key
    game.approve(key)
    game.wait(hours=70)
    game.request_draft(Correct(key))
    game.next_phase()
    assert missed(game) == set(TEN) - {"Вася"}
    game.next_phase()
    game.next_phase()
    assert missed(game) == set(TEN)


def test_a_vote_cannot_be_set_for_a_player_who_has_lost_his():
    game = Driver()
    for _ in range(2):
        game.request_draft(Warn(game["Дима"]))
    with pytest.raises(Problem, match="Дима has no vote"):
        game.do(SetVote(game["Дима"], "vote", game["Вася"]))


@pytest.mark.parametrize("answer", [Driver.approve, Driver.reject])
def test_an_overruling_close_does_without_a_doctor_who_cannot_be_sent_his_list(answer):
    game = Driver("night 1")
    game.board.refuse_messages(game.board.join("Борис"))
    game.pm("Коля", "Убиваем Васю")
    game.wait(hours=1)
    game.do(Close(overrule=True))
    game.wait(minutes=1)
    assert "morning" not in game.drafts
    answer(game, "stretcher")
    game.do(Close(overrule=True))
    game.wait(minutes=1)
    assert "stretcher" not in game.drafts
    game.approve("morning")
    assert game.report["dead"] == {"Вася": "shot"}


def test_an_order_that_the_host_enters_is_acknowledged():
    game = Driver("night 1")
    game.do(EnterOrder(game["Коля"], "shoot", game["Вася"]))
    game.approve("answer")
    assert game.inbox("Коля")[-1] == "Цель принята: Вася."


def test_a_warning_names_one_next_consequence():
    game = Driver()
    first, second = (game.request_draft(Warn(game["Дима"])) for _ in range(2))
    assert "лишит вас голоса" in first and "выход из партии" not in first
    assert "лишит" not in second and "Третье предупреждение — выход из партии." in second


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [
        (f"{FILLER}за Васю", f"{FILLER}за Петю", "за Петю"),
        ("[quote]Я мирный[/quote]Верю", "[quote]Я шериф[/quote]Верю", "[quote]Я шериф[/quote]"),
        (f"{FILLER}[b]Вася[/b] {FILLER}", f"{FILLER}{green('Вася')} {FILLER}", "[color=#008000]Вася[/color]"),
        (f"Да {FILLER}конец", f"Нет {FILLER}начало", "словом начало"),
        ("[b]Вася[/b] или Вася", "Вася или [b]Вася[/b]", "или [b]Вася[/b]"),
    ],
    ids=["far down", "in a quote", "only green", "both ends", "a moved style"],
)
def test_an_edit_shows_what_changed_near_its_start(before, after, shown):
    was, now = changed_passages(to_spans(before), to_spans(after))
    assert shown in now[:250] and shown not in was


def test_a_correction_mends_the_healing_in_the_chronicle_and_in_who_was_saved_once():
    game = Driver("night 1")
    game.pm("Коля", "Убиваем Васю")
    game.pm("Глеб", "Убиваю Лену")
    game.to_deadline()
    game.approve("stretcher")
    game.pm("Борис", "Лечу Васю")
    game.next_phase()
    assert game.report["dead"] == {"Лена": "shot"}
    with pytest.raises(Problem):
        game.do(Correct("morning:2", (game["Лена"],), healed=game["Лена"]))
    game.request_draft(Correct("morning:2", (game["Вася"],), healed=game["Лена"]))
    saved = [player.name for player in game.review.game.players.values() if player.used["healing"]]
    assert (saved, game.report["dead"]) == (["Лена"], {"Вася": "shot"})
    assert "лечение — Лена" in closing_post(game)


@pytest.mark.parametrize(("shifts", "excused"), [((-1,), True), ((2, 1), True), ((-1, 0), False), ((1,), False)])
def test_nobody_misses_a_day_that_ends_sooner_than_was_announced(shifts, excused):
    game = Driver(pointers=False)
    game.vote("Лена", "Вася")
    usual = game.review.game.deadline
    for hours in shifts:
        game.request_draft(MoveDeadline(usual + timedelta(hours=hours)))
    game.next_phase()
    assert missed(game) == (set() if excused else set(TEN) - {"Лена", "Вася"})
