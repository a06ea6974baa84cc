"""The context of one command: its global options, and the workspace and the game, which are opened on first use."""

import os
import tomllib
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from config.clock import Clock
from config.grammar import DEFAULT_LANGUAGE, LANGUAGES
from config.phrases import Translator

if TYPE_CHECKING:
    import httpx

    from config.rulebooks.schema import Rulebook
    from host.service.game import GameService
    from host.service.workspace import Workspace


@dataclass
class CliContext:
    clock: Clock = field(default_factory=Clock)
    transport: "httpx.BaseTransport | None" = None
    chosen: dict[str, str] = field(default_factory=dict)
    rulebook: "Rulebook | None" = None  # Once a game is open, its book names the roles.
    game_zone: str | None = None

    def option(self, name: str) -> str | None:
        return self.chosen.get(name) or os.environ.get(f"MAFIA_HOST_{name.upper()}")

    @property
    def folder(self) -> Path:
        chosen = self.option("data")
        return Path(chosen).expanduser() if chosen else user_data_path("mafia-host", appauthor=False)

    @property
    def say(self) -> Translator:
        if "workspace" in vars(self):
            say = self.workspace.say.beside(self.game_zone) if self.game_zone else self.workspace.say
            return replace(say.using(self.rulebook) if self.rulebook else say, in_terminal=True)
        wanted = self.option("language") or self._language_setting
        language = next((language for language in LANGUAGES if language == wanted), DEFAULT_LANGUAGE)
        return Translator(language, in_terminal=True)

    @cached_property
    def _language_setting(self) -> object:
        """Reads the setting without validation, because `--help` must be fast and must work with broken settings."""
        try:
            return tomllib.loads((self.folder / "settings.toml").read_text(encoding="utf-8-sig")).get("language")
        except (OSError, ValueError, RecursionError):
            return None

    @cached_property
    def workspace(self) -> "Workspace":
        from config.settings import Settings
        from host.service.workspace import Workspace

        language = {"language": self.chosen["language"]} if "language" in self.chosen else {}
        return Workspace(
            self.folder, self.clock, Settings.load(self.folder).model_copy(update=language), self.transport
        )

    @cached_property
    def service(self) -> "GameService":
        service = self.workspace.service(self.option("game"))
        self.rulebook, self.game_zone = service.rulebook, service.review().game.options.zone
        return service

    def close(self) -> None:
        if "workspace" in vars(self):
            self.workspace.close()
