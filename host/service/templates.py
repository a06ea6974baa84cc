"""Lets the host read a template, preview it on a made-up game, save it, or restore the default."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from config.files import read_text, write_private
from config.grammar import DEFAULT_LANGUAGE
from config.options import Options
from config.phrases import Phrase, Problem
from config.wording import BUILT_IN, SUFFIX, Wording
from host.service.template_checks import cautions, check_every_branch
from host.service.template_samples import PARTICULAR, sample_values
from host.service.workspace import Workspace
from scraper.bbcode import to_spans

LONGEST = 20_000
SET_ASIDE = ".old"
# A part, whose name begins with an underscore, is previewed in a text that uses it.
SHOWN_IN = {
    "_ability": "role",
    "_alive": "morning",
    "_how_to_vote": "morning",
    "_rules": "invitation",
    "_votes": "count",
    "_subject": "_subject",
}


class Trial(NamedTuple):
    sample: str
    cautions: list[Phrase]


def kinds() -> list[str]:
    """Lists the templates' names, with whole texts before the parts that they include."""
    files = (BUILT_IN / DEFAULT_LANGUAGE).glob(f"*{SUFFIX}")
    return sorted((file.stem for file in files), key=lambda kind: (kind[0] == "_", kind))


def _own_file(workspace: Workspace, kind: str, options: Options) -> Path:
    assert workspace.wording.overrides
    if kind not in kinds():
        raise Problem("desk_game.no_template", kind=kind, kinds=kinds())
    return workspace.wording.overrides / options.language / f"{kind}{SUFFIX}"


def is_own(workspace: Workspace, kind: str, options: Options) -> bool:
    return _own_file(workspace, kind, options).exists()


def source(workspace: Workspace, kind: str, options: Options) -> str:
    own = _own_file(workspace, kind, options)
    return read_text(own if own.exists() else BUILT_IN / options.language / own.name)


def preview(workspace: Workspace, kind: str, text: str, options: Options) -> Trial:
    """Renders the text to BBCode together with the host's other templates, and saves nothing."""
    own = _own_file(workspace, kind, options)
    if not text.strip():
        raise Problem("validation.empty")
    if len(text) > LONGEST:
        raise Problem("validation.too_long", limit=LONGEST)
    shown = SHOWN_IN.get(kind, "verdict" if kind[0] == "_" else kind)
    values = sample_values(options, workspace.clock.now()) | PARTICULAR.get(shown, {})
    with TemporaryDirectory() as folder:
        file = Path(folder) / options.language / own.name
        with suppress(FileNotFoundError):
            shutil.copytree(own.parent, file.parent)
        _write(file, text)
        wording = Wording(Path(folder))
        sample = wording.fill(wording.render(shown, values, options), values["deadline"], options)
        check_every_branch(wording, file, values, options)
        found = list(cautions(wording, shown, values, options))
    to_spans(sample)  # Parsing raises if the markup could not be read back.
    return Trial(sample, found)


def save(workspace: Workspace, kind: str, text: str, options: Options) -> None:
    """Saves the template for every game in that language."""
    preview(workspace, kind, text, options)
    _write(_own_file(workspace, kind, options), text)


def reset(workspace: Workspace, kind: str, options: Options) -> None:
    """Goes back to the usual text, and sets the host's own aside."""
    with suppress(FileNotFoundError):
        own = _own_file(workspace, kind, options)
        own.replace(own.with_suffix(SET_ASIDE))


def set_aside(workspace: Workspace, kind: str, options: Options) -> str:
    """Returns the host's text that `reset` last replaced, if there is one."""
    file = _own_file(workspace, kind, options).with_suffix(SET_ASIDE)
    return read_text(file) if file.exists() else ""


def _write(file: Path, text: str) -> None:
    write_private(file, text.replace("\r\n", "\n").strip() + "\n")
