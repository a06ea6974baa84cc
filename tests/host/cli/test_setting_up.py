from collections import Counter

import pytest

from tests.driver import green
from tests.host.cli.terminal import CAST, PLAYERS, ROLES
from tests.host.club import HOST, PASSWORD, ROOT


def roles_of(club, *flags):
    return {player["name"]: player["role"] for player in club.json("roles", *flags)}


def test_from_the_invitation_to_the_role_messages(club):
    club.init("--number", "7", "--set", "hidden_roles=да")
    assert "approve invitation:" in club.do("invite")
    club.publish()
    for name in (*CAST, "Зевака", "Коля"):
        club.post(name, "Играю!")
    declined = club.run("roster", "--from-thread", typed="нет\n")
    assert (declined.code, "Зевака" in declined.out, club.json("roster")["players"]) == (1, True, [])
    club.do("roster", "--from-thread", "--drop", "зевака", typed="да\n")
    assert [player["name"] for player in club.json("roster")["players"]] == list(CAST)

    assert "day_ends_at=22:00" in club.do("set", "day-ends-at=22", "night_hours=12,5")
    assert club.json("set").items() >= {"hidden_roles": True, "night_hours": 12.5, "day_ends_at": "22:00:00"}.items()
    assert "post_limit=6" in club.do("set")
    assert "Коля" not in club.do("deal", "--mix", "жрица=1, маньяк=0")
    dealt = Counter(roles_of(club).values())
    assert dealt == {"don": 1, "mafia": 1, "sheriff": 1, "doctor": 1, "priestess": 1, "civilian": 3}

    club.publish("opening")
    club.work()
    assert [len(club.board.received(member)) for member in club.members.values()] == [1] * 8
    for name in CAST.keys() - {"Лена"}:
        club.board.collect(club.members[name])
    club.wait(hours=1)
    club.work()
    assert [player["name"] for player in club.json("roles") if player["unread"]] == ["Лена"]
    assert club.refused("roster", "--drop", "Лена")


def test_a_roster_file_with_roles_and_one_role_mended_by_hand(club, tmp_path):
    file = tmp_path / "состав.csv"
    rows = [f"{number};{name.lower()};{role}" for number, (name, role) in enumerate(CAST.items(), 1)]
    file.write_text("\r\n".join(["№;Игрок;Роль", *rows, ";;"]), encoding="utf-8-sig", newline="")
    club.init("--players", file)
    assert roles_of(club) == CAST
    club.do("roles", "Вася=Жрица")
    assert roles_of(club) == CAST | {"Вася": "priestess"}
    assert "Шериф" in club.refused("roles", "Лена=шериф")
    assert [draft["handle"] for draft in club.json("drafts")] == ["opening"]


def test_names_that_will_be_confused_are_pointed_out(club):
    club.init()
    club.board.join("Марина1")
    assert "будут путать" in club.do("roster", "Марина", "Вася", "--add", "Марина1")


def test_a_cohosts_posts_are_not_an_outsiders(club):
    club.take_up("день 2")
    club.post("Зоя", "Напоминаю про срок.")
    assert "Зоя" in club.do("cohost", "Зоя")
    assert "Коля" in club.refused("cohost", "Коля")
    club.work()
    assert club.json("notices") == []
    club.do("cohost", "--drop", "Зоя")
    assert [notice["kind"] for notice in club.json("notices")] == ["outsider_post"]


def test_a_running_game_is_taken_up_without_a_word(club):
    club.post("Коля", green("Петя"))
    club.wait(minutes=5)
    club.take_up(
        "день 3",
        *("--deadline", "05.03 22:00", "--dead", "Дима=казнь", "--warnings", "Вася=2,Лена", "--missed", "Глеб"),
        *("--floor-spent", "Петя", "--requests-spent", "мафия", "--healed", "Борис", "--maniac-side", "за себя"),
    )
    club.post("Лена", green("против Коли"))
    club.work()
    status = club.json("status", "--secrets")
    players = {player["name"]: player for player in status["players"]}
    assert (status["phase"], status["deadline"]) == ("day 3", "2025-03-05T22:00:00+03:00")
    assert [(pile["name"], pile["voters"][0]["name"]) for pile in status["piles"]] == [("Коля", "Лена")]
    assert (players["Дима"]["death"], players["Вася"]["warnings"], players["Лена"]["warnings"]) == ("executed", 2, 1)
    assert players["Глеб"]["missed_days"] == 1
    assert players["Петя"]["floor_spent"] and players["Коля"]["request_spent"]
    assert (club.said(), club.board.messages) == (["день 3"], ())


