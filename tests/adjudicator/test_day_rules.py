"""The rules of the day that differ between rulebooks (C1–C7, K1–K7)."""

from datetime import timedelta

import pytest

from adjudicator.record.decisions import AskCount, Close, Extend, Remove, Settle, SetVote, Warn
from adjudicator.record.entries import ReadComplete, Record
from adjudicator.review import Review
from config import validation
from config.options import Options
from config.phrases import Problem
from config.rulebooks.loading import built_in
from host.service import setup
from scraper.bbcode import to_spans
from scraper.model import Member, Post, Span, Stamp
from tests.driver import START, Driver, green

SEVEN = {"Bob": "mafia", "Fred": "mafia"} | dict.fromkeys(("Ann", "Carl", "Dan", "Gina", "Hugo"), "civilian")
EIGHT = {"Коля": "don", "Петя": "mafia"} | dict.fromkeys(("Вася", "Лена", "Дима", "Света", "Юля", "Глеб"), "civilian")


def classic(start="day 2", **options):
    return Driver(start, SEVEN, rulebook=built_in("classic"), **options)


def city(start="day 2", **options):
    return Driver(start, EIGHT, rulebook=built_in("city"), **options)


def vote(game, voters, target):
    markup = "[v]{}[/v]" if game.game.options.vote_style == "keyword" else "[b]{}[/b]"
    return [game.post(voter, markup.format(target)) for voter in voters.split()][-1]


def tied(**options):
    game = city(**options)
    vote(game, "Коля Петя", "Вася")
    vote(game, "Вася Дима", "Лена")
    return game


def test_a_majority_is_a_place_in_the_thread_and_talk_may_follow_it():
    game = classic()
    hammer = vote(game, "Ann Carl Dan Gina", "Bob")
    game.post("Ann", "[b]Unvote[/b]")
    vote(game, "Hugo", "Zorblax")
    game.wait(2)
    assert (game.review.majority.source.id, game.notices) == (hammer, [])
    assert game.report["votes"] == dict.fromkeys(("Ann", "Carl", "Dan", "Gina"), "Bob")
    assert "made a majority, which ends the day" in game.approve("verdict")


def test_a_majority_waits_for_a_complete_read_that_follows_it():
    game = classic()
    game.wait(1)
    vote(game, "Ann Carl Dan", "Bob")
    game.post("Gina", "[v]Bob[/v]")
    unread = [entry for entry in game.review.record.entries if not isinstance(entry.body, ReadComplete)]
    before = Review(Record(unread))
    assert (before.closed_at, before.awaited, game.review.closed_at) == (None, game.now, game.now)


def test_a_doubtful_vote_is_listed_even_if_a_clear_one_followed_and_may_have_ended_the_day_sooner():
    game = classic()
    vote(game, "Ann Carl Dan", "Bob")
    doubtful = vote(game, "Gina", "Zorblax")
    game.wait(1)
    vote(game, "Ann Carl Dan Gina", "Hugo")
    assert [doubt.kind for doubt in game.draft("verdict").proposal.doubts] == ["unclear_vote"]
    game.do(Settle(game.notice("unclear_vote").key, "vote", game["Bob"]))
    assert game.review.majority.source.id == doubtful
    game.approve("verdict")
    assert game.report["dead"] == {"Bob": "executed"}


def test_the_host_can_undo_a_majority_by_mending_a_vote_but_not_by_extending():
    game = classic()
    vote(game, "Ann Carl Dan Gina", "Bob")
    game.wait(1)
    with pytest.raises(Problem, match="majority"):
        game.do(Extend())
    game.do(SetVote(game["Dan"], "nobody"))
    assert (game.review.majority, game.drafts, game.report["votes"]["Dan"]) == (None, [], "nobody")
    assert "[b]No execution — 1:[/b] Dan" in game.request_draft(AskCount())


def test_a_majority_can_be_closed_without_a_read():
    game = classic()
    vote(game, "Ann Carl Dan Gina", "Bob")
    game.do(Close())
    assert game.drafts == ["verdict"]


