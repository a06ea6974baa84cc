"""Kinds of markup that real boards showed, each on a small page of our own."""

import pytest

from scraper.engines import read_saved
from scraper.errors import Unreadable
from tests.scraper.read_only.samples import vbulletin


def altered(old, new):
    page = vbulletin().decode("cp1251")
    assert old in page
    return page.replace(old, new).encode("cp1251")


def refusal(page):
    with pytest.raises(Unreadable) as caught:
        read_saved(page)
    return caught.value.key


@pytest.mark.parametrize("day", ["1404/11/27", "14.03.2569"], ids=["Persian", "Thai"])
def test_a_year_of_another_calendar_is_refused(day):
    assert refusal(altered("14.03.2026", day)) == "forum.date_unknown"
