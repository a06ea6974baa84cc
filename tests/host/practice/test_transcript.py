import pytest

from config.phrases import Problem
from host.cli import main
from host.practice.replay import replay

GAME = """
players: {Коля: don, Петя: mafia, Марина: sheriff, Борис: doctor, Глеб: maniac, Вася: civilian, Лена: civilian}
start: night 2
until: 2h
script:
"""


def test_a_misspelt_name_is_pointed_out(tmp_path, capsys):
    text = GAME + "- {at: 1h, pm: Мраина, text: Проверяю Колю}\n- {at: 1h, pm: глеб, text: Убиваю Васю}"
    assert replay(text, "game.yaml")["outsiders"] == ["Мраина"]
    (file := tmp_path / "game.yaml").write_text(text, encoding="utf-8")
    assert main(["replay", str(file), "--language", "en"]) == 0
    assert "taken for outsiders: Мраина." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (GAME + "- {at: 0, pm: Коля, text: А, id: a}\n- {at: 1h, edit: a, text: Б}", "unknown_post"),
        (GAME + "- {at: 0, post: Коля, text: А, id: a}\n" + "- {at: 0, delete: a}\n" * 2, "unknown_post"),
        (GAME + "- {at: 0, post: Коля, pm: Коля, text: А}", "one_act"),
        (GAME + "- {at: 0, host: warn}", "needs"),
        (GAME + "- {at: 1h, host: extend}\n- {at: 59m, host: extend}", "out_of_order"),
        (GAME + "- {at: 1.5h, host: extend}", "bad_duration"),
        (GAME.replace("Лена", "вася"), "same_names"),
        (GAME.replace("Лена", "Вася"), "repeated"),
        (GAME + "- {at: 0, host: extend}\nscript:\n- {at: 1h, host: extend}", "repeated"),
        (GAME.replace("night", "blitz"), "blitz_start"),
    ],
)
def test_a_mistake_is_named(text, key):
    with pytest.raises(Problem) as refusal:
        replay(text, "game.yaml")
    assert refusal.value.key == f"replay.{key}"
