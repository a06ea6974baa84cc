"""Draws the picture of the lots that break a tie (V10). The chart of votes uses the same fonts and colours."""

from collections.abc import Mapping
from functools import cache
from io import BytesIO
from typing import Any

from font_roboto import font_files
from PIL import Image, ImageDraw, ImageFont

from config.phrases import Translator
from config.safe_names import as_seen
from scraper.forum import Picture

WIDTH, MARGIN, ROW = 640, 32, 56
INK, PALE, PAPER, MARK = "#1f2937", "#6b7280", "#faf7f0", "#b91c1c"


@cache
def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_files["RobotoBold" if bold else "Roboto"], size)


def shortened(name: str, length: int) -> str:
    name = as_seen(name)
    return name if len(name) <= length else f"{name[: length - 1]}…"


def as_picture(name: str, image: Image.Image) -> Picture:
    png = BytesIO()
    image.save(png, "PNG", optimize=True)
    return Picture(name, png.getvalue())


def draw_of_lots(draw: Mapping[str, Any], say: Translator) -> Picture:
    top = 2 * MARGIN + ROW
    image = Image.new("RGB", (WIDTH, top + ROW * len(draw["tickets"]) + MARGIN), PAPER)
    pen = ImageDraw.Draw(image)
    pen.text((MARGIN, MARGIN), say("game.draw_title", day=draw["day"]), INK, font(30, bold=True))
    pen.text((MARGIN, MARGIN + 42), say("game.draw_rule"), PALE, font(22))
    for row, lot in enumerate(draw["tickets"]):
        y, lost = top + row * ROW, lot["name"] == draw["loser"]
        pen.rounded_rectangle((MARGIN, y, WIDTH - MARGIN, y + ROW - 8), 8, MARK if lost else "white", "#d1d5db")
        colour, middle = "white" if lost else INK, y + (ROW - 8) // 2
        pen.text((MARGIN + 16, middle), shortened(lot["name"], 18), colour, font(28, bold=lost), "lm")
        if lost:
            pen.text((WIDTH - MARGIN - 16, middle), say("game.draw_loser"), colour, font(24), "rm")
    return as_picture(f"draw-{draw['day']}.png", image)