def test_asking_repeats_only_what_was_mistyped(club):
    opening = club.board.post(club.topic, club.host, "Блиц!")
    answers = [
        *(f"{ROOT}/viewtopic.php?t=404", HOST, "1", PASSWORD),
        *(club.url, HOST, "9", "1", "не тот"),
        *("", "1", PASSWORD, "семь", "7", "4"),
        *("Коля, Незнакомец", PLAYERS, "Коля=король", ROLES, "вечер", "блиц 2"),
        *("p404", f"{ROOT}/viewtopic.php?p={opening}#p{opening}", "скоро", "завтра 21.00", "Вася, Лена"),
        *("Зоя", "Дима", *[""] * 6),
    ]
    result = club.run("init", typed="\n".join(answers) + "\n")
    status = club.json("status")
    assert (status["game"], status["phase"], status["candidates"]) == ("7", "blitz 2", ["Вася", "Лена"])
    assert status["deadline"] == "2025-03-04T21:00:00+03:00"
    assert PASSWORD not in result.out + result.err


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--set", "day_hour=3"], "day_hours"),
        (["--timezone", "Москва"], "Europe/Moscow"),
        (["--players", "Коля,Незнакомец"], "Незнакомец"),
        (["--players", "Коля,коля"], "дважды"),
        (["--players", f"Коля,{HOST}"], "и вести партию, и играть"),
        (["--players", "нет.txt"], "нет.txt"),
        (["--players", "Коля,Петя", "--deal"], "хотя бы 7"),
        (["--players", PLAYERS, "--mix", "мафия=5"], "не раздать"),
        (["--players", PLAYERS, "--role", "Вася=шериф"], "мафия нужна"),
        (["--players", PLAYERS, "--phase", "день 2", "--opening", "p99"], "p99"),
        (["--players", PLAYERS, "--phase", "блиц 2", "--opening", "1", "--candidates", "Вася"], "не меньше двух"),
        (["--players", PLAYERS, "--phase", "день 2", "--opening", "1", "--deadline", "01.03 10:00"], "Срок раньше"),
        (
            ["--players", PLAYERS, "--role", "Коля=дон", "--phase", "день 2", "--opening", "1", "--dead", "Коля"],
            "окончена",
        ),
    ],
)
def test_a_bad_start_leaves_no_game(club, flags, told):
    assert told in club.refused("init", club.url, "--user", HOST, "--password-stdin", *flags, typed=PASSWORD)
    assert club.json("games") == []


def test_a_wrong_password_or_thread_keeps_nothing(club):
    def attempt(url, password=PASSWORD):
        return club.refused("init", url, "--user", HOST, "--password-stdin", typed=password)

    reasons = [attempt(club.url, "не тот"), attempt(f"{ROOT}/viewtopic.php?t=404"), attempt(f"{ROOT}/index.php")]
    club.board.lock(club.topic)
    reasons.append(attempt(club.url))
    assert ("пароль" in reasons[0], "закрыта" in reasons[3], len(set(reasons))) == (True, True, 4)
    assert not (club.folder / "secrets.toml").exists()


def test_with_nobody_to_ask_it_names_the_flag(club):
    result = club.run("init", club.url, "--user", HOST)
    assert (result.code, "--password-stdin" in result.err) == (2, True)


def test_games_share_an_account_and_are_told_apart(club, monkeypatch):
    monkeypatch.setenv("MAFIA_HOST_PASSWORD", PASSWORD)
    club.do("init", club.url, "--user", HOST)
    monkeypatch.delenv("MAFIA_HOST_PASSWORD")
    assert "уже идёт" in club.refused("init", club.url)
    second, signup = (club.board.start_topic(club.host, title, "Шапка") for title in ("Вторая", "Набор"))
    club.board.post(signup, club.members["Лена"], "Играю")
    told = club.do(
        "init", f"{ROOT}/viewtopic.php?t={second}", "--name", "зимняя", "--signup", f"{ROOT}/viewtopic.php?t={signup}"
    )
    assert "invite --game зимняя" in told
    assert [(game["game"], game["number"]) for game in club.json("games")] == [("1", 1), ("зимняя", 2)]
    assert "зимняя" in club.do("games")
    assert "--game" in club.refused("status")
    assert "1. Лена" in club.do("roster", "--from-thread", "--yes", "--game", "зимняя")
    assert len(club.json("roster", "--from-thread", "--yes", "--game", "зимняя")["players"]) == 1


def test_a_changed_password_stops_the_logins_until_a_new_one_is_given(club):
    club.take_up("день 2")
    club.board.join(HOST, password="новый")
    club.app.expire_sessions(keys=True)
    club.work()
    assert "login" in club.json("status")["troubles"][0]
    assert club.refused("login", "--password-stdin", typed="опять не тот")
    club.do("login", "--password-stdin", typed="новый\r\n")
    club.work()
    assert club.json("status")["troubles"] == []


def test_a_kept_password_that_was_refused_is_not_tried_again(club):
    club.init()
    club.board.join(HOST, password="новый")
    second = f"{ROOT}/viewtopic.php?t={club.board.start_topic(club.host, 'Вторая', 'Шапка')}"
    club.requests.clear()
    club.do("init", typed="\n".join([second, "", "", "1", "новый", "", "", ""]))
    assert [request.method for request in club.requests].count("POST") == 2  # the old password, then the new
    assert len(club.json("games")) == 2


def test_alert_channels_are_shown_without_their_secrets(club):
    assert club.json("alerts", "set", "quiet=23:00-08:00", "off=count,published")["quiet"] == "23:00-08:00"
    assert [kind["kind"] for kind in club.json("alerts")["kinds"] if not kind["on"]] == ["count", "published"]
    assert "hunter2" not in club.do("alerts", "add", typed="json://me:hunter2@alerts.test\n")
    (channel,) = club.json("alerts")["others"]
    assert club.json("alerts", "remove", channel["name"])["others"] == []
    assert club.refused("alerts", "test")
    assert "workspace" in club.refused("alerts", "set", "workspace=1")


def test_a_game_taken_up_wrongly_is_discarded_and_one_that_has_spoken_is_not(club):
    club.take_up("день 2")
    club.do("discard", typed="да\n")
    assert club.json("games") == []
    club.take_up("день 3")
    club.do("say", "Играем дальше.")
    club.publish("words")
    assert "убрать её нельзя" in club.refused("discard", "--yes")


def test_masks_are_entered_with_the_roster_and_shown_only_with_the_secrets(club):
    for name in ("Лиса", "Волк"):
        club.board.join(name)
    club.init("--players", "Лиса / Вася, Коля, Петя")
    assert "Лена" not in club.do("roster", "--add", "Волк / Лена")
    assert "Вася" not in club.do("status", "--json")
    owners = {player["name"]: player["owner"] for player in club.json("status", "--secrets")["players"]}
    assert owners == {"Лиса": "Вася", "Коля": None, "Петя": None, "Волк": "Лена"}
