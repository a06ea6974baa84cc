from datetime import time

import pytest

from config.alerts import AlertSettings
from config.phrases import Problem
from config.settings import Settings


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.toml"


def test_no_file_gives_the_defaults(tmp_path):
    settings = Settings.load(tmp_path)
    assert (settings.language, settings.alerts.off, settings.alerts.quiet) == ("ru", ["count", "published"], None)


def test_a_variable_overrides_the_file_and_cannot_be_changed_there(file, monkeypatch):
    file.write_text('[alerts]\nquiet = "22-7"\ndaily_at = 9\n')
    monkeypatch.setenv("MAFIA_HOST_ALERTS__QUIET", "23-8")
    alerts = Settings.load(file.parent).alerts
    assert (alerts.quiet, alerts.daily_at) == ((time(23), time(8)), time(9))
    with pytest.raises(Problem, match="MAFIA_HOST_ALERTS__QUIET"):
        Settings.change(file.parent, {"alerts.quiet": "1-2"})


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('langauge = "en"', 'perhaps "language"'),
        ('[alerts]\nquite = "23-8"', 'perhaps "quiet"'),
        ('[alerts]\nquiet = "23:00"', "23:00-08:00"),
        ('[alerts]\nquiet = "8-8"', "23:00-08:00"),
        ('[alerts]\nquiet = "25-8"', "not a time of day"),
        ('[alerts]\noff = ["votes"]', "'leader'"),
        ('[alerts]\ntelegram_url = "example.invalid"', "https://"),
        ('zone = "Moscow"', "Europe/Moscow"),
        ("poll_seconds = 0", "at least 1"),
        ("[new_games]\npost_limt = 5", 'perhaps "post_limit"'),
        ("language = en", "syntax error"),
    ],
)
def test_a_mistake_is_named(file, text, said):
    file.write_text(text)
    with pytest.raises(Problem, match=said):
        Settings.load(file.parent)


def test_a_change_keeps_the_comments_of_a_file_saved_by_notepad(file):
    file.write_bytes(
        '\ufeff# Мой клуб\r\nlanguage = "ru"  # пока\r\n\r\n[desk]\r\n# не трогать\r\nport = 9000\r\n'.encode()
    )
    changed = Settings.change(file.parent, {"language": "en", "zone": "Asia/Omsk", "alerts.quiet": "23:00-08:00"})
    assert changed == Settings.load(file.parent)
    assert (changed.language, changed.zone, changed.desk.port) == ("en", "Asia/Omsk", 9000)
    assert all(comment in file.read_text(encoding="utf-8") for comment in ("# Мой клуб", "# пока", "# не трогать"))
    assert [path.name for path in file.parent.iterdir()] == [file.name]


@pytest.mark.parametrize(
    "text", ["", 'alerts.quiet = "1-2"\nzone = "UTC"\nalerts.off = []\n', 'alerts = { quiet = "1-2" }\n']
)
def test_a_table_is_changed_however_it_was_written(file, text):
    file.write_text(text)
    alerts = Settings.change(file.parent, {"alerts.quiet": None, "alerts.daily_at": "9:30"}).alerts
    assert (alerts.quiet, alerts.daily_at) == (None, time(9, 30))


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ('language = "en"\n', {"zone": "UTC", "language": "fr"}),
        ("[alerts\n", {"language": "en"}),
        ("alerts = 5\n", {"alerts.quiet": "1-2"}),
    ],
)
def test_a_refused_change_leaves_the_file_as_it_was(file, text, changes):
    file.write_text(text)
    with pytest.raises(Problem):
        Settings.change(file.parent, changes)
    assert file.read_text() == text


@pytest.mark.parametrize(("typed", "hours"), [("22-2", [0, 1, 22, 23]), ("13:00 - 15:00", [13, 14]), ("", [])])
def test_quiet_hours_may_span_midnight(typed, hours):
    assert [hour for hour in range(24) if AlertSettings(quiet=typed).is_quiet(time(hour))] == hours


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ('count_at = "9:00, 21.30"', (time(9), time(21, 30))),
        ("count_at = 21:00:00", (time(21),)),
        ('auto = "нет"', ()),
        ('day_hours = "1,5"', 1.5),
        ('stop_post = "Да"', True),
        ("day_ends_at = 22", time(22)),
    ],
)
def test_an_option_is_taken_as_it_was_meant(file, line, meant):
    file.write_text(f"[new_games]\n{line}", encoding="utf-8")
    assert getattr(Settings.load(file.parent).options(), line.split()[0]) == meant
