from adjudicator.record.decisions import Approve, SetVote
from scraper.errors import Uncertain, Unsupported
from tests.driver import green
from tests.host.desk.client import VERDICT, say


def at_the_verdict(at_desk):
    game, host = at_desk()
    game.vote("Петя", "Вася")
    game.to_deadline()
    return game, host.open(VERDICT)


def test_a_violation_is_shown_with_the_words_before_and_after_and_takes_one_tap(at_desk):
    game, host = at_desk()
    post = game.post("Вася", "Петя честный человек")
    game.post("Лена")
    game.wait(hours=2)
    game.edit(post, "Петя тёмный человек")
    host.open("/game/1")
    assert [host.page.select_one(f".words {tag}").get_text() for tag in ("del", "ins")] == ["честный", "тёмный"]
    assert "P4" in host.text
    host.do("approve")
    game.step()
    assert "Вася — предупреждение" in game.thread[-1]


def test_an_unclear_vote_is_settled_by_a_tap_and_remembered(at_desk):
    game, host = at_desk()
    game.vote("Вася", "Рыжий")
    host.open("/game/1").do("settle", typed={"as": f"vote:{game['Петя']}"}, remember="on")
    game.vote("Лена", "Рыжий")
    assert [ballot.target for ballot in game.review.tally.ballots.values()] == [game["Петя"]] * 2


def test_an_unclear_order_is_hidden_until_asked_for_and_then_settled(at_desk):
    game, host = at_desk("night 1")
    game.pm("Глеб", "Может, Лену?")
    assert "Лен" not in host.open("/game/1").page.select_one("#tasks").get_text()
    host.follow(say("desk.reveal")).do("settle", typed={"as": f"shoot:{game['Лена']}"})
    assert [order.target for order in game.review.book.standing.values()] == [game["Лена"]]


def test_a_story_that_he_has_not_previewed_is_saved_and_not_approved(at_desk):
    game, host = at_the_verdict(at_desk)
    host.do("approve", story="Часы пробили\r\nполночь.")
    assert game.draft("verdict").status == "waiting"
    assert "Часы пробили" in host.page.select_one(".post").get_text()
    host.do("approve", story="Часы пробили\r\nполночь.")
    game.step()
    assert game.thread[-1].startswith("Часы пробили\nполночь.")


def test_if_the_facts_changed_nothing_is_approved_and_his_words_stay(at_desk):
    game, host = at_the_verdict(at_desk)
    game.do(SetVote(game["Петя"], "vote", game["Лена"]))
    host.send("approve", story="Долгий рассказ")
    assert (host.status, host.refusal) == (200, say("validation.outdated"))
    assert "Лену" in host.page.select_one("article > .post").get_text()
    assert "Долгий рассказ" in host.page.select_one("[name=story]").get_text()
    assert (game.draft("verdict").status, game.draft("verdict").prose_outdated) == ("waiting", True)


def test_his_words_outlive_a_draft_that_went_out_meanwhile(at_desk):
    game, host = at_the_verdict(at_desk)
    game.approve("verdict")
    assert "Долгий рассказ" in host.send("save_prose", story="Долгий рассказ").text
    assert host.refusal


def test_a_stale_draft_says_what_changed(at_desk):
    game, host = at_the_verdict(at_desk)
    game.service.perform(
        Approve("verdict:2", game.draft("verdict").revision), SetVote(game["Петя"], "vote", game["Лена"])
    )
    changes = host.open(VERDICT).page.select_one(".changes")
    assert "Васю" in str(changes.select("del")) and "Лену" in str(changes.select("ins"))


def test_the_whole_text_can_be_his_own_and_ours_again(at_desk):
    game, host = at_the_verdict(at_desk)
    usual = game.draft("verdict").text
    host.do("edit_whole").do("save_prose", text="Вася казнён.")
    assert game.draft("verdict").text == "Вася казнён."
    host.do("usual_text")
    assert game.draft("verdict").text == usual


def test_a_story_written_ahead_is_in_the_verdict(at_desk):
    game, host = at_desk()
    host.open("/game/1/acts").do("write_ahead", story="Заранее.")
    game.to_deadline()
    assert "Заранее." in game.draft("verdict").text


def failing(error):
    def reply(*_):
        raise error

    return reply


