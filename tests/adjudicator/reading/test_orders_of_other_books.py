"""Orders in prose under rulebooks other than «Мафия ЛК»."""

import pytest

from adjudicator.reading.letters.orders import read_message
from adjudicator.reading.letters.sender import Sender, vocabulary_of
from adjudicator.reading.names.players import Names
from config.rulebooks.loading import BUILT_IN, built_in, parse
from scraper.bbcode import to_spans

NAMES = Names({name: [name] for name in ("Вася", "Петя", "Марина", "Коля", "Ann", "Bob", "Carl")})
THEMED = """
based_on = "city"
sides.mafia.name = "Стая"
roles.maniac.name = "Пожиратель"
abilities.shoot = { name = "укус", words = ["кусаю", "укусить", "пить кровь"] }
abilities.charm = { name = "приворот", words = ["привораживать"], effects = ["by_host"] }
roles.witch = { name = "Ведьма", side = "town", abilities = ["charm"] }
"""
BOOKS = {"classic": built_in("classic"), "city": built_in("city"), "themed": parse(THEMED, "pack.toml")}

# Each wording is read as the orders before it. A question mark stands for any reading that is no order.
WORDINGS = {
    ("classic", "cop"): {"check Ann": "Investigate Ann|Check: Ann|Ann|Проверяю Ann", "shoot Ann": "Kill Ann"},
    ("classic", "doctor"): {
        "protect Ann": "I'll protect Ann tonight|Save Ann|Heal Ann|Protect Bob. No wait, protect Ann",
        "pass": "No action|No action tonight|Pass",
        "?": "Should I protect Ann?|Don't protect Ann",
    },
    ("classic", "roleblocker"): {"block Ann": "Block Ann|Roleblock: Ann|RB Ann|I am blocking Ann tonight|Блокирую Ann"},
    ("classic", "jailkeeper"): {"jail Ann": "Jail Ann|Jailkeep Ann|Protect Ann|Block Ann", "jail Вася": "Сажаю Васю"},
    ("classic", "bodyguard"): {"guard Ann": "Guard Ann|Bodyguard Ann|I will protect Ann", "guard Вася": "Охраняю Васю"},
    ("classic", "tracker"): {"track Ann": "Track Ann|Follow Ann", "track Вася": "Слежу за Васей|Выслеживаю Васю"},
    ("classic", "watcher"): {"watch Ann": "Watch Ann", "watch Вася": "Наблюдаю за Васей|Слежу за Васей"},
    ("classic", "mafia"): {"shoot Ann": "Kill: Ann|NK Ann|Ann|We kill Ann tonight", "pass": "No kill"},
    ("classic", "mafia_roleblocker"): {
        "shoot Ann, block Bob": "Kill Ann, block Bob|Kill: Ann\nBlock: Bob|I'll kill Ann and block Bob",
        "shoot Ann, block Ann": "Kill Ann. Block Ann.",
        "pass shoot, block Bob": "No kill. Block Bob.",
        "shoot Ann, pass block": "Kill Ann, no block",
        "pass": "No action",
        "?": "Ann|Kill Ann and Bob",
        "?, ?": "Kill or block Ann",
    },
    ("city", "don"): {
        "shoot Вася, search Марина": "Стреляем в Васю, проверяю Марину|Убиваем Васю и проверяю Марину|"
        "Выстрел: Вася\nПоиск: Марина|Васю убиваем, а Марину проверяю",
        "search Марина": "Проверяю Марину на комиссара|Ищу комиссара: Марина|Проверка: Марина",
        "shoot Вася, ?": "Стреляем в Васю. Проверяю Марину или Петю",
        "?": "Марина",
    },
    ("city", "lawyer"): {"cover Коля": "Прикрываю Колю|Защищаю Колю", "cover Петя": "Прикрываю себя"},
    ("city", "hooker"): {"block Вася": "Иду к Васе|Блокирую Васю|Соблазняю Васю|Проведу ночь с Васей|Вася"},
    ("city", "sergeant"): {"check Вася": "Проверяю Васю|Сержант проверяет Васю"},
    ("themed", "maniac"): {
        "shoot Вася": "кусаю Васю|Укушу Васю|Пожиратель кусает Васю|Убиваю Васю|Укус: Вася|Пью кровь Васи",
        "?": "Может, укусить Васю?|Васю не кусаю|Вчера я кусал Васю|Если выживу, укушу Васю",
    },
    ("themed", "mafia"): {"shoot Вася": "Стая кусает Васю|Кусаем Васю"},
    ("themed", "witch"): {"charm Вася": "Привораживаю Васю|Васю", "shoot Вася": "Кусаю Васю"},
}


def read(book, role, text):
    first = read_message(to_spans(text), NAMES, Sender("Петя", vocabulary_of(book, role)), "order")
    return ", ".join(
        "?" if each.kind in ("unclear", "talk") else " ".join(filter(None, (each.kind, each.target or each.act)))
        for each in (first, *first.others)
    )


@pytest.mark.parametrize(("book", "role"), WORDINGS)
def test_wordings(book, role):
    meant = {text: orders for orders, texts in WORDINGS[book, role].items() for text in texts.split("|")}
    assert {text: got for text in meant if (got := read(BOOKS[book], role, text)) != meant[text]} == {}


@pytest.mark.parametrize("book", [built_in(name) for name in BUILT_IN], ids=BUILT_IN)
def test_the_form_that_a_role_message_suggests_is_understood(book):
    for role in book.roles:
        for act in book.acts_of(role):
            for name in book.abilities[act].name.values():
                assert read(book, role, f"{name.capitalize()}: Ann") == f"{act} Ann", (role, name)
