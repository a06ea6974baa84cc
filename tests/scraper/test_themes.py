"""The host's `themes.toml`."""

import pytest

from config.phrases import Problem
from host.service.themes import load_themes
from scraper.engines import Credentials, connect, locate, read_saved
from scraper.errors import Unreadable
from scraper.model import Member
from tests.scraper.read_only.samples import vbulletin
from tests.scraper.scripted import ROOT, browser_of


def test_a_missing_part_is_named_and_the_hosts_file_supplies_it(tmp_path):
    with pytest.raises(Unreadable) as caught:
        read_saved(vbulletin(name="nick"))
    assert caught.value.phrase.values["part"] == "author"
    (tmp_path / "themes.toml").write_text('[vbulletin]\nauthor = ".nick"\nquote = "b"')
    for page in vbulletin(name="nick"), vbulletin():
        [post] = read_saved(page, themes=load_themes(tmp_path)).posts
        assert (post.author.name, post.text) == ("Лена", "")


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("[vb]", "engine"),
        ("[smf]\nnick='a'", "key"),
        ("[smf]\nauthor='a['", "value"),
        ("[smf]\nlanguage='zz'", "value"),
    ],
)
def test_a_mistake_in_the_hosts_file_is_named(tmp_path, text, key):
    (tmp_path / "themes.toml").write_text(text)
    with pytest.raises(Problem) as caught:
        load_themes(tmp_path)
    assert caught.value.key == f"engines.theme_{key}"


def test_the_theme_serves_to_recognise_the_board_and_the_login_too(tmp_path):
    (tmp_path / "themes.toml").write_text('[vbulletin]\nmark = ".pagenav"\nlogout = ".exit"\nown_name = ".me"')
    html = vbulletin().decode("cp1251").replace("vBulletin", "Club")
    html = html.replace("<body>", '<body><a class="me" href="?u=2">Host</a><a class="exit"></a>')
    themes, browser, pasted = load_themes(tmp_path), browser_of(lambda _: html), Credentials("", cookie="session=1")
    assert read_saved(html.encode("cp1251"), themes=themes).engine == "vbulletin"
    found = locate(f"{ROOT}showthread.php?t=5", browser, pasted, themes)
    assert connect(found.engine, found.root, browser, pasted, themes=themes).me() == Member("2", "Host")
