"""Digits and Roman numerals as lines, so that a picture looks the same with any fonts, or none."""

# Each glyph has a width and a path, on a grid that is 10 high.
_GLYPHS = {
    "0": (6, "m3 0c-4 0-4 10 0 10s4-10 0-10"),
    "1": (5, "m1 2 2.5-2v10"),
    "2": (6, "m0 2c1-3 6-2.5 5.5 1q-.5 2-5.5 7h6"),
    "3": (6, "m.5 1c5-3 7 3.5 2 3.7 6 .3 3 8-2.5 4.3"),
    "4": (6, "m4.5 10v-10l-4.5 7h6"),
    "5": (6, "m5.5 0h-4.5l-.5 4.5c7-2.5 7 8-.5 4.7"),
    "6": (6, "m5 .2c-6-1.5-6.5 9.8-2 9.8 4 0 4-9-2.8-4.8"),
    "7": (6, "m0 0h6l-4 10"),
    "8": (6, "m3 4.6c-3.5 0-3.5-4.6 0-4.6s3.5 4.6 0 4.6c-4 0-4 5.4 0 5.4s4-5.4 0-5.4"),
    "9": (6, "m1 9.8c6 1.5 6.5-9.8 2-9.8-4 0-4 9 2.8 4.8"),
    "I": (1, "m.5 0v10"),
    "V": (6, "m0 0 3 10 3-10"),
    "X": (6, "m0 0 6 10m0-10-6 10"),
}
_GAP = 2.5


def stroked(text: str, x: float, y: float, height: float, colour: str) -> str:
    """Return an SVG path of the text, centred on a spot."""
    path, width = "", 0.0
    for character in text:
        advance, glyph = _GLYPHS[character]
        path, width = f"{path}M{width:g} 0{glyph}", width + advance + _GAP
    place = f"translate({x:g} {y:g}) scale({height / 10:.2g}) translate({(_GAP - width) / 2:g} -5)"
    pen = f'stroke="{colour}" stroke-width="1.3" stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" transform="{place}" {pen} fill="none"/>'
