from pathlib import Path

import pytest

from adjudicator.reading.names import Names
from adjudicator.reading.orders import Request, read_message
from scraper.bbcode import to_spans

PLAYERS = "Коля,Петя,Настя,Марина,Борис,Глеб,Юля,Вася,Лена,Дима,Света,Валя,Кот,Тёмный Лорд,Night_Fox,Mark D. Stone"
NAMES = Names({name: [name] for name in PLAYERS.split(",")})
SENDERS = {
    "don": {"sender": "Коля", "usual": "shoot", "bare_name": False},
    "sheriff": {"sender": "Марина", "usual": None, "bare_name": False},
    "maniac": {"sender": "Глеб", "usual": "shoot", "bare_name": True},
    "priestess": {"sender": "Юля", "usual": "visit", "bare_name": True},
    "doctor": {"sender": "Борис", "usual": "heal", "bare_name": True},
}

WORDINGS = Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8")


def wordings():
    for line in WORDINGS.splitlines()[1:]:
        if not line.startswith(" "):
            role, asked = line.split(" -> ")
        else:
            yield from ((role, text.replace("\\n", "\n"), asked) for text in line.strip().split(" | "))


def read(text, role):
    return read_message(to_spans(text), NAMES, **SENDERS[role])


@pytest.mark.parametrize(("role", "text", "asked"), list(wordings()))
def test_wording(role, text, asked):
    request = read(text, role)
    got = " ".join(filter(None, (request.kind, request.target, request.side)))
    assert got in (("talk", "unclear") if asked == "no order" else (asked,))


@pytest.mark.parametrize(
    ("role", "text", "candidates", "act"),
    [
        ("sheriff", "Петя", ("Петя",), None),
        ("sheriff", "Проверяю Петю или Васю", ("Петя", "Вася"), "check"),
        ("sheriff", "Может, застрелить Петю?", ("Петя",), "shoot"),
        ("maniac", "Убиваю Карину", ("Марина",), "shoot"),
    ],
)
def test_an_unclear_order_offers_its_candidates_and_act(role, text, candidates, act):
    assert read(text, role) == Request("unclear", candidates=candidates, act=act)


@pytest.mark.parametrize(
    ("text", "kind", "topic"),
    [
        ("Моё последнее слово: отомстите за меня Васе!", "talk", "last_words"),
        ("Вася отредактировал пост через два часа, это нарушение", "talk", "report"),
        ("Пусть в сценарии меня видят возле порта", "talk", "wish"),
        ("Убиваю Васю. Оставь на теле записку с розой.", "shoot", "wish"),
    ],
)
def test_topics(text, kind, topic):
    request = read(text, "maniac")
    assert (request.kind, request.topic) == (kind, topic)


def test_a_name_that_is_also_a_case_of_another_is_not_guessed():
    names = Names({name: [name] for name in ("Лис", "Лиса")})
    assert read_message(to_spans("Убиваю Лиса"), names, **SENDERS["maniac"]).candidates == ("Лис", "Лиса")
    assert read_message(to_spans("Убиваю Лисицу"), names, **SENDERS["maniac"]).kind == "unclear"


def test_a_message_past_the_limit_is_left_to_the_host():
    assert read("Убиваю Васю. " + "Ну и ну. " * 600, "maniac").kind == "unclear"
