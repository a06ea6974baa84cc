import subprocess
import sys

import pytest

from adjudicator.reading.names.players import Names
from adjudicator.reading.text.green import bold_green
from adjudicator.reading.votes.bare_votes import read_name_alone
from adjudicator.reading.votes.coloured_votes import read_marks
from scraper.bbcode import to_spans

NAMES = Names({name: [name] for name in ("Коля", "Петя", "Тёмный Лорд", "Светлый Лорд", "Лис", "Лиса", "Марина")})


def post(text):
    """<…> is bold green, and {…} green alone."""
    tags = {"<": "[b][color=green]", ">": "[/color][/b]", "{": "[color=green]", "}": "[/color]"}
    return to_spans(text.translate(str.maketrans(tags)))


def told(mark):
    return " ".join(filter(None, (mark.kind, mark.why, *mark.candidates))) if mark else ""


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("<Ко><ля>", ["Коля"]),
        ("<Тёмный> <Лорд>", ["Тёмный Лорд"]),
        ("< Тёмный\u00a0 Лорд\u200b >", ["Тёмный Лорд"]),
        ("<Коля>\n<Петя>", ["Коля", "Петя"]),
        ("<Коля>, <Петя>", ["Коля", "Петя"]),
        ("<Коля>[quote]<Лис>[/quote]<Петя>", ["Коля", "Петя"]),
        ("<[s]Коля[/s] Петя>", ["Петя"]),
        ("< > {Коля} [b]Петя[/b]", []),
    ],
)
def test_bold_green(text, runs):
    assert bold_green(post(text)) == runs


def test_bold_green_loads_no_dictionary():
    code = (
        "import sys, adjudicator.reading.text.green;"
        "sys.exit(bool({'pymorphy3', 'rapidfuzz', 'anyascii'} & {*sys.modules}))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("Сердце говорит <Коля>, а разум — <Петя>", "unclear two_votes Коля Петя"),
        ("<Коля>, а лучше <Петя>", "vote Коля; vote Петя"),
        ("Это не Петя. <Коля>", "vote Коля"),
        ("Голосую против <Коли>, а {Петя} пусть живёт", "vote Коля"),
        ("Снимаю голос с Пети. <Коля>", "vote Коля"),
        ("<Снимаю голос с Пети>", "near withdrawal"),
        ("<Снимаю голос, голосую против Коли>", "vote Коля"),
        ("<Коля>. Нет, {снимаю голос}", "near withdrawal"),
        ("<Коля>… хотя нет, <Петя>", "vote Петя"),
        ("<Меняю голос: Коля и больше не меняю>", "vote Коля"),
        ("<Коля>… Нет. {Не голосую}", "abstention"),
        ("<Сегодня я НЕ ГОЛОСУЮ!>", "abstention"),
        ("{Не }<голосую>", "abstention"),
        ("{I abstain}", "abstention"),
        ("<Не голосую против Коли>", "unclear denied Коля"),
        ("{не голосую против Коли}", "unclear denied Коля"),
        ("{Не голосую против} <Коли>", "unclear denied Коля"),
        ("<Не голосую> {против Коли}", "unclear denied Коля"),
        ("Я не голосую против <Коли>", "unclear denied Коля"),
        ("Это точно не <Коля>", "unclear denied Коля"),
        ("<Петя>, а не <Коля>", "vote Петя; unclear denied Коля"),
        ("Снимаю голос с <Коли>", "near withdrawal"),
        ("Снимаю голос с <Коли> и голосую против <Пети>", "vote Петя"),
        ("Кто, если не <Коля>", "vote Коля"),
        ("Почему бы и не <Коля>?", "vote Коля"),
        ("Мне не нравится <Коля>", "vote Коля"),
        ("Верю или не\n<Коля>", "vote Коля"),
        ("<Колю казнить нельзя>", "unclear denied Коля"),
        ("<Передумал насчёт Коли>", "unclear denied Коля"),
        ("<Не могу не проголосовать против Коли>", "vote Коля"),
        ("<Беру свой голос назад>", "near withdrawal"),
        ("<Лорд>", "unclear several Светлый Лорд Тёмный Лорд"),
        ("<Карина>", "unclear nobody Марина"),
        ("<Воздерживаюсь>", "unclear nobody"),
        ("<Лиса>", "vote Лиса"),
        ("Я против <Лиса>", "unclear several Лис Лиса"),
        ("<!!!>", ""),
        ("Хотела было <К̶о̶л̶я̶>, но передумала", ""),
        ("Он врёт. <Коля>[/quote] Не согласна.", "unclear broken_quote Коля"),
        ("Верю <Коле> и <Пете>", "unclear not_cast Коля; unclear not_cast Петя"),
        ("Он врёт. [b][color=teal]Коля[/color][/b], и хватит.", "near not_green Коля"),
        ("Цвет не ставится. [b]Против Коли[/b]", "near not_green Коля"),
        ("Вчера говорил и [b]Коля[/b]", ""),
        ("Я пас.", "near withdrawal"),
        ("Думаю, это {Петя}.", "near not_bold Петя"),
        ("{Пе}<тя>", "near not_bold Петя"),
        ("{Какой чудесный день}", ""),
        ("Голосую против Коли, он врёт.", "near not_green Коля"),
        ("Голосую против дворецкого", "near not_green"),
        ("Мой голос:\n[b]Коля[/b]", "near not_green Коля"),
        ("Отзываю свой голос.", "near withdrawal"),
        ("Голос пока снимаю", "near withdrawal"),
        ("Голос я не снимаю.", ""),
        ("Я никогда не голосую наобум, Коля.", ""),
        ("Петя голосует против Коли. Почему я голосую против Коли?", ""),
        ("[b]Коля[/b], ты где? [quote]Голосую против <Пети>[/quote] [s]Голосую против Пети[/s]", ""),
    ],
)
def test_marks(text, marks):
    assert "; ".join(map(told, read_marks(post(text), NAMES))) == marks


def test_the_text_of_a_mark_is_short():
    (mark,) = read_marks(post(f"<{'точно ' * 100}Коля>"), NAMES)
    assert (mark.player, len(mark.text)) == ("Коля", 100)


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("коля", "vote Коля"),
        ("[color=red]Голосую против Коли![/color] :-D", "vote Коля"),
        ("За Тёмного Лорда))", "vote Тёмный Лорд"),
        ("[quote]Кто из двух?[/quote]Петя", "vote Петя"),
        ("Не голосую.", "abstention"),
        ("Лорд", "unclear several Светлый Лорд Тёмный Лорд"),
        ("<Дворецкий>", "unclear nobody"),
        ("Петя, конечно, тут и думать нечего.", ""),
        ("<Петя> врёт", ""),
        ("Не голосую, оба мирные", ""),
        ("Не Коля", ""),
        ("Певичка", "unclear nobody"),
        ("Коля\n\nОтправлено с моего iPhone используя Tapatalk", "vote Коля"),
        ("", ""),
    ],
)
def test_bare(text, mark):
    assert told(read_name_alone(post(text), NAMES)) == mark
