from datetime import time

import pytest

from host.parsing.ballot import answers, may_hold_answers

QUESTIONS = {"a": "жрица", "b": "дитя", "c": "скрывать", "d": "молчит", "e": "второго", "day_ends_at": ""}
ALL = {"a": True, "b": False, "c": False, "d": True, "e": False, "day_ends_at": time(22)}


@pytest.mark.parametrize(
    "text",
    [
        "Играю!\n1. Да\n2. Нет\n3. нет\n4. да\n5. нет\n6. 22.00",
        "1) за 2) против 3) не надо 4) не против 5) нет 6) в 22",
        "1+ 2- 3- 4+ 5- 6 22:00",
        "1 - да, 2 - нет, 3 - нет, 4 - да, 5 - нет, 6 - 22-00",
        "1.да 2.нет 3.нет 4.да 5.нет 6.22.00",
        "Я в деле. 1, 4 — да; 2-3 и 5 — нет; 6: 22.00",
        "Запишите. Да, нет, нет, да, нет, 22.00",
        "Жрица нужна, без дитя, роли не скрывать. Молчит — да. После второго дня — нет. День до 22:00",
        "1. Нужна ли Жрица Любви, если игроков будет меньше 12? Да\n2. нет\n3. нет\n4. да\n5. нет\n6. 22",
    ],
)
def test_answers_are_read_however_they_are_listed(text):
    assert answers(text, QUESTIONS) == ALL


@pytest.mark.parametrize(
    "text",
    ["Играю!", "Да, играю", "1. не знаю 2. всё равно 6. 20.00 или 22.00", "А жрица нужна?", "1. да нет наверное",
     "Играл 2 раза, не выиграл", "Меня 3 дня не будет", "Без жрицы скучно!", "1. не помешает 6. 10pm",
     "Буду с 10.00 на связи"],
)  # fmt: skip
def test_what_is_not_plain_is_not_counted(text):
    assert answers(text, QUESTIONS) == {}


def test_a_bare_application_is_not_listed_as_misread():
    posts = ("+", "играю", "Я в игре!", "1. может быть", "жрица не помешает")
    assert [post for post in posts if may_hold_answers(post, {"priestess": "жрица"})] == list(posts[3:])
