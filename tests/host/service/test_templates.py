import re
from contextlib import closing
from pathlib import Path

import pytest

from config.options import Options
from config.phrases import Problem, Translator
from host.service import templates
from host.service.workspace import Workspace

say = Translator("ru")


@pytest.fixture(scope="module")
def tried(tmp_path_factory):
    with closing(Workspace(tmp_path_factory.mktemp("data"))) as workspace:
        yield lambda text, kind="morning": templates.preview(workspace, kind, text, Options())


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("{{ story }", "скобки"),
        ("{{ dead[0].nmae }}", "нужно «name»"),
        ("{% if not dead %}{{ dedline }}{% endif %}", "нужно «deadline»"),
        ("{% for each in alive %}{% else %}{{ next.nubmer }}{% endfor %}", "нужно «number»"),
        ("{{ alive | jion if winner }}", "нужно «join»"),
        ("{% if winner %}{% include '_nxt.bbcode' %}{% endif %}", "Части «_nxt.bbcode» нет"),
        ("{{ role(alive) }}", "«role»"),
        ("% if dead", "% endif"),
        ("% endfor", "«endfor» здесь лишняя"),
        ("{{ story + 1 }}", "нельзя"),
        ("{{ 9**(9**9) }}", "слишком"),
        ("{{ 'я' * 999999999999 }}", "слишком"),
        ("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", "слишком"),
        ("{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}", "слишком"),
    ],
)
def test_a_mistake_in_any_branch_is_quoted_with_what_to_do(tried, line, advice):
    with pytest.raises(Problem) as refusal:
        tried(f"% if story\nУтро.\n% endif\n{line}\n")
    told = say.tell(refusal.value.phrase)
    assert f"строка 4: «{line}»" in told and advice in told


@pytest.mark.parametrize(
    ("text", "cautions"),
    [
        ("Доброе утро!", ["without_dead", "without_deadline"]),
        ("{{ dead | map(attribute='name') | join }}", ["without_deadline"]),
        ("Погиб {{ name }}.\n% include '_next.bbcode'", ["without_dead", "maybe_absent"]),
        ("{{ dead[0].name }}\n% include '_next.bbcode'", ["fails_when"]),
        ("{% set gone = dead %}{% for one in gone %}{{ one.name.upper() }}{% endfor %}{{ deadline if next }}", []),
    ],
)
def test_a_morning_that_leaves_something_out_is_allowed_with_a_caution(tried, text, cautions):
    assert [caution.key.removeprefix("template.") for caution in tried(text).cautions] == cautions


def test_every_variable_in_the_manual_is_allowed(tried):
    manual = (Path(__file__).parents[3] / "docs/templates.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| .*? \|(.*)", manual.partition("## Variables")[2], re.MULTILINE)
    words = set(re.findall(r"`(\w+)`", "".join(rows))) - {"say"}
    assert len(words) > 50
    assert tried("Утро{% if false %}" + "".join(f"{{{{ dead.{word} }}}}" for word in words) + "{% endif %}").sample


@pytest.mark.parametrize("part", ["_ability", "_alive", "_how_to_vote", "_next", "_rules", "_votes"])
def test_a_part_is_previewed_inside_a_text_that_includes_it(tried, part):
    assert "Мои слова" in tried("Мои слова", part).sample
