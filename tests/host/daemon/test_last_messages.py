"""A phase or the game may end while roles or answers have yet to go out."""

from adjudicator.record.decisions import Finish
from tests.host.daemon.rig import DOWN, Rig


def ask_for_a_check(game):
    sheriff = next(player for player in game.game.alive if player.role == "sheriff")
    game.board.send(sheriff.member, [game.host], "Ход", "Проверяю Васю", patient=True)
    return sheriff.name


def told_at_the_end(game):
    return [alert for alert in game.alerts("trouble") if alert.startswith("Партия окончена")]


def test_no_phase_closes_by_itself_while_roles_are_unsent():
    game = Rig("night 0", first_night_hours=0.25, auto=("morning",))
    game.fail("send", DOWN)
    game.wait(minutes=20)
    assert (game.status("morning"), game.draft("morning").unsent_roles) == ("waiting", True)


def test_the_inbox_is_read_before_a_post_that_ends_the_game():
    game = Rig("night 1", auto=("answer",))
    sheriff = ask_for_a_check(game)
    game.request_draft(Finish("draw"))
    game.wait(minutes=1)
    assert (game.game.winner, len(game.inbox(sheriff)), told_at_the_end(game)) == ("draw", 1, [])


def test_the_host_is_told_of_an_answer_that_the_end_has_dropped():
    game = Rig("night 1")
    ask_for_a_check(game)
    game.request_draft(Finish("draw"))
    game.wait(minutes=3)
    assert ["не уйдут: 1." in alert for alert in told_at_the_end(game)] == [True]


def test_a_broken_inbox_does_not_keep_the_game_from_ending_but_is_told():
    game = Rig("night 1")
    game.fail("inbox", DOWN)
    game.request_draft(Finish("draw"))
    game.wait(minutes=3)
    assert ["Ящик прочитать не удалось" in alert for alert in told_at_the_end(game)] == [True]
