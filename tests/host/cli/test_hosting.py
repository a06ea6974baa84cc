import json
import shlex
import sys
from contextlib import closing

import pytest
from filelock import FileLock

from host.cli import running
from journal.journal import Journal
from journal.notes import AccountState, Trouble
from tests.driver import green
from tests.host.cli.terminal import CAST


@pytest.fixture
def day(club):
    club.take_up("день 2")
    return club


@pytest.fixture
def night(club):
    club.take_up("ночь 1")
    return club


def votes(club):
    return {voter["name"]: pile["name"] for pile in club.json("status")["piles"] for voter in pile["voters"]}


def player(club, name):
    return next(player for player in club.json("status")["players"] if player["name"] == name)


def test_a_day_from_the_votes_to_the_verdict_and_its_correction(day):
    day.do("edit", "verdict:2", "Город шумел.")
    day.post("Коля", green("Вася"))
    day.work()
    day.do("vote", "Лену", "Васю")
    day.do("vote", "Петя", "--abstain")
    assert "Вася — 2: Коля, Лена\n«Не голосую»: Петя" in day.do("status")
    assert "Вася — 2" in day.do("tally")
    day.publish()
    day.do("vote", "Лена", "--clear")
    assert votes(day) == {"Коля": "Вася"}

    day.wait(hours=72)
    day.work()
    assert "без него партия стоит" in day.do("drafts")
    assert "Вася выбывает" in day.do("approve", "verdict:2", typed="да\n")
    day.work()
    assert "Город шумел." in day.said()[-1]
    assert "verdict:2" in day.do("correct")
    assert "ВОЗВРАЩАЕТ В ИГРУ: Вася" in day.do("correct", "verdict:2", "Опечатка")
    assert "остаётся в игре" not in day.do("correct", "verdict:2", "--vote", "Коля=Дима")
    assert "остаётся в игре" in day.do("correct", "verdict:2", "--vote", "Коля=Дима", "--dead", "")
    mended = day.do(
        "correct", "verdict:2", "Я обсчитался", "--dead", "Дима", "--vote", "Коля=Дима", "--vote=Петя=снять"
    )
    assert "Коля: голос против Димы.\nПетя: голос снят." in mended
    day.publish(next(draft["handle"] for draft in day.json("drafts") if draft["handle"].startswith("correction")))
    assert (player(day, "Вася")["alive"], player(day, "Дима")["alive"]) == (True, False)


def test_approval_is_of_the_revision_that_was_seen(day):
    day.do("warn", "Вася", "за флуд")
    seen = day.json("show")
    day.do("edit", seen["handle"], "Прошу тишины.")
    assert day.refused("approve", "--revision", seen["revision"])
    assert day.run("approve", typed="нет\n").code == 1
    assert "--yes" in day.run("approve").err
    day.work()
    assert len(day.said()) == 1
    day.do("approve", "--revision", day.json("show")["revision"], "--delay", "10")
    day.work()
    assert len(day.said()) == 1
    day.wait(minutes=10)
    day.work()
    assert ("Прошу тишины." in day.said()[-1], player(day, "Вася")["warnings"]) == (True, 1)
    day.do("forgive", "Вася")
    day.publish()
    assert player(day, "Вася")["warnings"] == 0


def test_prose_comes_from_a_file_or_an_editor_and_can_be_taken_back(day, tmp_path, monkeypatch):
    day.do("extend")
    usual, file, editor = day.json("show"), tmp_path / "текст.txt", tmp_path / "editor.py"
    file.write_text("Играем\r\n{deadline}", encoding="utf-8-sig", newline="")
    assert "Играем\n[b]до 20.00, пятница, 7 марта" in day.do("edit", usual["handle"], "--whole", "--file", file)
    editor.write_text("import sys; open(sys.argv[1], 'a').write('Edited.')")
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{editor}"')
    assert "Москве[/b]\nEdited." in day.do("edit", usual["handle"], "--whole")
    day.do("edit", usual["handle"], "--reset")
    assert day.json("show")["text"] == usual["text"]
    assert day.refused("edit", "verdikt:2", "Рассказ")


