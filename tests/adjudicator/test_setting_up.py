"""S1–S4: the deal and its messages, a game that is taken up, and one whose roles we do not know."""

from dataclasses import replace

import pytest

from adjudicator import chance, roles
from adjudicator.phases import Phase
from adjudicator.record.decisions import Finish, Invite, NightDead
from adjudicator.record.findings import Source
from config.options import Options
from config.phrases import Problem
from config.rulebooks.loading import built_in
from host.service import setup, taking_up
from tests.driver import TEN, TWELVE, Driver


@pytest.mark.parametrize(
    ("players", "mafia", "extras"), [(7, 2, 0), (9, 2, 0), (10, 3, 0), (12, 3, 1), (14, 4, 1), (15, 4, 2)]
)
def test_the_usual_mix(players, mafia, extras):
    mix = roles.usual_mix(built_in(), players, Options())
    assert (mix["don"] + mix["mafia"], mix["priestess"] + mix["child"]) == (mafia, extras)


def test_the_mix_follows_the_settings():
    mix = roles.usual_mix(built_in(), 9, Options(priestess_from=9, child_from=9, mafia_share=0.1, fewest_mafia=1))
    assert (mix["mafia"], mix["priestess"], mix["child"]) == (0, 1, 1)


def test_one_approval_sends_each_his_role_in_shuffled_order():
    night = Driver("night 0", TWELVE)
    sent = {message.to[0].name: message for message in night.board.sent(night.host)}
    assert sorted(sent) == sorted(TWELVE)
    assert list(sent) != list(TWELVE)
    assert sent["Настя"].subject == "Мафия – Партия № 1 – Мафия (2)"
    assert "Ваши союзники:\nКоля – Дон Мафии\nПетя – Мафия (1)\n" in sent["Настя"].text
    assert "за город или за себя" in sent["Глеб"].text
    assert (sent["Егор"].subject, sent["Егор"].text) == (sent["Вася"].subject, sent["Вася"].text)


def test_the_invitation_carries_the_ballot():
    assert "Скрывать ли роли" in Driver(None).request_draft(Invite())


def dealt(**options):
    game = Driver(None, dict.fromkeys(TEN), **options)
    setup.deal(game.service)
    game.approve("opening")
    return game


def cast(game):
    return {player.name: player.card for player in game.game.players.values()}


def test_a_new_deal_takes_effect_when_announced_and_only_before_day_1():
    night = dealt()
    first = cast(night)
    night.pm(night.game.holder("maniac").name, "Играю за себя")
    night.wait(5)
    setup.deal(night.service)
    assert cast(night) == first
    assert "розданы заново" in night.approve("opening")
    assert cast(night) != first
    assert len(night.inbox("Вася")) == 2
    night.next_phase()
    assert night.game.maniac_side == "town"
    with pytest.raises(Problem, match="until the first phase"):
        setup.deal(night.service)


def test_the_last_post_proves_the_deal_that_was_played_and_not_one_that_was_rejected():
    game = dealt(provable=True)
    assert chance.digest("test") in game.thread[1]
    setup.deal(game.service, {"mafia": 1})
    game.reject("opening")
    game.next_phase()
    game.request_draft(Finish("draw"))
    proof = game.draft("end").proposal.values["proof"]
    mix = {share["role"]: share["count"] for share in proof["mix"]}
    assert roles.deal(built_in(), proof["players"], mix, proof["seed"], proof["deal"]) == cast(game)


def taken_up(phase, **so_far):
    game = Driver(None, TWELVE)
    post = game.post("Ведущий", "Объявление от руки")
    named = {key: tuple(game[name] for name in names.split()) for key, names in so_far.items()}
    named |= {"dead": {game["Света"]: "executed"}, "warnings": {game["Лена"]: 1}, "missed_days": {game["Дима"]: 1}}
    taking_up.take_up(game.service, taking_up.SoFar(phase=phase, opening=Source(post, game.now), **named))
    game.step()
    return game


def test_a_day_that_is_taken_up_goes_on_from_where_it_stood():
    day = taken_up(Phase("day", 3))
    assert (day.drafts, day.board.messages, len(day.thread)) == ([], (), 2)
    day.vote("Коля Света", "Вася")
    day.next_phase()
    assert day.report["dead"] == {"Вася": "executed", "Дима": "inactive", "Света": "executed"}
    day.request_draft(Finish("mafia"))
    assert "[b]Света[/b] — Мирный житель (казнь)" in day.approve("end")


def test_a_blitz_that_is_taken_up_marks_nobody_absent():
    blitz = taken_up(Phase("blitz", 3), candidates="Вася Лена")
    blitz.post("Коля", "Лена")
    blitz.next_phase()
    assert (blitz.phase, blitz.report["dead"]) == ("night 3", {"Лена": "executed", "Света": "executed"})


def test_a_night_that_is_taken_up_sends_nothing_unasked_and_knows_who_was_healed():
    night = taken_up(Phase("night", 3), healed="Вася")
    assert (night.drafts, night.board.messages) == (["ask", "ask"], ())
    night.pm("Глеб", "Вася")
    night.next_phase()
    assert night.report["stretcher"] == {"Вася": False}


def test_with_no_roles_messages_are_passed_on_and_the_host_names_the_dead_and_the_winner():
    night = Driver("night 1", dict.fromkeys(TEN))
    night.pm("Коля", "Убиваю Васю", chat=True)
    assert (night.notices, night.drafts) == ([("player_message", "Коля")], [])
    night.do(NightDead((night["Вася"],)))
    night.next_phase()
    assert "потерял [b]Васю[/b].\n" in night.thread[-1]
    night.request_draft(Finish("town"))
    assert (night.report["winner"], night.drafts) == ("town", ["end"])


def test_a_take_up_is_mended_after_its_phase_has_closed_but_not_the_phase_itself():
    game = Driver(None)
    setup.assign(game.service, {game[name]: role for name, role in TEN.items()}, None)
    opening = Source(game.board.post(game.topic, game.game.setup.host, "День 2"), game.now)
    told = taking_up.SoFar(phase=Phase("day", 2), opening=opening, dead={game["Лена"]: "shot"})
    taking_up.take_up(game.service, told)
    game.vote("Петя", "Вася")
    game.next_phase()
    taking_up.take_up(game.service, replace(told, dead={game["Дима"]: "shot"}))
    dead = {player.name for player in game.game.players.values() if player.death}
    assert (str(game.game.phase), dead) == ("night 2", {"Вася", "Дима"})
    with pytest.raises(Problem, match="is closed"):
        taking_up.take_up(game.service, replace(told, phase=Phase("day", 3)))