def test_a_players_leaving_can_make_a_majority():
    game = classic()
    vote(game, "Ann Carl Dan", "Hugo")
    for name in ("Gina", "Fred"):
        assert game.review.majority is None
        game.wait(1)
        game.request_draft(Remove(game[name]))
    assert (game.review.majority.target, game.review.majority.source) == (game["Hugo"], None)


def test_where_a_majority_ends_the_day_an_edit_of_a_vote_waits_for_the_host():
    game = Driver(majority=True)
    game.edit(game.vote("Вася", "Коля"), green("Петя"))
    assert game.report["votes"] == {"Вася": "Коля"}
    game.do(Settle(game.notice("unclear_edit").key, "accept"))
    assert game.report["votes"] == {"Вася": "Петя"}


@pytest.mark.parametrize(("minutes", "notices"), [(2, []), (20, [("unclear_edit", "Вася")])])
def test_he_is_told_of_such_an_edit_that_came_before_our_first_read_unless_it_came_at_once(minutes, notices):
    game = Driver(majority=True)
    post = game.board.post(game.topic, game.board.join("Вася"), green("Коля"))
    game.board.post(game.topic, game.board.join("Дима"), green("Коля"))
    game.clock.sleep(timedelta(minutes=minutes))
    game.edit(post, green("Петя"))
    assert [notice for notice in game.notices if notice[0] == "unclear_edit"] == notices


def test_each_silence_is_noticed_once_and_a_post_takes_its_reminder_away():
    game = classic()
    game.wait(47)
    for name in SEVEN.keys() - {"Ann", "Hugo"}:
        game.post(name, "Here.")
    game.wait(2)
    game.post("Ann", "Back.")
    assert (game.notices, game.drafts) == ([("silent", "Hugo")], ["reminder"])
    assert "you have not posted for 48 hours" in game.approve("reminder")
    game.wait(40)
    assert (game.notices, game.drafts) == ([], [])


def test_with_no_night_0_the_roles_go_out_with_day_1_and_can_be_dealt_again():
    game = classic(None)
    setup.deal(game.service)
    text = game.approve("opening")
    assert "To vote, write in bold: VOTE: name." in text and "With 7 alive, 4 votes end the day." in text
    assert (game.phase, len(game.inbox("Ann"))) == ("day 1", 1)
    vote(game, "Ann", "Bob")
    game.wait(1)
    setup.deal(game.service)
    game.approve("opening")
    assert (game.phase, len(game.inbox("Ann")), game.report["votes"]) == ("day 1", 2, {})


@pytest.mark.parametrize(("book", "rule"), [(classic, "To vote, write"), (city, "Голос — имя жирным")])
def test_the_opening_says_once_how_to_vote_and_that_the_mafia_spares_its_own(book, rule):
    game = book(None)
    setup.deal(game.service, {"serial_killer" if book is classic else "maniac": 1})
    text = game.approve("opening")
    assert (text.count(rule), text.count("a member of your family") + text.count("Своих выбирать нельзя")) == (1, 1)


def test_switching_night_0_off_after_the_deal_moves_the_opening():
    game = city(None)
    setup.deal(game.service)
    setup.set_options(game.service, {"first_night": False})
    game.approve("opening")
    assert (game.phase, len(game.inbox("Вася"))) == ("day 1", 1)


def test_a_refused_change_is_shown_in_the_count_and_a_lapsed_vote_may_be_replaced():
    game = city()
    for target in ("Коля", "Дима", "Петя"):
        vote(game, "Вася", target)
    assert "смены голоса на сегодня исчерпаны.\n" in game.request_draft(AskCount())
    game.request_draft(Remove(game["Дима"]))
    vote(game, "Вася", "Света")
    assert game.report["votes"] == {"Вася": "Света"}


def test_under_first_a_vote_that_came_back_counts_from_its_return_and_a_repeated_one_does_not():
    for detour, loser in (("Вася", "Вася"), ("Пас", "Лена")):
        game = tied(ties=("first",), vote_changes=None)
        vote(game, "Коля", detour)
        vote(game, "Коля", "Вася")
        game.next_phase()
        assert game.report["dead"] == {loser: "executed"}