def test_an_unclear_vote_is_settled_once_and_remembered(day, capsys):
    day.post("Коля", green("Рыжий"))
    day.work()
    (notice,) = day.json("notices")
    with day.workspace() as workspace:
        last = running.follow(workspace, 0)
        assert f"mafia-host settle {notice['handle']} --data" in capsys.readouterr().out
        assert (running.follow(workspace, last), capsys.readouterr().out) == (last, "")
    assert f"settle {notice['handle']} abstain" in day.do("settle", notice["handle"])
    assert "Зоя" in day.refused("settle", notice["handle"], "Зоя")
    day.do("settle", notice["handle"], "Вася", "--remember")
    day.do("alias", "Лена", "Белка", "Стрелка")
    day.post("Петя", green("против Рыжего"))
    day.post("Дима", green("Белку"))
    day.work()
    assert votes(day) == {"Коля": "Вася", "Петя": "Вася", "Дима": "Лена"}
    assert day.json("alias") == {"Вася": ["Рыжий"], "Лена": ["Белка", "Стрелка"]}
    assert "Коля" in day.refused("alias", "Лена", "Колю")
    day.do("alias", "Лена", "Белка", "--remove")
    assert (day.json("alias", "Лена"), "Дима" in votes(day)) == ({"Лена": ["Стрелка"]}, False)


def test_violations_that_wait_together_can_be_separated_or_rejected(night):
    night.post("Вася", "Эй!")
    night.post("Вася", "Есть кто?")
    night.work()

    def warnings():
        return [draft["handle"] for draft in night.json("drafts") if draft.get("kind") == "warning"]

    (together,) = warnings()
    assert night.do("show", together).count("Основание") == 2
    night.do("separate", together)
    night.do("reject", warnings()[0])
    assert len(night.json("show", warnings()[0])["grounds"]) == 1


def test_a_night_entered_by_hand_and_kept_secret(night):
    night.do("order", "Коля", "выстрел", "Вася")
    night.do("order", "Марина", "check", "Коля")
    night.do("paste", "Глеб", "Стреляю в Лену", "--private")
    assert night.refused("order", "Дима", "shoot", "Вася")
    assert "heal" in night.refused("order", "Борис", "колдую", "Вася")
    assert night.json("night")["dead"] == ["Вася", "Лена"]
    assert "Шериф, Марина: проверка — Коля (мафия)" in night.do("night")
    assert "check — Коля" in night.do("night", "--language", "en")

    shown = night.do("status") + night.do("status", "--json")
    assert not any(word in shown for word in ("Шериф", "sheriff", "Маньяк", "maniac"))
    for command in ("drafts", "notices", "history"):
        assert not any(name in night.do(command) + night.do(command, "--json") for name in CAST)
    assert "Марина" in night.do("drafts", "--secrets")
    assert "Марина" in night.do("history", "--secrets")
    assert "Марина" not in night.do("undo", "--yes")
    assert night.refused("doctor-time")

    night.do("dead", "Дима")
    night.do("close")
    night.work()
    night.publish("morning:2")
    assert [p["name"] for p in night.json("status")["players"] if not p["alive"]] == ["Дима"]
    assert night.json("night") is None


def test_the_answer_to_a_private_message_is_private(day):
    day.board.send(day.members["Вася"], [day.host], "Вопрос", "Можно мне уехать на выходные?")
    day.work()
    (notice,) = day.json("notices")
    assert "уехать" in day.do("settle", notice["handle"])
    assert day.refused("say", "Можно", "--notice", notice["handle"], "--to", "Лена")
    assert "Кому: Вася" in day.do("say", "Можно", "--notice", notice["handle"])
    day.publish()
    assert ([m.text for m in day.board.collect(day.members["Вася"])], len(day.said())) == (["Можно"], 1)


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (["extend"], {"deadline": "2025-03-07T17:00:00+00:00"}),
        (["deadline завтра 22:00"], {"deadline": "2025-03-04T22:00:00+03:00"}),
        (["counter off"], {"counter": False}),
        (["pause"], {"paused": True}),
        (["pause", "resume"], {"paused": False}),
        (["finish draw"], {"winner": "draw"}),
        (["remove Коля", "remove Петя"], {"winner": "town"}),
    ],
)
def test_an_announcement_takes_effect_only_when_published(day, commands, expected):
    for command in commands:
        before = day.json("status")
        hint = next(line for line in day.do(*command.split()).splitlines() if line.startswith("Одобрить:"))
        assert day.json("status") == before
        day.do(*(word.strip("'\"") for word in shlex.split(hint, posix=False)[2:]))
        day.work()
    assert day.json("status").items() >= expected.items()


