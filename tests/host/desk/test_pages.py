"""What holds on every page."""

import mimetypes
import re
from pathlib import Path

import pytest

import host.desk
from config.phrases import phrases
from config.validation import OPTION_NAMES
from host.desk.handlers import FORM_HANDLERS
from host.service.actions import ACTIONS
from tests.driver import TEN, green
from tests.host.desk.client import DeskClient, busy_day, say

HOSTILE = "<img src=x>\"'[b]*_Ли_*[/b]{{7*7}}"
TEMPLATES = "".join(file.read_text("utf-8") for file in Path(host.desk.__file__).parent.rglob("*.html"))


def test_a_name_made_of_markup_is_text_and_nothing_is_inline_or_remote(at_desk):
    game, host = at_desk(cast={HOSTILE: "don"} | {name: role for name, role in TEN.items() if role != "don"})
    game.post(HOSTILE, f"<script>alert(1)</script> {green('<i>Никто</i>')}")
    game.post(HOSTILE, times=6)
    game.pm(HOSTILE, "<img src=x> Можно вопрос?")
    host.open(f"/game/1/player?id={game['Вася']}").do("set_vote", vote=f"vote:{game[HOSTILE]}")
    host.open("/game/1/acts").do("announce", text="[img]http://pictures.invalid/a.png[/img] [color=red]Тише[/color]")
    pages = host.wander(reveal=True)
    for url, page in pages.items():
        assert not page.select("[style], style, script:not([src]), [src]:not([src^='/']), i"), url
        assert not any(name.startswith("on") for tag in page.find_all() for name in tag.attrs), url
        assert not any(bold.get_text() == "*_Ли_*" for bold in page.select("strong")), url
    assert sum(HOSTILE in page.get_text() for page in pages.values()) > 10
    assert HOSTILE in pages["/game/1"].select_one(".post").get_text().replace("\u200b", "")
    assert "default-src 'none'" in host.client.get("/game/1").headers["Content-Security-Policy"]


def test_dealt_differently_every_page_is_the_same_until_he_asks(at_desk):
    def seen(cast):
        game, host = at_desk("night 1", cast)
        holder = {role: name for name, role in cast.items()}
        game.pm(holder["sheriff"], f"Проверяю {holder['don']}")
        game.approve("answer")
        game.pm(holder["don"], f"Убиваем {holder['doctor']}")
        game.pm(holder["maniac"], f"Может, {holder['sheriff']}?")
        pages = "\n".join(sorted(str(page) for url, page in host.wander().items() if "/game/" in url))
        # Tokens, and the codes that stand for private drafts, are salted.
        return re.sub(r'name="csrf_token"[^>]*|pm(:|%3A)\w+', "", pages), host.open("/game/1/night?reveal=1").text

    roles = list(TEN.values())
    (one, night), (other, other_night) = seen(TEN), seen(dict(zip(TEN, roles[3:] + roles[:3], strict=True)))
    assert one.splitlines() == other.splitlines()
    assert "Проверка: Коля — мафия" in night and night != other_night


@pytest.mark.parametrize("language", ["ru", "en"])
def test_every_template_has_a_preview(at_desk, language):
    _, host = at_desk(language=language)
    for row in host.open("/game/1/wording").page.select("main a.row"):
        assert (host.open(row["href"]).refusal, bool(host.page.select_one(".post").get_text())) == ("", True)
        assert not host.page.select(".note.warn:not([hidden])")


def test_the_switch_turns_every_page_english_and_is_remembered(at_desk):
    cast = {"Alice": "don", **dict.fromkeys(("Ben", "Clara", "Dan", "Eve", "Fred"), "civilian")}
    game, host = at_desk(cast=cast, language="en")
    busy_day(game)
    host.do("switch_language")
    assert 'language = "en"' in (game.workspace.folder / "settings.toml").read_text()
    for url, page in host.wander().items():
        for quoted in page.select(".words, h3, option, textarea, header form"):
            quoted.extract()
        assert not re.search("[а-я]", page.get_text().replace("Ведущий", "")), url


def test_every_option_has_a_label_and_every_act_a_form():
    assert set(phrases("options")) == set(OPTION_NAMES)
    own_forms = FORM_HANDLERS.keys() - {action.name for action in ACTIONS}
    script = (Path(host.desk.__file__).parent / "static/autosave.js").read_text(encoding="utf-8")
    assert [name for name in own_forms if f'"{name}"' not in TEMPLATES + script] == []


def test_now_shows_the_count_and_counts_down_by_the_games_clock(at_desk):
    game, host = at_desk()
    busy_day(game)
    host.open("/game/1")
    assert host.page.select_one("[role=timer] b").get_text().split() == ["47", "ч"]
    leader = host.page.select_one(".pile.leads")
    assert leader.b.get_text() == "Коля"
    assert [link["href"] for link in leader.select("a")] == [
        b.source.url for b in game.review.tally.against[game["Коля"]]
    ]
    assert host.page.select_one(".posts.over").get_text() == "7/6"


@pytest.mark.parametrize(
    "url", ["/nowhere", "/game/7", "/game/1/draft?id=x", "/game/1/player", "/game/1/template?kind=../x"]
)
def test_a_wrong_address_gets_a_sentence(at_desk, url):
    host = at_desk()[1].open(url)
    assert host.status == 404 and host.refusal and say("desk.go_home") in host.text


def test_only_the_practice_game_says_that_it_is_one(at_desk):
    game, host = at_desk()
    pupil = DeskClient(game.workspace, practice=True)
    assert say("desk.practice") in pupil.open("/game/1").text and say("desk.practice") not in host.text
    assert all(say("desk.not_in_practice") in pupil.open(url).text for url in ("/new", "/alerts"))


def test_the_script_is_served_as_one_whatever_the_system_calls_it(at_desk):
    mimetypes.add_type("text/plain", ".js")
    _, host = at_desk()
    with host.app.test_client().get("/static/desk.js") as answer:
        assert answer.mimetype == "text/javascript"