def test_a_lost_post_is_sent_again_only_on_his_word(at_desk, monkeypatch):
    game, host = at_desk()
    with monkeypatch.context() as patch:
        patch.setattr(game.forum, "reply", failing(Uncertain("practice.queued")))
        host.open("/game/1/acts").do("extend").do("approve")
        game.wait(minutes=1)
    game.wait(hours=1)
    assert game.draft("extension").status == "lost"
    host.open("/game/1").follow(say("desk.open_secret")).do("release")
    game.step()
    assert sum("продлён" in text for text in game.thread) == 1


def test_a_post_by_hand_offers_its_text_and_picture(at_desk, monkeypatch):
    game, host = at_desk()
    game.post("Петя", green("Вася"))
    game.post("Вася", green("Петя"))
    game.next_phase()
    game.to_deadline()
    monkeypatch.setattr(game.forum, "reply", failing(Unsupported("watch.guest")))
    game.approve("verdict")
    host.open(VERDICT)
    assert host.page.select_one("[data-copy]")["data-copy"] == game.draft("verdict").text
    picture = host.page.select_one("a[download]")["href"]
    assert host.client.get(picture).data.startswith(b"\x89PNG")
    host.do("mark_sent")
    assert game.phase == "night 2"


def test_a_rejected_warning_is_not_posted_and_a_rejected_verdict_can_still_go(at_desk):
    game, host = at_desk()
    game.vote("Петя", "Вася")
    game.post("Лена", times=7)
    host.open("/game/1").do("reject")
    game.to_deadline()
    assert not any("Лена — предупреждение" in text for text in game.thread)
    host.open(VERDICT).do("reject")
    game.step()
    assert (game.phase, game.draft("verdict").status) == ("day 2", "rejected")
    host.follow(say("desk.open_secret")).do("approve")
    game.step()
    assert game.phase == "night 2"


def test_warnings_drafted_together_can_be_decided_apart(at_desk):
    game, host = at_desk()
    game.post("Лена", times=7)
    eighth = game.post("Лена")
    host.open("/game/1").follow(say("desk.edit")).do("separate")
    assert len(host.page.select("#tasks > [id^=draft-]")) == 2
    host.do("reject").do("approve")
    game.step()
    assert f"#p{eighth}]" in game.thread[-1] and game.report["warnings"] == {"Лена": 1}


def test_a_post_that_a_letter_caused_can_go_after_a_random_delay(at_desk):
    game, host = at_desk()
    game.to_deadline(-3)
    game.pm("Марина", "Прошу продлить день")
    host.open("/game/1").follow(say("desk.open_secret")).do("approve_later")
    assert "не раньше" not in host.open(host.page.select_one("#leaving a")["href"]).text
    assert "не раньше" in host.follow(say("desk.reveal")).text
    longest = game.game.options.discreet_minutes
    game.wait(minutes=longest / 5)
    assert not any("продлён" in text for text in game.thread)
    game.wait(minutes=longest)
    assert sum("продлён" in text for text in game.thread) == 1


def test_the_answer_to_a_tap_says_what_its_button_said(at_desk):
    game, host = at_desk(pointers=False)
    game.post("Дима", times=7)
    assert "Простить" in host.open("/game/1").text and "Предупреждения не будет" in host.do("reject").text
    game.to_deadline()
    assert "Отложить" in host.open(VERDICT).text and "Отложено" in host.do("reject").text


def test_a_refusal_of_an_order_is_rejected_and_not_forgiven(at_desk):
    game, host = at_desk("night 1")
    game.pm("Петя", "Убиваем Васю")
    assert game.draft("refusal").proposal.grounds
    assert host.open("/game/1?reveal=1").page.select_one("[value=reject]").get_text() == "Отклонить"
    assert "Отклонено" in host.do("reject").text


def test_a_verdict_does_not_ask_about_a_warning_that_is_already_approved(at_desk):
    game, host = at_desk(pointers=False)
    game.vote("Коля Петя", "Вася")
    game.post("Лена", times=7)
    game.to_deadline()
    assert say("desk.decide_warning") in host.open(VERDICT).text
    game.service.perform(Approve(game.draft("warning").key, game.draft("warning").revision))
    assert say("desk.warning_on_its_way") in host.open(VERDICT).text
    assert say("desk.decide_warning") not in host.text