def test_a_substitute_is_looked_up_on_the_board(day):
    assert "Зоя" in day.refused("replace", "Вася", "Зоя")
    day.board.join("Зоя")
    day.do("replace", "Вася", "зоя")
    day.publish()
    assert player(day, "Зоя")["alive"]


def test_undo_asks_first_and_leaves_what_was_published(day):
    day.do("vote", "Коля", "Вася")
    assert day.run("undo", typed="\n").code == 1
    day.do("undo", typed="да\n")
    assert votes(day) == {}
    assert "(отменено)" in day.do("history", "--last", "2")
    day.do("extend")
    entry = day.json("history")[-1]["entry"]
    day.publish()
    assert day.refused("undo", entry)


def test_it_says_when_no_daemon_runs(day):
    assert "не запущена" in day.do("extend")
    with FileLock(day.folder / "daemon.lock"):
        assert "не запущена" not in day.do("approve", "--yes")
        assert day.json("status")["daemon"]


def test_an_export_replays_and_a_backup_opens(day, tmp_path):
    day.post("Коля", green("Вася") + "\u2028\x85")
    day.work()
    file, copy = tmp_path / "game.jsonl", tmp_path / "copy.sqlite"
    day.do("export", file)
    assert day.json("replay", file)["votes"] == {"Коля": "Вася"}
    assert day.refused("export", file)
    entries = [json.loads(line) for line in day.do("export").strip().split("\n")]
    day.do("backup", copy)
    with closing(Journal(copy)) as journal:
        assert journal.last_entry() == entries[-1]["entry"]


def test_a_draft_is_named_by_a_beginning_that_fits_no_other(day):
    for length in range(10):
        day.do("alias", "Вася", "Рыжий" + "й" * length)
    for name in ("Вася", "Петя"):
        day.do("warn", name)
    day.do("tally")
    first, second = (draft["handle"] for draft in day.json("drafts") if draft["kind"] == "warning")
    assert f"{first}, {second}" in day.refused("approve", "warn", "--yes")
    day.do("reject", first)
    assert f"{second[:-1]} нет" in day.refused("approve", second[:-1], "--yes")
    assert "Тише." in day.do("edit", "warn", "Тише.")
    day.publish("warn")
    day.do("sent", "count")
    assert ("Петя" in day.said()[-1], day.json("drafts")) == (True, [])


@pytest.mark.parametrize("kind", ["inbox_trouble", "outbox_trouble", "sending_trouble"])
def test_status_tells_each_trouble_of_the_account(day, kind):
    with day.workspace() as workspace:
        workspace.journal.keep(AccountState(**{kind: Trouble("Форум молчит.", day.clock.now())}), 1)
    assert day.json("status")["troubles"] == ["Форум молчит."]


def test_an_editor_left_open_does_not_replace_a_newer_story(day, monkeypatch):
    def slow_editor(_):
        day.do("edit", "verdict:2", "Новый.")
        return "Старый."

    monkeypatch.setattr("host.cli.drafting.text_from_editor", slow_editor)
    assert day.run("edit", "verdict:2").code == 1
    day.wait(hours=72)
    day.work()
    assert "Новый." in day.do("show", "verdict:2")


def test_say_and_tally_publish_in_one_step(day):
    day.do("say", "Не спим!", "--yes")
    day.do("tally", "--yes")
    day.work()
    assert day.said()[-2] == "Не спим!" and "Голоса на" in day.said()[-1]


def test_approving_a_count_unseen_says_that_the_votes_have_changed_since(day):
    day.do("tally")
    day.post("Лена", green("Вася"))
    day.work()
    assert "голоса изменились" in day.do("approve", "count", "--yes")


def test_a_text_that_does_not_name_the_dead_needs_more_than_yes(day):
    day.do("remove", "Вася")
    assert "--as-written" in day.do("edit", "removal", "Нас стало меньше.", "--whole")
    assert "может расходиться" in day.refused("approve", "removal", "--yes")
    day.do("approve", "removal", "--yes", "--as-written")
    day.work()
    assert day.said()[-1] == "Нас стало меньше."
