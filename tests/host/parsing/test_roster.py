import pytest

from config.phrases import Problem
from host.parsing.roster import Entrant, Roster, parse, read, understand

NAMES = ["Вася Пупкин", "007", "Анна-Мария", "2 Кота", "mr.X"]
WITH_ROLES = [
    Entrant("Вася Пупкин", "don"),
    Entrant("Анна-Мария", "mafia", 2),
    Entrant("Доктор", "maniac"),
    Entrant("007"),
]


@pytest.mark.parametrize(
    "line",
    ["{name}", "{n}. {name}", "{n}) {name}", "{n} {name}", "{n};{name};", "{n}\t{name}", "- {name}", "• {name}",
     "[*][b]{name}[/b]", '"{name}"', "  {name}\xa0\n", "{name},", "#{n} {name}", "{n} - {name}"],
)  # fmt: skip
@pytest.mark.parametrize("title", ["", "Игроки:\n", "Партия 14\n\nИмя\n", "# кто играет\n", "Мафия №14\n", "Состав\n"])
def test_names_survive_any_way_of_listing_them(line, title):
    text = title + "\r\n".join(line.format(n=n, name=name) for n, name in enumerate(NAMES, 1))
    assert parse(text, "f") == [Entrant(name) for name in NAMES]


@pytest.mark.parametrize(
    "text",
    [
        "Вася Пупкин; дон\nАнна-Мария; Мафия (2)\nДоктор; маньяк\n007",
        "Вася Пупкин,Don\nАнна-Мария,mafia 2\nДоктор,maniac\n007,",
        "1. Вася Пупкин — Дон Мафии\n2. Анна-Мария - мафия-2\n3. Доктор: Маньяк\n4. 007",
        "Вася Пупкин (дон)\nАнна-Мария (Мафия (2))\nДоктор=маньяк\n007",
        "Дон - Вася Пупкин\nМафия 2: Анна-Мария\nДоктор – маньяк\n007",
        "sep=;\nРоль;Город;Ник\nдон;Тверь;Вася Пупкин\nмафия 2;;Анна-Мария\nманьяк;;Доктор\n;;007\n;;",
        "Роль\tИгрок\nдон\tВася Пупкин\nмафия 2\tАнна-Мария\nманьяк\tДоктор\n\t007",
        "| Игрок | Роль |\n|---|---|\n| Вася Пупкин | дон |\n| Анна-Мария | мафия 2 |\n| Доктор | маньяк |\n| 007 | |",
        "Игрок - Роль\nВася Пупкин - дон\nАнна-Мария - мафия 2\nДоктор - маньяк\n007",
    ],
)
def test_roles_survive_any_separator(text):
    assert parse(text, "f") == WITH_ROLES


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ник\nКот - Бегемот\nСупер-док\nДон", ["Ник", "Кот - Бегемот", "Супер-док", "Дон"]),
        ("Игрок,Город\nВася;),Тверь\nПетя,", ["Вася;)", "Петя"]),
        ("Вася, Петя, Коля", ["Вася", "Петя", "Коля"]),
        ("Се\u0308ма\nВася", ["Сёма", "Вася"]),
    ],
)
def test_a_name_is_not_taken_for_anything_else(text, names):
    assert parse(text, "f") == [Entrant(name) for name in names]


@pytest.mark.parametrize(
    ("text", "told"),
    [("Вася;дон\n\nПетя;шерив", "line 3"), ("Вася - дон\nПетя - шерив", "line 2"), ("Игроки:\n\n", "no name")],
)
def test_what_is_unclear_is_refused_with_its_line(text, told):
    with pytest.raises(Problem, match=told):
        parse(text, "f")


@pytest.mark.parametrize("name", ["Игрок", "Участник", "Player", "Имя", "Злой (док)"])
@pytest.mark.parametrize("line", ["{name}", "{n}. {name}", "{n};{name}", "{name}\n"])
@pytest.mark.parametrize("place", [1, 2])
def test_a_name_that_looks_like_a_heading_or_a_role_is_a_player(name, line, place):
    names = ["Вася", "Петя"]
    names.insert(place, name)
    text = "\n".join(line.format(n=n, name=each) for n, each in enumerate(names, 1))
    assert parse(text, "f") == read(", ".join(names)) == [Entrant(each) for each in names]


def test_the_forums_members_settle_what_the_list_alone_cannot():
    text = "Игрок\nЗлой (док)\nВася (дон)"
    assert understand(text, "f") == Roster([Entrant("Злой", "doctor"), Entrant("Вася", "don")], ["Игрок"])
    known = ["игрок", "Злой (док)", "Вася"]
    assert understand(text, "f", known=known) == Roster(
        [*map(Entrant, ["Игрок", "Злой (док)"]), Entrant("Вася", "don")], []
    )


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("Тайна замка\n\n", "Вася\nПетя\nКоля"),
        ("Тайна\n", "1. Вася\n2. Петя\n3. Коля"),
        ("Тайна замка\nВедущий Олег\n", "- Вася\n- Петя\n- Коля"),
        ("Партия 14\n", "Вася — дон\nПетя\nКоля"),
    ],
)
def test_a_title_needs_no_colon(title, names):
    found = understand(title + names, "f")
    assert [entrant.name for entrant in found.entrants] == ["Вася", "Петя", "Коля"]
    assert found.skipped == title.strip().split("\n")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Кот Бегемот\n\nПетя\n\nКоля", "Кот Бегемот"),
        ("Вася\n\nПетя\nКоля", "Вася"),
        ("Вася\n2. Петя\n3. Коля", "Вася"),
        ("Вася — мафия 2\n\nПетя\nКоля", "Вася"),
        ("1. Mafia 007\nПетя\nКоля", "Mafia 007"),
    ],
)
def test_a_first_player_is_no_title(text, first):
    assert [entrant.name for entrant in parse(text, "f")] == [first, "Петя", "Коля"]


def test_a_name_that_reads_as_a_title_stays_if_it_is_a_members_or_typed_with_commas():
    names = ["Mafia 007", "Петя", "Коля"]
    assert parse("\n".join(names), "f", known=names[:1]) == read(", ".join(names)) == [*map(Entrant, names)]
