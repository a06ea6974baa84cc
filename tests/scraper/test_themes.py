"""The host's `themes.toml`."""

import pytest

from config.phrases import Problem
from host.service.themes import load_themes
from scraper.engines import read_saved
from scraper.errors import Unreadable
from tests.scraper.read_only.samples import vbulletin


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
