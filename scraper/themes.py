"""What a host tells us of a board whose theme or language differs from the standard one."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Theme:
    selectors: Mapping[str, str] = field(default_factory=dict)  # by part; each is tried before the standard one
    in_text: Mapping[str, str] = field(default_factory=dict)  # more quotes, code or parts to skip, as in `Rules`
    language: str = ""
    day_first: bool | None = None


Themes = Mapping[str, Theme]  # by engine

STANDARD = Theme()
NO_THEMES: Themes = {}
