"""Promise 2: what the host approves is what goes out, and he can always do otherwise."""

from datetime import timedelta

import pytest

from adjudicator.record.decisions import Approve, AskCount, Extend, Rewrite, SetVote, Void, Warn
from config.phrases import Problem
from host.practice.replay import SETTINGS
from host.service import deliveries
from tests.driver import TWELVE, Driver, green


@pytest.fixture
def closed():
    day = Driver(pointers=False)
    day.vote("Коля", "Вася")
    day.to_deadline()
    return day


def approve_unseen_by_the_daemon(game, name):
    draft = game.draft(name)
    game.service.perform(Approve(draft.key, draft.revision))


def test_nothing_leaves_without_approval(closed):
    closed.wait(200)
    assert (len(closed.thread), closed.phase) == (2, "day 2")


def test_an_approval_of_what_has_since_changed_is_refused(closed):
    seen = closed.draft("verdict")
    closed.do(SetVote(closed["Коля"], "vote", closed["Лена"]))
    with pytest.raises(Problem, match="has changed"):
        closed.do(Approve(seen.key, seen.revision))


def test_an_approval_goes_stale_on_a_fresh_read_and_the_story_is_kept_and_flagged():
    day = Driver(pointers=False)
    queued = day.board.queue(day.topic, day.board.join("Коля"), green("Вася"))
    day.to_deadline()
    day.do(Rewrite("verdict:2", "Площадь опустела."))
    approve_unseen_by_the_daemon(day, "verdict")
    day.board.approve(queued)
    day.step()
    draft = day.draft("verdict")
    assert (draft.status, draft.prose_outdated) == ("stale", True)
    assert draft.text.startswith("Площадь опустела.\n\n[b]Итоги дня 2")


def test_time_alone_does_not_stale_an_approval_and_the_deadline_is_filled_in_on_sending(closed):
    approve_unseen_by_the_daemon(closed, "verdict")
    closed.wait(3)
    assert "до 23.00, пятница, 7 марта" in closed.thread[-1]


def test_a_count_is_as_of_its_post_and_does_not_go_stale():
    day = Driver()
    day.vote("Коля", "Вася")
    day.do(AskCount())
    approve_unseen_by_the_daemon(day, "count")
    day.vote("Петя", "Лена")
    assert "(по сообщение №3)" in day.thread[-1]
    assert "Лена — 1" not in day.thread[-1]


def test_a_rejected_verdict_stays_at_hand_and_is_offered_again_when_it_changes(closed):
    closed.reject("verdict")
    assert closed.draft("verdict").status == "rejected"
    closed.do(SetVote(closed["Коля"], "vote", closed["Лена"]))
    assert closed.draft("verdict").status == "waiting"


def test_a_rejection_can_be_undone():
    night = Driver("night 1")
    night.post("Лена")
    night.do(Void(night.reject("warning")))
    assert night.drafts == ["warning"]


def test_his_own_text_establishes_the_same_facts(closed):
    closed.do(Rewrite("verdict:2", text="Васю повесили. Спим {deadline}."))
    closed.approve("verdict")
    assert closed.thread[-1] == "Васю повесили. Спим [b]до 20.00, пятница, 7 марта по Москве[/b]."
    assert closed.report["dead"] == {"Вася": "executed"}


def test_a_story_written_ahead_goes_out_with_an_automatic_post():
    night = Driver("night 0", auto=("morning",))
    night.do(Rewrite("morning:1", "Светало."))
    night.to_deadline()
    assert "День 1[/b][/size]\nСветало.\n" in night.thread[-1]


def test_a_story_that_names_a_living_players_role_is_flagged_and_never_automatic():
    day = Driver(auto=("verdict",))
    day.vote("Коля", "Борис")
    day.do(Rewrite("verdict:2", "Шериф Марина молчала. Доктор Борис взошёл на эшафот."))
    day.to_deadline()
    assert (day.draft("verdict").exposed, day.draft("verdict").status) == (("Марина",), "waiting")


