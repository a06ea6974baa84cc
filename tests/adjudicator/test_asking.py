"""Our questions to the players, and theirs to the host."""

import json

import pytest

from adjudicator.choices import choices
from adjudicator.record.decisions import AskCount, Say, Settle, SetUp
from journal import codec
from tests.driver import TWELVE, Driver, green

CAST = TWELVE | {"Саша Белый": "civilian", "Саша Рыжий": "civilian"}


@pytest.fixture
def night():
    return Driver("night 1", CAST, auto=("question",))


def orders(game):
    players = game.game.players
    return [(order.act, order.target and players[order.target].name) for order in game.review.book.standing.values()]


@pytest.mark.parametrize(
    ("author", "unclear", "asked", "answer", "order"),
    [
        ("Глеб", "Убиваю Сашу", "кого: Саша Белый или Саша Рыжий?", "второго", ("shoot", "Саша Рыжий")),
        ("Марина", "Проверяю Сашу", "Саша Белый или Саша Рыжий?", "Белого", ("check", "Саша Белый")),
        ("Марина", "Петя", "проверка или выстрел? Цель — Петя.", "проверка", ("check", "Петя")),
        ("Марина", "Наверное, проверю Васю", "проверка — Вася?", "да", ("check", "Вася")),
        ("Коля", "Валим аптекаря", "напишите имя", "Лену", ("shoot", "Лена")),
    ],
)
def test_the_author_of_an_unclear_order_is_asked_and_his_answer_settles_it(
    night, author, unclear, asked, answer, order
):
    night.pm(author, unclear)
    assert asked in night.inbox(author)[-1]
    assert (orders(night), night.notices) == ([], [("unclear_order", author)])
    night.pm(author, answer)
    assert (orders(night), night.notices) == ([order], [])
    assert order[1] in night.approve("answer")


def test_half_an_answer_brings_a_question_about_the_other_half(night):
    night.pm("Марина", "Саша")
    night.pm("Марина", "проверка")
    assert "кого: Саша Белый или Саша Рыжий?" in night.inbox("Марина")[-1]
    night.pm("Марина", "первого")
    assert (orders(night), night.notices) == ([("check", "Саша Белый")], [])


def test_no_gives_no_order_and_leaves_his_own_question_to_the_host(night):
    night.pm("Марина", "А если я проверю Петю, ответ придёт сразу?")
    night.pm("Марина", "нет")
    assert (orders(night), night.notices) == ([], [("player_message", "Марина")])


def test_yes_means_nothing_before_the_question_is_sent_or_after_another_order():
    night = Driver("night 1", CAST)
    night.pm("Глеб", "Может, убить Васю?")
    night.pm("Глеб", "да")
    assert orders(night) == []
    night.approve("question")
    night.pm("Глеб", "Убиваю Лену")
    night.pm("Глеб", "да")
    assert orders(night) == [("shoot", "Лена")]


def test_yes_after_the_hosts_own_words_is_left_to_him(night):
    night.pm("Глеб", "Может, убить Васю?")
    night.request_draft(Say("Ты завтра на связи?", night["Глеб"]))
    night.pm("Глеб", "да")
    assert (orders(night), ("unclear_order", "Глеб") in night.notices) == ([], True)


def test_questions_cannot_loop(night):
    for _ in range(5):
        night.pm("Марина", "Проверяю Сашу")
        night.pm("Коля", "Меня нет на месте, это автоответчик")
    assert (len(night.inbox("Марина")), len(night.inbox("Коля"))) == (3, 1)
    assert "question" not in night.drafts


def test_only_a_player_whose_order_could_be_taken_is_asked(night):
    for name in ("Вася", "Егор", "Петя", "Борис"):  # a civilian, the Child, a junior mafioso, a Doctor with no list
        night.pm(name, "Убиваю Сашу")
        assert night.inbox(name) == []
    night.pm("Коля", "Может, убить Егора?")
    assert "выстрел — Егор?" in night.inbox("Коля")[-1]


@pytest.mark.parametrize(("ally_writes", "taken"), [(False, [("shoot", "Саша Белый")]), (True, [])])
def test_the_don_is_asked_alone_and_what_may_answer_an_ally_is_no_answer(night, ally_writes, taken):
    night.pm("Коля", "Валим Сашу", chat=True)
    assert (len(night.inbox("Коля")), night.inbox("Петя")) == (1, [])
    if ally_writes:
        night.pm("Петя", "А кого завтра казним?", chat=True)
    night.pm("Коля", "первого", chat=True)
    assert orders(night) == taken


def test_the_question_goes_once_the_host_has_settled_the_order_or_time_is_up():
    night = Driver("night 1", CAST)
    night.pm("Глеб", "Убиваю Сашу")
    night.do(Settle(night.notice("unclear_order").key, "shoot", night["Саша Белый"]))
    assert "question" not in night.drafts
    night.pm("Марина", "Петя")
    assert "question" in night.drafts
    night.to_deadline()
    assert "question" not in night.drafts


@pytest.mark.parametrize("text", ["Можно продлить день?", "Наверное, надо бы продлить день"])
@pytest.mark.parametrize(("answer", "drafts"), [("да", ["extension"]), ("нет", [])])
def test_the_author_of_an_unclear_request_for_an_extension_is_asked(text, answer, drafts):
    day = Driver(auto=("question",))
    day.pm("Марина", text)
    (question,) = day.inbox("Марина")
    assert question.startswith("Вы просите продлить день?") and "до 18.00, четверг" in question
    day.pm("Марина", answer)
    assert day.drafts == drafts
    day.approve_all()
    assert (day.game.period.extended, "unclear_order" in dict(day.notices)) == (bool(drafts), False)


