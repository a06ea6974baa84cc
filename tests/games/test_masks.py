"""Seats that are played from masks, and the secrecy of their owners."""

import pytest

from adjudicator.record.decisions import Correct, Finish, Replace
from config.phrases import Problem
from host.parsing import roster
from host.practice.replay import replay
from host.service import exports, masks, setup
from journal.notes import Alert
from tests.driver import TEN, Driver, green
from tests.games.simulation import RandomGame

OWNERS = {"Коля": "Аристарх", "Петя": "Евлампий", "Марина": "Пелагея"}


def substitute(game, name, typed):
    decision = masks.substitution(game.game, game[name], typed, lambda names: list(map(game.board.join, names)))
    return game.request_draft(decision)


def test_a_role_goes_to_both_accounts_separately():
    game = Driver(None, masks=OWNERS)
    setup.deal(game.service)
    game.approve_all()
    game.step()
    assert game.inbox("Пелагея") == game.inbox("Марина") != []
    assert all(len(message.to) == 1 for message in game.board.sent(game.host))
    assert game.drafts == []


@pytest.mark.parametrize(("author", "other"), [("Марина", "Пелагея"), ("Пелагея", "Марина")])
def test_an_order_counts_from_either_account_and_is_answered_there(author, other):
    game = Driver("night 2", masks=OWNERS)
    before = game.inbox(other)
    game.pm(author, "Проверяю Колю")
    answer = game.approve("answer")
    assert game.review.all_orders[0].actor == game["Марина"]
    assert "мафия" in answer.lower()
    assert len(game.inbox(author)) == len(before) + 1
    assert game.inbox(other) == before


def test_the_mafia_is_answered_at_its_masks():
    game = Driver("night 2", masks=OWNERS)
    game.pm("Аристарх", "Убиваем Васю", chat=True)
    game.approve("answer")
    assert {member.name for member in game.board.sent(game.host)[-1].to} == {"Коля", "Петя", "Настя"}
    assert "answer" not in game.drafts


def test_an_owners_post_is_a_secret_notice_and_his_name_is_no_vote():
    game = Driver(masks=OWNERS)
    game.vote("Пелагея", "Коля")
    game.vote("Вася", "Аристарх")
    assert game.review.tally.ballots == {}
    assert game.notices == [("owner_post", "Марина"), ("unclear_vote", "Вася")]
    assert game.notice("owner_post").is_secret
    assert game.notice("unclear_vote").candidates == ()


def test_a_substitute_takes_over_the_mask_unnamed():
    game = Driver(masks=OWNERS)
    game.post("Марина", times=5)
    assert "Под маской [b]Марина[/b] теперь" in substitute(game, "Марина", "Феофан")
    game.step()
    assert "Шериф" in game.inbox("Феофан")[0]
    game.wait(minutes=2)
    game.post("Марина")
    game.post("Пелагея")
    assert game.review.posts[game["Марина"]] == 1
    assert game.notices == [("outsider_post", "Пелагея")]
    assert not any("Феофан" in post or "Пелагея" in post for post in game.thread)
    substitute(game, "Коля", "Волк / Агата")
    game.request_draft(Finish("draw"))
    ending = game.approve("end")
    assert "[b]Марина[/b] (под маской: Феофан) (вместо: Пелагея)" in ending
    assert "[b]Волк[/b] (под маской: Агата) (вместо: Коля / Аристарх)" in ending


def test_the_next_substitute_gets_the_role_after_a_substitution_is_corrected():
    game = Driver(masks=OWNERS)
    substitute(game, "Марина", "Феофан")
    game.request_draft(Correct(next(key for key in game.review.record.published if key.startswith("replacement"))))
    assert game.game.players[game["Марина"]].owner.name == "Пелагея"
    substitute(game, "Марина", "Агата")
    game.step()
    assert "Шериф" in game.inbox("Агата")[0]


@pytest.mark.parametrize("typed", ["Аристарх", "Волк / Вася", "Петя / Агата", "Ведущий"])
def test_nobody_who_knows_a_role_substitutes(typed):
    with pytest.raises(Problem, match="is or was a player in this game"):
        substitute(Driver(masks=OWNERS), "Марина", typed)


def test_an_owner_takes_no_open_seat():
    game = Driver(masks=OWNERS)
    with pytest.raises(Problem, match="is or was a player in this game"):
        game.do(Replace(game["Вася"], game.board.join("Пелагея")))


@pytest.mark.parametrize(("owner", "why"), [("Вася", "one seat"), ("Пелагея", "one seat"), ("Ведущий", "both host")])
def test_an_owner_has_one_part(owner, why):
    game = Driver(None, masks=OWNERS)
    with pytest.raises(Problem, match=why):
        setup.seat(game.service, list(map(game.board.join, TEN)), owners={game["Лена"]: game.board.join(owner)})


@pytest.mark.parametrize(
    "text",
    [
        "1. Лиса / Олег — дон\n2. AC/DC — мирный",
        "Маска;Владелец;Роль\nЛиса;Олег;дон\nAC/DC;;мирный",
        "Игрок,Роль,Маска\nОлег,дон,Лиса\nAC/DC,мирный,",
    ],
)
def test_a_roster_names_masks(text):
    listed = [(each.name, each.owner, each.role) for each in roster.parse(text, "list")]
    assert listed == [("Лиса", "Олег", "don"), ("AC/DC", "", "civilian")]


def test_a_transcript_names_masks():
    text = f"""
players: {{Коля: don, Марина: sheriff, Вася: civilian, Лена: civilian}}
masks: {{Марина: Пелагея}}
start: night 2
script: [{{at: 1h, pm: Пелагея, text: Проверяю Колю}}, {{at: 25h, post: Пелагея, text: "{green("Коля")}"}}]
until: 26h
"""
    report = replay(text, "game.yaml")
    assert len(report["checks"]) == 1
    assert not report["votes"]
    assert not report.get("outsiders")


def test_no_text_but_the_closing_post_depends_on_the_owners():
    owners = {name: f"Владелец{number}" for number, name in enumerate(TEN)}
    game = RandomGame(10, masks=owners).play()
    *public, ending = game.thread
    private = [message.text for message in game.board.sent(game.host)]
    alerts = [alert.text for _, alert in game.service.journal.alerts(Alert)]
    assert not any("Владелец" in text for text in (*public, *game.headers, *private, *alerts))
    assert all(owner in ending for owner in owners.values())
    assert any(game.board.sent(game.board.join(owner)) for owner in owners.values())
    assert replay("\n".join(exports.export(game.service)), "game.jsonl") == game.report
