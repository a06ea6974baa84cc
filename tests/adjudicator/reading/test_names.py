import json

import pytest

from adjudicator.reading.names.players import Names
from tests.shared import SHARED, needs_shared

# Under each cast, `who is meant: texts`. With `?` nobody is counted, and the candidates follow.
TEXTS = """
Коля, Вася, Настя, Алёна, Павел, Игорь, Андрей, Любовь, Мария, Лев
    Коля: коля | КОЛЯ!!! | против Коли | Колей | Колян | Кольку | Николай | Kolya | Kolja | Koля | Коооля | Ко́ля
    Коля: на эшафот отправится Коля, и точка | Коля не прав | не кто иной как Коля | Коля, и никто другой
    Коля: Коля :D | Не сомневаюсь, это Коля | Коля Коля Коля | Казнить Колю без сожалений | К О Л Я | Голосую за Колю
    Вася: Васю | Bacя | Vasya | protiv Vasi | Василий | Васька | Вась
    Настя: Настюха | Настеньку | Анастасию | Насья
    Алёна: АЛЕНА | Алёнку | Alena | Alyona
    Павел: Павла | Павлом | Паша | Пашку | Pavel | Павле
    Игорь: Игоря | Игорем | Igor
    Андрей: Андрея | Андрюху | Andrey | Андерй
    Любовь: Любови | Любу
    Мария: Марию | Машу
    Лев: Льва
    ? Коля: не Коля | не голосую против Коли | только не Колю | Коля не мафия | кто угодно, кроме Коли | not Kolya
    ? Коля: Колю не трогаем | Коля? Нет | Коля или дворецкий
    ? Коля Вася: Коля или Вася | Коля, Вася | коля/вася | не Коля, а Вася
    ? Мария: Марина
    ? : Дворецкий | С наступающим! | на | и точка | 123 | нас | вас | против всех
Тёмный Лорд, Светлый Лорд, Рыжая Лиса, Ёжик, Солнышко, Чертёнок, Профессор, Саша Белый
    Тёмный Лорд: Тёмного Лорда | темный | Тёмынй Лорд | ТемныйЛорд | ТЛ | Temniy Lord | лорд тёмный
    Рыжая Лиса: Рыжую | Лису | рыжей лисы | Лиса, и точка
    Ёжик: ежика | Ёж | Yozhik | Ezhik
    Солнышко: Солнышку | против солнышка
    Чертёнок: Чертёнка
    Профессор: Проф | Профа | Професор | Проффесора
    Саша Белый: Сашу | Белого | Александр
    ? Светлый Лорд Тёмный Лорд: Лорд
    ? Саша Белый: Саша Чёрный
    ? Тёмный Лорд: какой тёмный вечер
Mark D. Pearlstone, kosmos_77, Viper, NightOwl, Max_Power, Grey_Wolf, Tom&Jerry, d'Artagnan, Kitty, ***, Jack
    Mark D. Pearlstone: Марк Перлстоун | Марка | Pearlstone | Mark D. Perlstone | MDP
    kosmos_77: Космоса | cosmos77 | kоsmоs_77 | @kosmos_77...
    Viper: Вайпер | Випера | Viper'а | Viperа | vipre
    NightOwl: night owl | Найт | Owl | Найтоул
    Max_Power: Макс Пауэр | Макса | maxpower | MP
    Grey_Wolf: Грей Вульф | Gray Wolf | Волфа
    Tom&Jerry: Том и Джерри | Tom and Jerry | Джерри
    d'Artagnan: D’Artagnan | Дартаньян | Д'Артаньяна
    Kitty: Китти | Kity
    ***: ***
    Jack: jack
    ? : the | no lynch | 77 | Count please
Танюша, Тимофей, Пряник, Julien, Василий, Тётя Ася
    Танюша: Таня | против Тани
    Тимофей: Тимоха
    Пряник: Прянишка
    Julien: Жулиен
    Василий: Васю
Маска1, Маска12, Коля
    Маска1: Маска1 | маска 1
    Маска12: маска12
    ? Маска1 Маска12: Маска2 | Маска 2 | Маску2
Маска1, Коля
    ? Маска1: Маска2 | Маска 2 | Маску2 | maska2
Саша, Даша, Маша, Кира, Ира, Павел, Евгений, Евгения, stalker_1, stalker_2, Кот, Крот
    Ира: Иру | к Ире | Ирину
    Кот: Кота | против кота | Котик
    Евгения: Евгения | Евгенией
    Евгений: Евгением
    stalker_2: stalker 2 | сталкер2
    ? Даша Маша Павел Саша: Паша
    ? Евгений Евгения: против Евгения | Женя
    ? stalker_1 stalker_2: stalker | stalker_3
Город, Никто, Не спящий, notsure, Коля, Наташа, Theodore, Точкарь
    Город: Город | против города | город
    Никто: Никто | Голосую против Никто | никто
    Не спящий: Не спящий | против Не спящего | Спящий
    notsure: notsure | not sure
    Коля: Коля, пусть город спит спокойно | Коля, и точка | Никто не спорит, это Коля | Kolya is the one
    ? Город Коля: Город или Коля
    ? Не спящий: только не Не спящий
"""


def cast(*players):
    return Names({player: [player] for player in players})


def texts():
    for line in TEXTS.strip().splitlines():
        if not line.startswith(" "):
            players = line.split(", ")
        else:
            meant, typed = line.strip().split(": ", 1)
            yield from ((players, text, meant.strip()) for text in typed.split(" | "))


@pytest.mark.parametrize(("players", "text", "meant"), list(texts()))
def test_text(players, text, meant):
    match = cast(*players).find(text)
    assert (match.player or " ".join(("?", *match.candidates))) == meant


def test_an_alias_is_a_name_and_the_answer_is_the_id():
    assert Names({"7": ["kosmos_77", "Звездочёт"], "8": ["Коля"]}).find("Звездочёта").player == "7"


def test_names_that_differ_only_in_signs_are_told_apart_when_typed_exactly():
    names = cast("Max", "max_")
    assert [names.find(text).player for text in ("Max", "max_", "MAX")] == ["Max", "max_", None]


def test_names_are_equal_by_content():
    assert len({Names({"1": ["А"], "2": ["Б"]}), Names({"2": ("Б",), "1": ("А",)}), Names({"1": ["А"]})}) == 2


def test_confusable_names():
    names = cast("Лис", "Лиса", "Саша Белый", "Саша Рыжий", "Вася", "Vasya", "Коля", "Марина", "Глеб")
    assert names.confusable() == [("Vasya", "Вася"), ("Лис", "Лиса"), ("Саша Белый", "Саша Рыжий")]


@needs_shared
def test_real_votes():
    rows = [json.loads(line) for line in (SHARED / "names" / "real-votes.jsonl").read_bytes().splitlines()]
    counted = [(cast(*row["players"]).find(row["typed"]).player, row["means"]) for row in rows]
    assert [(player, meant) for player, meant in counted if player not in (None, meant)] == []
    assert sum(bool(player) for player, _ in counted) >= 0.92 * sum(bool(meant) for _, meant in counted)
