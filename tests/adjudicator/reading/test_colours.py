import pytest

from adjudicator.reading.text.colours import is_called, is_green
from scraper.bbcode import to_spans

GREENS = """
    green darkgreen forestgreen lime limegreen lawngreen chartreuse greenyellow yellowgreen lightgreen palegreen
    seagreen mediumseagreen darkseagreen springgreen mediumspringgreen darkolivegreen olivedrab
    #004000 #00BF00 #008040 #40FF00 #408040 #80BF40 #00BF80 #BFFFBF #72FF84 #c0f0c6 #41A85F #61BD6D #16a085 #0f3d0f
"""
OTHERS = """
    teal cyan turquoise darkcyan lightseagreen yellow olive khaki gray darkslategray white black honeydew red blue
    #004040 #808040 #BFBF00 #40BFBF #001000 #7f857f
"""


@pytest.mark.parametrize("colour", [*GREENS.split(), *OTHERS.split()])
def test_shades(colour):
    (span,) = to_spans(f"[color={colour}]x[/color]")
    assert span.colour
    assert is_green(span.colour) == (colour in GREENS.split())


@pytest.mark.parametrize("colour", [None, "", "green", "#0f0", "#gggggg"])
def test_only_a_full_hex_colour_is_judged(colour):
    assert not is_green(colour)


@pytest.mark.parametrize("colour", ["#ff0000", "#ff4000", "#bf0040"])
def test_no_gap_lies_between_the_shades_of_red(colour):
    assert is_called(colour, "red")
