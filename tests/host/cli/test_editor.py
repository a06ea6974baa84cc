import os
import sys
import tempfile

import pytest

from config.phrases import Problem
from host.cli.asking import text_from_editor


@pytest.fixture
def editor(tmp_path, monkeypatch):
    def install(code):
        script = tmp_path / "my editor.py"
        script.write_text(f"import pathlib, sys\nfile = pathlib.Path(sys.argv[1])\n{code}", encoding="utf-8")
        monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{script}"')

    return install


def test_what_the_editor_saves_is_returned(editor):
    editor("file.write_bytes(file.read_bytes() + 'ночь\\r\\n'.encode())")
    assert text_from_editor("День") == "День\nночь\n"


@pytest.mark.parametrize(
    ("code", "key"),
    [
        ("pass", "cli.declined"),
        ("sys.exit(1)", "cli.no_editor"),
        ("file.write_text('ночь', encoding='cp1251')", "cli.editor_encoding"),
    ],
)
def test_an_editor_that_saves_no_readable_text_is_reported(editor, code, key):
    editor(code)
    with pytest.raises(Problem) as raised:
        text_from_editor("День")
    assert raised.value.key == key


def test_the_editor_and_its_file_may_lie_in_a_folder_with_cyrillic_and_spaces(tmp_path, monkeypatch):
    folder = tmp_path / "Иван Петров & Co"
    folder.mkdir()
    editor = folder / ("editor.bat" if os.name == "nt" else "editor")
    editor.write_text("@echo Edited.>>%1\n" if os.name == "nt" else '#!/bin/sh\necho Edited. >> "$1"\n')
    editor.chmod(0o700)
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("VISUAL", str(editor))
    assert text_from_editor("Ёж\nи уж") == "Ёж\nи уж\nEdited.\n"
