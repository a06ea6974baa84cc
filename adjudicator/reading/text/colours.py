"""Which colours a person calls green (V1), or by the name of another colour in which a club votes."""

import re
from colorsys import rgb_to_hsv
from functools import lru_cache

GREEN = "#008000"

_HUES = (70, 169)  # degrees: olive and yellow lie below, turquoise and teal above
_NEARBY_HUES = (55, 190)
_OTHER_HUES = {"red": ((0, 16), (330, 360)), "orange": ((16, 45),), "blue": ((190, 256),), "purple": ((256, 330),)}
_LEAST_CHROMA = 0.1  # less is black, white or grey to the eye
_LEAST_SATURATION = 0.15


def is_green(colour: str | None) -> bool:
    return _has_hue(colour, _HUES)


def is_called(colour: str | None, name: str) -> bool:
    return any(_has_hue(colour, hues) for hues in _OTHER_HUES.get(name, (_HUES,)))


def is_nearly_green(colour: str | None) -> bool:
    """Whether a player may have picked it for green, as with teal and olive (V6). Pure yellow and cyan are not."""
    return _has_hue(colour, _NEARBY_HUES) and colour not in ("#ffff00", "#00ffff")


@lru_cache(maxsize=512)
def _has_hue(colour: str | None, hues: tuple[int, int]) -> bool:
    if colour is None or not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        return False
    hue, saturation, value = rgb_to_hsv(*(channel / 255 for channel in bytes.fromhex(colour[1:])))
    return hues[0] <= hue * 360 <= hues[1] and saturation >= _LEAST_SATURATION and saturation * value >= _LEAST_CHROMA