def test_under_host_the_verdict_waits_for_his_choice_among_the_tied():
    game = tied(ties=("host",))
    game.to_deadline()
    assert (game.drafts, game.notices) == ([], [("tie", None)])
    with pytest.raises(Problem, match="tied"):
        game.do(Settle(game.notice("tie").key, "execute", game["Коля"]))
    game.do(Settle(game.notice("tie").key, "execute", game["Лена"]))
    assert "Равенство: Вася, Лена. Выбор был за мной." in game.approve("verdict")
    assert game.report["dead"] == {"Лена": "executed"}


def test_a_rule_that_settles_nothing_passes_the_tie_on():
    game = tied(ties=("host", "runoff", "first", "all"))
    game.to_deadline()
    game.do(Settle(game.notice("tie").key))
    assert "казнят того, кто раньше" in game.approve("blitz")
    game.next_phase()
    assert game.report["dead"] == {"Вася": "executed", "Лена": "executed"}


def test_a_runoff_neither_counts_a_miss_nor_makes_up_for_one():
    game = tied(ties=("runoff", "runoff", "nobody"))
    for _ in range(2):
        game.to_deadline()
        game.approve("blitz")
    game.post("Юля", "Вася")
    game.to_deadline()
    assert "Глеб, Лена, Света, Юля — первое пропущенное голосование; второе" in game.approve("verdict")


def test_only_the_side_of_the_dead_is_told_in_the_verdict_and_the_header():
    game = city(reveal="side", header=True)
    vote(game, "Вася", "Коля")
    game.next_phase()
    assert "Сторона — [b]мафия[/b]." in game.thread[-1] and "Коля (мафия, " in game.thread[0]
    assert not any("Дон" in post or "тишина" in post for post in game.thread)


def test_a_warning_that_costs_nothing_threatens_nothing():
    game = classic()
    text = game.request_draft(Warn(game["Ann"]))
    assert "Ann: warning 1." in text and "leaving" not in text and "None" not in text


def test_every_rule_of_conduct_can_be_switched_off():
    off = dict.fromkeys(("night_silence", "must_vote", "notice_outsiders", "blitz_name_only", "pointers"), False)
    game = Driver("night 0", **off, edits="free", post_limit=None, missed_days_to_die=None, first_day_vote=True)
    game.post("Вася")
    game.next_phase()
    game.post("Зевака")
    game.post("Дима", times=8)
    post = game.vote("Вася", "Коля")
    game.vote("Лена", "Петя")
    game.wait(5)
    game.edit(post, green("Настя"))
    game.next_phase()
    game.post("Вася", f"Она врёт. {green('Настя')}")
    game.next_phase()
    assert [f["kind"] for f in game.report["findings"] if f["kind"] != "mafia_chat"] == []
    assert game.report["dead"] == {"Настя": "executed"}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"vote_style": "keyword"}, "keyword"), ({"vote_style": "tag"}, "class"), ({"plurality": "off"}, "Nobody could")],
)
def test_options_under_which_no_vote_could_count_are_refused(changes, cause):
    with pytest.raises(Problem, match=cause):
        validation.amend(Options(), changes)


def test_phrases_are_typed_with_commas_and_a_number_is_switched_off_in_words():
    options = validation.amend(Options(), {"pass_words": "пас, не хочу", "post_limit": "нет", "vote_changes": "0"})
    assert (options.pass_words, options.post_limit, options.vote_changes) == (("пас", "не хочу"), None, 0)


def test_classes_are_no_part_of_a_fingerprint():
    def post(spans):
        return Post(id="1", author=Member("1", "Ann"), stamp=Stamp.exact(START), spans=spans)

    tagged = to_spans("So [v]Bob[/v], then.")
    assert [span.classes for span in tagged] == [(), ("bbvote",), ()]
    assert post(tagged).fingerprint == post((Span("So VOTE: Bob, then."),)).fingerprint
