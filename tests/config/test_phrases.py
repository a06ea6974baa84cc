"""Every phrase that the source asks for exists in every language, and the source asks for every phrase.

A key that is written out whole must exist. A key that is built, such as `f"game.kind_{kind}"`, must fit some phrase,
and it uses only those phrases whose varying part the source spells out: as a string anywhere if the pattern has a stem
(`game.kind_*`), and otherwise (`views.*`) in the same folder or one import away.
"""

import re
import tomllib
from collections import defaultdict
from fnmatch import fnmatchcase
from functools import cache
from posixpath import dirname

import pytest
from jinja2 import Environment, meta

from config.phrases import Translator
from config.rulebooks.loading import built_in
from config.rulebooks.names import names_of
from tests.config.phrase_sources import KEY, PHRASES, read_source, read_sources

LANGUAGES = sorted({file.parent.name for file in PHRASES.glob("*/*.toml")})
TAKE_A_KEY = ("say", "Phrase", "Problem")
# File names such as `history.html`, and a table's column, look like keys.
NOT_A_KEY = re.compile(r".*\.(css|gz|html|id|js|jsonl?|lock|log|png|sqlite|svg|toml|txt|yaml|zip)")
# The practice board's pages restate each of the board's refusals in phpBB's words, under the same name.
RESTATED = ("practice.", "practice_phpbb.")
# Variables that only Russian needs, and what they are a form of: a name's cases, and the gloss of an English word.
FORMS = {"accs": "name", "gent": "name", "prefix": "words"}
WORDS = re.compile(r"[A-Za-z_ -]+")

sources = cache(read_sources)


@cache
def phrases(language):
    areas = {file.stem: tomllib.loads(file.read_text("utf-8")) for file in (PHRASES / language).glob("*.toml")}
    return {f"{area}.{name}": text for area, texts in areas.items() for name, text in texts.items()}


def folder(source):
    """Pages belong with the code that renders them."""
    return dirname(source.path).removesuffix("/templates")


def neighbours(source, everything):
    linked = (other for other in everything if other.path in source.imports or source.path in other.imports)
    return [*linked, *(other for other in everything if folder(other) == folder(source))]


def asked_for(keys, everything):
    """Each key or pattern in use, with the files that use it."""
    areas, users = {key.partition(".")[0] for key in keys}, defaultdict(list)
    with_wrappers = [source for source in everything if source.wrappers]
    for source in everything:
        own = {text for text in source.strings if KEY.fullmatch(text) and text.partition(".")[0] in areas}
        own = {text for text in own if text in keys or not NOT_A_KEY.fullmatch(text)}
        wrappers = {name: key for near in neighbours(source, with_wrappers) for name, key in near.wrappers.items()}
        for called, argument in source.calls:
            if called in wrappers and re.fullmatch(r"[\w*]+", argument):
                own.add(wrappers[called].replace("*", argument))
            elif called in TAKE_A_KEY and KEY.fullmatch(argument):
                own.add(argument)
        for key in own:
            users[key].append(source)
    return users


def missing(keys, everything):
    users = asked_for(keys, everything)
    lacking = (use for use in users if use not in keys and not any(fnmatchcase(key, use) for key in keys))
    return {use: users[use][0].path for use in lacking}


def words_in(some):
    return {word for source in some for text in source.strings if WORDS.fullmatch(text) for word in text.split()}


def words_near(source, area, everything):
    """A module that is named for an area, as `config/options.py` is, lists its members wherever they are shown."""
    near = neighbours(source, everything) + [other for other in everything if other.path.endswith(f"/{area}.py")]
    return words_in(near).union(*(other.names for other in near))


def can_build(pattern, text, words):
    """Whether the pattern gives the text when each `*` is one of the words."""
    start, varies, rest = pattern.partition("*")
    if not (varies and text.startswith(start)):
        return pattern == text
    ends = range(len(start) + 1, len(text) + 1)
    return any(text[len(start) : end] in words and can_build(rest, text[end:], words) for end in ends)


def unused(keys, everything):
    users, anywhere = asked_for(keys, everything), words_in(everything)
    left = set(keys) - set(users) - {key.replace(*RESTATED) for key in users if key.startswith(RESTATED[0])}
    for pattern in (use for use in users if "*" in use):
        for source in users[pattern]:
            words = words_near(source, pattern.partition(".")[0], everything) | (set() if ".*" in pattern else anywhere)
            # The varying part may itself be built, in the same file.
            built = [pattern.replace("*", text) for text in source.strings if re.fullmatch(r"[\w*]*_[\w*]*", text)]
            patterns = [pattern, *(each for each in built if "*" in each)]
            left -= {key for key in left if any(can_build(each, key, words) for each in patterns)}
    return left


def variables(phrase):
    if "{" not in phrase:
        return set()
    environment = Environment()
    Translator().equip(environment)
    names = meta.find_undeclared_variables(environment.parse(phrase))
    return {FORMS.get(name, name) for name in names}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_in_use_exists(language):
    from_the_book = {f"game.{name}" for name in names_of(built_in(), language)}
    assert missing(phrases(language).keys() | from_the_book, sources()) == {}


def test_every_phrase_is_used():
    only_stored = {"findings.why_misordered"}  # A phase that an earlier release closed may hold such a finding.
    spare = unused(phrases("ru"), sources()) - only_stored
    assert not spare, f"nothing asks for {', '.join(sorted(spare))}"


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "ru"])
def test_a_translation_has_the_same_phrases_with_the_same_variables(language):
    original, translation = phrases("ru"), phrases(language)
    assert set(translation) == set(original)
    differences = {key: variables(original[key]) ^ variables(translation[key]) for key in original}
    assert {key: names for key, names in differences.items() if names} == {}


@pytest.mark.parametrize(
    ("path", "text", "lacking"),
    [
        ("a/b.py", 'say("game.own" if early else "game.typo")', "game.typo"),
        ("a/b.py", 'say("game.own"); Problem("gmae.own")', "gmae.own"),
        ("a/b.py", 'KEYS = ["game.own", "game.typo", "game.html"]', "game.typo"),
        ("a/b.py", 'say("game.own"); say(f"game.typo_{kind}")', "game.typo_*"),
        ("a/b.py", 'def no(key): return Phrase(f"game.{key}")\nno("own"); no("typo")', "game.typo"),
        ("a/templates/b.html", '{{ say("game.own") }}{{ say("game.typo") }}', "game.typo"),
        ("a/b.bbcode", '% set it = say("game.own")\n{{ say("game.typo_" ~ kind) }}', "game.typo_*"),
        ("a/b.toml", """it = '{{ say("game.own") }} {{ say("game.typo") }}'""", "game.typo"),
    ],
)
def test_a_mistyped_key_and_a_spare_phrase_are_found(path, text, lacking):
    keys, everything = {"game.own", "game.spare"}, [read_source(path, text)]
    assert (missing(keys, everything), unused(keys, everything)) == ({lacking: path}, {"game.spare"})


def test_a_built_key_uses_only_the_phrases_that_the_source_can_name():
    files = {
        "a/b.py": 'from c import d\nsay(f"game.kind_{kind}"); say(f"views.{key}")',
        "c/d.py": 'KEYS = ["near"]',
        "e/f.py": '"""spare"""\nKINDS = ["far"]',
    }
    keys = {"game.kind_far", "game.kind_spare", "views.near", "views.far"}
    assert unused(keys, [read_source(*file) for file in files.items()]) == {"game.kind_spare", "views.far"}