@pytest.mark.parametrize(
    ("start", "hours", "author", "texts"),
    [
        ("day 2", 1, "Вася", ["Можно продлить день?"]),
        ("day 2", 1, "Петя", ["Можно продлить день?"]),
        ("day 2", 71, "Марина", ["Можно продлить день?"]),
        ("night 1", 1, "Марина", ["Можно продлить день?"]),
        ("day 2", 1, "Марина", ["Наверное, проверю Васю"]),
        ("day 2", 1, "Марина", ["Прошу продлить день", "Просьбу о продлении отзываю"]),
    ],
)
def test_nobody_is_asked_about_an_extension_that_he_could_not_have_or_has_not_mentioned(start, hours, author, texts):
    game = Driver(start)
    game.wait(hours)
    for text in texts:
        game.pm(author, text)
    assert "question" not in game.drafts


def test_a_game_stored_before_the_options_existed_asks_nobody(night):
    stored = json.loads(codec.encode(night.game.setup))
    assert codec.decode_entry("SetUp", json.dumps(stored)).options.ask_players
    del stored["options"]["ask_players"], stored["options"]["hear_questions"]
    old = codec.decode_entry("SetUp", json.dumps(stored))
    assert isinstance(old, SetUp)
    night.do(old)
    night.pm("Глеб", "Убиваю Сашу")
    assert (night.drafts, night.notices, old.options.hear_questions) == ([], [("unclear_order", "Глеб")], False)


@pytest.mark.parametrize("first", ["refusal", "answer"])
def test_a_refusal_names_its_player_and_never_follows_the_acceptance_of_a_later_order(night, first):
    night.pm("Юля", "Забираю себя")
    night.pm("Юля", "Забираю Лену")
    assert night.drafts == ["refusal", "answer"]
    assert "(гость — Юля)" in night.draft("refusal").text
    night.approve(first)
    assert night.drafts == (["answer"] if first == "refusal" else [])


@pytest.mark.parametrize("author", ["Борис", "Глеб", "Лена"])
@pytest.mark.parametrize("text", [green("Вася"), "Голосую против Васи", "Вася"])
def test_a_vote_sent_privately_is_offered_as_a_vote(author, text):
    day = Driver()
    day.pm(author, text)
    notice = day.notice("private_vote")
    assert (day.notices, day.drafts, day.report["votes"]) == ([("private_vote", author)], [], {})
    assert (choices(day.game, notice), notice.candidates) == (("vote", "abstain", "withdraw"), (day["Вася"],))
    day.wait(minutes=1)
    day.do(Settle(notice.key, "vote", day["Вася"]))
    assert day.report["votes"] == {author: "Вася"}
    assert "[url" not in day.request_draft(AskCount())
    day.vote(author, "Петя")
    assert day.report["votes"] == {author: "Петя"}


def test_an_order_sent_by_day_is_still_refused():
    day = Driver()
    day.pm("Борис", f"Лечу {green('Васю')}")
    assert day.notices == [("refused_order", "Борис")]


def test_the_count_quotes_an_unclear_vote_and_links_to_it():
    day = Driver()
    day.vote("Лена", "Казнить Умника[x")
    url = day.notice("unclear_vote").source.url
    assert f"Лена, [url={url}]«Казнить Умника[\u200bx»[/url] — " in day.request_draft(AskCount())


def test_a_count_that_is_asked_for_goes_out_at_most_once_in_the_set_time():
    day = Driver(auto=("count",), count_gap_minutes=60)
    day.vote("Лена", "Вася")
    before = len(day.thread)
    day.post("Дима", "Ведущий, дайте расклад")
    assert "Вася — 1" in day.thread[-1]
    day.wait(minutes=10)
    day.post("Глеб", "можно расклад?")
    day.post("Света", "расклад пж")
    day.vote("Петя", "Вася")
    day.wait(minutes=49)
    assert len(day.thread) == before + 1
    day.wait(minutes=1)
    day.wait(hours=3)
    assert (len(day.thread), "Вася — 2" in day.thread[-1]) == (before + 2, True)
    assert "host_question" not in dict(day.notices)


def test_a_rejected_count_stays_rejected_and_the_hosts_own_answers_a_request():
    day = Driver()
    day.post("Дима", "дайте расклад")
    day.do(AskCount())
    assert day.drafts == ["count"]
    day.reject("count")
    assert day.drafts == []
    day.post("Лена", "дайте расклад")
    assert day.drafts == ["count"]


def test_a_private_request_is_answered_privately_and_alike_for_every_role():
    day = Driver(cast=TWELVE, auto=("count",))
    day.vote("Лена", "Вася")
    before = len(day.thread)
    for name in ("Коля", "Егор", "Вася", "Вася"):
        day.pm(name, "Привет! Дай расклад, пожалуйста")
    assert day.inbox("Коля") == day.inbox("Егор") == day.inbox("Вася")
    assert ["Вася — 1" in text for text in day.inbox("Вася")] == [True]
    assert (len(day.thread), [kind for kind, _ in day.notices if kind != "no_reason"]) == (before, [])


def test_a_question_to_the_host_is_a_notice_until_he_answers():
    day = Driver()
    day.post("Дима", "Вася юлит. Ведущий, а за себя голосовать можно?")
    day.request_draft(Say("Можно.", finding=day.notice("host_question").key))
    assert (day.notices, day.thread[-1]) == ([], "Можно.")
