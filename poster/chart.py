"""The chart of how the votes moved: a panel for each day, and in it a line for each player voted against."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import cycle
from typing import Any
from zoneinfo import ZoneInfo

from babel.dates import format_datetime
from PIL import Image, ImageDraw

from config.phrases import Voice
from poster.pictures import INK, MARK, PALE, PAPER, as_picture, font
from scraper.forum import Picture

Day = Mapping[str, Any]

# Large, since a phone shows it at a third of this size.
WIDTH, LEFT, RIGHT = 1080, 80, 760
TITLE, PLOT, AXIS, LABEL = 110, 300, 70, 42
GRID = "#e2ded3"
COLOURS = (MARK, "#1d4ed8", "#047857", "#b45309", "#7e22ce", "#0e7490", "#be185d", "#4b5563")


def chart_of_votes(days: Sequence[Day], say: Voice) -> Picture:
    panels = [_panel(day, say) for day in days]
    image, top = Image.new("RGB", (WIDTH, sum(panel.height for panel in panels)), PAPER), 0
    for panel in panels:
        image.paste(panel, (0, top))
        top += panel.height
    return as_picture("votes.png", image)


def _panel(day: Day, say: Voice) -> Image.Image:
    steps, opened = day["steps"], day["opened"]
    final, length = steps[-1]["votes"], max(steps[-1]["at"] - opened, timedelta(minutes=1))
    named = dict.fromkeys(name for step in steps for name in step["votes"])
    names = sorted(named, key=lambda name: -final.get(name, 0))
    most = max([2, *(count for step in steps for count in step["votes"].values())])
    floor = TITLE + max(PLOT, LABEL * len(names))
    image = Image.new("RGB", (WIDTH, floor + AXIS + 20), PAPER)
    pen = ImageDraw.Draw(image)

    def x(at: datetime) -> float:
        # The last count gets some width, even if it came at the last moment.
        return LEFT + (RIGHT - LEFT - 30) * max((at - opened) / length, 0.0)

    def y(count: int) -> float:
        return floor - (floor - TITLE) * count / most

    pen.text(
        (32, 28), say(f"game.phase_{day['phase']['kind']}", number=day["phase"]["number"]), INK, font(40, bold=True)
    )
    for count in range(0, most + 1, 1 + most // 8):
        pen.line((LEFT, y(count), RIGHT, y(count)), GRID, 2)
        pen.text((LEFT - 18, y(count)), str(count), PALE, font(30), "rm")
    for at, place, anchor in ((opened, LEFT, "lt"), (steps[-1]["at"], RIGHT, "rt")):
        stamp = format_datetime(at, "d MMM, HH:mm", ZoneInfo(say.zone), say.language)
        pen.text((place, floor + 34), stamp, PALE, font(30), anchor)

    label = 0.0
    for rank, (name, colour) in enumerate(zip(names, cycle(COLOURS))):
        # Equal counts run side by side, and their labels one below another.
        apart = (rank - (len(names) - 1) / 2) * min(7, 40 / len(names))
        points, count = [], 0
        for step in steps:
            if (new := step["votes"].get(name, 0)) != count:
                points += [(x(step["at"]) + apart / 2, y(level) + apart) for level in (count, new)]
                count = new
        label = min(max(y(count), label + LABEL), floor - LABEL * (len(names) - rank - 1))
        pen.line([*points, (RIGHT, y(count) + apart)], colour, 6, "curve")
        pen.line((RIGHT, y(count) + apart, RIGHT + 22, label), colour, 2)
        short = name if len(name) <= 12 else name[:11] + "…"
        pen.text((RIGHT + 30, label), f"{count}  {short}", colour, font(32, bold=rank == 0), "lm")
    return image
