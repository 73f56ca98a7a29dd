"""What lets a browser install the pages as an app: a manifest, icons and the page's links."""

import json
from collections.abc import Mapping

_PAGE_COLOURS = {"light": "#f6efe2", "dark": "#191512"}  # --page in theme.css
_ICON_GROUND = "#4a2a17"
# Each icon's size, and the share of it that the drawing fills. A phone cuts its own shape out of
# the last two, and Android promises to keep only a circle of 80%.
ICONS = {"small": (192, 1.0), "large": (512, 1.0), "maskable": (512, 0.66), "apple": (180, 0.86)}
MOST_COUNTED = 9


def head_tags(manifest_url: str, icon_urls: Mapping[str, str]) -> list[str]:
    return [
        f'<link rel="manifest" href="{manifest_url}" />',
        f'<link rel="apple-touch-icon" href="{icon_urls["apple"]}" />',
        *(
            f'<meta name="theme-color" media="(prefers-color-scheme: {name})" content="{colour}" />'
            for name, colour in _PAGE_COLOURS.items()
        ),
    ]


def app_manifest(icon_urls: Mapping[str, str]) -> str:
    listed = [
        {"src": icon_urls[name], "sizes": f"{size}x{size}", "type": "image/png"}
        | {"purpose": "maskable" if name == "maskable" else "any"}
        for name, (size, _) in ICONS.items()
        if name != "apple"
    ]
    manifest = {
        "name": "triktrak",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _PAGE_COLOURS["light"],
        "theme_color": _PAGE_COLOURS["light"],
        "categories": ["games"],
        "icons": listed,
    }
    return json.dumps(manifest, indent=2)


def app_icon(svg: str, name: str) -> bytes:
    """Draw one of the `ICONS` as a PNG."""
    from resvg_py import svg_to_bytes

    size, share = ICONS[name]
    ground = f'<rect width="1" height="1" fill="{_ICON_GROUND}"/>' if share < 1 else ""
    margin = (1 - share) / 2
    drawing = svg.replace(
        "<svg", f'<svg x="{margin}" y="{margin}" width="{share}" height="{share}"'
    )
    return svg_to_bytes(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}"'
        f' viewBox="0 0 1 1">{ground}{drawing}</svg>',
        skip_system_fonts=True,
    )


def counted_icon(svg: str, count: int) -> str:
    """Return the tab's icon with a number on it. There is room for one digit."""
    digit = count if count <= MOST_COUNTED else "+"
    mark = (
        '<circle cx="20" cy="12" r="11" fill="#d1271c" stroke="#fff" stroke-width="2"/>'
        '<text x="20" y="18.5" fill="#fff" font-family="sans-serif" font-size="18"'
        f' font-weight="700" text-anchor="middle">{digit}</text>'
    )
    return svg.replace("</svg>", f"{mark}</svg>")
