"""Digits and a few capitals as lines, so that a picture looks the same with any fonts, or none."""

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
    "A": (7, "m0 10 3.5-10 3.5 10m-5.8-3h4.6"),
    "B": (6, "m0 4.6h2.5c4.5 0 4.5 5.4 0 5.4h-2.5v-10h2.5c3.7 0 3.7 4.6 0 4.6"),
    "C": (6.5, "m6.5 1c-8.7-5-8.7 13 0 8"),
    "D": (6.5, "m0 0v10h2c6 0 6-10 0-10z"),
    "F": (5, "m0 10v-10h5m-5 4.7h4"),
    "J": (4, "m4 0v7c0 3.5-3 3.5-4 2.3"),
    "O": (7.5, "m3.75 0c-5 0-5 10 0 10s5-10 0-10"),
    "P": (6, "m0 10v-10h2.5c4.5 0 4.5 5.5 0 5.5h-2.5"),
    "R": (6, "m0 10v-10h2.5c4.5 0 4.5 5.3 0 5.3h-2.5m2.5 0 3.5 4.7"),
    "S": (6, "m5.5 .8c-5.5-3-7.5 3-2.5 4.2s3 7.2-3 4"),
    "T": (6, "m0 0h6m-3 0v10"),
    "W": (10, "m0 0 2.5 10 2.5-9 2.5 9 2.5-10"),
    "Y": (6, "m0 0 3 5.5 3-5.5m-3 5.5v4.5"),
    "-": (3, "m0 5.5h3"),
    "/": (4, "m0 10 4-10"),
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