def test_a_verdict_with_an_unsettled_vote_is_never_automatic():
    day = Driver(auto=("verdict",))
    day.vote("Коля", "бармен")
    day.to_deadline()
    assert [finding.kind for finding in day.draft("verdict").proposal.doubts] == ["unclear_vote"]


def test_an_automatic_post_that_a_message_caused_is_delayed():
    day = Driver(auto=("extension",))
    day.pm("Марина", "Прошу продлить день")
    day.wait(minutes=4)
    assert len(day.thread) == 2
    day.wait(minutes=16)
    assert "продлён" in day.thread[-1]


def test_a_verdict_posted_by_hand_takes_effect_from_his_post(closed):
    closed.wait(1)
    closed.post("Ведущий", "Васю казнили, всем спать.")
    posted = closed.now
    closed.wait(1)
    closed.post("Лена", "А я не сплю.")
    closed.pm("Глеб", "Убиваю Диму")
    closed.wait(5)
    assert closed.draft("verdict").by_hand
    deliveries.mark_sent(closed.service, "verdict:2")
    assert (closed.phase, closed.review.closing) == ("night 2", posted + timedelta(hours=24))
    assert closed.notices == [("night_talk", "Лена")]
    assert closed.review.night.dead == [closed["Дима"]]
    assert len(closed.thread) == 3


def test_he_may_give_the_deadline_that_he_wrote(closed):
    deliveries.mark_sent(closed.service, "verdict:2", deadline=closed.now + timedelta(hours=30))
    assert closed.review.closing == closed.now + timedelta(hours=30)


def test_an_announcement_that_we_know_nothing_of_is_pointed_out():
    day = Driver()
    day.wait(1)
    day.post("Ведущий", "Лене предупреждение.")
    assert day.notices == [("host_post", None)]
    key = day.service.request_draft(Warn(day["Лена"])).key
    deliveries.mark_sent(day.service, key, post="3")
    assert (day.notices, day.report["warnings"]) == ([], {"Лена": 1})


def test_an_answer_given_by_hand_stops_ours():
    night = Driver("night 1", auto=("answer",))
    night.board.send(night.board.join("Марина"), [night.host], "Ход", "Проверяю Петю")
    night.pm("Ведущий", "мафия", to="Марина")
    assert night.draft("answer").status in ("waiting", "stale")
    deliveries.mark_sent(night.service, night.draft("answer").key)
    night.step()
    assert (night.inbox("Марина"), night.drafts) == (["мафия"], [])


def test_a_list_sent_by_hand_makes_the_doctors_answer_valid():
    # The sent folder, in which the host's own list is found, is read at each sweep.
    night = Driver("night 1", TWELVE, settings=SETTINGS.model_copy(update={"sweep_minutes": 9}))
    night.pm("Коля", "Убиваю Васю")
    night.to_deadline(1)
    night.pm("Ведущий", "На носилках Вася", to="Борис")
    night.wait(1)
    night.pm("Борис", "Вася")
    deliveries.mark_sent(night.service, "stretcher:1")
    assert "refusal" not in night.drafts
    assert "никто не погиб" in night.approve("morning")


def test_a_private_drafts_handle_tells_nothing():
    night = Driver("night 1")
    night.pm("Марина", "Проверяю Петю")
    handle = night.service.handle(night.draft("answer"))
    assert handle.startswith("pm:")
    assert night.service.draft(handle).key == night.draft("answer").key


def test_the_order_of_the_roster_shows_in_no_post():
    def verdict(cast):
        day = Driver(cast=cast, night_every_second_day=True, start="day 3")
        for name in ("Коля", "Вася"):
            day.request_draft(Warn(day[name]))
        day.to_deadline()
        return day.draft("verdict").text

    assert verdict(TWELVE) == verdict(dict(reversed(TWELVE.items())))


def test_a_broken_wording_of_the_deadline_gives_way_to_the_usual_one(tmp_path):
    game = Driver(folder=tmp_path)
    (tmp_path / "templates/ru").mkdir(parents=True)
    (tmp_path / "templates/ru/_deadline.bbcode").write_text("{{ nope }}")
    draft = game.service.request_draft(Extend())
    assert draft.broken_template and "по Москве" in draft.text
    game.workspace.close()
